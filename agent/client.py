"""The loops that connect a player, or the coach, to the server."""

import logging
import time
from collections import Counter
from enum import IntEnum
from pathlib import Path

from agent.coach import assign_types
from agent.link import SILENCE_SECONDS, Link, ServerLostError
from agent.physics.params import Rules
from agent.physics.pitch import LEFT
from agent.player import Player
from agent.protocol.encode import encode
from agent.protocol.listener import Listener
from agent.protocol.messages import Call, Parameters, Reply, Welcome, adopt, parse, read_line_up
from agent.protocol.modes import Game, Mode
from agent.protocol.referee import announce
from agent.protocol.senses import Senses
from agent.recording import fielded
from agent.tactics import Tactics

log = logging.getLogger(__name__)

THINK = b"(think)\0"
STAND_STILL = b"(turn 0)"
LOOK_SECONDS = 0.05  # how often the coach looks for new players before kick-off
IDLE_LOOK_SECONDS = 1.0  # and afterwards, to learn that the server is still there
MAX_TYPE_REQUESTS = 4


class Ending(IntEnum):
    """Why an agent stopped; also its process's exit status."""

    MATCH_OVER = 0
    SENT_OFF = 10
    SERVER_LOST = 11


def run_player(
    link: Link, team: str, welcome: Welcome, goalie: bool, tactics: Tactics, record: Path | None = None
) -> Ending:
    listener = Listener(team, welcome)
    with fielded(welcome.side, welcome.shirt, goalie, listener.rules, tactics, team, record) as player:
        return _play(link, listener, player)


def _play(link: Link, listener: Listener, player: Player) -> Ending:
    steps = listener.steps
    server = listener.rules.server
    failures: set[type] = set()
    command = b""
    link.send(b"(gaussian_see)(ear (off opp))(score)")
    while not (listener.match_over or listener.sent_off):
        datagram = link.receive(steps.deadline())
        if datagram is not None and datagram != THINK:
            listener.receive(datagram, time.monotonic())
            continue
        steps.synchronous |= datagram == THINK
        if steps.close():
            command = _decide(player, listener.finish_step(), server.say_msg_size, failures)
            if not listener.gaussian:
                command += b"(gaussian_see)"
        link.send(command + b"(done)" if steps.synchronous else command)
    return Ending.MATCH_OVER if listener.match_over else Ending.SENT_OFF


def _decide(player: Player, senses: Senses, say_length: int, failures: set[type]) -> bytes:
    try:
        return encode(player.act(senses), say_length) or STAND_STILL
    except Exception as failure:
        is_new = type(failure) not in failures
        failures.add(type(failure))
        log.warning("error in the decision at cycle %d: %r", senses.time, failure, exc_info=is_new)
        return STAND_STILL


def rehearse(tactics: Tactics) -> None:
    """A first decision takes a hundred times longer than the rest. Made before forking, it serves every player."""
    listener = Listener("", Welcome(LEFT, 1, "play_on"))
    listener.receive(b"(sense_body )", 0.0)
    listener.receive(b"(see )", 0.0)
    encode(Player(LEFT, 1, True, listener.rules, tactics).act(listener.finish_step()))


def run_coach(link: Link, team: str) -> Ending:
    """Give each player a type before kick-off, then wait for the end."""
    rules, game = Rules.new(), Game.new()
    requests: Counter[bytes] = Counter()
    kicked_off = False
    next_look = last_heard = time.monotonic()
    while game.mode != Mode.TIME_OVER:
        datagram = link.receive(next_look)
        now = time.monotonic()
        if datagram is None:
            if now - last_heard > SILENCE_SECONDS:
                raise ServerLostError
            link.send(b"(team_names)" if kicked_off else b"(look)")
            next_look = now + (IDLE_LOOK_SECONDS if kicked_off else LOOK_SECONDS)
            continue
        last_heard = now
        match parse(datagram):
            case Parameters() as parameters:
                adopt(rules, parameters)
            case Call(_, word):
                announce(game, word)
                kicked_off |= game.mode != Mode.BEFORE_KICK_OFF
            case Reply("ok", text) if text.startswith("look "):
                kicked_off |= not text.startswith("look 0 ")
                if not kicked_off:
                    _request_types(link, rules, read_line_up(datagram, team), requests)
            case Reply("ok", text) if text.startswith("change_player_type "):
                requests[b"(%b)" % text.encode()] = MAX_TYPE_REQUESTS
            case Reply("error", text):
                log.warning("the server replied (error %s)", text)
    return Ending.MATCH_OVER


def _request_types(link: Link, rules: Rules, line_up: dict[int, bool], requests: Counter[bytes]) -> None:
    goalies = [shirt for shirt, is_goalie in line_up.items() if is_goalie]
    if not goalies:
        return
    kinds = assign_types(rules, goalies[0])
    # Everyone starts with type 0, and the server grants it to one player only once the others have left it.
    for shirt in sorted(line_up.keys() & kinds, key=lambda shirt: kinds[shirt] == 0):
        request = b"(change_player_type %d %d)" % (shirt, kinds[shirt])
        if requests[request] < MAX_TYPE_REQUESTS:
            requests[request] += 1
            link.send(request)
