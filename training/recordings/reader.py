"""One player's recording, read by its own description: nothing here depends on today's records."""

import contextlib
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from agent.files import WallpassError
from agent.kernel import lean_kernel
from agent.packing import CUT_SHORT, unpack
from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE
from agent.recording_files import RECORDING_VERSION
from agent.records import Array, Record
from training.recordings.layouts import Layout, dtype_from, names_in

MAX_HEADER_BYTES = 2**20
MAX_FILE_BYTES = 2**26  # over twenty matches
MAX_UNPACKED_BYTES = 2**30
STEP_TRACKS = ("command", "senses", "belief")  # a row for each step; the first track ends a step
HEADER_TYPES = {
    **{"team": str, "side": int, "shirt": int, "goalie": bool, "code": str},
    **{"settings": dict, "own": dict, "proposers": list, "attributes": list, "tracks": dict},
}


class Shelf(Record):
    """Where one track is unpacked to."""

    size: int  # in words
    current: int  # where its latest record is kept
    wanted: bool
    start: int  # of its rows, each of which is followed by its step's number
    count: int


@lean_kernel
def _unpack_all(data: bytes, shelves: Array[Shelf], current: Array[int], rows: Array[int]) -> int:
    """Count each track's records, and store those that are wanted. Return where the last whole one ends."""
    at = 0
    while at < len(data) and data[at] < len(shelves):
        shelf = shelves[data[at]]
        words = current[shelf.current : shelf.current + shelf.size * shelf.wanted]
        end = unpack(data, at + 1, words)
        if end == CUT_SHORT:
            break
        if shelf.wanted:
            row = shelf.start + shelf.count * (shelf.size + 1)
            for index in range(shelf.size):
                rows[row + index] = words[index]
            rows[row + shelf.size] = shelves[0].count
        at, shelf.count = end, shelf.count + 1
    return at


@dataclass(frozen=True, eq=False)
class Recording:
    path: Path
    header: dict[str, Any]
    tracks: dict[str, Any]  # structured arrays, laid out as when they were written
    steps: dict[str, Any]  # for each row of a track, the row of the step tracks that it belongs to
    cut_short: bool

    def __getitem__(self, track: str) -> Any:
        return self.tracks[track]

    def at(self, track: str, step: int) -> Any:
        """A track's rows in one step."""
        first, stop = np.searchsorted(self.steps[track], [step, step + 1])
        return self.tracks[track][first:stop]

    def names(self, track: str, *path: str) -> dict[int, str]:
        return names_in(self.header["tracks"][track], *path)


@contextlib.contextmanager
def blaming(path: Path) -> Iterator[None]:
    """What goes wrong while a recording's content is followed is a fault of that file."""
    try:
        yield
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise WallpassError(f"{path}: damaged recording: {error!r}") from error


def read_header(path: Path) -> dict[str, Any]:
    with blaming(path), path.open("rb") as file:
        line = file.readline(MAX_HEADER_BYTES)
        if b'"wallpass-recording"' not in line[:100]:
            raise WallpassError(f"{path}: not a recording")
        header = json.loads(line)
        if header["version"] not in range(1, RECORDING_VERSION + 1):
            raise WallpassError(
                f"{path}: format version {header['version']}, but this Wallpass reads up to {RECORDING_VERSION}"
            )
        if wrong := [key for key, kind in HEADER_TYPES.items() if not isinstance(header[key], kind)]:
            raise ValueError(f"its header has a bad {wrong[0]}")
        if header["side"] not in (LEFT, RIGHT) or not 1 <= header["shirt"] <= TEAM_SIZE:
            raise ValueError("its header names no player")
        return header


def _up_to(layout: Layout, last_field: str | None) -> Layout:
    if not last_field:
        return layout
    last = layout["fields"][last_field]
    end = last["at"] + dtype_from(last).itemsize
    return {"size": end + -end % 8, "fields": {name: f for name, f in layout["fields"].items() if f["at"] < end}}


def read_recording(path: Path, only: Collection[str] | None = None) -> Recording:
    """Every whole step of a file. `only` lists the tracks wanted; "senses.time" is that track up to that field."""
    header = read_header(path)
    with blaming(path), path.open("rb") as file:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise WallpassError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        file.readline()
        data = file.read()
        last_fields = dict(name.partition(".")[::2] for name in only or header["tracks"])
        dtypes = {
            name: dtype_from(_up_to(layout, last_fields.get(name))) for name, layout in header["tracks"].items()
        }
        if not all(
            0 < dtype.itemsize <= MAX_HEADER_BYTES and dtype.itemsize % 8 == 0 for dtype in dtypes.values()
        ):
            raise ValueError("a track has an impossible size")
        shelves = Shelf.many(len(dtypes))
        sizes = shelves["size"] = np.array([dtype.itemsize // 8 for dtype in dtypes.values()])
        shelves["current"] = sizes.cumsum() - sizes
        end = _unpack_all(data, shelves, np.empty(0, np.int64), np.empty(0, np.int64))

        shelves["wanted"] = [name in last_fields for name in dtypes]
        spans = shelves["wanted"] * shelves["count"] * (sizes + 1)
        if spans.sum() * 8 > MAX_UNPACKED_BYTES:
            raise WallpassError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB")
        shelves["start"], shelves["count"], rows = spans.cumsum() - spans, 0, np.empty(spans.sum(), np.int64)
        _unpack_all(data, shelves, np.zeros(sizes.sum(), np.int64), rows)

        tracks, steps, whole_steps = {}, {}, shelves["count"][0]
        for (name, dtype), shelf, span in zip(dtypes.items(), shelves, spans, strict=True):
            if shelf.wanted:
                table = rows[shelf.start : shelf.start + span].reshape(-1, shelf.size + 1)
                table = table[: np.searchsorted(table[:, -1], whole_steps)]
                tracks[name], steps[name] = table[:, :-1].view(dtype)[:, 0], table[:, -1]
                if name in STEP_TRACKS and len(table) != whole_steps:
                    raise ValueError(f"some steps lack their {name}")
    return Recording(path, header, tracks, steps, end < len(data))
