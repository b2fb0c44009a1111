"""One rcssserver on a private network, for the benchmarks that start, stop and disturb teams by hand."""

import argparse
import contextlib
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agent.files import WallpassError
from training.matches.hosting import SECONDS_TO_COMPILE, server_command
from training.matches.network import COACH_PORT_OFFSET, HOST, confine
from training.matches.processes import POLL_SECONDS, Family, stop_all
from training.matches.results import COMMAND_LOG
from training.matches.setup import Game, Server, Setup, parse_rules
from training.matches.teams import OURS, parse_team
from training.matches.watching import listening

PORT = 6000
NAME = "Wallpass"
REAL_TIME = "synch_mode=false"


class Stage:
    def __init__(self, folder: Path, rules: Sequence[str], connect_wait: int | None) -> None:
        self.folder = folder
        self.families: list[Family] = []
        settings = parse_rules(rules) | ({"connect_wait": str(connect_wait)} if connect_wait else {})
        self._setup = Setup((parse_team(OURS), parse_team(OURS)), Server.RCSSSERVER.chosen(), settings)

    def start(self, command: str, label: str) -> Family:
        self.families.append(Family(command, self.folder / f"{label}.txt"))
        return self.families[-1]

    def start_server(self) -> None:
        self.server = self.start(server_command(Game(self._setup, 1, []), PORT, self.folder), "server")
        self.await_port(self.server, PORT)

    def await_port(self, family: Family, port: int) -> None:
        while not listening(port):
            if family.ends_within(POLL_SECONDS):
                raise WallpassError(f"nothing listens on port {port}:{family.last_words()}")

    def start_team(self, team: str, name: str, port: int = PORT, flags: str = "") -> Family:
        command = parse_team(team).start_command(HOST, port, port + COACH_PORT_OFFSET, name)
        return self.start(f"{command} {flags}", name)

    def await_words(self, family: Family, words: str) -> None:
        deadline = time.monotonic() + SECONDS_TO_COMPILE
        while words not in family.output.read_text():
            if family.ends_within(POLL_SECONDS) or time.monotonic() > deadline:
                raise WallpassError(f"{words!r} never came:{family.last_words()}")

    def await_end(self) -> Any:
        """The table of the server's command log."""
        from training.gamelog.commands import command_table  # not sooner: pandas would be forked with a team

        if not self.server.ends_within(self._setup.seconds_allowed):
            raise WallpassError("the match did not end")
        return command_table(self.folder / COMMAND_LOG)


@contextlib.contextmanager
def staged(*rules: str, connect_wait: int | None = None) -> Iterator[Stage]:
    """`rules` are server options, as NAME=VALUE. With `connect_wait`, play starts with whoever has come."""
    confine()
    with tempfile.TemporaryDirectory(prefix="wallpass-") as folder:
        stage = Stage(Path(folder), rules, connect_wait)
        try:
            stage.start_server()
            yield stage
        finally:
            stop_all(stage.families)


def match_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--opponent", default=OURS, help="as for wallpass match --right")
    parser.add_argument("--half-time", type=int, default=300, help="seconds")
    return parser


def script(name: str, *arguments: object) -> str:
    return shlex.join([sys.executable, str(Path(__file__).with_name(name)), *map(str, arguments)])
