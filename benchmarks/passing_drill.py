"""Labelled passes for each CPU second of the passing drill."""

import argparse
import os

from agent.tactics import load_tactics
from benchmarks.targets import Row, report
from training.simulator.drills.passing import pass_table

TARGET = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=5000)
    count, tactics = parser.parse_args().passes, load_tactics()
    began = sum(os.times()[:4])  # the workers' time too
    pass_table(tactics, count, seed=0)
    rate = count / (sum(os.times()[:4]) - began)
    report([Row("Passes a second", str(TARGET), f"{rate:.0f}", rate >= TARGET)])


if __name__ == "__main__":
    main()
