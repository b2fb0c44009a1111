"""A look at a running server: whether it listens, who has joined and how far the game is."""

import contextlib
import re
import socket
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from training.gamelog.bits import STAND
from training.matches.network import HOST
from training.matches.processes import tail

SHOW = re.compile(rb"\(show (\d+) ")
PLAYER_STATE = re.compile(rb"\(\(([lr]) \d+\) -?\d+ (\w+)")
ARRIVAL = re.compile(rb"A new \(v\d+\) player \((\S+) \d+\) connected")
COMMAND_TIME = re.compile(rb"\n(\d+),")
DATAGRAM_BYTES = 8192
PATIENCE_SECONDS = 2.0  # a synchronous server waits 1.25 s for a late client


class Glance(NamedTuple):
    cycle: int
    players: tuple[int, int]  # connected on the left and on the right


def glance_at_files(output: Path, command_log: Path) -> Glance:
    """For rcssserver, which a monitor slows down by staying, and can crash by leaving during a substitution."""
    left, right, *_ = *Counter(ARRIVAL.findall(output.read_bytes())).values(), 0, 0
    times = COMMAND_TIME.findall(tail(command_log)) if command_log.exists() else []
    return Glance(int(times[-1]) if times else 0, (left, right))


def glance_as_monitor(port: int) -> Glance | None:
    """For the built-in server, whose logs appear only at the end. None if nothing answers."""
    with socket.socket(type=socket.SOCK_DGRAM) as link, contextlib.suppress(OSError):
        link.bind((HOST, 0))
        link.settimeout(PATIENCE_SECONDS)
        link.sendto(b"(dispinit version 5)\0", (HOST, port))
        while True:
            message, sender = link.recvfrom(DATAGRAM_BYTES)
            if show := SHOW.match(message):
                link.sendto(b"(dispbye)\0", sender)
                sides = [side for side, state in PLAYER_STATE.findall(message) if int(state, 16) & STAND]
                return Glance(int(show[1]), (sides.count(b"l"), sides.count(b"r")))
    return None


def listening(port: int) -> bool:
    """Whether a server has bound this port, found without taking the port from under it."""
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        link.connect((HOST, port))
        link.settimeout(0.05)
        try:
            link.send(b"")
            link.recv(DATAGRAM_BYTES)
        except ConnectionRefusedError:
            return False
        except TimeoutError:
            pass
    return True
