"""Writing text inside kernels, for the log and for messages."""

from typing import Annotated

import numpy as np

from agent.kernel import lean_kernel
from agent.records import Array, Record

TEXT_BYTES = 8192  # the server's largest message
DIGIT_ZERO, MINUS, POINT = b"0-."
LARGEST = 1e12


class Text(Record):
    used: int
    letters: Annotated[Array[np.uint8], TEXT_BYTES]


def taken(text: Text) -> bytes:
    """What was written. The text is empty again."""
    written, text.used = text.letters[: text.used].tobytes(), 0
    return written


@lean_kernel
def put_letter(text: Text, letter: int) -> None:
    if text.used < TEXT_BYTES:
        text.letters[text.used] = letter
        text.used += 1


@lean_kernel
def put(text: Text, words: bytes) -> None:
    for at in range(len(words)):
        put_letter(text, words[at])


@lean_kernel
def put_number(text: Text, before: bytes, value: float, decimals: int) -> None:
    """Some words, then a number with at most so many decimals."""
    put(text, before)
    digits = round(min(abs(value), LARGEST) * 10**decimals)
    if value < 0 and digits:
        put_letter(text, MINUS)
    while decimals and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    start, count = text.used, 0
    while digits or count <= decimals:  # backwards
        if count == decimals > 0:
            put_letter(text, POINT)
        put_letter(text, DIGIT_ZERO + digits % 10)
        digits, count = digits // 10, count + 1
    end = text.used - 1
    while start < end:
        text.letters[start], text.letters[end] = text.letters[end], text.letters[start]
        start, end = start + 1, end - 1


@lean_kernel
def put_pair(text: Text, before: bytes, pair: complex, decimals: int) -> None:
    put_number(text, before, pair.real, decimals)
    put_number(text, b" ", pair.imag, decimals)
