"""What the benchmarks share: the cost of a command, and a figure beside its target."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

from agent.files import WallpassError
from training.matches.teams import python_module

WALLPASS = python_module("training.cli")


class Cost(NamedTuple):
    """Start-up and all the command's processes included. Memory is the largest one's peak."""

    wall: float
    cpu: float
    megabytes: float


def cost_of(*command: object, folder: Path | None = None) -> Cost:
    words, began = list(map(str, command)), time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            errors.seek(0)
            raise WallpassError(f"{shlex.join(words)} failed:\n{errors.read()}")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


class Row(NamedTuple):
    what: str
    target: str
    measured: str
    met: bool


def report(rows: Iterable[Row]) -> NoReturn:
    """Print each row as it comes, and exit with 1 if a target is missed."""
    all_met = True
    try:
        for what, target, measured, met in rows:
            print(f"{what}: {measured} (target: {target}): {'met' if met else 'MISSED'}", flush=True)
            all_met &= met
    except WallpassError as error:
        sys.exit(str(error))
    sys.exit(not all_met)
