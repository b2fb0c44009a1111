"""Labelled passes for each CPU second of the passing drill."""

import argparse
import time

from agent.tactics import load_tactics
from benchmarks.targets import Row, report
from training.simulator.drills.passing import pass_table

TARGET = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=5000)
    count, tactics = parser.parse_args().passes, load_tactics()
    began = time.process_time()
    pass_table(tactics, count, seed=0)
    rate = count / (time.process_time() - began)
    report([Row("Passes a second", str(TARGET), f"{rate:.0f}", rate >= TARGET)])


if __name__ == "__main__":
    main()
