"""Playing an endless drill on every core, and taking so much of it."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from agent.files import WallpassError
from training.jobs import all_cores, in_parallel, with_progress

T = TypeVar("T")
Row = dict[str, Any]

MOST_BARREN_GAMES = 200  # in a row


def games(play: Callable[[str, np.random.Generator], T], seed: int, stream: str) -> Iterator[T]:
    """Each game gets its name and lots of its own, so that it starts the same whatever was played before it."""

    def play_game(number: int) -> T:
        return play(f"{stream}-{seed}-{number + 1}", np.random.default_rng([seed, number, *stream.encode()]))

    return in_parallel(play_game, itertools.count(), all_cores())


def take(count: int, drill: Iterable[T], description: str) -> Iterable[T]:
    return with_progress(itertools.islice(drill, count), description, count)


def table_of(
    count: int, name: str, seed: int, play: Callable[[np.random.Generator], Iterable[Row]]
) -> pd.DataFrame:
    """Play one game after another until they have given so many rows."""

    def play_game(game: str, random: np.random.Generator) -> list[Row]:
        return [{"game": game, **row} for row in itertools.islice(play(random), count)]

    def rows() -> Iterator[Row]:
        barren = 0
        for found in games(play_game, seed, name):
            yield from found
            barren = 0 if found else barren + 1
            if barren >= MOST_BARREN_GAMES:
                raise WallpassError(f"{name}: the players propose no such kicks: check their --weights")

    return pd.DataFrame(take(count, rows(), name.capitalize()))
