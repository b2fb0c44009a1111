"""Which recordings and which log belong to one game."""

import collections
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from agent.files import WallpassError
from agent.recording_files import RECORDING_ENDING

SERIES_GAME = re.compile(r"game-(\d+)\.")
LOG_ENDINGS = (".rcg", ".rcg.gz")


@dataclass
class GameFiles:
    recordings: list[Path] = field(default_factory=list)
    logs: list[Path] = field(default_factory=list)

    @property
    def log(self) -> Path | None:
        """The game's log, if there is no doubt which it is."""
        return self.logs[0] if len(self.logs) == 1 else None


def game_number(path: Path) -> int | None:
    """In a series' folder each file names its game. Any other folder holds one game."""
    match = SERIES_GAME.match(path.name)
    return int(match[1]) if match else None


def recorded_games(folder: Path) -> dict[int | None, GameFiles]:
    games: dict[int | None, GameFiles] = collections.defaultdict(GameFiles)
    for path in sorted(folder.glob("[!.]*")):
        if path.name.lower().endswith(RECORDING_ENDING):
            games[game_number(path)].recordings.append(path)
        elif path.name.lower().endswith(LOG_ENDINGS):
            games[game_number(path)].logs.append(path)
    return {number: game for number, game in games.items() if game.recordings}


def recordings_by_log(logs: Iterable[Path]) -> dict[Path, list[Path]]:
    """Those of the logs that have recordings beside them."""
    wanted = set(logs)
    games = [game for folder in {log.parent for log in wanted} for game in recorded_games(folder).values()]
    return {game.log: game.recordings for game in games if game.log in wanted}


def find_game(path: Path, number: int | None) -> GameFiles:
    """`path` is a folder, or any file of a game in it. A recording stands for its player alone."""
    if not path.exists():
        raise WallpassError(f"{path}: no such file or folder")
    games = recorded_games(path if path.is_dir() else path.parent)
    if not path.is_dir():
        games = {key: game for key, game in games.items() if key == game_number(path)}
    if not games:
        raise WallpassError(f"{path}: no recordings here; play with --record to make them")
    if number not in games and (number is not None or len(games) > 1):
        numbers = sorted(filter(None, games))
        held = f"games from {numbers[0]} to {numbers[-1]}" if numbers else "one game, which has no number"
        raise WallpassError(f"{path}: holds recordings of {held}; choose one with --game")
    game = games.get(number) or next(iter(games.values()))
    return GameFiles(
        [path] if path in game.recordings else game.recordings, [path] if path in game.logs else game.logs
    )
