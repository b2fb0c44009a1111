"""Long jobs: the cores that they may use, and what they show meanwhile on standard error."""

import collections
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
Result = TypeVar("Result")

QUEUED_FOR_EACH = 3  # items for each worker, so that one slow item leaves the others some work

_work: Callable[[Any], Any]  # set only in a worker


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent


def _work_on(item: Any) -> Any:
    return _work(item)


def in_parallel(work: Callable[[T], Result], items: Iterable[T], jobs: int) -> Iterator[Result]:
    """Like `map`, also for endless items. The workers are forked, so they share `work` and the loaded kernels."""
    if jobs <= 1:
        yield from map(work, items)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start_worker, (work,))
    queue: collections.deque[Future[Result]] = collections.deque()
    try:
        for item in items:
            queue.append(pool.submit(_work_on, item))
            if len(queue) >= QUEUED_FOR_EACH * jobs:
                yield queue.popleft().result()
        while queue:
            yield queue.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def with_progress(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)
