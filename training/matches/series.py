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
from training.matches.verdict import Score, goal_difference, verdict


class Running(Protocol):
    game: Game
    cycle: int

    def poll(self) -> Played | None: ...
    def stop(self) -> None: ...


class Venue(NamedTuple):
    """Where games are played, and how many at once."""

    jobs: int
    start: Callable[[Game], Running] = RunningGame


class SequentialTest:
    """Takes games in their own order, not as they finish, and judges after each pair of sides."""

    def __init__(self) -> None:
        self.taken, self.settled = 0, False
        self._scores: list[Score] = []

    def catch_up(self, results: dict[int, Result]) -> bool:
        while not self.settled and (result := results.get(self.taken + 1)):
            self.taken += 1
            if not result.void:
                self._scores.append(result.goals)
            if self._scores and self.taken % 2 == 0:
                self.settled = verdict(goal_difference(self._scores, sequential=True)) != "undecided"
        return self.settled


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
    test = SequentialTest()
    running: list[Running] = []
    try:
        while not (stop_early and test.catch_up(results)) and (waiting or running):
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
            on_progress(len(results) + sum(min(game.cycle / setup.cycles, 1) for game in running))
    finally:
        with contextlib.ExitStack() as stack:
            stack.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            )
            for game in running:
                stack.callback(game.stop)
    return [results[number] for number in range(1, (test.taken if stop_early else games) + 1)]
