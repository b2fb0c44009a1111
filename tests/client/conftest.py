"""A scripted server on loopback, and `wallpass team` as a real process."""

import contextlib
import re
import selectors
import socket
import subprocess
import threading
import time
from dataclasses import dataclass, field

import psutil
import pytest

from tests.protocol.recorded import transcript
from training.matches.teams import python_module

HOST = "127.0.0.1"
RECORDED = [datagram for _, datagram in transcript("real-time-left")]
TYPES = [datagram for datagram in RECORDED if datagram.startswith(b"(player_type")]
BODY = next(datagram for datagram in RECORDED if datagram.startswith(b"(sense_body"))


@dataclass
class Seat:
    shirt: int  # 0 is the coach
    goalie: bool
    socket: socket.socket
    address: tuple
    heard: list = field(default_factory=list)

    def send(self, text):
        self.socket.sendto(text.rstrip(b"\0") + b"\0", self.address)


class ScriptedServer:
    """Knows the handshake, sends a sense_body every step and keeps all that it hears."""

    def __init__(self):
        self.seats, self.requests, self.knocks = [], [], 0
        self.mode, self.refusal, self.lose_welcomes, self.silent = b"before_kick_off", None, 0, False
        self.selector, self.running = selectors.DefaultSelector(), True
        self.door, self.coach_door = self._open(None), self._open(None)
        self.port, self.coach_port = self.door.getsockname()[1], self.coach_door.getsockname()[1]
        self.thread = threading.Thread(target=self._serve)
        self.thread.start()

    def _open(self, seat):
        opened = socket.socket(type=socket.SOCK_DGRAM)
        opened.bind((HOST, 0))
        self.selector.register(opened, selectors.EVENT_READ, seat)
        return opened

    def _serve(self):
        next_step = 0
        while self.running:
            for key, _ in self.selector.select(0.01):
                datagram, sender = key.fileobj.recvfrom(8192)
                if key.data:
                    self._answer(key.data, datagram)
                elif key.fileobj is self.coach_door:
                    self._seat(0, False, sender, b"(init l ok)")
                elif not datagram:
                    self.knocks += 1
                elif not self.silent:
                    self._admit(datagram, sender)
            if time.monotonic() > next_step and not self.silent:
                next_step = time.monotonic() + 0.1
                for seat in self.seats:
                    if seat.shirt:
                        seat.send(BODY)

    def players(self):
        return {seat.shirt: seat for seat in self.seats if seat.shirt}

    def _admit(self, request, sender):
        self.requests.append(request)
        returning = re.match(rb"\(reconnect \w+ (\d+)", request)
        refusal = b"cannot_reconnect_while_playon" if returning and self.mode == b"play_on" else self.refusal
        if refusal:
            self.door.sendto(b"(error %b)\0" % refusal, sender)
            return
        shirt = int(returning[1]) if returning else len(self.players()) + 1
        welcome = b"(reconnect l %b)" % self.mode if returning else b"(init l %d %b)" % (shirt, self.mode)
        self._seat(shirt, b"(goalie)" in request, sender, welcome)

    def _seat(self, shirt, goalie, sender, welcome):
        seat = Seat(shirt, goalie, None, sender)
        seat.socket = self._open(seat)
        self.seats.append(seat)
        self.lose_welcomes -= 1
        for datagram in [welcome] * (self.lose_welcomes < 0) + TYPES:
            seat.send(datagram)

    def _answer(self, seat, datagram):
        seat.heard.append(datagram)
        if datagram == b"(look)\0":
            players = [b'((p "Us" %d%b) 0 0)' % (n, b" goalie" * p.goalie) for n, p in self.players().items()]
            seat.send(b"(ok look 0 %b)\n" % b" ".join(players))
        elif datagram.startswith(b"(change_player_type"):
            seat.send(b"(ok " + datagram[1:])
        for shirt in map(int, re.findall(rb"\(attentionto our (\d+)\)\(sense_body\)", datagram)):
            if shirt != seat.shirt and shirt in self.players():
                seat.send(BODY.replace(b"(target none)", b"(target l %d)" % shirt))

    def announce(self, word):
        self.mode = word
        for seat in self.seats:
            seat.send(b"(hear 0 referee %b)" % word)

    def await_that(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    def close(self):
        self.running = False
        self.thread.join()
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()


@pytest.fixture
def server():
    scripted = ScriptedServer()
    yield scripted
    scripted.close()


@pytest.fixture
def start_team():
    import agent.squad  # noqa: F401  so that the team finds its kernels compiled

    started = []

    def start(port, *flags):
        command = [*python_module("training.cli"), "team", "-h", HOST, "-p", str(port), "-t", "Us", *flags]
        started.append(psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True))
        return started[-1]

    yield start
    for team in started:
        with contextlib.suppress(psutil.Error):
            for process in [team, *team.children()]:
                process.kill()
        team.communicate()
