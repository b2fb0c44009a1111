"""What recordings are called, and which code made them. Importing this compiles nothing."""

import hashlib
import itertools
import os
from pathlib import Path
from typing import BinaryIO

from agent.files import WallpassError

RECORDING_ENDING, RECORDING_VERSION = ".rec", 1


def code_fingerprint() -> str:
    """Changes with any of the code that runs in a match."""
    sources = sorted(Path(__file__).parent.rglob("[!.]*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


def prepare_folder(folder: Path, team: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WallpassError(f"{folder}: cannot record there: {error.strerror}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise WallpassError(f"{folder}: cannot record there: Permission denied")
    if any(folder.glob(f"{team}-[0-9][0-9]{RECORDING_ENDING}")):
        raise WallpassError(f"{folder}: it already holds a recording of {team}; give each match its own folder")


def new_file(folder: Path, team: str, shirt: int) -> BinaryIO:
    """A player who comes back after a crash goes on in a further file."""
    parts = (f".{part}" if part > 1 else "" for part in itertools.count(1))
    paths = (folder / f"{team}-{shirt:02}{part}{RECORDING_ENDING}" for part in parts)
    return next(path for path in paths if not path.exists()).open("xb")
