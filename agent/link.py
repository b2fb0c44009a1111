"""One agent's UDP socket. It needs no compiled code, so a missing server is found before anything is loaded."""

import contextlib
import math
import select
import socket
import struct
import time
from typing import Any, NamedTuple

from agent.files import WallpassError

DATAGRAM_SIZE = 8192
SILENCE_SECONDS = 3  # a synchronous server waits 1.25 s for a late client, and is never silent for longer
SERVER_START_SECONDS = 2.0  # for a server that was started along with the team
KNOCK_SECONDS = 0.05


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def resolve(self) -> tuple[str, int]:
        try:
            return socket.gethostbyname(self.host), self.port
        except (OSError, UnicodeError) as error:
            raise WallpassError(f"cannot find the server's host, {self}: {error}") from error

    def no_server(self) -> WallpassError:
        return WallpassError(f"no server answers at {self}. Start rcssserver or `wallpass serve` first.")


class ServerLostError(Exception):
    """The server has gone, or has dropped this agent."""


def knock(address: Address) -> None:
    """Raise if the host says that nothing listens there. Servers ignore the empty datagram that asks."""
    give_up = time.monotonic() + SERVER_START_SECONDS
    with socket.socket(type=socket.SOCK_DGRAM) as door:
        door.settimeout(KNOCK_SECONDS)
        while time.monotonic() < give_up:
            try:
                door.connect(address.resolve())
                door.send(b"")
                door.recv(1)
                return
            except TimeoutError:
                return
            except OSError:
                time.sleep(KNOCK_SECONDS)
    raise address.no_server()


class Link:
    """The server wants a NUL at the end of every datagram; callers put it there."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._reception = address.resolve()
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        # The kernel's own timeout makes a receive one system call; Python's would add a poll to each.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", SILENCE_SECONDS, 0))
        self._poll = select.poll()
        self._poll.register(self._socket, select.POLLIN)

    def ask_reception(self, datagram: bytes) -> None:
        """Send to the server's public port, which answers from a new one if it accepts us."""
        try:
            self._socket.sendto(datagram, self._reception)
        except OSError as error:
            raise WallpassError(f"cannot reach {self.address}: {error.strerror}") from error

    def receive_answer(self, deadline: float) -> tuple[bytes, Any] | None:
        """A datagram and its sender, before `settle`."""
        return self._socket.recvfrom(DATAGRAM_SIZE) if self._wait(deadline) else None

    def settle(self, sender: Any) -> None:
        """From now on talk to this sender alone; the system drops datagrams from any other."""
        self._socket.connect(sender)

    def send(self, datagram: bytes | memoryview) -> None:
        try:
            self._socket.send(datagram)
        except OSError as error:
            raise ServerLostError from error

    def receive(self, deadline: float = math.inf) -> bytes | None:
        """The next datagram, or None at the deadline. Without one, a long silence means a lost server."""
        if deadline != math.inf and not self._wait(deadline):
            return None
        try:
            return self._socket.recv(DATAGRAM_SIZE)
        except OSError as error:
            raise ServerLostError from error

    def _wait(self, deadline: float) -> bool:
        return bool(self._poll.poll(max(0.0, 1000 * (deadline - time.monotonic()))))

    def leave(self) -> None:
        with contextlib.suppress(ServerLostError):
            self.send(b"(bye)\0")
        self.close()

    def close(self) -> None:
        self._socket.close()
