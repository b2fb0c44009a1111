"""wallpass drill: seeded exercises on the built-in server."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from agent.files import replacing
from training.cli.options import AsJson, Policy, Seed, Table, Tree, Weights, check_ending
from training.report.saving import PICTURE_ENDINGS, save_picture

drill = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Play seeded exercises, and record them.")

CHANCE_EDGES = (0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 1)

Passes = Annotated[int, typer.Option("--count", "-n", min=1, help="Passes to play.")]


def _percent(value: float, low: float, high: float) -> str:
    return f"{value:.1%} ({low:.1%} to {high:.1%})"


def _finish(figures: dict[str, Any], lines: list[str], as_json: bool, out: Path | None, ending: str) -> None:
    last = f"Wrote {out}" if out else f"Add -o FILE{ending} to save it."
    print(json.dumps(figures) if as_json else "\n".join([*lines, last]))


def _write(table: Any, out: Path | None) -> None:
    if out:
        with replacing(out) as draft:
            table.round(4).to_csv(draft, index=False)


def _report_kicks(table: Any, kicks: str, verb: str, as_json: bool, out: Path | None) -> None:
    """How often they worked, beside the chance that the players gave them."""
    import pandas as pd

    bands = table.groupby(pd.cut(table["chance"], CHANCE_EDGES, include_lowest=True), observed=True)
    rows = bands.agg(predicted=("chance", "mean"), real=("success", "mean"), count=("success", "size"))
    real, predicted = table["success"].mean(), table["chance"].mean()
    figures = {kicks: len(table), "success": real, "predicted": predicted, "calibration": rows.to_dict("records")}
    lines = [f"{len(table):,} {kicks}: {real:.1%} {verb}; the players predicted {predicted:.1%}."]
    lines += [f"predicted {verb:>8} {kicks:>7}"]
    lines += [f"{row[0]:9.1%} {row[1]:8.1%} {row[2]:7,}" for row in rows.itertuples(index=False)]
    _finish(figures, lines, as_json, out, ".csv")


@drill.command()
def passing(
    count: Passes = 2000,
    out: Table = None,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play out passes to receivers drawn by lot. The table goes straight into `train tree`."""
    check_ending(out, ".csv")
    from agent.tactics import load_tactics
    from training.gamelog.passfile import write_passes
    from training.simulator.drills.passing import pass_table

    table = pass_table(load_tactics(tree, policy, weights), count, seed)
    if out:
        write_passes(table, out)
    _report_kicks(table, "passes", "arrived", as_json, out)


@drill.command()
def shooting(
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="Shots to play.")] = 500,
    out: Table = None,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play out shots, good and bad, and set the predicted chances beside the goals."""
    check_ending(out, ".csv")
    from agent.tactics import load_tactics
    from training.simulator.drills.shooting import shot_table

    table = shot_table(load_tactics(tree, policy, weights), count, seed)
    _write(table, out)
    _report_kicks(table, "shots", "scored", as_json, out)


@drill.command("dribble-or-pass")
def dribble_or_pass(
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="Attacks for each chooser.")] = 200,
    chooser: Annotated[
        Literal["all", "player", "table", "dribble", "pass", "random"], typer.Option(help="Who names the moves.")
    ] = "all",
    out: Table = None,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play small attacks by the player's choices, by the policy's table alone, and by three baselines."""
    check_ending(out, ".csv")
    import pandas as pd

    from agent.physics.pitch import LEFT
    from agent.tactics import load_tactics
    from training.matches.verdict import win_rate
    from training.simulator.drills.attack import BASELINES, as_in_a_match, by_table, drill_attacks
    from training.simulator.drills.running import take

    tactics = load_tactics(tree, policy, weights)
    figures: dict[str, Any] = {}
    rows, lines = [], [f"Goals in {count:,} attacks, with 95% intervals:"]
    for name, choose in {"player": as_in_a_match, "table": by_table(tactics.policy), **BASELINES}.items():
        if chooser in ("all", name):
            goals = 0
            for attack in take(count, drill_attacks(tactics, choose, seed), name):
                goals += attack.scorer == LEFT
                rows += [{"chooser": name, **row} for row in attack.rows]
            low, high = win_rate(goals, count)
            figures[name] = {"goals": goals, "rate": goals / count, "low": low, "high": high}
            lines.append(f"{name:8} {_percent(goals / count, low, high)}")
    _write(pd.DataFrame(rows), out)
    _finish({"attacks": count, "choosers": figures}, lines, as_json, out, ".csv")


@drill.command()
def experiment(
    count: Passes = 16_000,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="The plot: a .png, .svg or .pdf file.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Repeat the paper's experiment: pass success against the number of training passes."""
    check_ending(out, *PICTURE_ENDINGS)
    from agent.tactics import load_tactics
    from training.report.experiment_picture import draw_experiment
    from training.simulator.drills.experiment import run_experiment
    from training.simulator.drills.passing import pass_table

    result = run_experiment(pass_table(load_tactics(), count, seed), seed)
    if out:
        save_picture(draw_experiment(result), out)
    settled = {attributes: result.settles_at(attributes) for attributes in result.curves}
    lines = [f"{result.scenes:,} test scenes. To a random receiver, {_percent(*result.random)} arrive."]
    for attributes, curves in result.curves.items():
        verdict = f"settles at {settled[attributes]:,} passes" if settled[attributes] else "has not settled"
        lines += [
            f"\nWith the {attributes} attributes, ID3 {verdict}.",
            "passes" + "".join(map("{:>25}".format, curves)),
        ]
        for size, *points in zip(result.sizes, *curves.values(), strict=True):
            lines.append(f"{size:6,}" + "".join(f"{_percent(*point):>25}" for point in points))
    _finish(result._asdict() | {"settles_at": settled}, lines, as_json, out, ".png")
