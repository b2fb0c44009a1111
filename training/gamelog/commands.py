"""The server's log of commands (.rcl): what every client sent, and what the referee said."""

import re
from pathlib import Path

import pandas as pd

from training.gamelog.draft import BadLog
from training.gamelog.source import line_blocks, opened

# A team's name may hold underscores itself, so the sender is split at its last.
LINE = re.compile(r"(\d{1,9}),(\d{1,9})\t(?:Recv (?:(\S+)_(\d\d?|Coach)|(Coach)): |\(referee (?=.*\)$))(.*)")
COLUMNS = ("cycle", "stoppage", "role", "team", "player", "text")


def command_table(path: Path | str) -> pd.DataFrame:
    """A row for each datagram and each call. `role` is player, coach, trainer or referee."""
    rows = []
    with opened(Path(path)) as chunks:
        for _, lines in line_blocks(chunks):
            matches = (LINE.match(line.decode(errors="replace").rstrip()) for line in lines)
            rows += [_row(*match.groups()) for match in matches if match]  # the others hold timings
        if not rows:
            raise BadLog("not a log of commands (.rcl)")
    return pd.DataFrame(rows, columns=COLUMNS).astype({"role": "category", "team": "category", "player": "Int64"})


def _row(
    cycle: str, stoppage: str, team: str | None, who: str, trainer: str | None, text: str
) -> tuple[object, ...]:
    time = int(cycle), int(stoppage)
    if team is None:
        return (*time, "trainer", None, None, text) if trainer else (*time, "referee", None, None, text[:-1])
    return (*time, "coach", team, None, text) if who == "Coach" else (*time, "player", team, int(who), text)
