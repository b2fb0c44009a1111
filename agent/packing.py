"""Records to few bytes and back, without loss, and a description of their layout to store beside them.

A record is taken as 8-byte words, and only those that differ from the last record of its track are written.
That is cheap enough for a player to record every step, which zlib is not.
docs/formats.md defines the bytes.
"""

import typing
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from agent.kernel import lean_kernel
from agent.records import Array, Record, dtype_of

# Each changed word starts with a byte: the unchanged words before it, times FORMS, plus its form.
END, SKIP, INTEGER, WHOLE, RAW, HUNDREDTHS = 0, 1, 2, 3, 4, 6  # HUNDREDTHS ± 1: the float next to that one
FORMS, LONGEST_SKIP = 8, 31
SMALL = 2**40
MOST_BYTES_PER_WORD = 10
CUT_SHORT = -1


def words_of(records: Any) -> Any:
    """The memory of a record, or of an array of them, as words."""
    return np.asarray(records).reshape(-1).view(np.int64)


def describe(annotation: Any) -> dict[str, Any]:
    """How a field with this annotation lies in memory, as plain data."""
    if typing.get_origin(annotation) is Annotated:
        array, length = typing.get_args(annotation)
        return {"length": length, "of": describe(*typing.get_args(array))}
    if issubclass(annotation, Record):
        places: Any = annotation.layout.fields
        fields = annotation.__annotations__.items()
        return {
            "size": annotation.layout.itemsize,
            "fields": {name: {"at": places[name][1], **describe(field)} for name, field in fields},
        }
    names = {member.name: member.value for member in annotation} if issubclass(annotation, IntEnum) else None
    return {"type": dtype_of(annotation).name} | ({"names": names} if names else {})


@lean_kernel
def _scaled(word: int, scale: float) -> int:
    value = np.int64(word).view(np.float64) * scale
    return int(np.rint(value)) if abs(value) < SMALL else 0


@lean_kernel
def _unscaled(count: int, scale: float) -> int:
    return int(np.float64(count / scale).view(np.int64))


@lean_kernel
def _shortest_form(word: int, before: int) -> tuple[int, int]:
    if -SMALL < word < SMALL and -SMALL < before < SMALL:
        return INTEGER, word - before
    hundredths = _scaled(word, 100.0)
    nearest = _unscaled(hundredths, 100.0)
    if word == nearest and hundredths % 100 == 0:
        return WHOLE, hundredths // 100 - _scaled(before, 1.0)
    if nearest - 1 <= word <= nearest + 1:
        return HUNDREDTHS + word - nearest, hundredths - _scaled(before, 100.0)
    return RAW, word


@lean_kernel
def pack(track: int, words: Array[int], last: Array[int], out: Array[np.uint8], at: int) -> int:
    """Write a record at `at`, bring `last` up to date, and return where the record ends."""
    out[at] = track
    at += 1
    done = 0
    for index in range(len(words)):
        if words[index] == last[index]:
            continue
        while index - done > LONGEST_SKIP:
            out[at] = LONGEST_SKIP * FORMS + SKIP
            at, done = at + 1, done + LONGEST_SKIP
        form, number = _shortest_form(int(words[index]), int(last[index]))
        out[at] = (index - done) * FORMS + form
        at, done, last[index] = at + 1, index + 1, words[index]
        if form == RAW:
            for byte in range(8):
                out[at + byte] = (number >> 8 * byte) & 255
            at += 8
        else:
            number = 2 * number if number >= 0 else -2 * number - 1
            while number > 127:
                out[at] = number & 127 | 128
                at, number = at + 1, number >> 7
            out[at] = number
            at += 1
    out[at] = END
    return at + 1


@lean_kernel
def unpack(data: bytes, at: int, words: Array[int]) -> int:
    """Apply the changes that follow a track's number. Return where they end, or CUT_SHORT.

    `words` may be just the start of the record.
    """
    index = 0
    while at < len(data):
        form, index, at = data[at] % FORMS, index + data[at] // FORMS, at + 1
        if form == END:
            return at
        if form == SKIP:
            continue
        if index >= len(words):
            while form != RAW and at < len(data) and data[at] > 127:
                at += 1
            at += 8 if form == RAW else 1
            continue
        number = 0
        for byte in range(8):
            if at == len(data):
                return CUT_SHORT
            piece, at = np.int64(data[at]), at + 1
            number |= int(piece << 8 * byte if form == RAW else (piece & 127) << 7 * byte)
            if form != RAW and piece < 128:
                break
        change, before = (number >> 1) ^ -(number & 1), int(words[index])
        if form == RAW:
            words[index] = number
        elif form == INTEGER:
            words[index] = before + change
        elif form == WHOLE:
            words[index] = _unscaled(_scaled(before, 1.0) + change, 1.0)
        else:
            words[index] = _unscaled(_scaled(before, 100.0) + change, 100.0) + form - HUNDREDTHS
        index += 1
    return CUT_SHORT
