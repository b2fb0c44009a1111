"""Which recordings and which log belong to one game."""

import collections
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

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
