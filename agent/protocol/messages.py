"""The server's occasional messages, as typed values. Those that come every step have compiled parsers."""

import re
from collections.abc import Callable
from typing import NamedTuple

from agent.physics.params import MAX_PLAYER_TYPES, Rules
from agent.protocol.referee import SIDES
from agent.protocol.scan import LARGEST_NUMBER
from agent.records import Record


class Welcome(NamedTuple):
    """The reply to init or reconnect. A coach gets no shirt or mode, and a returning player no shirt."""

    side: int
    shirt: int
    mode: str


class Parameters(NamedTuple):
    group: str  # server_param, player_param or player_type
    values: dict[str, float]


class Call(NamedTuple):
    """A word from the referee."""

    time: int
    word: str


class TypeChange(NamedTuple):
    shirt: int
    kind: int


class Score(NamedTuple):
    ours: int
    theirs: int


class Reply(NamedTuple):
    verdict: str  # ok, warning or error
    text: str


Message = Welcome | Parameters | Call | TypeChange | Score | Reply

SHIRT = rb"(1[01]|[1-9])"
COUNT = rb"(\d{1,9})"
QUOTED = re.compile(rb'"[^"]*"')
PARAMETER = re.compile(rb"\((\w+) (-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)\)")
GLOBAL_PLAYER = re.compile(rb'\(\(p "([^"]*)" ' + SHIRT + rb"( goalie)?\)")


def _parameters(group: bytes, pairs: bytes) -> Parameters | None:
    pairs = QUOTED.sub(b"", pairs)
    if pairs.count(b"(") != pairs.count(b")"):
        return None
    return Parameters(group.decode(), {name.decode(): float(value) for name, value in PARAMETER.findall(pairs)})


def _form(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"\(%b\)\n?\0?" % pattern)


_FORMS: list[tuple[re.Pattern[bytes], Callable[..., Message | None]]] = [
    (_form(rb"hear %b referee ([\w ]+)" % COUNT), lambda time, word: Call(int(time), word.decode())),
    (
        _form(rb"(?:init|reconnect) ([lr])(?: %b)? (\w+)" % SHIRT),
        lambda side, shirt, mode: Welcome(SIDES[side.decode()], int(shirt or 0), mode.decode()),
    ),
    (_form(rb"(server_param|player_param|player_type) (.*)"), _parameters),
    (
        _form(rb"change_player_type %b %b" % (SHIRT, COUNT)),
        lambda shirt, kind: TypeChange(int(shirt), int(kind)) if int(kind) < MAX_PLAYER_TYPES else None,
    ),
    (_form(rb"score \d+ %b %b" % (COUNT, COUNT)), lambda ours, theirs: Score(int(ours), int(theirs))),
    (_form(rb"(ok|warning|error) ([ -~]*)"), lambda verdict, text: Reply(verdict.decode(), text.decode())),
]


def parse(datagram: bytes) -> Message | None:
    """The message in a datagram; None if it is broken or of no use to us."""
    for form, build in _FORMS:
        if parts := form.fullmatch(datagram):
            return build(*parts.groups())
    return None


def adopt(rules: Rules, parameters: Parameters) -> None:
    """Copy into `rules` the parameters that it has fields for."""
    record: Record = rules.server if parameters.group == "server_param" else rules.player
    if parameters.group == "player_type":
        kind = parameters.values.get("id", -1)
        if not 0 <= kind < MAX_PLAYER_TYPES:
            return
        record = rules.types[int(kind)]
    for name in record.layout.names or ():
        if abs(parameters.values.get(name, float("inf"))) <= LARGEST_NUMBER:
            setattr(record, name, parameters.values[name])
    rules.player.player_types = max(1, min(rules.player.player_types, MAX_PLAYER_TYPES))


def read_line_up(view: bytes, team: str) -> dict[int, bool]:
    """The shirts of `team` in the coach's view of the pitch, and whether each is the goalie."""
    return {
        int(shirt): bool(goalie) for name, shirt, goalie in GLOBAL_PLAYER.findall(view) if name == team.encode()
    }
