"""The pitch's lines and the teams' colours, shared by the replay page and the pictures."""

from typing import Any

import numpy as np

from agent.physics import pitch

GOAL_DEPTH = 2.0
PENALTY_SPOT_X = 41.5
SPOT_RADIUS = 0.12
TEAM_COLOURS = ("#ffc53d", "#5ac8ff")


def _arc(centre: float, radius: float, half_angle: float = np.pi) -> Any:
    """Facing the left goal."""
    return centre - radius * np.exp(1j * np.linspace(-half_angle, half_angle, 49))


def _box(inner_x: float, half_width: float) -> Any:
    xs = np.array([pitch.HALF_LENGTH, inner_x, inner_x, pitch.HALF_LENGTH, pitch.HALF_LENGTH])
    return xs + 1j * half_width * np.array([-1, -1, 1, 1, -1])


def markings() -> list[Any]:
    """Each line as an array of (x, y) rows."""
    radius = pitch.FREE_KICK_DISTANCE
    right_half = [
        _box(0.0, pitch.HALF_WIDTH),
        _box(pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_HALF_WIDTH),
        _box(pitch.GOAL_AREA_X, pitch.GOAL_AREA_HALF_WIDTH),
        _box(pitch.HALF_LENGTH + GOAL_DEPTH, pitch.GOAL_HALF_WIDTH),
        _arc(PENALTY_SPOT_X, radius, np.arccos((PENALTY_SPOT_X - pitch.PENALTY_AREA_X) / radius)),
        _arc(PENALTY_SPOT_X, SPOT_RADIUS),
    ]
    lines = [_arc(0.0, radius), _arc(0.0, SPOT_RADIUS), *right_half, *(-line for line in right_half)]
    return [np.column_stack([line.real, line.imag]) for line in lines]
