"""What users name on a command line: logs, folders of logs and pass tables, read on every core."""

import collections
import functools
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from agent.files import WallpassError
from training.gamelog.frames import GameLog
from training.gamelog.passfile import read_passes
from training.gamelog.reader import game_name, read_log
from training.gamelog.tables import pass_table, step_table
from training.jobs import all_cores, in_parallel, say, with_progress
from training.recordings.finding import LOG_ENDINGS, recordings_by_log
from training.recordings.passes import believed_passes

TABLE_ENDINGS = (".csv", ".tsv", ".txt")

Inputs = Iterable[Path | str] | Path | str
Tabulate = Callable[[GameLog], pd.DataFrame]


def _paths(inputs: Inputs) -> list[Path]:
    return [Path(inputs)] if isinstance(inputs, Path | str) else [Path(name) for name in inputs]


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_ENDINGS and not path.is_dir()


def find_logs(inputs: Inputs) -> list[Path]:
    """The named files, and the logs in and below the named folders, each once, even if also there gzipped."""
    found: dict[str, Path] = {}
    for path in _paths(inputs):
        if not path.exists():
            raise WallpassError(f"{path}: no such file or folder")
        below = (log for log in path.rglob("*") if log.name.lower().endswith(LOG_ENDINGS) and log.is_file())
        logs = sorted(below) if path.is_dir() else [path]
        if not logs:
            raise WallpassError(f"{path}: no logs (.rcg or .rcg.gz) in this folder")
        for log in logs:
            found.setdefault(str(log.resolve()).removesuffix(".gz"), log)
    return list(found.values())


def load_passes(inputs: Inputs, jobs: int | None = None) -> pd.DataFrame:
    """One pass table from logs, folders of logs and CSV tables, with the columns that all of them have.

    A recorded game in a folder gives its recorded players' passes, as they believed them.
    """
    paths = _paths(inputs)
    tables = [read_passes(path) for path in dict.fromkeys(paths) if _is_table(path)]
    if logs := [path for path in paths if not _is_table(path)]:
        tables.append(load_table(logs, pass_table, jobs, believed=True))
    if not tables:
        raise WallpassError("no logs or tables were given")
    return pd.concat(tables, join="inner", ignore_index=True)


def load_steps(inputs: Inputs, jobs: int | None = None) -> pd.DataFrame:
    """The on-ball steps of logs and folders of logs."""
    for path in filter(_is_table, _paths(inputs)):
        raise WallpassError(f"{path}: a pass table holds no possessions: give the logs that it was made from")
    return load_table(inputs, step_table, jobs)


def load_table(
    inputs: Inputs, tabulate: Tabulate, jobs: int | None = None, believed: bool = False
) -> pd.DataFrame:
    """Join one of the tables of `training.gamelog.tables` over many logs, with a `game` column.

    A bad log in a folder is named on stderr and in `attrs["skipped"]`. One that was named itself is an error.
    """
    named, logs = set(_paths(inputs)), find_logs(inputs)
    names = collections.Counter(map(game_name, logs))
    recordings = recordings_by_log(set(logs) - named) if believed else {}
    if recordings:
        say(f"Recorded games: {len(recordings)}. They give our players' passes, as believed.")
    read = functools.partial(_read_one, tabulate, recordings)
    tables, skipped = [], []
    for path, result in zip(logs, _read_all(logs, read, jobs), strict=True):
        if isinstance(result, WallpassError):
            if path in named:
                raise result
            skipped.append(str(path))
            say(f"skipped {result}")
            continue
        table, notes = result
        for note in notes:
            say(f"{path}: {note}")
        table["game"] = game_name(path) if names[game_name(path)] == 1 else str(path)
        tables.append(table)
    if not tables:
        raise WallpassError(f"none of the {len(logs)} logs could be read")
    joined = pd.concat(tables, ignore_index=True)
    joined.attrs.update(logs=len(tables), skipped=skipped)
    return joined


Reading = tuple[pd.DataFrame, tuple[str, ...]] | WallpassError


def _read_one(tabulate: Tabulate, recordings: dict[Path, list[Path]], path: Path) -> Reading:
    try:
        log = read_log(path)
        table = believed_passes(log, recordings[path]) if path in recordings else tabulate(log)
    except WallpassError as error:
        return WallpassError(str(error))  # without the traceback, which holds the frames
    return table, log.notes


def _read_all(logs: list[Path], read: Callable[[Path], Reading], jobs: int | None) -> Iterable[Reading]:
    readings = in_parallel(read, logs, min(jobs or all_cores(), len(logs)))
    return with_progress(readings, "Reading logs", len(logs))
