"""The loops that connect a player, or the coach, to the server."""

import logging
import math
from collections import Counter
from enum import IntEnum
from pathlib import Path
from time import monotonic

import numba

from agent.coach import assign_types
from agent.kernel import unchecked
from agent.link import SILENCE_SECONDS, Link, ServerLostError
from agent.physics.params import Rules
from agent.physics.pitch import LEFT
from agent.player import Player
from agent.protocol.command import Action, Command
from agent.protocol.encode import encode
from agent.protocol.inbox import DECIDE, PARSE, WAIT, stop_waiting, take
from agent.protocol.listener import Listener
from agent.protocol.messages import Call, Parameters, Reply, Welcome, adopt, parse, read_line_up
from agent.protocol.modes import Game, Mode
from agent.protocol.referee import announce
from agent.protocol.senses import Senses
from agent.recording import fielded
from agent.tactics import Tactics

log = logging.getLogger(__name__)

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
    listener = Listener(welcome)
    with fielded(welcome.side, welcome.shirt, goalie, listener.rules, tactics, team, record) as player:
        link.send(b"(gaussian_see)(ear (off opp))(score)\0")
        return _play(link, team.encode(), listener, player)


def _play(link: Link, team: bytes, listener: Listener, player: Player) -> Ending:
    inbox, outbox, senses = listener.inbox, listener.outbox, listener.inbox.senses
    text, length = memoryview(outbox.text), 0  # type: ignore[arg-type]
    failures: set[type] = set()
    take_in, spell, deadline = unchecked(take), unchecked(encode), math.inf
    while True:
        datagram = link.receive(deadline)
        cue, deadline = stop_waiting(inbox) if datagram is None else take_in(inbox, team, datagram, monotonic())
        if cue == WAIT:
            continue
        if datagram and cue == PARSE:
            listener.note(datagram)
            if listener.match_over or listener.sent_off:
                return Ending.MATCH_OVER if listener.match_over else Ending.SENT_OFF
            continue
        if cue == DECIDE:
            asked_to_think = datagram is not None
            length = spell(outbox, _decide(player, senses, failures), asked_to_think)
        link.send(text[:length])


def _decide(player: Player, senses: Senses, failures: set[type]) -> Command:
    try:
        return player.act(senses)
    except Exception as failure:
        is_new = type(failure) not in failures
        failures.add(type(failure))
        log.warning("error in the decision at cycle %d: %r", senses.time, failure, exc_info=is_new)
        return Command.new(action=Action.TURN)


def rehearse(tactics: Tactics) -> None:
    """A first decision takes a hundred times longer than the rest. Made before forking, it serves every player."""
    listener = Listener(Welcome(LEFT, 1, "play_on"))
    take(listener.inbox, b"", b"(think)", 0.0)
    player = Player(LEFT, 1, True, listener.rules, tactics)
    encode(listener.outbox, _decide(player, listener.inbox.senses, set()), True)
    numba.typeof(tactics.tree.nodes)  # the first array given to a kernel makes numba import 7 MB of modules


def run_coach(link: Link, team: str) -> Ending:
    """Give each player a type before kick-off, then wait for the end."""
    rules, game = Rules.new(), Game.new()
    requests: Counter[bytes] = Counter()
    kicked_off = False
    next_look = last_heard = monotonic()
    while game.mode != Mode.TIME_OVER:
        datagram = link.receive(next_look)
        now = monotonic()
        if datagram is None:
            if now - last_heard > SILENCE_SECONDS:
                raise ServerLostError
            link.send(b"(team_names)\0" if kicked_off else b"(look)\0")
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
                requests[b"(%b)\0" % text.encode()] = MAX_TYPE_REQUESTS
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
        request = b"(change_player_type %d %d)\0" % (shirt, kinds[shirt])
        if requests[request] < MAX_TYPE_REQUESTS:
            requests[request] += 1
            link.send(request)
