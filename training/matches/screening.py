"""Which way each of many weights should move, from one set of games on the built-in server.

In every game each weight is a step up for one team and a step down for the other, by lot. So each game speaks
about all the weights, and least squares tells their effects apart.
"""

import dataclasses
import math

import numpy as np
from scipy.special import stdtrit

from agent.files import WallpassError
from agent.physics.params import Rules
from agent.tactics import Tactics
from training.jobs import in_parallel, with_progress
from training.matches.dials import Nudge
from training.matches.verdict import RISK, Interval
from training.simulator.match import play_match

GAMES_FOR_EACH, SPARE_GAMES = 2, 10  # at least, so that the lots tell the weights apart


def _nudged(tactics: Tactics, nudges: list[Nudge], signs: np.ndarray) -> Tactics:
    weights = tactics.weights.clone()
    for nudge, sign in zip(nudges, signs, strict=True):
        setattr(weights, nudge.name, nudge.value + sign * nudge.step)
    return dataclasses.replace(tactics, weights=weights)


def effects(signs: np.ndarray, differences: np.ndarray) -> list[Interval]:
    """For each column of `signs`, the goals a game by which its step up beats its step down."""
    inverse = np.linalg.pinv(signs)
    means, freedom = inverse @ differences, len(signs) - signs.shape[1]
    deviation = np.linalg.norm(differences - signs @ means) / math.sqrt(freedom)
    margins = stdtrit(freedom, 1 - RISK / 2) * deviation * np.linalg.norm(inverse, axis=1)
    return list(map(Interval, means.tolist(), margins.tolist()))


def screen_weights(
    tactics: Tactics, nudges: list[Nudge], rules: Rules, games: int, seed: int, jobs: int
) -> list[Interval]:
    if len({nudge.name for nudge in nudges}) < len(nudges):
        raise WallpassError("name each weight only once")
    if games < (fewest := GAMES_FOR_EACH * len(nudges) + SPARE_GAMES):
        raise WallpassError(f"give at least {fewest} --games for so many weights")
    random = np.random.default_rng(seed)
    signs, seeds = random.choice([-1, 1], (games, len(nudges))), random.integers(2**63, size=games).tolist()

    def goal_difference(game: int) -> int:
        left, right = (_nudged(tactics, nudges, side * signs[game]) for side in (1, -1))
        goals = play_match(left, right, seeds[game], rules).score
        return goals[0] - goals[1]

    differences = with_progress(in_parallel(goal_difference, range(games), jobs), "Playing", games)
    return effects(signs, np.fromiter(differences, float))
