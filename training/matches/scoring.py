"""A game's figures, read from its logs, and whether it counts."""

from pathlib import Path

from training.gamelog.reader import read_log
from training.gamelog.summary import summarise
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
    from training.gamelog.commands import command_table  # these load pandas, which games in process do not need
    from training.matches.attendance import attendance

    commands = command_table(path)
    for side, index in enumerate(game.order):
        team = attendance(commands, side, result.names[index])
        result.figures[index] |= {"player_cycles": team.cycles, "missed_cycles": team.missed}
        if team.lost_shirts:
            raise Void(
                f"{result.names[index]} lost players during the game: {', '.join(map(str, team.lost_shirts))}"
            )
