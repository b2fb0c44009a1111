"""The comparison of trees as one HTML page that needs nothing else."""

import base64
import html
import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve

from agent.decision.attributes import ATTRIBUTE_SETS
from training.trees.comparison import Curves, Score, describe, score_cells, verdict
from training.trees.contenders import ALWAYS, CONTENDERS, FOREST, ID3, TUNED
from training.trees.holdout import Holdout
from training.trees.scoring import calibration

COLOURS = dict(
    zip(
        CONTENDERS,
        ("#0969da", "#8ec9ee", "#8250df", "#1b9e9e", "#f2b866", "#cf4e00", "#1a7f37", "#888"),
        strict=True,
    )
)
MAIN_CONTENDERS = (ID3, TUNED, FOREST)
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1150px; margin: 2em auto; padding: 0 1em; color: #1f2328 }
div { overflow-x: auto } img { width: 100%; margin-top: 1em } h2 { margin-top: 2em }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
td, th { padding: .35em .6em; border-bottom: 1px solid #d1d9e0; text-align: right; white-space: nowrap }
td:first-child, th:first-child { text-align: left } tr:nth-child(2) { background: #ddf4ff }
"""
READING = (
    "AUC is the chance that a pass that arrives is rated above one that fails. The Brier score is the mean "
    "squared error of the chances, and miscalibration the mean distance between predicted and real completion; "
    "lower is better for both. Times are CPU time for one fold, and the tuned tree's includes its search. "
    "The forest, of 100 trees, shows how much the attributes can tell."
)


def _draw_roc(axes: Axes, success: np.ndarray, scores: dict[str, Score]) -> None:
    for name, score in scores.items():
        false, true, _ = roc_curve(success, score.trial.chances)
        width = 2 if name in MAIN_CONTENDERS else 1
        axes.plot(false, true, ":" if name == ALWAYS else "-", color=COLOURS[name], lw=width, label=name)
    axes.set(title="ROC", xlabel="share of failed passes trusted", ylabel="share of completed passes trusted")
    axes.legend(frameon=False, loc="lower right")


def _draw_calibration(axes: Axes, success: np.ndarray, scores: dict[str, Score]) -> None:
    for name in MAIN_CONTENDERS:
        predicted, real, _ = calibration(success, scores[name].trial.chances)
        axes.plot(predicted, real, "o-", color=COLOURS[name], label=name)
    axes.axline((1, 1), slope=1, color="0.6", ls=":")
    axes.set(title="Calibration", xlabel="predicted completion", ylabel="real completion")
    axes.legend(frameon=False)


def _draw_importance(axes: Axes, names: tuple[str, ...], scores: dict[str, Score]) -> None:
    order, places = np.argsort(scores[ID3].trial.importances), np.arange(len(names))
    for name, offset in (ID3, 0.2), (FOREST, -0.2):
        axes.barh(places + offset, scores[name].trial.importances[order], 0.4, color=COLOURS[name], label=name)
    axes.set_yticks(places, [names[column] for column in order], size=8)
    axes.set(title="Attribute importance", xlabel="share of the gain over all splits")
    axes.legend(frameon=False, loc="lower right")


def _draw_curves(axes: Axes, curves: Curves) -> None:
    for name, curve in curves.items():
        value, low, high = np.array(list(curve.values())).T
        axes.plot(list(curve), value, "o-", color=COLOURS[name], label=name)
        axes.fill_between(list(curve), low, high, color=COLOURS[name], alpha=0.1, lw=0)
    axes.set(title="Learning curves", xlabel="training passes", ylabel="AUC")
    axes.legend(frameon=False, loc="lower right")


def _section(holdout: Holdout, attributes: str, scores: dict[str, Score], curves: Curves) -> str:
    figure, success = Figure(figsize=(11.5, 9), layout="constrained"), holdout.success[holdout.tested]
    axes = figure.subplots(2, 2).ravel()
    _draw_roc(axes[0], success, scores)
    _draw_calibration(axes[1], success, scores)
    _draw_importance(axes[2], ATTRIBUTE_SETS[attributes], scores)
    _draw_curves(axes[3], curves)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    source = "data:image/svg+xml;base64," + base64.b64encode(picture.getvalue()).decode()
    rows = ""
    for cells in score_cells(scores):
        tag = "td" if rows else "th"
        rows += "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"
    return (
        f"<h2>The {attributes} attributes</h2>\n<p><b>{html.escape(verdict(scores))}</b></p>\n"
        f"<div><table>\n{rows}</table></div>\n"
        f'<img alt="ROC, calibration, attribute importance and learning curves" src="{source}">\n'
    )


def comparison_page(holdout: Holdout, scores: dict[str, dict[str, Score]], curves: dict[str, Curves]) -> str:
    """`scores` and `curves` are by attribute set."""
    sections = "".join(_section(holdout, name, scores[name], curves[name]) for name in scores)
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>Pass trees compared</title><style>{STYLE}</style>\n<h1>Pass trees compared</h1>\n"
        f"<p>{html.escape(describe(holdout))}</p>\n<p>{READING}</p>\n{sections}</html>\n"
    )
