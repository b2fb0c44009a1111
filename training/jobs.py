"""Long jobs: the cores that they may use, and what they show meanwhile on standard error."""

import os
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def with_progress(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)
