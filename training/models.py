"""Making all three shipped models. It reads none of the present ones, so the same inputs give the same files."""

import contextlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from agent.decision.attributes import ATTRIBUTE_SETS
from agent.decision.policy_file import save_policy
from agent.files import WallpassError, replacing
from agent.tactics import load_tactics
from training.gamelog.inputs import TABLE_ENDINGS, load_passes, load_steps
from training.rl.playing import learn_by_playing, smoothed
from training.rl.possession import learn_policy
from training.rl.solvers import value_iteration
from training.simulator.drills.passing import pass_table, tempting
from training.trees.classifier import ID3Classifier
from training.trees.passdata import usable_sets
from training.trees.rules import save_tree

PASSING_ROUNDS = 3  # so that the passes which one round's tree overrates are tried in the next
POLICY_ROUNDS = 3


def rebuild(
    inputs: list[Path],
    folder: Path,
    origin: Callable[..., dict[str, Any]],
    passes: int,
    bouts: int,
    attacks: int,
    seed: int,
) -> dict[str, dict[str, int]]:
    """Write the models once all are made, and give the size of each one's data."""
    logs = [path for path in inputs if path.is_dir() or path.suffix.lower() not in TABLE_ENDINGS]
    if not logs:
        raise WallpassError("a pass table holds no possessions: the policy needs at least one log")
    if folder.exists() and not folder.is_dir():
        raise WallpassError(f"{folder}: not a folder")
    with tempfile.TemporaryDirectory() as scratch:
        trees = {name: Path(scratch, f"tree-{name}.json") for name in ATTRIBUTE_SETS}
        tree, policy = str(trees["extended"]), Path(scratch, "policy-default.json")

        def grow_trees(table: pd.DataFrame) -> None:
            for name, path in trees.items():
                model = ID3Classifier(seed=seed).fit(table[list(ATTRIBUTE_SETS[name])], table["success"])
                save_tree(path, model, origin(table, passes=len(table)))

        table = load_passes(inputs)
        usable_sets([table], "extended")
        grow_trees(table)
        steps = load_steps(logs)
        learned = smoothed(learn_policy(steps))
        save_policy(policy, learned, {})
        for number in range(min(PASSING_ROUNDS, passes)):
            count = len(range(number, passes, PASSING_ROUNDS))
            drilled = pass_table(load_tactics(tree, str(policy)), count, seed, f"passing{number + 1}", tempting)
            table = pd.concat([table, drilled], join="inner", ignore_index=True)
            grow_trees(table)
        if bouts or attacks:
            tactics = load_tactics(tree, str(policy))
            learned, steps = learn_by_playing(tactics, steps, value_iteration, seed, bouts, attacks, POLICY_ROUNDS)
        save_policy(policy, learned, origin(steps, steps=len(steps)))

        with contextlib.ExitStack() as drafts:  # so that a full disk leaves the earlier set whole
            for model in (*trees.values(), policy):
                shutil.copyfile(model, drafts.enter_context(replacing(folder / model.name)))
    return {path.name: {"passes": len(table)} for path in trees.values()} | {policy.name: {"steps": len(steps)}}
