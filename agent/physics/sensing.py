"""What the server's eyes can tell. A view is 1, 2 or 3: narrow, normal or wide, and its cycles between sights."""

from agent.kernel import kernel
from agent.physics.params import PlayerType, ServerParams

NARROW, NORMAL, WIDE = 1, 2, 3
MAX_FOCUS_DISTANCE = 40.0


@kernel
def view_angle(server: ServerParams, view: int) -> float:
    return server.visible_angle * view * 2.0 / 3.0


@kernel
def distance_deviation(kind: PlayerType, distance: float, from_focus: float) -> float:
    """The standard deviation of a ball's or player's seen distance under (gaussian_see)."""
    return kind.dist_noise_rate * distance + kind.focus_dist_noise_rate * from_focus


@kernel
def landmark_deviation(kind: PlayerType, distance: float, from_focus: float) -> float:
    """The same for a flag or goal."""
    return kind.land_dist_noise_rate * distance + kind.land_focus_dist_noise_rate * from_focus
