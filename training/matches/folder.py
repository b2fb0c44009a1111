"""A series on disk: series.json says what is played, and each finished game adds its result and logs."""

import contextlib
import dataclasses
import fcntl
import hashlib
import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent.files import WallpassError, read_document, replacing, write_document
from agent.recording_files import RECORDING_ENDING
from training.matches.results import Played, Result
from training.matches.setup import Setup

VERSION = 1
DESCRIPTION = "series.json"
LOGS = Path("logs")


class Busy(WallpassError):
    pass


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / ".lock").open("a")
    except OSError as error:
        raise WallpassError(f"{folder}: cannot keep results there: {error.strerror}") from error
    with lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise Busy(f"{folder}: another series is running in this folder") from None
        yield


def require_same(path: Path, kept: dict[str, Any], wanted: dict[str, Any]) -> None:
    if differing := [key for key, value in wanted.items() if kept.get(key) != value]:
        note = " (a team's code and models count)" if "teams" in differing else ""
        raise WallpassError(
            f"{path}: the games in this folder were played with different {' and '.join(differing)}{note}; "
            "choose another folder with --out"
        )


class SeriesFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def description(self) -> dict[str, Any]:
        return read_document(self.path / DESCRIPTION, "series", VERSION)

    def file(self, number: int, name: str) -> Path:
        return self.path / f"game-{number:04}.{name.removeprefix('game.')}"

    def results(self) -> dict[int, Result]:
        results = map(_read_result, self.path.glob("game-[0-9]*.json"))
        return {result.number: result for result in sorted(results, key=lambda result: result.number)}

    def keep(self, played: Played) -> None:
        number = played.result.number
        for stale in self.path.glob(self.file(number, f"*{RECORDING_ENDING}").name):  # of a void attempt
            stale.unlink()
        for name, content in played.files.items():
            with replacing(self.file(number, name)) as draft:
                draft.write_bytes(content)
        write_document(self.file(number, "json"), "game", VERSION, dataclasses.asdict(played.result))

    @contextlib.contextmanager
    def claimed(self, setup: Setup) -> Iterator["SeriesFolder"]:
        """Hold the folder for one series, which must be the one whose games it already has."""
        with locked(self.path):
            identity = setup.identity()
            if self.results():
                require_same(self.path / DESCRIPTION, self.description(), identity)
            else:
                labels = [str(team) for team in setup.teams]
                write_document(self.path / DESCRIPTION, "series", VERSION, {"labels": labels, **identity})
            yield self


@contextlib.contextmanager
def claim_folder(setup: Setup, path: Path | None) -> Iterator[SeriesFolder]:
    """The folder asked for, or else one named after the setup, so that the same command finds it again."""
    stem = "series-" + hashlib.sha256(json.dumps(setup.identity()).encode()).hexdigest()[:8]
    with contextlib.ExitStack() as stack:
        for copy in itertools.count(1):
            candidate = path or LOGS / (stem if copy == 1 else f"{stem}-{copy}")
            try:
                folder = stack.enter_context(SeriesFolder(candidate).claimed(setup))
                break
            except Busy:
                if path:
                    raise
        yield folder


def _read_result(path: Path) -> Result:
    document = read_document(path, "game", VERSION)
    try:
        result = Result(**{field.name: document[field.name] for field in dataclasses.fields(Result)})
        result.number = int(result.number)
        numeric = all(isinstance(value, int | float) for team in result.figures for value in team.values())
        if not numeric or len(result.names) != 2 or not (result.void or result.goals):
            raise ValueError("two teams with numeric figures are expected")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise WallpassError(f"{path}: damaged result ({error!r}); delete it to play that game again") from error
    return result
