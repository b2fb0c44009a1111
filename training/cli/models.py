"""wallpass train all and baseline: the whole set of shipped models, and the unlearned ones to measure them by."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from agent.files import write_document
from training.cli.options import AsJson, Attacks, Bouts, PassInputs, Seed, check_ending
from training.cli.train import origin_of


def train_all(
    inputs: PassInputs,
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for the three models.")],
    passes: Annotated[int, typer.Option(min=0, help="Play so many passes of the passing drill.")] = 8000,
    bouts: Bouts = 300,
    attacks: Attacks = 300,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Make both trees and the policy afresh, from the inputs, the drills and self-play."""
    from training.models import rebuild

    options = {"passes": passes, "bouts": bouts, "attacks": attacks, "seed": seed}
    figures = rebuild(
        inputs, out, lambda table, **size: origin_of("all", inputs, options, table["game"], **size), **options
    )
    lines = [
        f"Wrote {out / name}, from {count:,} {unit}"
        for name, size in figures.items()
        for unit, count in size.items()
    ]
    print(json.dumps(figures) if as_json else "\n".join(lines))


def baseline(
    name: Annotated[Literal["always-dribble", "always-pass", "constant-tree"], typer.Argument(metavar="NAME")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The JSON file to write.")],
    policy: Annotated[str, typer.Option(help="The policy whose values of places are kept.")] = "default",
    chance: Annotated[float, typer.Option(min=0, max=1, help="What the constant tree gives every pass.")] = 0.9,
) -> None:
    """Write a model that has learned no choices: always-dribble, always-pass or constant-tree."""
    check_ending(out, ".json")
    from agent.decision.policy import Move
    from agent.decision.policy_file import load_policy, save_policy
    from agent.decision.tree import TREE_VERSION
    from training.rl.playing import always

    command = f"wallpass train baseline {name}"
    if name == "constant-tree":
        tree = {"command": f"{command} --chance={chance}", "nodes": [{"node": 0, "chance": chance, "rows": 0}]}
        write_document(out, "tree", TREE_VERSION, tree)
    else:
        fixed = always(Move.DRIBBLE if name == "always-dribble" else Move.PASS, load_policy(policy))
        save_policy(out, fixed, {"command": f"{command} --policy={Path(policy).name}"})
    print(f"Wrote {out}")
