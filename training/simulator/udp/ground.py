"""What all clients of one server share, and what each has: a socket of its own."""

import io
import selectors
import socket
from collections.abc import Iterator
from typing import Any, TypeVar

from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.protocol.command import Command
from agent.protocol.modes import Mode
from agent.protocol.senses import Senses
from training.sides import side_of
from training.simulator.referee import kick_off
from training.simulator.setup import set_kind
from training.simulator.state import Stadium
from training.simulator.text import TEXT_BYTES, Text
from training.simulator.udp.orders import IllegalForm, split_commands
from training.simulator.wording import call_name, parameter_messages

Kind = TypeVar("Kind", bound="Client")


def as_text(datagram: bytes) -> str:
    return datagram.partition(b"\0")[0].decode("latin-1")


class Ground:
    def __init__(self, stadium: Stadium, host: str) -> None:
        self.stadium, self.game, self.host = stadium, stadium.game, host
        self.journal: io.BufferedIOBase | None = None  # the command log
        self.selector = selectors.DefaultSelector()
        self.clients: list[Client] = []
        self.names = ["", ""]
        self.team_sizes = [0, 0]  # a shirt is never given out twice
        self.versions: dict[int, float] = {}  # each player's protocol, kept for its return
        self.chosen_kinds: dict[int, int] = {}  # by player
        self.kinds_used: tuple[list[int], list[int]] = ([], [])  # since the first kick-off
        self.substitutions = [0, 0]
        self.stopped_steps = 0
        self.commands, self.senses, self.text = Command.many(PLAYERS), Senses.many(PLAYERS), Text.new()

    def each(self, kind: type[Kind]) -> Iterator[Kind]:
        return (client for client in list(self.clients) if isinstance(client, kind))

    def squad(self, side: int) -> range:
        return range(side * TEAM_SIZE, side * TEAM_SIZE + self.team_sizes[side])

    def note(self, entry: str) -> None:
        """Add a line to the command log."""
        if self.journal:
            line = " ".join(entry.splitlines())
            self.journal.write(f"{self.stadium.time},{self.stopped_steps}\t{line}\n".encode("latin-1"))

    def send_calls(self) -> None:
        referee = self.stadium.referee
        for call in referee.calls[: referee.call_count]:
            if self.journal:
                self.journal.write(f"{call.time},{self.stopped_steps}\t(referee {call_name(call)})\n".encode())
            for client in self.each(TeamMember):
                client.send(f"(hear {call.time} referee {call_name(call)})")
        referee.call_count = 0

    def change_kind(self, index: int, kind: int) -> None:
        self.chosen_kinds[index] = kind
        set_kind(self.stadium, index, kind)
        for client in self.each(TeamMember):
            client.tell_kind(index, kind)

    def kick_off(self) -> None:
        if self.game.mode != Mode.BEFORE_KICK_OFF:
            return
        if self.stadium.time == 0:
            for side, used in enumerate(self.kinds_used):
                self._give_out_kinds(side, used)
        kick_off(self.stadium)
        self.send_calls()

    def _give_out_kinds(self, side: int, used: list[int]) -> None:
        """Players whom no coach has chosen a type for get the lowest that is free, the keeper first."""
        rules = self.stadium.rules.player
        used += [kind for index, kind in self.chosen_kinds.items() if side_of(index) == side]
        for index in sorted(self.squad(side), key=lambda index: not self.stadium.players[index].goalie):
            if index not in self.chosen_kinds and not rules.allow_mult_default_type:
                used.append(next(kind for kind in range(rules.player_types) if used.count(kind) < rules.pt_max))
                if used[-1]:
                    self.change_kind(index, used[-1])


class Client:
    """Its socket is connected, so that the system tells us when the client has gone."""

    thinking = False  # it owes a (done)

    def __init__(self, ground: Ground, address: Any) -> None:
        self.ground, self.stadium, self.address = ground, ground.stadium, address
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((ground.host, 0))
        self.socket.connect(address)
        self.socket.setblocking(False)
        ground.selector.register(self.socket, selectors.EVENT_READ, self.receive)
        ground.clients.append(self)

    def send(self, message: str | bytes) -> None:
        try:
            self.socket.send((message.encode("latin-1") if isinstance(message, str) else message) + b"\0")
        except BlockingIOError:
            pass  # a lost datagram
        except OSError:
            self.leave()

    def send_parameters(self) -> None:
        for message in parameter_messages(self.stadium.rules):
            self.send(message)

    def receive(self) -> None:
        try:
            datagram = as_text(self.socket.recv(TEXT_BYTES))
            self.note(datagram)
            for name, arguments in split_commands(datagram):
                self.obey(name, arguments)
        except IllegalForm:
            self.send("(error illegal_command_form)")
        except BlockingIOError:
            pass
        except ConnectionError:
            self.leave()

    def leave(self) -> None:
        self.thinking = False
        if self in self.ground.clients:
            self.ground.clients.remove(self)
            self.ground.selector.unregister(self.socket)
            self.socket.close()

    def note(self, datagram: str) -> None:
        """Put a datagram in the command log, if this kind of client's belong there."""

    def obey(self, name: str, arguments: str) -> None:
        raise NotImplementedError

    def tell_cycle(self) -> None:
        raise NotImplementedError


class TeamMember(Client):
    """A player or a coach."""

    def __init__(self, ground: Ground, address: Any, side: int, role: str) -> None:
        super().__init__(ground, address)
        self.side, self.label = side, f"{ground.names[side]}_{role}"

    def note(self, datagram: str) -> None:
        self.ground.note(f"Recv {self.label}: {datagram}")

    def tell_kind(self, index: int, kind: int) -> None:
        secret = f" {kind}" if side_of(index) == self.side else ""
        self.send(f"(change_player_type {index % TEAM_SIZE + 1}{secret})")

    def welcome(self, greeting: str) -> None:
        self.send(greeting)
        self.send_parameters()
        for index, kind in self.ground.chosen_kinds.items():
            if kind:
                self.tell_kind(index, kind)

    def ask_to_think(self) -> None:
        if self.stadium.rules.server.synch_mode and self in self.ground.clients:
            self.thinking = True
            self.send("(think)")

    def obey(self, name: str, arguments: str) -> None:
        if name == "done":
            self.thinking = False
        elif name == "bye":
            self.leave()
        elif name == "compression":
            self.send("(warning compression_unsupported)")
        else:
            raise IllegalForm
