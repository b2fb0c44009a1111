"""A file's bytes and lines, a little at a time and within limits, gzipped or not."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from pathlib import Path

from isal import isal_zlib

from agent.files import WallpassError
from training.gamelog.draft import MAX_RECORDS, BadLog

MAX_BYTES = 2**30  # unpacked; a full match has 25 MB as text and 50 MB as JSON
MAX_LINE_BYTES = 2**20
CHUNK_BYTES = 2**18
GZIP_MAGIC, GZIP_WINDOW = b"\x1f\x8b", 31


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Iterator[bytes]]:
    """Yield the file's unpacked chunks. Whatever goes wrong in reading them is reported under its name."""
    try:
        with path.open("rb") as file:
            chunks: Iterator[bytes] = iter(functools.partial(file.read, CHUNK_BYTES), b"")
            yield _limited(_unpacked(chunks) if file.peek().startswith(GZIP_MAGIC) else chunks)
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error
    except isal_zlib.error as error:  # type: ignore[misc]
        raise WallpassError(f"{path}: damaged gzip data: {error}") from error
    except BadLog as error:
        raise WallpassError(f"{path}: {error}") from error


def _unpacked(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Unlike gzip.open, this gives every byte of a stream that stops early."""
    stream = isal_zlib.decompressobj(GZIP_WINDOW)
    for packed in chunks:
        while True:
            if stream.eof:
                packed = packed.lstrip(b"\0")
                if not packed:
                    break
                stream = isal_zlib.decompressobj(GZIP_WINDOW)
            unpacked = stream.decompress(packed, CHUNK_BYTES)
            yield unpacked
            packed = stream.unused_data if stream.eof else stream.unconsumed_tail
            if not packed and len(unpacked) < CHUNK_BYTES:
                break


def _limited(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_BYTES:
            raise BadLog(f"larger than the limit of {MAX_BYTES >> 20} MB, unpacked")
        yield chunk


def line_blocks(chunks: Iterable[bytes]) -> Iterator[tuple[int, list[bytes]]]:
    """Lists of lines, each with the number of its first. NULs, which a crash leaves at the end, are dropped."""
    number, rest = 1, b""
    for chunk in chunks:
        *lines, rest = (rest + chunk.rstrip(b"\0")).split(b"\n")
        if len(lines[0] if lines else rest) > MAX_LINE_BYTES:
            raise BadLog(f"line {number} is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
        if number + len(lines) > MAX_RECORDS:
            raise BadLog(f"more than the limit of {MAX_RECORDS:,} lines")
        yield number, lines
        number += len(lines)
    yield number, [rest]
