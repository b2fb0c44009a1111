"""Kernels that parse the frames of text and JSON logs, which are nearly all of their bytes.

Each takes one frame a line, every line ending in a newline, and returns how many lines were sound.
"""

import math

import numpy as np

from agent.kernel import kernel, lean_kernel
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.records import Array
from training.gamelog.frames import Frame

NEWLINE, SPACE, QUOTE, OPEN, CLOSE, PLUS, MINUS, POINT, ZERO, NINE, COLON, BRACE, END_BRACE = b'\n "()+-.09:{}'
LETTER_A, LETTER_B, LETTER_E, LETTER_F, LETTER_L, LETTER_R, LETTER_S, LETTER_X = b"abeflrsx"
LOWER_CASE = 0x20
LARGEST = 2.0**31

# An object's values, in the order of a text log. The ball has only X to VY.
KIND, STATE, X, Y, VX, VY, BODY, NECK, STAMINA, SHIRT, TIME = range(11)
JSON_KEYS = ("type", "state", "x", "y", "vx", "vy", "body", "neck", "stamina", "unum", "time")
PACKED_KEYS = np.array([int.from_bytes(key.encode()) for key in JSON_KEYS])
SIDE_KEY, BALL_KEY = int.from_bytes(b"side"), int.from_bytes(b"ball")
BALL, NO_OBJECT = 2, -1  # beside LEFT and RIGHT, for what is being read


@lean_kernel
def _read_number(text: bytes, at: int) -> tuple[float, int]:
    """The decimal or hexadecimal number at `at`, or NaN, and where it ends. The newline stops every loop."""
    sign = -1.0 if text[at] == MINUS else 1.0
    at += text[at] == MINUS
    start, value, scale = at, 0.0, 1.0
    while ZERO <= text[at] <= NINE:
        value, at = 10 * value + (text[at] - ZERO), at + 1
    if text[at] == POINT:
        at += 1
        while ZERO <= text[at] <= NINE:
            value, scale, at = 10 * value + (text[at] - ZERO), 10 * scale, at + 1
    elif text[at] == LETTER_X and at == start + 1:
        at += 1
        while ZERO <= text[at] <= NINE or LETTER_A <= text[at] | LOWER_CASE <= LETTER_F:
            value, at = 16 * value + (text[at] & 15) + 9 * (text[at] > NINE), at + 1
    if text[at] | LOWER_CASE == LETTER_E:
        exponent, base = 0.0, 10.0 if text[at + 1] == MINUS else 0.1
        at += 2 if text[at + 1] in (MINUS, PLUS) else 1
        while ZERO <= text[at] <= NINE:
            exponent, at = 10 * exponent + (text[at] - ZERO), at + 1
        scale *= base**exponent
    value /= scale
    return sign * value if at > start and value < LARGEST else math.nan, at


@lean_kernel
def _place(frame: Frame, owner: int, values: Array[float]) -> bool:
    """Store the ball, or a player of the side `owner`, unless a value is missing."""
    pos, vel = complex(values[X], values[Y]), complex(values[VX], values[VY])
    if owner == BALL:
        frame.ball.pos, frame.ball.vel = pos, vel
        return not math.isnan(values[X : VY + 1].sum())
    if math.isnan(values[:STAMINA].sum()) or not 1 <= values[SHIRT] <= TEAM_SIZE:
        return False
    player = frame.players[(owner * TEAM_SIZE + int(values[SHIRT]) - 1) % PLAYERS]
    player.kind, player.state, player.pos, player.vel = int(values[KIND]), int(values[STATE]), pos, vel
    player.body, player.neck, player.stamina = values[BODY], values[NECK], values[STAMINA]
    return True


@kernel
def parse_text_shows(text: bytes, frames: Array[Frame]) -> int:
    """(show T ((b) x y vx vy) ((l 1) type state x y vx vy body neck ... (s stamina ...) ...) ...)"""
    values, at = np.empty(TIME + 1), 0
    for line in range(len(frames)):
        cycle, at = _read_number(text, at + len("(show "))
        depth, owner, slot, has_ball = 1, NO_OBJECT, KIND, False
        while text[at] != NEWLINE:
            if text[at] <= SPACE:
                at += 1
            elif text[at] == CLOSE:
                if depth == 2 and (owner == NO_OBJECT or not _place(frames[line], owner, values)):
                    return line
                depth, at = depth - 1, at + 1
            elif text[at] == OPEN and depth == 1:
                values[:] = math.nan
                depth, owner, slot, at = 2, NO_OBJECT, KIND, at + 1
            elif depth != 2:
                return line
            elif text[at] == OPEN:
                tag = text[at + 1]
                if tag == LETTER_B:
                    owner, slot, has_ball = BALL, X, True
                elif tag in (LETTER_L, LETTER_R) and text[at + 2] == SPACE:
                    owner, values[SHIRT] = int(tag == LETTER_R), _read_number(text, at + 3)[0]
                elif tag == LETTER_S and text[at + 2] == SPACE:
                    values[STAMINA] = _read_number(text, at + 3)[0]
                while text[at] != CLOSE and text[at] != NEWLINE:
                    at += 1
                at += text[at] == CLOSE
            else:
                value, at = _read_number(text, at)
                if math.isnan(value) or (text[at] > SPACE and text[at] != CLOSE):
                    return line
                if slot <= NECK:  # an arm's target may follow
                    values[slot], slot = value, slot + 1
        if depth != 0 or not has_ball or math.isnan(cycle):
            return line
        frames[line].cycle, at = int(cycle), at + 1
    return len(frames)


@kernel
def parse_json_shows(text: bytes, frames: Array[Frame]) -> int:
    """Servers 17 to 19 nest their objects differently, but agree on the keys of the ball and of a player."""
    values, at = np.empty(TIME + 1), 0
    for line in range(len(frames)):
        values[:] = math.nan
        depth, owner, owner_depth, has_ball = 0, NO_OBJECT, 0, False
        while text[at] != NEWLINE:
            byte, at = text[at], at + 1
            if byte == BRACE:
                depth += 1
            elif byte == END_BRACE:
                if owner != NO_OBJECT and depth == owner_depth:
                    if not _place(frames[line], owner, values):
                        return line
                    owner, values[:TIME] = NO_OBJECT, math.nan
                depth -= 1
            elif byte == QUOTE:
                key = 0
                while text[at] != QUOTE and text[at] != NEWLINE:
                    key, at = (key & 0xFFFFFFFFFFFF) << 8 | text[at], at + 1
                at += text[at] == QUOTE
                if text[at] != COLON:
                    continue
                at += 1 + (text[at + 1] == SPACE)
                if key == BALL_KEY:
                    owner, owner_depth, has_ball = BALL, depth + 1, True
                elif key == SIDE_KEY and text[at] == QUOTE:
                    owner, owner_depth = int(text[at + 1] == LETTER_R), depth
                for slot in range(len(PACKED_KEYS)):
                    if key == PACKED_KEYS[slot]:
                        values[slot], at = _read_number(text, at)
        if depth != 0 or not has_ball or math.isnan(values[TIME]):
            return line
        frames[line].cycle, at = int(values[TIME]), at + 1
    return len(frames)
