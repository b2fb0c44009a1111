"""Logged on-ball steps as the policy meets them: a pass that the tree trusts is never left to the policy."""

import functools

import pandas as pd

from agent.decision.attributes import EXTENDED
from agent.decision.policy import Move
from agent.decision.tree import PassTree, pass_chance
from agent.decision.weights import Weights
from training.gamelog.frames import GameLog
from training.gamelog.inputs import Inputs, load_steps
from training.gamelog.tables import pass_table, step_table

TRUSTED_CHANCE = Weights.new().trusted_pass
KEEPER = 1


def judged_steps(tree: PassTree, log: GameLog) -> pd.DataFrame:
    """The step table with a `trusted` column. Without it, a risky pass would be credited with the safe ones."""
    steps, passes = step_table(log), pass_table(log)
    steps = steps[steps["player"] != KEEPER]  # its catches would make holding the ball before our goal look safe
    trusted = [pass_chance(tree.nodes, row.copy()) >= TRUSTED_CHANCE for row in passes[list(EXTENDED)].to_numpy()]
    return steps.assign(trusted=(steps["move"] == Move.PASS) & steps["cycle"].isin(passes.loc[trusted, "cycle"]))


def load_judged_steps(inputs: Inputs, tree: PassTree) -> pd.DataFrame:
    return load_steps(inputs, tabulate=functools.partial(judged_steps, tree))
