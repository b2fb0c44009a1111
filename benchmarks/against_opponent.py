"""Reliability, cost and strength against another team, all read from one finished series.

    wallpass match --server rcssserver --right "START COMMAND" --games 60 --out SERIES
    python benchmarks/against_opponent.py SERIES

Exits with 1 if a target is missed. For memory, play with --jobs 1: games that run together share pages.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from scipy import stats

from agent.files import WallpassError
from training.matches.folder import SeriesFolder
from training.matches.report import summarise
from training.matches.results import Result
from training.matches.setup import BENCHMARK_RULES

RELIABILITY_GAMES, STRENGTH_GAMES = 10, 60


def with_interval(values: list[float], form: str) -> str:
    mean = format(sum(values) / len(values), form)
    if len(set(values)) < 2:
        return mean
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    return f"{mean} ({low:{form}} to {high:{form}})"


def rows(summary: dict[str, Any], results: list[Result]) -> list[tuple[str, str, str, bool]]:
    """What, the target, what was measured, and whether that meets the target."""
    ours, theirs = summary["teams"]
    games, wins, (scored, conceded) = summary["games"], summary["wins"], summary["goals"]
    pairs = [result.figures for result in results if not result.void]
    voids = len(summary["void"]) + len(summary["replayed"])
    scoring = sum(goals > 0 for goals, _ in summary["scores"])
    cpu = with_interval([we["cpu_seconds"] / they["cpu_seconds"] for we, they in pairs], ".2f")
    completion = with_interval(
        [we["completed_passes"] / we["passes"] for we, _ in pairs if we["passes"]] or [0], ".1%"
    )
    difference = with_interval([we["goals"] - they["goals"] for we, they in pairs], "+.2f")
    won = "{:.0%} ({:.0%} to {:.0%})".format(wins / games, *summary["win_rate_interval"])
    enough = games >= STRENGTH_GAMES
    return [
        ("Games; void", f"{RELIABILITY_GAMES}; 0", f"{games}; {voids}", games >= RELIABILITY_GAMES and not voids),
        ("Errors", "0", f"{ours['errors']}", not ours["errors"]),
        ("Cycles without a command", "under 0.1%", f"{ours['missed_share']:.3%}", ours["missed_share"] < 0.001),
        (
            "CPU beside the opponent's",
            "at most 0.5",
            f"{cpu}: {ours['cpu_seconds']:.1f} s and {theirs['cpu_seconds']:.1f} s",
            ours["cpu_seconds"] <= theirs["cpu_seconds"] / 2,
        ),
        ("Peak memory", "under 300 MB", f"{ours['megabytes']:.0f} MB", ours["megabytes"] < 300),
        ("Games with a goal", "most", f"{scoring} of {games}", scoring > games / 2),
        ("Passes a game", "60", with_interval([we["passes"] for we, _ in pairs], ".0f"), ours["passes"] >= 60),
        ("Passes completed", "80%", completion, ours.get("completion", 0) >= 0.8),
        (
            "Goals",
            f"3 to 1 in {STRENGTH_GAMES} games",
            f"{scored} to {conceded}: {difference} a game",
            enough and scored >= 3 * conceded and scored > 0,
        ),
        ("Games won", f"80% of {STRENGTH_GAMES}", won, enough and wins >= 0.8 * games),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("series", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    folder = SeriesFolder(arguments.series)
    description, results = folder.description(), list(folder.results().values())
    summary = summarise(description, results)
    if not all("cpu_seconds" in team for team in summary["teams"]):
        raise WallpassError(f"{folder.path}: its teams' CPU was not measured; that needs UDP games on Linux")
    table = rows(summary, results)
    standard = description["server"] == "rcssserver" and description["rules"] == BENCHMARK_RULES
    if arguments.json:
        named = [dict(zip(("what", "target", "measured", "met"), row, strict=True)) for row in table]
        print(json.dumps({"benchmark_rules": standard, "rows": named}, indent=1))
    else:
        print(" against ".join(description["labels"]), "on", description["server"], "(95% intervals in brackets)")
        if not standard:
            print("These are not the benchmark rules on rcssserver:", description["rules"])
        for what, target, measured, met in table:
            print(f"{what:<27}{target:<20}{'met' if met else 'MISSED':<8}{measured}")
    sys.exit(not all(met for *_, met in table))


if __name__ == "__main__":
    try:
        main()
    except WallpassError as error:
        sys.exit(str(error))
