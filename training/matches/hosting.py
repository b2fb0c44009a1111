"""A game over UDP: start the server and both teams, watch them, and leave nothing running."""

import shlex
import time
from pathlib import Path

from agent.files import WallpassError
from training.matches.network import COACH_PORT_OFFSET, HOST, can_confine, confine, free_port, turn_to_start
from training.matches.processes import POLL_SECONDS, Family, stop_all
from training.matches.results import COMMAND_LOG, GAME_LOG, OnCycle, Result, Void
from training.matches.setup import UNATTENDED, Game, Server
from training.matches.teams import OurTeam, python_module
from training.matches.watching import Glance, glance_as_monitor, glance_at_files, listening

TEAM_SIZE = 11  # not imported: this process must not share numba's pages with the teams that it weighs
SECONDS_TO_COMPILE = 600  # before our own programs answer, on a first run on a busy machine
SECONDS_TO_FIRST_PLAYER = 120
SECONDS_TO_NEXT_PLAYER = 20
SECONDS_TO_LEAVE = 2
SECONDS_BETWEEN_GLANCES = 2
NEVER = "1000000000"


def server_command(game: Game, port: int, folder: Path) -> str:
    options = {**UNATTENDED, "auto_mode": "true", "connect_wait": NEVER, **game.setup.rules}
    if game.setup.server is Server.BUILTIN:
        program = [
            *python_module("training.cli"),
            "serve",
            f"--host={HOST}",
            f"--port={port}",
            f"--seed={game.seed}",
        ]
        program += [f"--coach-port={port + COACH_PORT_OFFSET}", f"--log={GAME_LOG}", f"--commands={COMMAND_LOG}"]
    else:
        program = ["env", "RCSS_CONF_DIR=settings", "rcssserver"]  # so that the user's own settings play no part
        options |= {"port": str(port), "coach_port": str(port + 1), "olcoach_port": str(port + COACH_PORT_OFFSET)}
        for log in ("game_log", "text_log"):
            options |= {f"{log}_fixed": "true", f"{log}_fixed_name": "game", f"{log}_dated": "false"}
        options["game_log_compression"] = "1"
        options.setdefault("player::random_seed", str(game.seed))  # player types are all that it lets us seed
    words = [f"{name if '::' in name else 'server::' + name}={value}" for name, value in options.items()]
    return f"cd {shlex.quote(str(folder))} && exec {shlex.join(program + words)}"


class Host:
    """Use it in a process that ends with the game, since it leaves the machine's network for good."""

    def __init__(self, game: Game, folder: Path, on_cycle: OnCycle) -> None:
        self.game, self.setup, self.folder, self.on_cycle = game, game.setup, folder, on_cycle
        self.families: list[Family] = []  # the server, the left team, the right team

    def play(self, result: Result) -> None:
        if self.setup.confine and can_confine():
            confine()
        try:
            self._start_server()
            self._start_team(0)
            self._await_players(0, 1)  # the first to arrive gets the left side
            self._start_team(1)
            self._await_players(0, TEAM_SIZE)
            self._await_players(1, TEAM_SIZE)
            self._watch()
        finally:
            stop_all(self.families)
            self._account(result)

    def _start_server(self) -> None:
        with turn_to_start():
            self.port = free_port()
            self.server = Family(server_command(self.game, self.port, self.folder), self.folder / "server.txt")
            self.families.append(self.server)
            deadline = time.monotonic() + SECONDS_TO_COMPILE
            while not listening(self.port):
                self.on_cycle(0)
                if self.server.ends_within(POLL_SECONDS) or time.monotonic() > deadline:
                    complaints = "".join(f"\n  {line.strip()}" for line in self.server.error_lines())
                    raise WallpassError(
                        f"{self.setup.server.label} did not start:{complaints or self.server.last_words()}"
                    )

    def _start_team(self, side: int) -> None:
        index = self.game.order[side]
        name = self.setup.names[index]
        command = self.setup.teams[index].start_command(HOST, self.port, self.port + COACH_PORT_OFFSET, name)
        if self.setup.record and isinstance(self.setup.teams[index], OurTeam):
            command += f" --record {shlex.quote(str(self.folder))}"
        self.families.append(Family(command, self.folder / f"{name}.txt"))

    def _await_players(self, side: int, wanted: int) -> None:
        team, family = self.setup.teams[self.game.order[side]], self.families[1 + side]
        patience = SECONDS_TO_COMPILE if isinstance(team, OurTeam) else SECONDS_TO_FIRST_PLAYER
        connected, since = 0, time.monotonic()
        while True:
            self.on_cycle(0)
            if not self.server.running():
                raise WallpassError(
                    f"{self.setup.server.label} stopped before kick-off:{self.server.last_words()}"
                )
            if (seen := self._glance()) and seen.players[side] > connected:
                connected, since, patience = seen.players[side], time.monotonic(), SECONDS_TO_NEXT_PLAYER
            if connected >= wanted:
                return
            if family.ends_within(0.1) or time.monotonic() - since > min(patience, self.setup.seconds_allowed):
                same_name = side == 1 and not connected and team == self.setup.teams[self.game.order[0]]
                hint = " (two copies of a team need different names: use {name})" if same_name else ""
                raise WallpassError(
                    f"{team}: only {connected} of {TEAM_SIZE} players connected{hint}. "
                    f"Its output ends:{family.last_words()}"
                )

    def _glance(self) -> Glance | None:
        if self.setup.server is Server.BUILTIN:
            return glance_as_monitor(self.port)
        return glance_at_files(self.server.output, self.folder / COMMAND_LOG)

    def _watch(self) -> None:
        deadline = time.monotonic() + self.setup.seconds_allowed
        cycle = 0
        while True:
            for team in self.families[1:]:
                team.weigh()
            if self.server.ends_within(SECONDS_BETWEEN_GLANCES):
                break
            if time.monotonic() > deadline:
                raise Void(f"not over after the time limit of {self.setup.seconds_allowed:g} s")
            if seen := self._glance():
                cycle = seen.cycle
            self.on_cycle(cycle)
        for team in self.families[1:]:
            team.ends_within(SECONDS_TO_LEAVE)

    def _account(self, result: Result) -> None:
        result.cpu_seconds = sum(family.cpu_seconds or 0 for family in self.families)
        for index, team in zip(self.game.order, self.families[1:], strict=False):
            result.figures[index]["errors"] = sum(1 for _ in team.error_lines())
            if team.peak_megabytes:  # which also shows that this system let us follow all its processes
                result.figures[index] |= {"cpu_seconds": team.cpu_seconds or 0, "megabytes": team.peak_megabytes}
