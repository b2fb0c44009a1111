"""The pitch, for every matplotlib picture. Axes are in metres, with +y down as on the server."""

from matplotlib.axes import Axes
from matplotlib.patches import Arc, Circle, Rectangle

from agent.physics import pitch

GOAL_DEPTH = 2.0
PENALTY_SPOT_X = 41.5
PENALTY_ARC_DEGREES = 53.0


def draw_pitch(axes: Axes, lines: str = "#59636e", grass: str = "none", margin: float = 3.0) -> None:
    """Draw the markings above any heat map, and `grass` below it."""
    style = {"fill": False, "edgecolor": lines, "linewidth": 0.9, "zorder": 1.5}
    length, width, radius = pitch.HALF_LENGTH, pitch.HALF_WIDTH, pitch.FREE_KICK_DISTANCE
    axes.add_patch(Circle((0, 0), radius, **style))
    for end in (-1, 1):
        for inner_x, half_width in (
            (0.0, width),
            (pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_HALF_WIDTH),
            (pitch.GOAL_AREA_X, pitch.GOAL_AREA_HALF_WIDTH),
            (length + GOAL_DEPTH, pitch.GOAL_HALF_WIDTH),
        ):
            axes.add_patch(
                Rectangle((end * length, -half_width), end * (inner_x - length), 2 * half_width, **style)
            )
        spot, arc = (end * PENALTY_SPOT_X, 0), PENALTY_ARC_DEGREES
        axes.add_patch(Arc(spot, 2 * radius, 2 * radius, angle=90 + 90 * end, theta1=-arc, theta2=arc, **style))
        axes.add_patch(Circle(spot, 0.1, **style))
    axes.set(xlim=(-length - margin, length + margin), ylim=(width + margin, -width - margin))
    axes.set(aspect="equal", xticks=[], yticks=[], facecolor=grass)
    axes.spines[:].set_visible(False)
