"""Whether a team that plays itself on the built-in server has the games that it has on rcssserver.

    python benchmarks/simulator_matches.py RCSSSERVER_LOGS BUILTIN_LOGS

Each is a folder of full games. Figures are means a game, both teams together; the difference has Welch's 95%
interval. Exits with 1 if there are too few games, or a difference is beyond chance with all rows counted.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from scipy import stats

from training.gamelog.reader import read_log
from training.gamelog.summary import summarise

LEAST_GAMES, SIGNIFICANCE = 12, 0.05


def figures(path: Path) -> dict[str, float]:
    left, right = summarise(read_log(path)).teams
    set_plays = {name: count + right.set_plays[name] for name, count in left.set_plays.items()}
    return {
        "goals": left.goals + right.goals,
        "shots": left.shots + right.shots,
        "passes": left.passes + right.passes,
        "completion, %": 100 * (left.completed + right.completed) / (left.passes + right.passes),
        "set plays": sum(set_plays.values()),
    } | {f"  {name}": count for name, count in set_plays.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs=2)
    real, built_in = ([*map(figures, sorted(folder.glob("*.rcg*")))] for folder in parser.parse_args().folders)
    if min(len(real), len(built_in)) < 2:
        sys.exit("each folder needs at least two logs")
    print(f"{'':<22}{f'rcssserver ({len(real)})':>17}{f'built in ({len(built_in)})':>15}   difference")
    agree = True
    for name in real[0]:
        theirs, ours = ([game[name] for game in games] for games in (real, built_in))
        test = stats.ttest_ind(ours, theirs, equal_var=False)
        low, high = test.confidence_interval()
        differs = test.pvalue < SIGNIFICANCE / len(real[0])
        agree &= not differs
        means = f"{np.mean(theirs):>17.1f}{np.mean(ours):>15.1f}"
        print(f"{name:<22}{means}   {low:+.1f} to {high:+.1f}{'  DIFFERS' * bool(differs)}")
    if min(len(real), len(built_in)) < LEAST_GAMES:
        sys.exit(f"the target asks for {LEAST_GAMES} games on each server")
    sys.exit(not agree)


if __name__ == "__main__":
    main()
