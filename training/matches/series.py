"""Many games: sides swap, several run at once, and those already in the folder are not played again."""

import contextlib
import signal
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from training.matches.folder import SeriesFolder
from training.matches.game import RunningGame
from training.matches.processes import POLL_SECONDS, STOP_SIGNALS
from training.matches.results import Played, Result
from training.matches.setup import Game, Setup
from training.matches.verdict import goal_difference, verdict


class Running(Protocol):
    game: Game
    cycle: int

    def poll(self) -> Played | None: ...
    def stop(self) -> None: ...


class Venue(NamedTuple):
    """Where games are played, and how many at once."""

    jobs: int
    start: Callable[[Game], Running] = RunningGame


def _settled(results: dict[int, Result], games: int) -> int | None:
    """The first even number of games, taken in order, after which the sequential test has a verdict."""
    scores = []
    for number in range(1, games + 1):
        if number not in results:
            break
        if not results[number].void:
            scores.append(results[number].goals)
        if scores and number % 2 == 0 and verdict(goal_difference(scores, sequential=True)) != "undecided":
            return number
    return None


def play_series(
    setup: Setup,
    folder: SeriesFolder,
    games: int,
    venue: Venue,
    *,
    stop_early: bool = False,
    keep_logs: bool = True,
    on_result: Callable[[Result], None] = lambda result: None,
    on_progress: Callable[[float], None] = lambda games_done: None,
) -> list[Result]:
    """Play games 1 to `games` in a claimed folder. Void games of an earlier run are played again."""
    kept = folder.results()
    results = {number: result for number, result in kept.items() if number <= games and not result.void}
    waiting = [number for number in range(games, 0, -1) if number not in results]
    fingerprints = folder.description()["teams"]
    settled = _settled(results, games) if stop_early else None
    running: list[Running] = []
    try:
        while (waiting or running) and not settled:
            while waiting and len(running) < venue.jobs:
                running.append(venue.start(Game(setup, waiting.pop(), fingerprints)))
            time.sleep(POLL_SECONDS)
            for game in list(running):
                if played := game.poll():
                    result = results[game.game.number] = played.result
                    if earlier := kept.get(result.number):
                        result.earlier_voids = [*earlier.earlier_voids, str(earlier.void)]
                    folder.keep(played if keep_logs or result.void else Played(result))
                    game.stop()
                    running.remove(game)
                    on_result(result)
                    settled = _settled(results, games) if stop_early else None
            on_progress(len(results) + sum(min(game.cycle / setup.cycles, 1) for game in running))
    finally:
        with contextlib.ExitStack() as stack:
            stack.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            )
            for game in running:
                stack.callback(game.stop)
    return [results[number] for number in range(1, (settled or games) + 1)]
