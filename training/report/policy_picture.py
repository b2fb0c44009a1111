"""The policy on the pitch: what each place is worth, and the move chosen there, for each pressure and prospect."""

import numpy as np
from matplotlib.colors import ListedColormap, SymLogNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from agent.decision.policy import LOOSE_SPACE, MOVES, PROSPECTS, TIGHT_SPACE, Move, Policy, Prospect
from agent.decision.policy_file import GRID
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH
from training.report.pitch import draw_pitch

MOVE_COLOURS = ("#8ec9ee", "#f2b866", "#d9d9d9", "#d98cb8")
LEVEL_TITLES = (
    f"nearest opponent within {TIGHT_SPACE:g} m",
    f"{TIGHT_SPACE:g} to {LOOSE_SPACE:g} m away",
    f"over {LOOSE_SPACE:g} m away",
)
EXTENT = (-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, -HALF_WIDTH)
LINEAR_VALUES = 0.1  # colours are logarithmic beyond this, or the goal mouth would outshine the rest


def _both_wings(cells: np.ndarray) -> np.ndarray:
    return np.vstack([cells.T[::-1], cells.T])


def draw_policy(policy: Policy) -> Figure:
    values = policy.values[:].reshape(GRID)
    moves = policy.move_values[:].reshape(*GRID, PROSPECTS, MOVES).argmax(axis=-1)
    figure = Figure(figsize=(13, 13), layout="constrained")
    figure.suptitle("The team with the ball attacks to the right")
    upper, *lower = figure.subplots(1 + PROSPECTS, len(LEVEL_TITLES))
    scale, colours = SymLogNorm(LINEAR_VALUES, vmin=-1, vmax=1), ListedColormap(MOVE_COLOURS)
    for level, title in enumerate(LEVEL_TITLES):
        heat = upper[level].imshow(_both_wings(values[..., level]), "RdBu", scale, extent=EXTENT)
        upper[level].set_title(title)
        draw_pitch(upper[level])
        for prospect in Prospect:
            axes = lower[prospect][level]
            axes.imshow(_both_wings(moves[..., level, prospect]), colours, vmin=0, vmax=MOVES - 1, extent=EXTENT)
            axes.set_title(f"the scores say: {prospect.words}")
            draw_pitch(axes)
    ticks = [-1, -0.3, -0.1, 0, 0.1, 0.3, 1]
    figure.colorbar(heat, ax=upper, ticks=ticks, format="%g", label="expected goal difference", shrink=0.8)
    legend = [Patch(color=MOVE_COLOURS[move], label=move.name.lower()) for move in Move]
    lower[0][-1].legend(
        handles=legend, title="best move", loc="center left", bbox_to_anchor=(1, 0.5), frameon=False
    )
    return figure
