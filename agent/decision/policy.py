"""The dribble-or-pass table: its states, its actions, and what a position is worth."""

import math
from enum import IntEnum
from typing import Annotated

from agent.kernel import kernel
from agent.physics.geometry import clamp
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH
from agent.records import Array, Record

COLUMNS = 14  # along the pitch
LANES = 5  # from the middle to either touchline: the table is the same on both wings
PRESSURE_LEVELS = 3
TIGHT_SPACE, LOOSE_SPACE = 2.5, 6.0  # metres to the nearest opponent that part the levels
CELLS = COLUMNS * LANES * PRESSURE_LEVELS
CORNERS = 8  # cells around a point, in the grid's three dimensions
CLEAR_EDGE = 0.08  # the share by which one move's score must beat the other's to be clearly better
LEAST_STAKE = 0.1  # goals; scores near zero are no measure of what is at stake


class Prospect(IntEnum):
    """How the best dribble compares with the best pass. With the cell, it makes the state."""

    CLEARLY_PASS = 0
    RATHER_PASS = 1
    RATHER_DRIBBLE = 2
    CLEARLY_DRIBBLE = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


PROSPECTS = len(Prospect)
STATES = CELLS * PROSPECTS


class Move(IntEnum):
    """What the policy may choose when the tree trusts no pass."""

    DRIBBLE = 0
    PASS = 1
    HOLD = 2
    CLEAR = 3


MOVES = len(Move)


class Policy(Record):
    """Expected discounted goal difference for the team that has the ball."""

    values: Annotated[Array[float], CELLS]
    move_values: Annotated[Array[float], STATES * MOVES]  # at state * MOVES + move


@kernel
def _cell(column: int, lane: int, level: int) -> int:
    return (column * LANES + lane) * PRESSURE_LEVELS + level


@kernel
def _grid_place(ball: complex) -> tuple[float, float]:
    return (ball.real + HALF_LENGTH) / (2 * HALF_LENGTH) * COLUMNS, abs(ball.imag) / HALF_WIDTH * LANES


@kernel
def prospect_of(dribble_score: float, pass_score: float) -> int:
    """A move that is not on offer scores minus infinity."""
    edge, clear = dribble_score - pass_score, CLEAR_EDGE * (LEAST_STAKE + max(0.0, dribble_score, pass_score))
    return int(edge > -clear) + int(edge > 0.0) + int(edge > clear)


@kernel
def state_of(ball: complex, space: float, prospect: int) -> int:
    """The state of holding the ball at a point, with the nearest opponent `space` metres away."""
    column, lane = _grid_place(ball)
    level = int(space >= TIGHT_SPACE) + int(space >= LOOSE_SPACE)
    return _cell(int(clamp(column, 0, COLUMNS - 1)), int(clamp(lane, 0, LANES - 1)), level) * PROSPECTS + prospect


@kernel
def regret(policy: Policy, state: int, move: int) -> float:
    """By how much a move is worth less than the state's best."""
    best = -math.inf
    for other in range(MOVES):
        best = max(best, policy.move_values[state * MOVES + other])
    return best - policy.move_values[state * MOVES + move]


@kernel
def _between(place: float, cells: int) -> tuple[int, float]:
    """The cell whose centre lies just below a place, and how far towards the next centre the place is."""
    place = clamp(place - 0.5, 0, cells - 1)
    cell = min(int(place), cells - 2)
    return cell, place - cell


@kernel
def corner_of(ball: complex, space: float, corner: int) -> tuple[int, float]:
    """One of the CORNERS cells between whose centres a held ball lies, and that cell's share of it."""
    x, y = _grid_place(ball)
    column, along = _between(x, COLUMNS)
    lane, across = _between(y, LANES)
    level, freer = _between(1 + (space - TIGHT_SPACE) / (LOOSE_SPACE - TIGHT_SPACE), PRESSURE_LEVELS)
    i, j, k = corner & 1, corner >> 1 & 1, corner >> 2
    return _cell(column + i, lane + j, level + k), abs((1 - i - along) * (1 - j - across) * (1 - k - freer))


@kernel
def value_at(policy: Policy, ball: complex, space: float) -> float:
    """The worth of holding the ball at a point, interpolated between cells."""
    value = 0.0
    for corner in range(CORNERS):
        cell, share = corner_of(ball, space, corner)
        value += share * policy.values[cell]
    return value


@kernel
def value_lost(policy: Policy, ball: complex) -> float:
    """The worth to us of an opponent winning the ball at a point: the same table, seen from the other end."""
    return -value_at(policy, -ball, TIGHT_SPACE)
