"""Seconds from `wallpass team` until all twelve agents are connected. Needs a quiet machine."""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator

from benchmarks.stage import NAME, REAL_TIME, staged
from benchmarks.targets import Row, report
from training.matches.teams import OURS

FIRST_TARGET, LATER_TARGET = 90, 5


def start() -> tuple[float, float, str]:
    """Wall seconds, CPU seconds and what the team printed."""
    with staged(REAL_TIME) as stage:
        began = time.monotonic()
        team = stage.start_team(OURS, NAME)
        stage.await_words(team, "12 connected")
        seconds, output = time.monotonic() - began, team.output.read_text()
    return seconds, team.cpu_seconds or 0.0, output


def rows(repeats: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as os.environ["WALLPASS_CACHE"]:
        seconds, cpu, output = start()
        messages = output.count("compiling")
        measured = f"{seconds:.1f} s ({cpu:.1f} s of CPU), {messages} progress messages"
        yield Row(
            "First run", f"{FIRST_TARGET} s, with progress", measured, seconds <= FIRST_TARGET and messages > 0
        )
        seconds, cpu, _ = max(start() for _ in range(repeats))
        measured = f"{seconds:.1f} s ({cpu:.1f} s of CPU)"
        yield Row(f"Slowest of {repeats} later runs", f"{LATER_TARGET} s", measured, seconds <= LATER_TARGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    report(rows(parser.parse_args().repeats))
