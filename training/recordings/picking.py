"""From what a user names to one game's files, and to one step of one player."""

from pathlib import Path

import numpy as np

from agent.files import WallpassError
from training.recordings.finding import GameFiles, game_number, recorded_games
from training.recordings.reader import Recording, blaming, read_header, read_recording

SIDES = {"left": 0, "right": 1}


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


def of_players(paths: list[Path], team: str | None, shirt: int | None) -> list[Path]:
    """`team` is a name, left or right."""
    headers = {path: read_header(path) for path in paths}
    teams = sorted({header["team"] for header in headers.values()})
    if team is not None:
        named = {path: header for path, header in headers.items() if header["team"].lower() == team.lower()}
        headers = named or {path: h for path, h in headers.items() if h["side"] == SIDES.get(team.lower())}
        if not headers:
            raise WallpassError(f"no recording of the team {team!r}: there is {' and '.join(teams)}")
    found = [path for path, header in headers.items() if shirt in (None, header["shirt"])]
    if not found:
        raise WallpassError(f"no recording of player {shirt}")
    return found


def find_step(paths: list[Path], cycle: int) -> tuple[Recording, int]:
    """The one player's step at this cycle; of several players, that of the one who had the ball.

    While the clock stands a cycle has many steps, and the last is meant.
    """
    present, on_ball, nearby, last = [], [], [], 0
    for path in paths:
        recording = read_recording(path, ("senses.time", "decision"))
        with blaming(path):
            times, header = recording["senses"]["time"], recording.header
            steps, decided = np.flatnonzero(times == cycle), recording.steps["decision"]
            who, last = f"{header['team']} #{header['shirt']}", max(last, times.max(initial=0))
            nearby += [(abs(time - cycle), f"{who} at {time}") for time in times[decided].tolist()]
            if len(steps):
                present.append((path, int(steps[-1]), who))
                on_ball += [(path, int(step), who) for step in np.intersect1d(steps, decided)[-1:]]
    candidates = on_ball or present
    if not candidates:
        raise WallpassError(f"cycle {cycle} was not recorded; the last that was is {last}")
    if len({who for *_, who in candidates}) > 1:
        who = " and ".join(who for *_, who in candidates) if len(candidates) == 2 else "several players"
        hint = f" The nearest decision with the ball: {min(nearby)[1]}." if nearby and not on_ball else ""
        raise WallpassError(f"cycle {cycle} could be that of {who}: give a player's number and --team.{hint}")
    path, step, _ = candidates[-1]
    return read_recording(path), step
