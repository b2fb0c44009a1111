"""Joining a match, as a new player, a returning one or the coach."""

import re
import time

from agent.files import WallpassError
from agent.link import Address, Link, ServerLostError
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.messages import Reply, Welcome, parse

VERSION = b"(version 19)"
ANSWER_SECONDS = 1.5  # long, because each init that arrives takes a shirt for good
ATTEMPTS = 2
RETRY_SECONDS = 0.1
SHIRT_QUERIES = 8
ATTENDED_SHIRT = re.compile(rb"\(focus \(target [lr] (\d\d?)\)")
SIGNS_OF_A_PLACE = (b"(server_param ", b"(player_param ", b"(player_type ", b"(sense_body ")

REFUSALS = {
    "no_more_team": "two other teams are playing",
    "no_more_player_or_goalie_or_illegal_client_version": (
        "a team of this name already has its goalie or all its players (choose another name with -t), "
        "or the server is older than version 19"
    ),
    "no_such_team": "the coach can join only after one of its players",
    "already_have_coach": "a team of this name already has a coach",
}


class RefusedError(WallpassError):
    def __init__(self, address: Address, reason: str) -> None:
        super().__init__(f"the server at {address} refused us: {REFUSALS.get(reason, 'it said')} ({reason})")
        self.reason = reason


def join(address: Address, team: str, goalie: bool) -> tuple[Link, Welcome]:
    link, welcome = _introduce(address, b"(init %b %b%b)" % (team.encode(), VERSION, b" (goalie)" * goalie))
    if welcome:
        return link, welcome
    # We have a place, but the datagram that names it was lost. Reconnecting makes the server say it again.
    try:
        shirt = _deduce_shirt(link)
    except ServerLostError:
        raise address.no_server() from None
    _step_out(link)
    return rejoin(address, team, shirt)


def rejoin(address: Address, team: str, shirt: int) -> tuple[Link, Welcome]:
    """Take a shirt back, which the server allows only while play is stopped."""
    while True:
        try:
            link, welcome = _introduce(
                address, b"(reconnect %b %d)" % (team.encode(), shirt), RETRY_SECONDS * 5, 6
            )
        except RefusedError as refusal:
            if refusal.reason != "cannot_reconnect_while_playon":
                raise
            time.sleep(RETRY_SECONDS)
            continue
        if welcome:
            return link, welcome._replace(shirt=shirt)
        _step_out(link)


def join_as_coach(address: Address, team: str) -> Link:
    return _introduce(address, b"(init %b %b)" % (team.encode(), VERSION))[0]


def _introduce(
    address: Address, request: bytes, patience: float = ANSWER_SECONDS, attempts: int = ATTEMPTS
) -> tuple[Link, Welcome | None]:
    link = Link(address)
    for _ in range(attempts):
        link.ask_reception(request + b"\0")
        deadline = time.monotonic() + patience
        while answer := link.receive_answer(deadline):
            datagram, sender = answer
            message = parse(datagram)
            if isinstance(message, Reply) and message.verdict == "error":
                link.close()
                raise RefusedError(address, message.text)
            if isinstance(message, Welcome) or datagram.startswith(SIGNS_OF_A_PLACE):
                link.settle(sender)
                return link, message if isinstance(message, Welcome) else None
    link.close()
    raise address.no_server()


def _deduce_shirt(link: Link) -> int:
    """A player can attend to every shirt that has joined except its own, so its own is the lowest that fails."""
    shirts = set(range(1, TEAM_SIZE + 1))
    for _ in range(SHIRT_QUERIES):
        link.send(b"".join(b"(attentionto our %d)(sense_body)" % shirt for shirt in shirts) + b"(done)\0")
        deadline = time.monotonic() + RETRY_SECONDS / 2
        while (datagram := link.receive(deadline)) is not None:
            shirts -= set(map(int, ATTENDED_SHIRT.findall(datagram)))
    return min(shirts, default=TEAM_SIZE)


def _step_out(link: Link) -> None:
    link.leave()
    time.sleep(RETRY_SECONDS)  # the server must clear the place first, or it would serve it twice
