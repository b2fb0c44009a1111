"""What is known of a finished game."""

from collections.abc import Callable
from dataclasses import dataclass, field

Figures = dict[str, float]
OnCycle = Callable[[int], None]

GAME_LOG, COMMAND_LOG = "game.rcg.gz", "game.rcl"


class Void(Exception):
    """The game began but does not count. The message says why."""


@dataclass
class Result:
    """Lists hold the series' first team and then its second, whichever side they played on."""

    number: int
    names: list[str]
    figures: list[Figures] = field(default_factory=lambda: [{}, {}])  # those that could be measured
    void: str | None = None
    earlier_voids: list[str] = field(default_factory=list)
    seconds: float = 0.0
    cpu_seconds: float = 0.0  # of teams and server together

    @property
    def goals(self) -> tuple[int, int]:
        return int(self.figures[0]["goals"]), int(self.figures[1]["goals"])


@dataclass
class Played:
    """A result with its logs, which may have come from another machine."""

    result: Result
    files: dict[str, bytes] = field(default_factory=dict)
