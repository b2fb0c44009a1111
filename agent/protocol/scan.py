"""Compiled readers for the pieces of a message.

Each takes an offset and returns the offset after what it read. None reads outside the message.
"""

import math

from agent.kernel import lean_kernel

OPEN, CLOSE, SPACE, QUOTE, MINUS, PLUS, POINT, ZERO, NINE, EXPONENT = b'() "-+.09e'
END = 0
BROKEN = -1  # in place of an offset or a time
LARGEST_NUMBER = 1e9
KEY_MASK = 2**48 - 1


@lean_kernel
def byte_at(message: bytes, at: int) -> int:
    return message[at] if 0 <= at < len(message) else END


@lean_kernel
def _digits(message: bytes, at: int) -> tuple[float, int]:
    value = 0.0
    while ZERO <= byte_at(message, at) <= NINE:
        value = 10.0 * value + (message[at] - ZERO)
        at += 1
    return value, at


@lean_kernel
def next_number(message: bytes, at: int) -> tuple[float, int]:
    """The number after the space at this offset. If there is none, NaN and the same offset."""
    negative = byte_at(message, at + 1) == MINUS
    start = at + 2 if negative else at + 1
    value, end = _digits(message, start)
    if byte_at(message, at) != SPACE or end == start:
        return math.nan, at
    if byte_at(message, end) == POINT:
        start = end + 1
        fraction, end = _digits(message, start)
        scale = 10.0 ** min(end - start, 300)
        value = (value * scale + fraction) / scale
    if byte_at(message, end) == EXPONENT:
        sign = byte_at(message, end + 1)
        power, end = _digits(message, end + 2 if sign in (MINUS, PLUS) else end + 1)
        value *= 10.0 ** (min(power, 300.0) * (-1.0 if sign == MINUS else 1.0))
    if not value <= LARGEST_NUMBER:
        return math.nan, at
    return -value if negative else value, end


@lean_kernel
def next_key(message: bytes, at: int, stop: int) -> tuple[int, int]:
    """A hash of the text up to the next bracket or `stop`, so that names compare as integers."""
    key = 0
    while byte_at(message, at) not in (END, OPEN, CLOSE, stop):
        key = (key * 131 + message[at]) & KEY_MASK
        at += 1
    return key, at


def key_of(name: str) -> int:
    return next_key(name.encode(), 0, END)[0]


@lean_kernel
def next_time(message: bytes) -> tuple[int, int]:
    """The time stamp that follows a message's name, or BROKEN."""
    time, at = next_number(message, next_key(message, 1, SPACE)[1])
    return int(time) if time >= 0.0 else BROKEN, at
