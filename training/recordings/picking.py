"""From what a user names to one step of one player."""

from pathlib import Path

import numpy as np

from agent.files import WallpassError
from training.recordings.reader import Recording, blaming, read_header, read_recording
from training.sides import SIDE_NAMES


def of_players(paths: list[Path], team: str | None, shirt: int | None) -> list[Path]:
    """`team` is a name, left or right."""
    headers = {path: read_header(path) for path in paths}
    teams = sorted({header["team"] for header in headers.values()})
    if team is not None:
        named = {path: header for path, header in headers.items() if header["team"].lower() == team.lower()}
        headers = named or {path: h for path, h in headers.items() if SIDE_NAMES[h["side"]] == team.lower()}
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
