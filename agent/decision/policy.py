"""The dribble-or-pass table: its states, its actions, and what a position is worth."""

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
STATES = COLUMNS * LANES * PRESSURE_LEVELS


class Move(IntEnum):
    """What the policy may choose when the tree trusts no pass."""

    DRIBBLE = 0
    PASS = 1
    HOLD = 2
    CLEAR = 3


MOVES = len(Move)


class Policy(Record):
    """Expected discounted goal difference for the team that has the ball."""

    values: Annotated[Array[float], STATES]
    move_values: Annotated[Array[float], STATES * MOVES]  # at state * MOVES + move


@kernel
def _state(column: int, lane: int, level: int) -> int:
    return (column * LANES + lane) * PRESSURE_LEVELS + level


@kernel
def _grid_place(ball: complex) -> tuple[float, float]:
    return (ball.real + HALF_LENGTH) / (2 * HALF_LENGTH) * COLUMNS, abs(ball.imag) / HALF_WIDTH * LANES


@kernel
def state_of(ball: complex, space: float) -> int:
    """The state of holding the ball at a point, with the nearest opponent `space` metres away."""
    column, lane = _grid_place(ball)
    level = int(space >= TIGHT_SPACE) + int(space >= LOOSE_SPACE)
    return _state(int(clamp(column, 0, COLUMNS - 1)), int(clamp(lane, 0, LANES - 1)), level)


@kernel
def _between(place: float, cells: int) -> tuple[int, float]:
    """The cell whose centre lies just below a place, and how far towards the next centre the place is."""
    place = clamp(place - 0.5, 0, cells - 1)
    cell = min(int(place), cells - 2)
    return cell, place - cell


@kernel
def value_at(policy: Policy, ball: complex, space: float) -> float:
    """The worth of holding the ball at a point, interpolated between cells."""
    x, y = _grid_place(ball)
    column, along = _between(x, COLUMNS)
    lane, across = _between(y, LANES)
    level, freer = _between(1 + (space - TIGHT_SPACE) / (LOOSE_SPACE - TIGHT_SPACE), PRESSURE_LEVELS)
    value = 0.0
    for i in range(2):
        for j in range(2):
            for k in range(2):
                weight = abs(1 - i - along) * abs(1 - j - across) * abs(1 - k - freer)
                value += weight * policy.values[_state(column + i, lane + j, level + k)]
    return value


@kernel
def value_lost(policy: Policy, ball: complex) -> float:
    """The worth to us of an opponent winning the ball at a point: the same table, seen from the other end."""
    return -value_at(policy, -ball, TIGHT_SPACE)
