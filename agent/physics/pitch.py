"""The pitch and its landmarks. The origin is the centre spot; +x is right and +y is down."""

import math

import numpy as np

from agent.kernel import kernel
from agent.physics.geometry import clamp

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0  # players are kept this close to the pitch
GOAL_HALF_WIDTH = 7.01
GOAL = complex(HALF_LENGTH, 0)  # the one attacked by a team that plays towards +x
PENALTY_AREA_X = 36.0
PENALTY_AREA_HALF_WIDTH = 20.16
GOAL_AREA_X = 47.0
GOAL_AREA_HALF_WIDTH = 9.16
FREE_KICK_DISTANCE = 9.15

TEAM_SIZE = 11
PLAYERS = 2 * TEAM_SIZE
LEFT, RIGHT = 0, 1  # sides


def _landmarks() -> dict[str, complex]:
    ends, edges = {"l": -1, "r": 1}, {"t": -1, "b": 1}
    outer_x, outer_y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
    marks = {"f c": 0j}
    for edge, y in edges.items():
        marks[f"f c {edge}"] = complex(0, y * HALF_WIDTH)
        marks[f"f {edge} 0"] = complex(0, y * outer_y)
    for end, x in ends.items():
        marks[f"g {end}"] = complex(x * HALF_LENGTH, 0)
        marks[f"f {end} 0"] = complex(x * outer_x, 0)
        marks[f"f p {end} c"] = complex(x * PENALTY_AREA_X, 0)
        for edge, y in edges.items():
            marks[f"f {end} {edge}"] = complex(x * HALF_LENGTH, y * HALF_WIDTH)
            marks[f"f g {end} {edge}"] = complex(x * HALF_LENGTH, y * GOAL_HALF_WIDTH)
            marks[f"f p {end} {edge}"] = complex(x * PENALTY_AREA_X, y * PENALTY_AREA_HALF_WIDTH)
            marks |= {f"f {edge} {end} {n}": complex(x * n, y * outer_y) for n in range(10, 51, 10)}
            marks |= {f"f {end} {edge} {n}": complex(x * outer_x, y * n) for n in range(10, 31, 10)}
    return marks


LANDMARK_NAMES = tuple(_landmarks())
LANDMARKS = np.array(list(_landmarks().values()))

LINE_NAMES = ("l l", "l r", "l t", "l b")
LINE_NORMALS = np.array([180.0, 0.0, -90.0, 90.0])  # from the centre spot to each line
LINE_DISTANCES = np.array([HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, HALF_WIDTH])


@kernel
def room_to_lines(point: complex) -> float:
    """Metres to the nearest boundary line; negative outside the pitch."""
    return min(HALF_LENGTH - abs(point.real), HALF_WIDTH - abs(point.imag))


@kernel
def onto_pitch(point: complex, room: float) -> complex:
    """The nearest point that is at least `room` inside the lines."""
    x, y = HALF_LENGTH - room, HALF_WIDTH - room
    return complex(clamp(point.real, -x, x), clamp(point.imag, -y, y))


@kernel
def in_penalty_area(point: complex, margin: float) -> bool:
    """Whether a point is in the area at +x, grown by `margin`. Negate the point for the other area."""
    return point.real >= PENALTY_AREA_X - margin and abs(point.imag) <= PENALTY_AREA_HALF_WIDTH + margin


@kernel
def goal_line_y(start: complex, velocity: complex, line_x: float, roll: float) -> float:
    """Where a ball crosses a goal line within `roll` times its first step; infinite if it does not."""
    steps = (line_x - start.real) / velocity.real
    return start.imag + velocity.imag * steps if 0 < steps < roll else math.inf
