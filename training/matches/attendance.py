"""Whether a team's players sent a command in every cycle of open play."""

import itertools
from typing import NamedTuple

import pandas as pd

NOT_COMMANDS = ("(done)", "(bye)")
NOT_MODES = "yellow_card|red_card|drop_ball"
SILENCE_OF_THE_LOST = 50  # open-play cycles


class Attendance(NamedTuple):
    cycles: int  # of open play, summed over the players on the pitch
    missed: int  # those without a command
    lost_shirts: list[int]  # players that fell silent for good


def open_play(calls: pd.DataFrame) -> list[int]:
    """A cycle in which the mode changes is only partly open play, and is left out."""
    modes = calls[~calls["text"].str.match(NOT_MODES)]
    spells = itertools.pairwise(zip(modes["cycle"], modes["text"], strict=True))
    return [cycle for (start, mode), (end, _) in spells if mode == "play_on" for cycle in range(start + 1, end)]


def attendance(commands: pd.DataFrame, side: int, name: str) -> Attendance:
    """Of one team, from the table of a command log."""
    calls = commands[commands["role"] == "referee"]
    open_cycles, called_at = open_play(calls), dict(zip(calls["text"], calls["cycle"], strict=True))
    cycles, missed, lost = 0, 0, []
    for shirt, sent in commands[commands["team"] == name].groupby("player"):
        sent_off = called_at.get(f"red_card_{'lr'[side]}_{shirt}")
        due = [cycle for cycle in open_cycles if sent_off is None or cycle < sent_off]
        commanded = set(sent["cycle"][~sent["text"].isin(NOT_COMMANDS)])
        cycles, missed = cycles + len(due), missed + len(set(due) - commanded)
        if len(due) >= SILENCE_OF_THE_LOST and commanded.isdisjoint(due[-SILENCE_OF_THE_LOST:]):
            lost.append(int(str(shirt)))
    return Attendance(cycles, missed, lost)
