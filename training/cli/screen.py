"""wallpass screen: find which of many weights are worth moving, and which way."""

import json
from typing import Annotated

from typer import Argument, Option

from training.cli.options import (
    MAX_GAMES,
    AsJson,
    Behaviours,
    HalfTime,
    Jobs,
    Policy,
    Seed,
    Tree,
    Weights,
    chosen_rules,
)
from training.jobs import all_cores


def screen(
    names: Annotated[list[str], Argument(metavar="NAME[=STEP]...", help="Weights, and how far to move each.")],
    games: Annotated[int, Option(max=MAX_GAMES, help="Games in all; each one speaks about every weight.")] = 300,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    behaviours: Behaviours = None,
    jobs: Jobs = None,
    seed: Seed = 0,
    half_time: HalfTime = None,
    as_json: AsJson = False,
) -> None:
    """Measure, in self-play, what a step up or down of each named weight is worth."""
    from agent.tactics import load_tactics
    from training.matches.dials import parse_nudge
    from training.matches.screening import screen_weights
    from training.simulator.options import parse_options

    tactics = load_tactics(tree, policy, weights, behaviours)
    nudges = [parse_nudge(text, tactics.weights) for text in names]
    rules = parse_options(f"{name}={value}" for name, value in chosen_rules(half_time).items()).rules
    found = screen_weights(tactics, nudges, rules, games, seed, jobs or all_cores())
    rows = [
        {**nudge._asdict(), "goals": effect.mean, "low": effect.low, "high": effect.high}
        for nudge, effect in sorted(zip(nudges, found, strict=True), key=lambda pair: -abs(pair[1].mean))
    ]
    if as_json:
        print(json.dumps({"games": games, "weights": rows}, indent=1))
        return
    print(f"Goals a game by which a step up beats a step down, in {games} games, with 95% intervals:")
    for row in rows:
        advice = "raise it" if row["low"] > 0 else "lower it" if row["high"] < 0 else ""
        line = "{name:24}{value:>8g} ± {step:<8g}{goals:+.2f} ({low:+.2f} to {high:+.2f})".format(**row)
        print(f"{line}  {advice}".rstrip())
