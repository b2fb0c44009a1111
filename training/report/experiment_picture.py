"""Pass success against the number of training passes, with 95% bands."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from training.simulator.drills.experiment import Experiment

PAPER_SETTLES_AT = 700


def draw_experiment(experiment: Experiment) -> Figure:
    figure, sizes = Figure(figsize=(12, 4.8), layout="constrained"), experiment.sizes
    figure.suptitle(f"The pass that each tree rates highest, in {experiment.scenes:,} held-out scenes")
    panels = figure.subplots(1, len(experiment.curves), sharey=True)
    for axes, (attributes, curves) in zip(panels, experiment.curves.items(), strict=True):
        for name, points in (curves | {"random receiver": [experiment.random] * len(sizes)}).items():
            success, low, high = zip(*points, strict=True)
            (line,) = axes.plot(sizes, success, "o-" if name in curves else "--", label=name, markersize=4)
            axes.fill_between(sizes, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
        axes.axvline(PAPER_SETTLES_AT, color="grey", linestyle=":", label="where the paper's settles")
        axes.set(xscale="log", xlabel="training passes", title=f"{attributes} attributes")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels[0].set_ylabel("passes that arrive")
    panels[0].legend(frameon=False, loc="upper left")
    return figure
