"""A series summed up, as data and as text."""

import math
import statistics
from typing import Any

from agent.files import WallpassError
from training.matches.results import Figures, Result
from training.matches.verdict import SMALLEST_DIFFERENCE, goal_difference, more_games, verdict, win_rate

TOTALS = ("errors", "missed_cycles", "player_cycles")
ROWS = {
    "goals": ("Goals", "{:.2f}"),
    "shots": ("Shots", "{:.1f}"),
    "passes": ("Passes", "{:.1f}"),
    "completion": ("Passes completed", "{:.1%}"),
    "possession": ("Possession", "{:.1%}"),
    "territory": ("Territory", "{:.1%}"),
    "lost_balls": ("Lost balls", "{:.1f}"),
    "cpu_seconds": ("CPU seconds", "{:.1f}"),
    "megabytes": ("Peak memory, MB", "{:.0f}"),
    "missed_share": ("Cycles without a command", "{:.3%}"),
    "errors": ("Errors, in all", "{:.0f}"),
}


def team_figures(games: list[Figures]) -> Figures:
    """Means a game, except that health is totalled and memory is the peak."""
    figures: Figures = {}
    for name in dict.fromkeys(name for game in games for name in game):
        values = [game[name] for game in games if name in game]
        figures[name] = (
            sum(values) if name in TOTALS else max(values) if name == "megabytes" else statistics.fmean(values)
        )
    if figures.get("passes"):
        figures["completion"] = figures["completed_passes"] / figures["passes"]
    if figures.get("player_cycles"):
        figures["missed_share"] = figures["missed_cycles"] / figures["player_cycles"]
    return figures


def summarise(description: dict[str, Any], results: list[Result], sequential: bool = False) -> dict[str, Any]:
    counted = [result for result in results if not result.void]
    if not counted:
        raise WallpassError("no game counts" + "".join(f"\n  {result_line(result)}" for result in results[:1]))
    scores = [result.goals for result in counted]
    difference = goal_difference(scores, sequential)
    wins, losses = sum(ours > theirs for ours, theirs in scores), sum(ours < theirs for ours, theirs in scores)
    outcome = verdict(difference)
    return {
        "server": description["server"],
        "rules": description["rules"],
        "seed": description["seed"],
        "games": len(counted),
        "wins": wins,
        "draws": len(counted) - wins - losses,
        "losses": losses,
        "win_rate_interval": win_rate(wins, len(counted)),
        "goals": [sum(goals) for goals in zip(*scores, strict=True)],
        "goal_difference": difference.mean,
        "goal_difference_interval": [difference.low, difference.high]
        if math.isfinite(difference.margin)
        else None,
        "sequential": sequential,
        "verdict": outcome,
        "more_games": more_games(scores, sequential) if outcome == "undecided" else 0,
        "teams": [
            {
                "name": counted[0].names[index],
                "team": label,
                **team_figures([result.figures[index] for result in counted]),
            }
            for index, label in enumerate(description["labels"])
        ],
        "scores": scores,
        "void": [{"game": result.number, "reason": result.void} for result in results if result.void],
        "replayed": [
            {"game": result.number, "reason": reason} for result in results for reason in result.earlier_voids
        ],
    }


def result_line(result: Result) -> str:
    if result.void:
        return f"Game {result.number} is void: {result.void}"
    (first, second), (ours, theirs) = result.names, result.goals
    kicks = [team["shoot_out_goals"] for team in result.figures if "shoot_out_goals" in team]
    shoot_out = ", {}-{} in the shoot-out".format(*kicks) if kicks else ""
    return f"Game {result.number}: {first} {ours}-{theirs} {second}{shoot_out} ({result.seconds:.0f} s)"


def figures_table(teams: list[dict[str, Any]]) -> str:
    rows = [["", *(team["name"] for team in teams)]]
    for name, (label, form) in ROWS.items():
        if any(name in team for team in teams):
            rows.append([label, *(form.format(team[name]) if name in team else "-" for team in teams)])
    return "\n".join(f"{label:<26}{first:>16}{second:>16}" for label, first, second in rows)


def report_text(summary: dict[str, Any]) -> str:
    first, second = (team["name"] for team in summary["teams"])
    interval = summary["goal_difference_interval"]
    spread = "95% interval {:+.2f} to {:+.2f}".format(*interval) if interval else "too few games for an interval"
    verdicts = {
        "better": f"{first} is better than {second}.",
        "worse": f"{first} is worse than {second}.",
        "level": f"the teams are level, to within {SMALLEST_DIFFERENCE} goals a game.",
        "undecided": f"too close to call; it would take about {summary['more_games']} more games.",
    }
    lines = [
        figures_table(summary["teams"]),
        "",
        first + " won {wins}, drew {draws} and lost {losses} of {games} (server: {server}).".format(**summary),
        "Goals: {}-{}".format(*summary["goals"]),
        "Games won: {:.0%} (95% interval {:.0%} to {:.0%})".format(
            summary["wins"] / summary["games"], *summary["win_rate_interval"]
        ),
        f"Goal difference a game: {summary['goal_difference']:+.2f} ({spread})",
        *("Game {game} is void and not counted: {reason}".format(**void) for void in summary["void"]),
        *("Game {game} was void and played again: {reason}".format(**void) for void in summary["replayed"]),
        f"Verdict: {verdicts[summary['verdict']]}",
    ]
    return "\n".join(lines)
