"""A look at a running game through the monitor protocol, which both servers speak."""

import contextlib
import re
import socket
from typing import NamedTuple

from training.matches.network import HOST

SHOW = re.compile(rb"\(show (\d+) ")
PLAYER_STATE = re.compile(rb"\(\(([lr]) \d+\) -?\d+ (\w+)")
STANDING = 0x1
DATAGRAM_BYTES = 8192
PATIENCE_SECONDS = 2.0  # a synchronous server waits 1.25 s for a late client


class Glance(NamedTuple):
    cycle: int
    players: tuple[int, int]  # connected on the left and on the right


def glance(port: int) -> Glance | None:
    """Join for one frame, since an attached monitor slows rcssserver down. None if nothing answers."""
    with socket.socket(type=socket.SOCK_DGRAM) as link, contextlib.suppress(OSError):
        link.bind((HOST, 0))
        link.settimeout(PATIENCE_SECONDS)
        link.sendto(b"(dispinit version 5)\0", (HOST, port))
        while True:
            message, sender = link.recvfrom(DATAGRAM_BYTES)
            if show := SHOW.match(message):
                link.sendto(b"(dispbye)\0", sender)
                sides = [side for side, state in PLAYER_STATE.findall(message) if int(state, 16) & STANDING]
                return Glance(int(show[1]), (sides.count(b"l"), sides.count(b"r")))
    return None


def listening(port: int) -> bool:
    """Whether a server has bound this port, found without taking the port from under it."""
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        link.connect((HOST, port))
        link.settimeout(0.05)
        try:
            link.send(b"(dispbye)\0")
            link.recv(DATAGRAM_BYTES)
        except ConnectionRefusedError:
            return False
        except TimeoutError:
            pass
    return True
