"""The team under faults, in real time on rcssserver: one match for each row. Needs a quiet machine."""

import argparse
import shlex
import signal
import time
from collections.abc import Iterator
from typing import NamedTuple

import psutil

from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE
from benchmarks.stage import NAME, PORT, REAL_TIME, Stage, match_options, script, staged
from benchmarks.targets import Row, report
from training.gamelog.reader import read_log
from training.gamelog.summary import summarise
from training.matches.attendance import attendance, open_play
from training.matches.processes import Family
from training.matches.results import GAME_LOG
from training.matches.teams import OURS

RELAY_PORT = PORT + 100
SECONDS_INTO_PLAY = 8
VICTIM = 7
BRIEFEST_STOPPAGE = 3  # cycles; a restart that is taken sooner may be over before the server is asked
DISORDER = "--repeat 0.05 --reorder 0.1 --late 0.05 --cut 0.05 --foreign 0.05"
OTHER_SETTINGS = "use_offside=false ball_rand=0.1 player_rand=0.2 kick_rand=0.2 quantize_step=0.2"
FEWER = 7


def start_teams(stage: Stage, opponent: str, faults: str = "", flags: str = "") -> Family:
    """Ours plays on the left, through the relay. It prints its exit status last."""
    relay = stage.start(script("relay.py", RELAY_PORT, PORT, *shlex.split(faults)), "relay")
    stage.await_port(relay, RELAY_PORT)
    team = stage.start_team(OURS, NAME, RELAY_PORT, f"{flags}; echo exit status $?")
    stage.await_words(team, " connected")
    stage.start_team(opponent, "Opponent", flags=flags if opponent == OURS else "")
    return team


class Health(NamedTuple):
    missed: float
    errors: int
    playing: int  # players that sent commands until the end
    clean_exit: bool

    @classmethod
    def of(cls, stage: Stage, team: Family) -> "Health":
        commands = stage.await_end()
        ours = attendance(commands, LEFT, NAME)
        playing = commands[commands["team"] == NAME]["player"].nunique() - len(ours.lost_shirts)
        clean_exit = team.ends_within(5) and team.output.read_text().endswith("exit status 0\n")
        return cls(ours.missed / ours.cycles, len(list(team.error_lines())), playing, clean_exit)

    def is_sound(self, players: int = TEAM_SIZE) -> bool:
        return self.playing == players and self.clean_exit and not self.errors

    def __str__(self) -> str:
        return (
            f"{self.missed:.3%} of cycles without a command, {self.errors} errors, "
            f"{self.playing} playing at the end, {'clean' if self.clean_exit else 'FAILED'} exit"
        )


def loss(opponent: str, half_time: str) -> Row:
    with staged(REAL_TIME, half_time) as stage:
        health = Health.of(stage, start_teams(stage, opponent, "--loss 0.1"))
    return Row("10% lost", "under 0.3%, no hang", str(health), health.is_sound() and health.missed < 0.003)


def disorder(opponent: str, half_time: str) -> Row:
    with staged(REAL_TIME, half_time) as stage:
        health = Health.of(stage, start_teams(stage, opponent, DISORDER))
    return Row("Repeated, reordered, late, cut and foreign", "no crash", str(health), health.is_sound())


def killed_player(opponent: str, half_time: str) -> Row:
    with staged(REAL_TIME, half_time) as stage:
        team = start_teams(stage, opponent)
        stage.await_words(stage.server, "Kick_off")
        time.sleep(SECONDS_INTO_PLAY)
        agents = [
            process
            for process in psutil.Process().children(recursive=True)
            if str(RELAY_PORT) in process.cmdline() and "team" in process.cmdline() and not process.children()
        ]
        sorted(agents, key=lambda process: process.pid)[VICTIM].kill()  # the coach is forked second
        health, commands = Health.of(stage, team), stage.await_end()
        reconnections = team.output.read_text().count(f"{NAME} {VICTIM}: reconnected")
    open_cycles = set(open_play(commands[commands["role"] == "referee"]))
    ours = commands[commands["team"] == NAME]
    commanded = ours[~ours["text"].str.startswith("(reconnect")].groupby("player")["cycle"]
    missed = {shirt: open_cycles - set(cycles) for shirt, cycles in commanded}
    away = missed.pop(VICTIM)
    first, last = min(away, default=0), max(away, default=0)
    stoppages_missed = sum(
        open_cycles.isdisjoint(range(cycle, cycle + BRIEFEST_STOPPAGE)) for cycle in range(first, last)
    )
    measured = (
        f"{reconnections} reconnection; it missed {len(away)} open-play cycles ({first} to {last}) and "
        f"{'a' if stoppages_missed else 'no'} stoppage; the rest missed {sum(map(len, missed.values()))} cycles"
    )
    met = reconnections == 1 and not stoppages_missed and health.is_sound()
    return Row("One player killed", "back at the next stoppage", measured, met)


def dead_server(opponent: str, half_time: str) -> Row:
    """The relay stays, so the team is not told that the port has closed: all that it has is silence."""
    with staged(REAL_TIME, half_time) as stage:
        team = start_teams(stage, opponent)
        stage.await_words(stage.server, "Kick_off")
        time.sleep(SECONDS_INTO_PLAY)
        before, began = team.output.read_text(), time.monotonic()
        stage.server.send(signal.SIGKILL)
        gone, seconds = team.ends_within(5), time.monotonic() - began
        said = team.output.read_text().removeprefix(before).splitlines()
    met = gone and len(said) == 2 and said[-1] != "exit status 0"
    return Row("The server dies", "all exit in 5 s, non-zero, one message", f"{seconds:.1f} s, {said}", met)


def two_teams(opponent: str, half_time: str) -> Row:
    with staged(REAL_TIME, half_time) as stage:
        stage.await_words(stage.start_team(OURS, NAME), " connected")
        stage.start_team(OURS, "Opponent")
        commands = stage.await_end()
    left, right = attendance(commands, LEFT, NAME), attendance(commands, RIGHT, "Opponent")
    missed, cycles = left.missed + right.missed, left.cycles + right.cycles
    measured = f"{missed} of {cycles} missed on {len(psutil.Process().cpu_affinity())} cores"
    return Row("Two Wallpass teams", "no missed cycle", measured, missed == 0 < cycles)


def other_settings(opponent: str, half_time: str) -> Row:
    """Against ourselves, since both teams must be short."""
    with staged(REAL_TIME, half_time, *OTHER_SETTINGS.split(), connect_wait=150) as stage:
        health = Health.of(stage, start_teams(stage, OURS, flags=f"-n {FEWER}"))
        ours = summarise(read_log(stage.folder / GAME_LOG)).teams[LEFT]
    measured = f"{health}; {ours.completed} of {ours.passes} passes completed, {ours.shots} shots"
    met = health.is_sound(FEWER) and health.missed < 0.001 and ours.completed > ours.passes / 2
    return Row(f"{FEWER} a side, {OTHER_SETTINGS}", "plays properly", measured, met)


FAULTS = {row.__name__: row for row in (loss, disorder, killed_player, dead_server, two_teams, other_settings)}


def rows(asked: argparse.Namespace) -> Iterator[Row]:
    for name in asked.only:
        yield FAULTS[name](asked.opponent, f"half_time={asked.half_time}")


if __name__ == "__main__":
    parser = match_options(__doc__)
    parser.add_argument("--only", nargs="+", choices=FAULTS, default=list(FAULTS))
    report(rows(parser.parse_args()))
