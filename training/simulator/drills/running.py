"""Taking so much of an endless drill, with a progress bar."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from agent.files import WallpassError
from training.jobs import with_progress
from training.simulator.drills.scenes import lots

T = TypeVar("T")
Row = dict[str, Any]

MOST_BARREN_GAMES = 200  # in a row


def take(count: int, drill: Iterable[T], description: str) -> Iterable[T]:
    return with_progress(itertools.islice(drill, count), description, count)


def table_of(
    count: int, name: str, seed: int, play: Callable[[np.random.Generator], Iterable[Row]]
) -> pd.DataFrame:
    """Play one game after another until they have given so many rows."""

    def rows() -> Iterator[Row]:
        fruitful = 0
        for number, random in enumerate(lots(seed, name), 1):
            for row in play(random):
                fruitful = number
                yield {"game": f"{name}-{seed}-{number}", **row}
            if number - fruitful >= MOST_BARREN_GAMES:
                raise WallpassError(f"{name}: the players propose no such kicks: check their --weights")

    return pd.DataFrame(take(count, rows(), name.capitalize()))
