"""A game's figures, read from its logs, and whether it counts."""

from pathlib import Path

from training.gamelog.reader import read_log
from training.gamelog.summary import summarise
from training.matches.health import read_command_log
from training.matches.results import COMMAND_LOG, GAME_LOG, Result, Void
from training.matches.setup import Game


def score(game: Game, folder: Path, result: Result) -> None:
    if not (folder / GAME_LOG).exists() or not (log := read_log(folder / GAME_LOG)).finished:
        raise Void("the server stopped before the end, as it does when a team hangs")
    summary = summarise(log)
    for side, index in enumerate(game.order):
        team = summary.teams[side]
        result.names[index] = team.name
        result.figures[index] |= {
            "goals": team.goals,
            "shots": team.shots,
            "passes": team.passes,
            "completed_passes": team.completed,
            "possession": team.possession,
            "territory": team.territory,
            "set_plays": sum(team.set_plays.values()),
            "lost_balls": len(team.lost_balls),
        }
        if summary.shoot_out:
            result.figures[index]["shoot_out_goals"] = summary.shoot_out[side]
    if (folder / COMMAND_LOG).exists():
        _check_commands(game, folder / COMMAND_LOG, result)


def _check_commands(game: Game, path: Path, result: Result) -> None:
    commands = read_command_log(path)
    for side, index in enumerate(game.order):
        name = result.names[index]
        result.figures[index] |= commands.figures(side, name)
        if lost := commands.lost_shirts(side, name):
            raise Void(f"{name} lost players during the game: {', '.join(map(str, lost))}")
