"""Improving the policy by play: explore with the present table, add the steps to all earlier ones, solve again."""

import dataclasses
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter

from agent.decision.policy import MOVES, PROSPECTS, Policy
from agent.decision.policy_file import GRID
from agent.tactics import Tactics
from training.rl.model import Process
from training.rl.possession import LOGGED_FREEDOM, learn_policy
from training.rl.solvers import Solution
from training.simulator.drills.attack import by_table, drill_attacks
from training.simulator.drills.running import take
from training.simulator.drills.self_play import explore_bouts

DRILL_EXPLORATION = 0.6
VALUE_BLUR = 0.5  # deviations, in cells
ADVANTAGE_BLUR = 1.5  # an advantage is a small difference of two noisy values, so it needs more neighbours


def _blurred(table: np.ndarray, cells: float) -> np.ndarray:
    return gaussian_filter(table, cells, mode="nearest", axes=(0, 1))


def smoothed(policy: Policy) -> Policy:
    """Blur over the pitch, and nothing else. The player would steer by any bump that chance left."""
    move_values = policy.move_values[:].reshape(*GRID, PROSPECTS, MOVES)
    best = move_values.max(axis=-1, keepdims=True)
    advantages = _blurred(move_values - best, ADVANTAGE_BLUR)
    move_values = _blurred(best, VALUE_BLUR) + advantages - advantages.max(axis=-1, keepdims=True)
    values = _blurred(policy.values[:].reshape(GRID), VALUE_BLUR)
    return Policy.new(values=values.ravel(), move_values=move_values.ravel())


def learn_by_playing(
    tactics: Tactics,
    logged: pd.DataFrame | None,
    solve: Callable[[Process], Solution],
    seed: int,
    bouts: int,
    attacks: int,
    rounds: int,
) -> tuple[Policy, pd.DataFrame]:
    """The policy, and all the steps behind it. Play starts from the logs' table, or else from `tactics`."""
    tables = []
    freedom = LOGGED_FREEDOM if bouts or logged is not None else 1.0  # only the drill offers its moves every time
    if logged is not None:
        tables.append(logged)
        tactics = dataclasses.replace(tactics, policy=smoothed(learn_policy(logged, solve)))
    rounds = min(rounds, max(bouts, attacks))
    for number in range(1, rounds + 1):
        bouts_now, attacks_now = (len(range(number - 1, total, rounds)) for total in (bouts, attacks))
        chooser, label = by_table(tactics.policy, DRILL_EXPLORATION), f"Round {number} of {rounds}"
        logs = [*take(bouts_now, explore_bouts(tactics, seed, f"self-play{number}"), f"{label}: self-play")]
        logs += take(attacks_now, drill_attacks(tactics, chooser, seed, f"attack{number}"), f"{label}: attacks")
        tables.append(pd.DataFrame([row for log in logs for row in log.rows]))
        steps = pd.concat(tables, ignore_index=True)
        tactics = dataclasses.replace(tactics, policy=smoothed(learn_policy(steps, solve, freedom)))
    return tactics.policy, steps


def always(move: int, policy: Policy) -> Policy:
    """The same values, but every other move is a whole goal worse than this one."""
    move_values = policy.values[:].repeat(PROSPECTS)[:, None] - (np.arange(MOVES) != move)
    return Policy.new(values=policy.values, move_values=move_values.ravel())
