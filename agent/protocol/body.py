"""The parser for `sense_body`."""

import math

from agent.kernel import lean_kernel
from agent.physics.sensing import NARROW, NORMAL, WIDE
from agent.protocol.scan import BROKEN, CLOSE, END, OPEN, SPACE, byte_at, key_of, next_key, next_number, next_time
from agent.protocol.senses import Body

VIEW_MODE, STAMINA, SPEED, HEAD_ANGLE = map(key_of, ("view_mode", "stamina", "speed", "head_angle"))
KICK, DASH, TURN, TURN_NECK, CATCH, MOVE = map(key_of, ("kick", "dash", "turn", "turn_neck", "catch", "move"))
TACKLE, EXPIRES, CHARGED, FOCUS_POINT = map(key_of, ("tackle", "expires", "charged", "focus_point"))
BALL, PLAYER, POST = map(key_of, ("ball", "player", "post"))
NARROW_VIEW, WIDE_VIEW = key_of(" high narrow"), key_of(" high wide")


@lean_kernel
def _store_count(body: Body, group: int, name: int, count: int) -> None:
    if name == KICK:
        body.kicks = count
    elif name == DASH:
        body.dashes = count
    elif name == TURN:
        body.turns = count
    elif name == TURN_NECK:
        body.neck_turns = count
    elif name == CATCH:
        body.catches = count
    elif name == MOVE:
        body.moves = count
    elif name == CHARGED:
        body.foul_freeze = count
    elif name == EXPIRES and group == TACKLE:
        body.tackle_freeze = count


@lean_kernel
def _read_field(message: bytes, at: int, group: int, name: int, body: Body) -> int:
    first, at = next_number(message, at)
    second, at = next_number(message, at)
    third, at = next_number(message, at)
    words, at = next_key(message, at, END)
    if name == VIEW_MODE:
        body.view_width = NARROW if words == NARROW_VIEW else WIDE if words == WIDE_VIEW else NORMAL
    elif name == STAMINA:
        body.stamina, body.effort, body.capacity = first, second, third
    elif name == SPEED:
        body.speed, body.speed_direction = first, second
    elif name == HEAD_ANGLE:
        body.neck = first
    elif name == FOCUS_POINT:
        body.focus_distance, body.focus_direction = first, second
    elif first >= 0.0:
        _store_count(body, group, name, int(first))
    body.hit_ball |= name == BALL
    body.hit_player |= name == PLAYER
    body.hit_post |= name == POST
    return at


@lean_kernel
def read_body(message: bytes, body: Body) -> int:
    """Fill `body` and return the time. If that is BROKEN, so is `body`."""
    body.hit_ball = body.hit_player = body.hit_post = False
    body.capacity = body.speed_direction = body.neck = math.nan  # until the message gives them
    body.focus_distance = body.focus_direction = 0.0
    time, at = next_time(message)
    depth, group = 1, 0
    while depth > 0:
        letter = byte_at(message, at)
        at += 1
        if letter == OPEN:
            depth += 1
            name, at = next_key(message, at, SPACE)
            group = name if depth == 2 else group
            at = _read_field(message, at, group, name, body)
        elif letter == CLOSE:
            depth -= 1
        elif letter != SPACE:
            return BROKEN
    return BROKEN if math.isnan(body.capacity + body.speed_direction + body.neck + body.focus_direction) else time
