"""Ball possession as a decision process over the policy's states, estimated from a table of on-ball steps.

Both teams are taken to play by the same table, so a lost ball leads to the opponent's state with the sign turned.
A dozen matches leave most pairs of state and move unseen. Each state therefore also learns from steps taken
near it, shifted to start at its centre, so that a 5 m dribble still gains 5 m.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from agent.decision.policy import COLUMNS, LANES, LOOSE_SPACE, MOVES, PRESSURE_LEVELS, STATES, TIGHT_SPACE, Policy
from agent.files import WallpassError
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH
from training.rl.model import Process
from training.rl.solvers import Solution, single_threaded, value_iteration

DISCOUNT = 0.995  # for each cycle
LONGEST_STEP = 50  # cycles; the rest of a longer one is a stoppage, which costs neither team anything
NEAR_METRES = 4.0  # the deviation of the bell curve that weighs steps by their distance from a cell's centre
WIDE_METRES = 20.0  # likewise for the wider neighbourhood, which speaks where the near one is silent
WIDE_STEPS = 30.0  # how many steps' weight that neighbourhood gets, for each move
OTHER_LEVEL = 0.03  # the weight of a step under other pressure
USUAL_STEPS = 2.0  # and how many it gets in judging how often each kind of step is taken
LOGGED_FREEDOM = 0.5  # logs show a dribble only where one was on, so a player is not always free to choose it

# The kinds of step: the moves, and two that are not the policy's to choose and so are a part of every move.
TRUSTED, GOALWARD, KINDS = MOVES, MOVES + 1, MOVES + 2  # a trusted pass; a shot or any goal

CELL_X = (np.arange(COLUMNS) + 0.5) * 2 * HALF_LENGTH / COLUMNS - HALF_LENGTH
CELL_Y = (np.arange(LANES) + 0.5) * HALF_WIDTH / LANES
LEVEL_SPACE = TIGHT_SPACE + (np.arange(PRESSURE_LEVELS) - 0.5) * (LOOSE_SPACE - TIGHT_SPACE)


class Steps(NamedTuple):
    """Columns of a step table, mirrored onto the wing at +y, and all in the mover's frame."""

    start: np.ndarray
    level: np.ndarray
    kind: np.ndarray
    reward: np.ndarray
    travel: np.ndarray  # from the start to where the next holder has the ball
    sign: np.ndarray  # 1 if that holder is a team-mate, -1 if an opponent, 0 if there is none
    discount: np.ndarray
    next_level: np.ndarray  # steps by levels: how its space is shared between them


def shares(values: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """How each value is shared between the two centres around it, as `value_at` interpolates."""
    distances = np.abs(values.clip(centres[0], centres[-1])[:, None] - centres)
    return (1 - distances / (centres[1] - centres[0])).clip(0)


def _steps_of(table: pd.DataFrame) -> Steps:
    table = table[(table["outcome"] != "end") & ~table["set_play"]]
    x, y, space, cycles = table[["x", "y", "space", "cycles"]].to_numpy(float).T
    next_x, next_y, next_space = table[["next_x", "next_y", "next_space"]].fillna(0).to_numpy(float).T
    sign = table["outcome"].map({"kept": 1, "lost": -1}).fillna(0).to_numpy(float)
    goals = table["outcome"].map({"goal": 1, "conceded": -1}).fillna(0).to_numpy(float)
    wing, discount = np.where(y < 0, -1, 1), DISCOUNT ** cycles.clip(1, LONGEST_STEP)
    kind = np.where(table.get("trusted", False), TRUSTED, table["move"])
    return Steps(
        start=x + 1j * y * wing,
        level=np.digitize(space, [TIGHT_SPACE, LOOSE_SPACE]),
        kind=np.where(table["shot"] | (goals != 0), GOALWARD, kind),
        reward=goals * discount,
        travel=(sign * next_x - x) + 1j * (sign * next_y - y) * wing,
        sign=sign,
        discount=discount,
        next_level=shares(next_space, LEVEL_SPACE),
    )


def _normalised(weights: np.ndarray, axis: int) -> np.ndarray:
    return weights / weights.sum(axis, keepdims=True).clip(1e-300)


def _weights(steps: Steps, centre: complex, freedom: float) -> np.ndarray:
    """Levels by moves by steps: how much each step says about a move in a cell. Those of a move sum to 1."""
    closeness = -(np.abs(steps.start - centre) ** 2) / 2
    same_level = steps.level == np.arange(PRESSURE_LEVELS)[:, None, None]
    alike = np.where(same_level, 1, OTHER_LEVEL) * (steps.kind == np.arange(KINDS)[:, None])
    near = alike * np.exp(closeness / NEAR_METRES**2)
    wide = alike * np.exp(closeness / WIDE_METRES**2) * (steps.kind != GOALWARD)
    by_kind = _normalised(near + WIDE_STEPS * _normalised(wide, axis=2), axis=2)

    usual = _normalised(wide.sum(axis=2, keepdims=True), axis=1)
    frequency = _normalised(near.sum(axis=2, keepdims=True) + USUAL_STEPS * usual, axis=1)
    free = freedom * frequency[:, :MOVES]
    frequency[:, :MOVES] -= free
    return (frequency * by_kind).sum(axis=1, keepdims=True) + free.sum(axis=1, keepdims=True) * by_kind[:, :MOVES]


@single_threaded
def estimate(table: pd.DataFrame, freedom: float = LOGGED_FREEDOM) -> Process:
    """docs/training.md lists the table's columns. A move that was never tried anywhere is never chosen.

    `freedom` is the share of decisions at which any move can be made; at the rest, the holder does as the table's
    players did. Give 1 if the moves were drawn by lot.
    """
    steps = _steps_of(table)
    untried = ~np.isin(np.arange(MOVES), steps.kind)
    if untried.all():
        raise WallpassError("there are no dribbles, holds, clearances or risky passes in open play to learn from")
    rewards = np.zeros((COLUMNS, LANES, PRESSURE_LEVELS * MOVES))
    onward = np.zeros((*rewards.shape, STATES))
    for column, lane in np.ndindex(COLUMNS, LANES):
        centre = complex(CELL_X[column], CELL_Y[lane])
        weights = _weights(steps, centre, freedom).reshape(PRESSURE_LEVELS * MOVES, -1)
        end = steps.sign * (centre + steps.travel)  # as the next holder sees it
        along = shares(end.real, CELL_X) * (steps.sign * steps.discount)[:, None]
        across = shares(np.abs(end.imag), CELL_Y)[:, :, None] * steps.next_level[:, None, :]
        across = across.reshape(len(end), -1)
        rewards[column, lane] = weights @ steps.reward
        onward[column, lane] = np.hstack([(weights * share) @ across for share in along.T])
    process = Process(rewards.reshape(STATES, MOVES), onward.reshape(STATES, MOVES, STATES))
    process.rewards[:, untried], process.onward[:, untried] = -1, 0
    return process


def learn_policy(
    table: pd.DataFrame, solve: Callable[[Process], Solution] = value_iteration, freedom: float = LOGGED_FREEDOM
) -> Policy:
    solution = solve(estimate(table, freedom))
    return Policy.new(values=solution.values, move_values=solution.move_values.ravel())
