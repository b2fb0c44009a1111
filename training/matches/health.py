"""Whether the teams really played: from the server's command log and from what they printed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from training.matches.results import Figures

# A player's datagram that holds a command, not just (done); or a call of the referee.
ENTRY = re.compile(rb"(\d+),\d+\t(?:Recv (\S+)_(\d+): (?!\((?:done|bye)\)\s*$)|\(referee (\w+)\))")
NOT_A_MODE = re.compile(rb"yellow_card|red_card|drop_ball")
ERROR_LINE = re.compile(r"(?!\s|[\w.]+Error\b).*error", re.IGNORECASE)  # not the lines of its traceback
SILENCE_OF_THE_LOST = 50  # open-play cycles


@dataclass
class CommandLog:
    open_play: set[int]
    commanded: dict[tuple[str, int], set[int]]  # by team name and shirt
    sent_off: dict[tuple[int, int], int]  # the cycle, by side and shirt

    def _silences(self, side: int, name: str) -> dict[int, tuple[set[int], set[int]]]:
        """For each shirt, the open-play cycles in which it was on the pitch, and those without a command."""
        found = {}
        for (team, shirt), commanded in self.commanded.items():
            if team == name:
                end = self.sent_off.get((side, shirt))
                due = self.open_play if end is None else {cycle for cycle in self.open_play if cycle < end}
                found[shirt] = due, due - commanded
        return found

    def figures(self, side: int, name: str) -> Figures:
        players = self._silences(side, name).values()
        return {
            "player_cycles": sum(len(due) for due, _ in players),
            "missed_cycles": sum(len(missed) for _, missed in players),
        }

    def lost_shirts(self, side: int, name: str) -> list[int]:
        """Players that fell silent for good."""
        return [
            shirt
            for shirt, (due, missed) in sorted(self._silences(side, name).items())
            if len(due) >= SILENCE_OF_THE_LOST and missed.issuperset(sorted(due)[-SILENCE_OF_THE_LOST:])
        ]


def read_command_log(path: Path) -> CommandLog:
    log = CommandLog(set(), defaultdict(set), {})
    play_began = None
    with path.open("rb") as lines:
        for entry in filter(None, map(ENTRY.match, lines)):
            cycle, call = int(entry[1]), entry[4]
            if not call:
                log.commanded[entry[2].decode(errors="replace"), int(entry[3])].add(cycle)
                continue
            if card := re.fullmatch(rb"red_card_([lr])_(\d+)", call):
                log.sent_off[b"lr".index(card[1]), int(card[2])] = cycle
            if not NOT_A_MODE.match(call):
                if play_began is not None:  # a cycle in which the mode changes is only partly open play
                    log.open_play.update(range(play_began + 1, cycle))
                play_began = cycle if call == b"play_on" else None
    return log


def error_lines(output: Path) -> Iterator[str]:
    with output.open(errors="replace") as lines:
        yield from filter(ERROR_LINE.match, lines)


def count_errors(output: Path) -> int:
    return sum(1 for _ in error_lines(output))
