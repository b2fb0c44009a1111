"""Ball possession as a decision process over the policy's states, estimated from a table of on-ball steps.

Both teams are taken to play by the same table, so a lost ball leads to the opponent's state with the sign turned.
A dozen matches leave most pairs of state and move unseen. Each state therefore also learns from steps taken
near it, shifted to start at its centre, so that a 5 m dribble still gains 5 m.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from agent.decision.policy import (
    CELLS,
    COLUMNS,
    CORNERS,
    LANES,
    LOOSE_SPACE,
    MOVES,
    PRESSURE_LEVELS,
    PROSPECTS,
    STATES,
    TIGHT_SPACE,
    Move,
    Policy,
    Prospect,
    corner_of,
)
from agent.files import WallpassError
from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH
from training.rl.model import Process
from training.rl.solvers import Solution, value_iteration

DISCOUNT = 0.995  # for each cycle
LONGEST_STEP = 50  # cycles; the rest of a longer one is a stoppage, which costs neither team anything
NEAR_METRES = 4.0  # the deviation of the bell curve that weighs steps by their distance from a cell's centre
WIDE_METRES = 20.0  # likewise for the wider neighbourhood, which speaks where the near one is silent
WIDE_STEPS = 30.0  # how many steps' weight that neighbourhood gets, for each move
OTHER_LEVEL = 0.03  # the weight of a step under other pressure
OTHER_PROSPECT = 1e-4  # and of one with another prospect: it speaks only where no like step does
USUAL_STEPS = 1.0  # the weight of the wide neighbourhood in judging how often each kind of step is taken
LOGGED_FREEDOM = 0.5  # logs show a dribble only where one was on, so a player is not always free to choose it
KEEPER = 1

GOALWARD, KINDS = (
    MOVES,
    MOVES + 1,
)  # the kinds of step: the moves, and a shot or goal, which is a part of every move
GROUPS = (PRESSURE_LEVELS, PROSPECTS, KINDS)
REWARD, COUNT = CELLS, CELLS + 1  # in a tally, these follow the discounted arrivals in each cell

CELL_X = (np.arange(COLUMNS) + 0.5) * 2 * HALF_LENGTH / COLUMNS - HALF_LENGTH
CELL_Y = (np.arange(LANES) + 0.5) * HALF_WIDTH / LANES


class Steps(NamedTuple):
    """Columns of a step table, mirrored onto the wing at +y, and all in the mover's frame."""

    start: np.ndarray
    group: np.ndarray  # a flat index into GROUPS
    reward: np.ndarray
    travel: np.ndarray  # from the start to where the next holder has the ball
    sign: np.ndarray  # 1 if that holder is a team-mate, -1 if an opponent, 0 if there is none
    discount: np.ndarray
    next_space: np.ndarray


def _prospects(table: pd.DataFrame) -> np.ndarray:
    """A log does not say what a player had on offer, so its move is taken to have been clearly the better."""
    guess = np.where(table["move"] == Move.DRIBBLE, Prospect.CLEARLY_DRIBBLE, Prospect.CLEARLY_PASS)
    known = np.asarray(table.get("prospect", np.nan), float)
    return np.where(np.isnan(known), guess, known).astype(int)


def _steps_of(table: pd.DataFrame) -> Steps:
    # The keeper's catches would make holding the ball before our goal look safe.
    table = table[(table["outcome"] != "end") & ~table["set_play"] & (table.get("player") != KEEPER)]
    x, y, space, cycles = table[["x", "y", "space", "cycles"]].to_numpy(float).T
    next_x, next_y, next_space = np.nan_to_num(table[["next_x", "next_y", "next_space"]].to_numpy(float)).T
    sign = table["outcome"].map({"kept": 1, "lost": -1}).fillna(0).to_numpy(float)
    goals = table["outcome"].map({"goal": 1, "conceded": -1}).fillna(0).to_numpy(float)
    wing, discount = np.where(y < 0, -1, 1), DISCOUNT ** cycles.clip(1, LONGEST_STEP)
    level = np.digitize(space, [TIGHT_SPACE, LOOSE_SPACE])
    kind = np.where(table["shot"] | (goals != 0), GOALWARD, table["move"]).astype(int)
    return Steps(
        start=x + 1j * y * wing,
        group=np.ravel_multi_index((level, _prospects(table), kind), GROUPS),
        reward=goals * discount,
        travel=(sign * next_x - x) + 1j * (sign * next_y - y) * wing,
        sign=sign,
        discount=discount,
        next_space=next_space,
    )


@kernel
def _tally(steps: Steps, centre: complex, metres: float, tallies: np.ndarray) -> None:
    """Add up, for each group, what would have come of its steps had they started at `centre`."""
    for index in range(len(steps.start)):
        weight = math.exp(-((length(steps.start[index] - centre) / metres) ** 2) / 2)
        tally, sign = tallies[steps.group[index]], steps.sign[index]
        tally[COUNT] += weight
        tally[REWARD] += weight * steps.reward[index]
        end = sign * (centre + steps.travel[index])  # as the next holder sees it
        for corner in range(CORNERS):
            cell, share = corner_of(end, steps.next_space[index], corner)
            tally[cell] += weight * share * sign * steps.discount[index]


def _neighbourhood(steps: Steps, centre: complex, metres: float) -> np.ndarray:
    """A tally for each of GROUPS, in which unlike steps count for a little."""
    tallies = np.zeros((*GROUPS, COUNT + 1))
    _tally(steps, centre, metres, tallies.reshape(-1, COUNT + 1))
    tallies += OTHER_LEVEL * (tallies.sum(axis=0, keepdims=True) - tallies)
    return tallies + OTHER_PROSPECT * (tallies.sum(axis=1, keepdims=True) - tallies)


def _mean(tallies: np.ndarray) -> np.ndarray:
    return tallies / tallies[..., COUNT, None].clip(1e-300)


def _normalised(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=-1, keepdims=True).clip(1e-300)


def _model_at(steps: Steps, centre: complex, freedom: float) -> tuple[np.ndarray, np.ndarray]:
    """The mean tally for each level, prospect and move at a place, and the chance of each prospect."""
    near, wide = _neighbourhood(steps, centre, NEAR_METRES), _neighbourhood(steps, centre, WIDE_METRES)
    wide[:, :, GOALWARD] = 0
    by_kind = _mean(near + WIDE_STEPS * _mean(wide))

    usual = wide[..., COUNT] / wide[..., COUNT].sum(axis=(1, 2), keepdims=True)
    counts = near[..., COUNT] + USUAL_STEPS * usual
    frequency = _normalised(counts)[..., None]
    free = freedom * frequency[:, :, :MOVES]
    frequency[:, :, :MOVES] -= free
    forced = (frequency * by_kind).sum(axis=2, keepdims=True)
    return forced + free.sum(axis=2, keepdims=True) * by_kind[:, :, :MOVES], _normalised(counts.sum(axis=2))


def estimate(table: pd.DataFrame, freedom: float = LOGGED_FREEDOM) -> tuple[Process, np.ndarray]:
    """The process, and the chance of each prospect in each cell. docs/training.md lists the table's columns.

    `freedom` is the share of decisions at which any move can be made; at the rest, the holder does as the table's
    players did. Give 1 if the moves were drawn by lot. A move that was never tried anywhere is never chosen.
    """
    steps = _steps_of(table)
    untried = ~np.isin(np.arange(MOVES), steps.group % KINDS)
    if untried.all():
        raise WallpassError("there are no dribbles, holds, clearances or passes in open play to learn from")
    models = [_model_at(steps, complex(x, y), freedom) for x in CELL_X for y in CELL_Y]
    tallies = np.reshape([tally for tally, _ in models], (STATES, MOVES, -1))
    prospects = np.reshape([chances for _, chances in models], (CELLS, PROSPECTS))
    onward = tallies[..., :CELLS, None] * prospects
    process = Process(tallies[..., REWARD], onward.reshape(STATES, MOVES, STATES))
    process.rewards[:, untried], process.onward[:, untried] = -1, 0
    return process, prospects


def learn_policy(
    table: pd.DataFrame, solve: Callable[[Process], Solution] = value_iteration, freedom: float = LOGGED_FREEDOM
) -> Policy:
    process, prospects = estimate(table, freedom)
    solution = solve(process)
    values = (solution.values.reshape(CELLS, PROSPECTS) * prospects).sum(axis=1)
    return Policy.new(values=values, move_values=solution.move_values.ravel())
