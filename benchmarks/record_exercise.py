"""Record our client on rcssserver while 22 players chase the ball with every command there is.

    python benchmarks/record_exercise.py FOLDER [--half-time SECONDS] [--shirts N] [--listeners N]

Leaves game.rcg.gz, game.rcl.gz and, for the first listeners of the left team, all that each received and sent.
simulator_outcomes.py and simulator_sensors.py read them. Even shirts ask for gaussian_see.
"""

import argparse
import gzip
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from agent.link import Address, Link, knock
from agent.physics.pitch import LANDMARK_NAMES, LEFT
from agent.protocol.command import Action, Command
from agent.protocol.encode import encode
from agent.protocol.listener import Listener
from agent.protocol.messages import Welcome, parse
from agent.protocol.modes import Mode
from agent.protocol.senses import Senses
from training.matches.network import HOST, confine

ADDRESS = Address(HOST, 6000)
TEAMS = ("Left", "Right")


def _with_ball(senses: Senses, side: int, goalie: bool) -> Command:
    ball, sight = senses.sight.ball, senses.sight
    if goalie and senses.game.mode == Mode.PLAY_ON:
        return Command.new(action=Action.CATCH, angle=ball.direction + senses.body.neck + random.gauss(0, 15))
    if ball.distance > 1 or random.random() < 0.1:
        return Command.new(action=Action.TACKLE, angle=random.uniform(-180, 180), foul=random.random() < 0.5)
    goal = LANDMARK_NAMES.index("g r" if side == LEFT else "g l")
    aims = [flag.direction for flag in sight.flags[: sight.flag_count] if flag.mark == goal]
    angle = aims[0] + senses.body.neck if aims else random.uniform(-200, 200)
    return Command.new(action=Action.KICK, power=random.uniform(-20, 130), angle=angle)


def _body_command(senses: Senses, side: int, shirt: int) -> Command:
    ball, angle = senses.sight.ball, senses.sight.ball.direction + senses.body.neck
    if senses.game.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
        place = complex(-50, 0) if shirt == 1 else complex(-random.uniform(1, 40), random.uniform(-30, 30))
        return Command.new(action=Action.MOVE, target=place)
    if not senses.sight.fresh:
        legs = {name: random.uniform(0, 110) for name in ("power", "right_power")}
        return Command.new(
            action=Action.STRIDE, angle=random.gauss(0, 60), right_angle=random.gauss(0, 60), **legs
        )
    if not senses.sight.ball_seen:
        return Command.new(action=Action.TURN, angle=random.uniform(30, 200))
    if ball.distance < 1 or (ball.distance < 1.7 and random.random() < (0.7 if shirt == 1 else 0.15)):
        return _with_ball(senses, side, shirt == 1)
    if abs(angle) > 20 or ball.distance > (15 if shirt == 1 and side == LEFT else 12 * shirt + 50 * (shirt == 1)):
        return Command.new(action=Action.TURN, angle=angle)
    return Command.new(
        action=Action.DASH, power=100, angle=angle if random.random() < 0.9 else random.gauss(0, 120)
    )


def exercise(senses: Senses, side: int, shirt: int) -> Command:
    command = _body_command(senses, side, shirt)
    command.neck_turn = random.gauss(0, 10) - senses.body.neck / 2
    command.view_width = random.choice([0, 1, 1, 1, 1, 2, 3])
    if random.random() < 0.3:
        command.focus_distance_change, command.focus_direction_change = random.gauss(0, 15), random.gauss(0, 40)
    return command


def join(team: str, goalie: bool) -> tuple[Link, Welcome]:
    link = Link(ADDRESS)
    link.ask_reception(b"(init %b (version 19)%b)" % (team.encode(), b" (goalie)" * goalie))
    datagram, sender = link.receive_answer(time.monotonic() + 5)
    link.settle(sender)
    return link, parse(datagram)


def play(shirts: int) -> list[list[bytes]]:
    """Each player's transcript: `< ` marks what it received and `> ` what it sent."""
    players = []
    for team in TEAMS:
        for shirt in range(1, shirts + 1):
            link, welcome = join(team, shirt == 1)
            if shirt % 2 == 0:
                link.send(b"(gaussian_see)")
            players.append((link, welcome, Listener(team, welcome), []))
    while not all(listener.match_over for _, _, listener, _ in players):
        for link, welcome, listener, lines in players:
            if listener.match_over or listener.sent_off:
                listener.match_over = True
                continue
            while not listener.sent_off and (datagram := link.receive()) != b"(think)\0":
                listener.receive(datagram, time.monotonic())
                lines.append(b"< " + datagram.rstrip(b"\0"))
            if not listener.sent_off:
                listener.steps.close()
                command = encode(exercise(listener.finish_step(), welcome.side, welcome.shirt))
                link.send(command + b"(done)")
                lines.append(b"> " + command)
    return [lines for *_, lines in players]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half-time", type=int, default=300)
    parser.add_argument("--shirts", type=int, default=11)
    parser.add_argument("--listeners", type=int, default=4)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    options = f"synch_mode=1 synch_micro_sleep=200 auto_mode=1 half_time={given.half_time} nr_extra_halfs=0"
    options += " penalty_shoot_outs=0 connect_wait=60 kick_off_wait=10 game_over_wait=3"
    for log in ("game_log", "text_log"):
        options += f" {log}_fixed=1 {log}_fixed_name=game {log}_dated=0 {log}_compression=9"
    confine()  # rcssserver listens on every interface
    with tempfile.TemporaryDirectory() as settings:
        command = ["rcssserver", *(f"server::{option}" for option in options.split())]
        environment = os.environ | {"RCSS_CONF_DIR": settings}
        with subprocess.Popen(command, cwd=given.folder, env=environment, stdout=subprocess.DEVNULL) as server:
            try:
                knock(ADDRESS)
                transcripts = play(given.shirts)
            finally:
                server.terminate()
    for shirt, lines in enumerate(transcripts[: min(given.listeners, given.shirts)], 1):
        (given.folder / f"left-{shirt}.txt.gz").write_bytes(gzip.compress(b"\n".join(lines) + b"\n"))


if __name__ == "__main__":
    main()
