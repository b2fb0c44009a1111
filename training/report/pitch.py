"""The pitch, for every matplotlib picture. Axes are in metres, with +y down as on the server."""

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH
from training.report.markings import markings


def draw_pitch(axes: Axes, lines: str = "#59636e", grass: str = "none", margin: float = 3.0) -> None:
    """Draw the markings above any heat map, and `grass` below it."""
    axes.add_collection(LineCollection(markings(), colors=lines, linewidths=0.9, zorder=1.5))
    axes.set(xlim=(-HALF_LENGTH - margin, HALF_LENGTH + margin), ylim=(HALF_WIDTH + margin, -HALF_WIDTH - margin))
    axes.set(aspect="equal", xticks=[], yticks=[], facecolor=grass)
    axes.spines[:].set_visible(False)
