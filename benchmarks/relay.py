"""A UDP relay on loopback that mistreats what the server sends. What clients send goes through unharmed."""

import argparse
import contextlib
import heapq
import random
import selectors
import socket
import time
from dataclasses import dataclass, field

from agent.link import DATAGRAM_SIZE
from training.matches.network import COACH_PORT_OFFSET, HOST

LONGEST_DELAY = 0.35  # seconds
LONGEST_SHUFFLE = 0.004
FORGERY = b"(hear 9999 referee time_over)\0"  # a player that believed it would leave


@dataclass
class Faults:
    """The chance that each befalls a datagram."""

    loss: float = 0.0
    repeat: float = 0.0
    reorder: float = 0.0
    late: float = 0.0
    cut: float = 0.0
    foreign: float = 0.0


@dataclass
class Route:
    """One client. Like the server, the relay answers each from a port of its own."""

    client: tuple[str, int]
    server: tuple[str, int]
    to_client: socket.socket
    to_server: socket.socket


@dataclass(order=True)
class Delivery:
    due: float
    datagram: bytes = field(compare=False)
    route: Route = field(compare=False)


class Relay:
    def __init__(self, ports: dict[int, int], faults: Faults, seed: int) -> None:
        """`ports` maps each port to listen on to the server's."""
        self.faults, self.random = faults, random.Random(seed)
        self.server_ports = set(ports.values())
        self.selector = selectors.DefaultSelector()
        self.pending: list[Delivery] = []
        self.stranger = self._open()
        for port, server_port in ports.items():
            self.selector.register(self._open(port), selectors.EVENT_READ, (self._receive_newcomer, server_port))

    def _open(self, port: int = 0) -> socket.socket:
        opened = socket.socket(type=socket.SOCK_DGRAM)
        opened.bind((HOST, port))
        opened.setblocking(False)
        return opened

    def run(self) -> None:
        while True:
            for key, _ in self.selector.select(self.pending[0].due - time.monotonic() if self.pending else None):
                handle, subject = key.data
                with contextlib.suppress(OSError):
                    handle(key.fileobj, subject)
            while self.pending and self.pending[0].due <= time.monotonic():
                self._deliver(heapq.heappop(self.pending))

    def _receive_newcomer(self, door: socket.socket, server_port: int) -> None:
        datagram, client = door.recvfrom(DATAGRAM_SIZE)
        route = Route(client, (HOST, server_port), self._open(), self._open())
        route.to_client.connect(client)
        self.selector.register(route.to_client, selectors.EVENT_READ, (self._pass_up, route))
        self.selector.register(route.to_server, selectors.EVENT_READ, (self._pass_down, route))
        route.to_server.sendto(datagram, route.server)

    def _pass_up(self, source: socket.socket, route: Route) -> None:
        try:
            route.to_server.sendto(source.recv(DATAGRAM_SIZE), route.server)
        except ConnectionRefusedError:
            self._close(route)

    def _pass_down(self, source: socket.socket, route: Route) -> None:
        datagram, route.server = source.recvfrom(DATAGRAM_SIZE)
        faults, draw = self.faults, self.random.random
        if route.server[1] in self.server_ports:  # a refusal, after which the client starts afresh
            if draw() >= faults.loss:
                route.to_client.send(datagram)
            self._close(route)
            return
        if draw() < faults.foreign and datagram.startswith(b"(sense_body"):
            self.stranger.sendto(FORGERY, route.client)
        if draw() < faults.loss:
            return
        if draw() < faults.cut:
            datagram = datagram[: self.random.randrange(len(datagram))]
        delay = draw() * (LONGEST_DELAY if draw() < faults.late else LONGEST_SHUFFLE * (draw() < faults.reorder))
        heapq.heappush(self.pending, Delivery(time.monotonic() + delay, datagram, route))
        if draw() < faults.repeat:
            heapq.heappush(self.pending, Delivery(time.monotonic() + draw() * LONGEST_DELAY, datagram, route))

    def _deliver(self, delivery: Delivery) -> None:
        try:
            delivery.route.to_client.send(delivery.datagram)
        except OSError:
            self._close(delivery.route)

    def _close(self, route: Route) -> None:
        """The client has gone, and the server should find that out as it would without a relay."""
        for end in (route.to_client, route.to_server):
            if end.fileno() >= 0:
                self.selector.unregister(end)
                end.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, help="for players; coaches use the second above it, as on the server")
    parser.add_argument("server_port", type=int)
    parser.add_argument("--seed", type=int, default=0)
    for fault in vars(Faults()):
        parser.add_argument(f"--{fault}", type=float, default=0.0, metavar="CHANCE")
    asked = parser.parse_args()
    faults = Faults(**{fault: getattr(asked, fault) for fault in vars(Faults())})
    ports = {asked.port + offset: asked.server_port + offset for offset in (0, COACH_PORT_OFFSET)}
    Relay(ports, faults, asked.seed).run()


if __name__ == "__main__":
    main()
