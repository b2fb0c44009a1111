"""The parser for `see`."""

import math

import numpy as np

from agent.kernel import lean_kernel
from agent.physics.pitch import LANDMARK_NAMES, LINE_NAMES, TEAM_SIZE
from agent.protocol.scan import (
    BROKEN,
    CLOSE,
    END,
    OPEN,
    QUOTE,
    SPACE,
    byte_at,
    key_of,
    next_key,
    next_number,
    next_time,
)
from agent.protocol.senses import UNNAMED_FLAG, UNNAMED_GOAL, SeenMark, SeenMover, Sight, Team

BALL, FELT_BALL, PLAYER, FELT_PLAYER, LINE, TACKLING, KICKING = b"bBpPltk"
FELT_FLAG, FELT_GOAL, GOALIE = (key_of(name) for name in ("F", "G", "goalie"))
LANDMARK_KEYS = np.array([key_of(name) for name in LANDMARK_NAMES])
LINE_KEYS = np.array([key_of(name) for name in LINE_NAMES])
UNKNOWN_MARK = -3
FARTHEST = 1000.0


@lean_kernel
def _find_mark(key: int) -> int:
    for mark in range(len(LANDMARK_KEYS)):
        if LANDMARK_KEYS[mark] == key:
            return mark
    for mark in range(len(LINE_KEYS)):
        if LINE_KEYS[mark] == key:
            return mark
    return UNNAMED_FLAG if key == FELT_FLAG else UNNAMED_GOAL if key == FELT_GOAL else UNKNOWN_MARK


@lean_kernel
def _read_place(message: bytes, at: int) -> tuple[float, float, int]:
    """The distance and direction that follow the bracket at the end of a name."""
    distance, end = next_number(message, at + 1)
    direction, end = next_number(message, end)
    sound = byte_at(message, at) == CLOSE and 0.0 <= distance <= FARTHEST and abs(direction) <= 360.0
    return distance, direction, end if sound else BROKEN


@lean_kernel
def _read_mark(message: bytes, at: int, seen: SeenMark) -> int:
    key, at = next_key(message, at, END)
    seen.mark = _find_mark(key)
    seen.distance, seen.direction, at = _read_place(message, at)
    return next_key(message, at, END)[1]  # a flag's changes say no more than sense_body does


@lean_kernel
def _read_identity(message: bytes, at: int, team: bytes, seen: SeenMover) -> int:
    """What may follow `p`: a quoted team, a shirt and `goalie`."""
    seen.team, seen.shirt, seen.goalie = Team.UNKNOWN, 0, False
    if byte_at(message, at) != SPACE or byte_at(message, at + 1) != QUOTE:
        return at
    start = at = at + 2
    same = True
    while byte_at(message, at) not in (QUOTE, END):
        same = same and message[at] == byte_at(team, at - start)
        at += 1
    seen.team = Team.OURS if same and at - start == len(team) else Team.THEIRS
    shirt, at = next_number(message, at + 1)
    if 1 <= shirt <= TEAM_SIZE:
        seen.shirt = int(shirt)
    if byte_at(message, at) == SPACE:
        key, at = next_key(message, at + 1, END)
        seen.goalie = key == GOALIE
    return at


@lean_kernel
def _read_mover(message: bytes, at: int, team: bytes, seen: SeenMover) -> int:
    letter = byte_at(message, at)
    seen.in_view = letter in (BALL, PLAYER)
    seen.distance, seen.direction, at = _read_place(message, _read_identity(message, at + 1, team, seen))
    distance_change, at = next_number(message, at)
    direction_change, at = next_number(message, at)
    body, at = next_number(message, at)
    head, at = next_number(message, at)
    at = next_number(message, at)[1]  # where the arm points
    seen.detailed = not math.isnan(direction_change if letter == BALL else head)
    seen.distance_change, seen.direction_change = (
        (distance_change, direction_change) if seen.detailed else (0.0, 0.0)
    )
    seen.body, seen.head = (0.0, 0.0) if math.isnan(head) else (body, head)
    doing = byte_at(message, at + 1) if byte_at(message, at) == SPACE else END
    seen.tackling, seen.kicking = doing == TACKLING, doing == KICKING
    return at + 2 if seen.tackling or seen.kicking else at


@lean_kernel
def read_see(message: bytes, team: bytes, sight: Sight) -> int:
    """Fill `sight` as a player of `team` sees it, and return the time. If that is BROKEN, so is `sight`."""
    sight.flag_count = sight.line_count = sight.player_count = 0
    sight.fresh, sight.ball_seen = True, False
    time, at = next_time(message)
    while byte_at(message, at) == SPACE and byte_at(message, at + 1) == byte_at(message, at + 2) == OPEN:
        at += 3
        letter = byte_at(message, at)
        if letter in (BALL, FELT_BALL):
            at = _read_mover(message, at, team, sight.ball)
            sight.ball_seen = True
        elif letter in (PLAYER, FELT_PLAYER):
            if sight.player_count == len(sight.players):
                return BROKEN
            at = _read_mover(message, at, team, sight.players[sight.player_count])
            sight.player_count += 1
        elif letter == LINE:
            if sight.line_count == len(sight.lines):
                return BROKEN
            at = _read_mark(message, at, sight.lines[sight.line_count])
            sight.line_count += sight.lines[sight.line_count].mark != UNKNOWN_MARK
        else:
            if sight.flag_count == len(sight.flags):
                return BROKEN
            at = _read_mark(message, at, sight.flags[sight.flag_count])
            sight.flag_count += sight.flags[sight.flag_count].mark != UNKNOWN_MARK
        if byte_at(message, at) != CLOSE:
            return BROKEN
        at += 1
    return time if byte_at(message, at) == CLOSE else BROKEN
