"""A shell command and every process that comes from it, even those that it leaves behind."""

import contextlib
import ctypes
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

import psutil

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
POLL_SECONDS = 0.02
SECONDS_TO_OBEY = 3.0
STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
QUOTED_LINES = 8
TAIL_BYTES = 2000
ERROR_LINE = re.compile(r"(?!\s|[\w.]+Error\b).*error", re.IGNORECASE)  # not the lines of its traceback


class Family:
    """A keeper process runs the command and adopts its orphans, so it ends last and knows their CPU time."""

    def __init__(self, command: str, output: Path) -> None:
        self.output = output
        self.cpu_seconds: float | None = None  # known once all have ended
        self.peak_megabytes = 0.0
        output.touch()
        self._keeper = os.fork() or _keep(command, output)

    def running(self) -> bool:
        if self.cpu_seconds is None:
            ended, _, usage = os.wait4(self._keeper, os.WNOHANG)
            if ended:
                self.cpu_seconds = usage.ru_utime + usage.ru_stime
        return self.cpu_seconds is None

    def ends_within(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self.running() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
        return not self.running()

    def _members(self) -> list[psutil.Process]:
        return psutil.Process(self._keeper).children(recursive=True) if self.running() else []

    def weigh(self) -> None:
        """Sample the proportional set size, which only Linux reports."""
        total = 0
        for member in self._members():
            with contextlib.suppress(psutil.Error):
                total += getattr(member.memory_full_info(), "pss", 0)
        self.peak_megabytes = max(self.peak_megabytes, total / 1e6)

    def send(self, number: int) -> None:
        for member in self._members():
            with contextlib.suppress(psutil.Error):
                member.send_signal(number)
        if sys.platform != "linux" and self.running():  # orphans are not adopted there, but stay in the group
            with contextlib.suppress(OSError):
                os.killpg(self._keeper, number)

    def error_lines(self) -> Iterator[str]:
        with self.output.open(errors="replace") as lines:
            yield from filter(ERROR_LINE.match, lines)

    def last_words(self) -> str:
        lines = tail(self.output).decode(errors="replace").strip().splitlines()[-QUOTED_LINES:]
        return "".join(f"\n  {line}" for line in lines) or "\n  (no output)"


def tail(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - TAIL_BYTES))
        return file.read()


def stop_all(families: list[Family], patience: float = SECONDS_TO_OBEY) -> None:
    """Ask, then insist. A second Ctrl-C must wait until this is done."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    for family in families:
        family.send(signal.SIGTERM)
    deadline = time.monotonic() + patience
    for family in families:
        while not family.ends_within(max(deadline - time.monotonic(), POLL_SECONDS)):
            family.send(signal.SIGKILL)
    signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _kill_all_kept(*_: object) -> None:
    for member in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            member.kill()


def _keep(command: str, output: Path) -> NoReturn:
    try:
        os.setsid()
        for number in STOP_SIGNALS:  # outlive a script's `kill 0`; unlike SIG_IGN, a handler is not inherited
            signal.signal(number, lambda *_: None)
        if sys.platform == "linux":
            signal.signal(signal.SIGUSR1, _kill_all_kept)  # should the game's own process be killed outright
            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGUSR1, 0, 0, 0)
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # Each process inherits one end of this pipe, so the other shows when the last has gone.
        all_gone, alive = os.pipe()
        with output.open("wb") as file:
            subprocess.Popen(
                command, shell=True, stdin=subprocess.DEVNULL, stdout=file, stderr=file, pass_fds=[alive]
            )
        os.close(alive)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        os.read(all_gone, 1)
    finally:
        os._exit(0)
