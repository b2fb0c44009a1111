"""The rate of a built-in self-play series on two cores beside one. Needs a quiet machine."""

import argparse
import tempfile

from benchmarks.targets import WALLPASS, Row, cost_of, report

TARGET = 1.8


def seconds(games: int, jobs: int, half_time: int) -> float:
    """Of the whole command, start-up included. The seed is fixed, so every run plays the same games."""
    with tempfile.TemporaryDirectory() as folder:
        options = f"--server builtin --games {games} --jobs {jobs} --half-time {half_time}".split()
        return cost_of(*WALLPASS, "match", *options, "--out", folder).wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--half-time", type=int, default=300)
    arguments = parser.parse_args()
    seconds(1, 1, 1)  # compiles the kernels if need be
    one, two = (seconds(arguments.games, jobs, arguments.half_time) for jobs in (1, 2))
    print(
        f"Games an hour: {3600 * arguments.games / one:.0f} on one core, {3600 * arguments.games / two:.0f} on two"
    )
    report([Row("Times the rate", str(TARGET), f"{one / two:.2f}", one / two >= TARGET)])


if __name__ == "__main__":
    main()
