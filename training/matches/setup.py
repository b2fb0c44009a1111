"""What a series is made of: two teams, a server, its rules and a seed."""

import hashlib
import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from agent.files import WallpassError
from training.matches.teams import OurTeam, Team, team_names

BENCHMARK_RULES = {
    "synch_mode": "true",
    "synch_micro_sleep": "200",
    "nr_extra_halfs": "0",
    "penalty_shoot_outs": "false",
}
# Waits are in steps. Play starts only when all 22 are in; then players and coaches need a moment to line up.
UNATTENDED = {"kick_off_wait": "40", "game_over_wait": "5"}
RUNNERS_OPTIONS = re.compile(r"auto_mode|connect_wait|\w*port|(game|text)_log\w*|team_[lr]_start|include")
DEFAULT_DURATIONS = {"half_time": 300, "nr_normal_halfs": 2, "extra_half_time": 100, "nr_extra_halfs": 2}
CYCLES_PER_SECOND = 10
SHOOT_OUT_SECONDS = 480  # twenty kicks that each use all their time
SLACK_SECONDS = 120


class Server(StrEnum):
    AUTO = "auto"
    RCSSSERVER = "rcssserver"
    BUILTIN = "builtin"

    def chosen(self) -> "Server":
        installed = shutil.which("rcssserver")
        if self is Server.AUTO:
            return Server.RCSSSERVER if installed else Server.BUILTIN
        if self is Server.RCSSSERVER and not installed:
            raise WallpassError("rcssserver is not on PATH; install it or use --server builtin")
        return self

    @property
    def label(self) -> str:
        return "the built-in server" if self is Server.BUILTIN else self.value


def parse_rules(overrides: Iterable[str]) -> dict[str, str]:
    """The benchmark rules, changed by NAME=VALUE items that use rcssserver's names."""
    rules = dict(BENCHMARK_RULES)
    for item in overrides:
        match = re.fullmatch(r"(?:server::)?((?:player::)?\w+) *= *([\w.+-]+)", item.strip())
        if not match:
            raise WallpassError(f"{item!r} is not a server option of the form NAME=VALUE")
        name, value = match.groups()
        if RUNNERS_OPTIONS.fullmatch(name):
            raise WallpassError(f"{name} cannot be changed: the match runner sets it")
        if name in DEFAULT_DURATIONS and not (value.isdecimal() and (int(value) or "extra" in name)):
            raise WallpassError(f"{item}: {name} must be a positive whole number")
        rules[name] = {"on": "true", "off": "false"}.get(value.lower(), value.lower())
    return rules


@dataclass(frozen=True)
class Setup:
    teams: tuple[Team, Team]  # the first starts on the left, and results are from its point of view
    server: Server
    rules: dict[str, str] = field(default_factory=lambda: dict(BENCHMARK_RULES))
    seed: int = 0
    time_limit: float | None = None  # wall seconds for one game
    confine: bool = True  # to a network of the game's own, where the system allows that
    record: bool = False  # our own teams' players

    @property
    def names(self) -> tuple[str, str]:
        return team_names(*self.teams)

    @property
    def in_process(self) -> bool:
        both_ours = all(isinstance(team, OurTeam) and not team.checkout for team in self.teams)
        return both_ours and self.server is Server.BUILTIN and self.confine and self.is_on("synch_mode")

    def is_on(self, rule: str) -> bool:
        return self.rules[rule] in ("true", "1")

    def _duration(self, name: str) -> int:
        return int(self.rules.get(name, DEFAULT_DURATIONS[name]))

    @property
    def cycles(self) -> int:
        """The length of a game without extra time."""
        return self._duration("half_time") * self._duration("nr_normal_halfs") * CYCLES_PER_SECOND

    @property
    def seconds_allowed(self) -> float:
        """Unless a limit is given: twice what the longest game would take in real time."""
        extra = self._duration("extra_half_time") * self._duration("nr_extra_halfs")
        longest = self.cycles / CYCLES_PER_SECOND + extra + SHOOT_OUT_SECONDS * self.is_on("penalty_shoot_outs")
        return self.time_limit or 2 * longest + SLACK_SECONDS

    def identity(self) -> dict[str, Any]:
        """All that games must share to be counted together."""
        teams = [team.fingerprint() for team in self.teams]
        return {
            "teams": teams,
            "server": self.server.value,
            "rules": dict(sorted(self.rules.items())),
            "seed": self.seed,
            **({"recording": True} if self.record else {}),
        }


@dataclass(frozen=True)
class Game:
    setup: Setup
    number: int  # from 1
    fingerprints: list[str]  # of the teams when the series began

    @property
    def order(self) -> tuple[int, int]:
        """Which team plays left and which right. Read the other way, it is the side of each team."""
        return (0, 1) if self.number % 2 else (1, 0)

    @property
    def seed(self) -> int:
        """31 bits, which is what rcssserver takes."""
        return int.from_bytes(hashlib.sha256(f"{self.setup.seed} {self.number}".encode()).digest()[:4]) >> 1
