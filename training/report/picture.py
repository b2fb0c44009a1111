"""A cycle or a short span of a match as a still picture, with trails."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from agent.files import WallpassError
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from agent.protocol.modes import Mode
from training.gamelog.bits import GOALIE, STAND
from training.gamelog.frames import GameLog
from training.report.markings import TEAM_COLOURS
from training.report.pitch import draw_pitch

DEFAULT_TRAIL = 10  # cycles
LONGEST_SPAN = 600
LONGEST_STEP = 4.0  # metres; anything that moves farther in a frame was placed there
ZOOM_MARGIN = 8.0
GRASS, LINES, INK = "#17573c", "#8fb8a4", "#10161d"


def draw_span(axes: Axes, log: GameLog, first: int, last: int, zoom: bool = False) -> None:
    """Draw the positions at cycle `last`, and the way that ball and players came since cycle `first`."""
    if not 0 <= last - first <= LONGEST_SPAN:
        raise WallpassError(f"cycles {first} to {last}: a span runs forwards, for at most {LONGEST_SPAN} cycles")
    frames = log.frames[log.index_of(first) : log.index_of(last) + 1]
    now, ball_path = frames[-1], frames["ball"]["pos"]
    draw_pitch(axes, LINES, GRASS, MARGIN)
    for index in np.flatnonzero(now.players["state"] & STAND):
        colour = TEAM_COLOURS[index // TEAM_SIZE]
        _draw_trail(axes, frames["players"]["pos"][:, index], colour, 1.6)
        _draw_player(axes, now.players[index], int(index) % TEAM_SIZE + 1, colour)
    _draw_trail(axes, ball_path, "white", 2.2)
    axes.plot(now.ball.pos.real, now.ball.pos.imag, "o", ms=7, color="white", mec=INK, zorder=6)
    if zoom:
        _zoom(axes, ball_path)
    when = f"cycle {last}" if first == last else f"cycles {first}\N{EN DASH}{last}"
    score = f"{log.teams[0]} (yellow)  {now.score[0]} : {now.score[1]}  {log.teams[1]} (blue)"
    axes.set_title(score, loc="left", parse_math=False)
    axes.set_title(f"{when}, {Mode(now.mode).name.lower().replace('_', ' ')}", loc="right")


def _draw_trail(axes: Axes, path: Any, colour: str, width: float) -> None:
    points = np.column_stack([path.real, path.imag])
    segments = np.stack([points[:-1], points[1:]], axis=1)
    fade = np.linspace(0.25, 0.95, len(segments)) * (np.abs(np.diff(path)) < LONGEST_STEP)
    if len(segments):
        axes.add_collection(LineCollection(list(segments), colors=colour, linewidths=width, alpha=fade, zorder=3))


def _draw_player(axes: Axes, player: Any, shirt: int, colour: str) -> None:
    x, y, shape = player.pos.real, player.pos.imag, "s" if player.state & GOALIE else "o"
    nose = np.exp(-1j * np.radians(player.body + np.array([0, 70, -70, 0]))) * [1, 0.5, 0.5, 1]
    corners = np.column_stack([nose.real, nose.imag])  # matplotlib scales a marker by its largest coordinate
    axes.plot(x, y, marker=corners, ms=22 * np.abs(corners).max(), color=colour, mew=0, zorder=4)
    axes.plot(x, y, shape, ms=13, color=colour, mec=INK, mew=0.6, zorder=4)
    axes.text(x, y, str(shirt), ha="center", va="center_baseline", size=7.5, color=INK, zorder=5, clip_on=True)


def _zoom(axes: Axes, ball_path: Any) -> None:
    """Frame the ball's path, keeping the pitch's proportions."""
    whole = np.array([HALF_LENGTH, HALF_WIDTH]) + MARGIN
    points = np.column_stack([ball_path.real, ball_path.imag])
    half = whole * min(1.0, ((np.ptp(points, axis=0) / 2 + ZOOM_MARGIN) / whole).max())
    x, y = np.clip((points.min(axis=0) + points.max(axis=0)) / 2, half - whole, whole - half)
    axes.set(xlim=(x - half[0], x + half[0]), ylim=(y + half[1], y - half[1]))


def draw_moment(log: GameLog, last: int, first: int | None = None, zoom: bool = False) -> Figure:
    """Cycle `last`, with trails from cycle `first`."""
    log.index_of(last)
    if first is None:
        first = max(last - DEFAULT_TRAIL, int(log.frames["cycle"].min()))
    figure = Figure(figsize=(10, 7.2), dpi=150)
    draw_span(figure.add_axes((0.01, 0.01, 0.98, 0.935)), log, first, last, zoom)
    return figure
