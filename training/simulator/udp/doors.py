"""The two public ports, at which players, coaches and monitors ask to come in."""

import contextlib
import re
import selectors
import socket
from collections.abc import Callable
from typing import Any

from agent.files import WallpassError
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.modes import Mode
from agent.protocol.referee import SIDE_LETTERS
from training.simulator.text import TEXT_BYTES
from training.simulator.udp.coaches import CoachClient
from training.simulator.udp.ground import Ground, as_text
from training.simulator.udp.monitors import MONITOR_VERSIONS, MonitorClient
from training.simulator.udp.players import FIRST_VERSION_WITH_FOCUS, PlayerClient
from training.simulator.wording import mode_name

OLDEST_VERSION, NEWEST_VERSION = 14, 19
MOST_MONITORS = 32
TEAM_NAME = re.compile(r"[A-Za-z0-9_+.-]{1,15}")
INIT = re.compile(r"\(init\s+([^\s()]+)(.*)\)\s*", re.DOTALL)
VERSION = re.compile(r"\(version\s+([0-9]{1,3}(?:\.[0-9]+)?)\s*\)")
RECONNECT = re.compile(r"\(reconnect\s+([^\s()]+)\s+([0-9]{1,2})\s*\)\s*")
MONITOR_INIT = re.compile(r"\(dispinit(?: version (-?[0-9]{1,3}))?\s*\)\s*")


class Refusal(Exception):
    """Its argument is the server's name for the error."""


def open_door(ground: Ground, port: int, admit: Callable[[Ground, str, Any], None]) -> socket.socket:
    def answer() -> None:
        with contextlib.suppress(OSError):  # whoever knocked has gone, or cannot be reached
            datagram, address = door.recvfrom(TEXT_BYTES)
            try:
                if any(client.address == address for client in ground.clients):
                    raise Refusal("only_init_allowed_on_init_port")
                if datagram:
                    admit(ground, as_text(datagram), address)
            except Refusal as refusal:
                door.sendto(f"(error {refusal})\0".encode(), address)

    door = socket.socket(type=socket.SOCK_DGRAM)
    try:
        door.bind((ground.host, port))
    except OSError as error:
        door.close()
        raise WallpassError(f"cannot listen on {ground.host}, port {port}: {error.strerror}") from error
    door.setblocking(False)
    ground.selector.register(door, selectors.EVENT_READ, answer)
    return door


def _version(request: str) -> float:
    version = float(found[1]) if (found := VERSION.search(request)) else 0
    if not OLDEST_VERSION <= version < NEWEST_VERSION + 1:
        raise Refusal("illegal_client_version")
    return version


def _greet(client: PlayerClient, request: str, greeting: str) -> None:
    client.note(request)
    client.welcome(greeting)
    if client.ground.versions[client.index] >= FIRST_VERSION_WITH_FOCUS:
        client.send("(ok synch_see)")


def _admit_player(ground: Ground, request: re.Match[str], address: Any) -> None:
    team, goalie, version = request[1], "(goalie)" in request[2], _version(request[2])
    if not TEAM_NAME.fullmatch(team):
        raise Refusal("illegal_teamname_or_too_long_teamname")
    if team not in ground.names and all(ground.names):
        raise Refusal("no_more_team")
    side = ground.names.index(team if team in ground.names else "")
    squad, athletes = ground.squad(side), ground.stadium.players
    if len(squad) == TEAM_SIZE or (goalie and any(athletes[mate].goalie for mate in squad)):
        raise Refusal("no_more_player_or_goalie_or_illegal_client_version")
    ground.names[side], ground.versions[squad.stop], athletes[squad.stop].goalie = team, version, goalie
    ground.team_sizes[side] += 1
    greeting = f"(init {SIDE_LETTERS[side]} {len(squad) + 1} {mode_name(ground.game)})"
    _greet(PlayerClient(ground, address, squad.stop), request[0], greeting)


def _readmit_player(ground: Ground, request: re.Match[str], address: Any) -> None:
    team, shirt = request[1], int(request[2])
    if ground.game.mode == Mode.PLAY_ON:
        raise Refusal("cannot_reconnect_while_playon")
    if team not in ground.names or not 1 <= shirt <= ground.team_sizes[side := ground.names.index(team)]:
        raise Refusal("no_such_team_or_player")
    index = ground.squad(side)[shirt - 1]
    if ground.game.cards[index] > 1:
        raise Refusal("red_carded_player")
    for client in ground.each(PlayerClient):
        if client.index == index:
            client.leave()
    greeting = f"(reconnect {SIDE_LETTERS[side]} {mode_name(ground.game)})"
    _greet(PlayerClient(ground, address, index), request[0], greeting)


def admit_player_or_monitor(ground: Ground, request: str, address: Any) -> None:
    if found := INIT.fullmatch(request):
        _admit_player(ground, found, address)
    elif found := RECONNECT.fullmatch(request):
        _readmit_player(ground, found, address)
    elif found := MONITOR_INIT.fullmatch(request):
        if int(found[1] or 1) not in MONITOR_VERSIONS:
            raise Refusal("illegal_client_version")
        if len(list(ground.each(MonitorClient))) >= MOST_MONITORS:
            raise Refusal("no_more_monitor")
        MonitorClient(ground, address, int(found[1]))
    else:
        raise Refusal("unknown_command")


def admit_coach(ground: Ground, request: str, address: Any) -> None:
    if not (found := INIT.fullmatch(request)):
        raise Refusal("unknown_command")
    _version(found[2])
    if found[1] not in ground.names:
        raise Refusal("no_such_team")
    side = ground.names.index(found[1])
    if any(coach.side == side for coach in ground.each(CoachClient)):
        raise Refusal("already_have_coach")
    coach = CoachClient(ground, address, side)
    coach.note(request)
    coach.welcome(f"(init {SIDE_LETTERS[side]} ok)")
