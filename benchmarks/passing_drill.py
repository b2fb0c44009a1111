"""Labelled passes for each CPU second of the passing drill."""

import argparse
import sys
import time

from agent.tactics import load_tactics
from training.simulator.drills.passing import pass_table

TARGET = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=5000)
    count, tactics = parser.parse_args().passes, load_tactics()
    began = time.process_time()
    pass_table(tactics, count, seed=0)
    rate = count / (time.process_time() - began)
    print(f"{rate:.0f} passes a second (target {TARGET}): {'met' if rate >= TARGET else 'MISSED'}")
    sys.exit(rate < TARGET)


if __name__ == "__main__":
    main()
