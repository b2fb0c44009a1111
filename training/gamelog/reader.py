"""Reading a game log (.rcg) of any format that rcssserver has written. Its first bytes tell which."""

import itertools
import re
from pathlib import Path

from training.gamelog.binary import read_binary
from training.gamelog.draft import BadLog, Draft
from training.gamelog.frames import GameLog
from training.gamelog.source import opened
from training.gamelog.textual import JSON, TEXT, read_lines

JSON_START = re.compile(rb"(ULG6|JSON)?\s*\[")
TEXT_START = re.compile(rb"ULG[456]\s")
BINARY_START = re.compile(rb"ULG([\x02\x03])")
OLDEST_START = re.compile(rb"\0[\x01-\x04]")
COMMANDS_START = re.compile(rb"\d+,\d+\t")


def game_name(path: Path) -> str:
    return path.name.removesuffix(".gz").removesuffix(".rcg")


def read_log(path: Path | str) -> GameLog:
    """Read a log, gzipped or not. One that was cut short gives its whole frames, and says so in `notes`."""
    path, draft = Path(path), Draft()
    with opened(path) as rest:
        head = next(filter(None, rest), b"")
        chunks = itertools.chain([head], rest)
        if JSON_START.match(head):
            read_lines(chunks, JSON, draft)
        elif TEXT_START.match(head):
            read_lines(chunks, TEXT, draft)
        elif magic := BINARY_START.match(head):
            read_binary(itertools.chain([head[magic.end() :]], rest), ord(magic[1]), draft)
        elif OLDEST_START.match(head):
            read_binary(chunks, 1, draft)
        elif COMMANDS_START.match(head):
            raise BadLog("this is a log of commands (.rcl), which holds no positions: give the .rcg beside it")
        else:
            raise BadLog(f"not a game log: it starts with {head[:12]!r}" if head else "the file is empty")
        return draft.finish(game_name(path))
