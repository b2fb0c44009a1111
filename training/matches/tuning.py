"""Tuning named weights by CMA-ES, with a short series against an opponent as each candidate's score.

The optimiser is seeded and every series is kept, so running again retraces the same steps without playing
and goes on from where it stopped.
"""

import dataclasses
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.decision.weights import Weights, load_weights, save_weights
from agent.files import WallpassError, read_document, write_document
from training.matches.dials import parse_dial
from training.matches.folder import claim_folder, locked, require_same
from training.matches.results import Result
from training.matches.series import Venue, play_series
from training.matches.setup import Setup
from training.matches.teams import OurTeam

try:
    from cmaes import CMA
except ImportError as error:
    raise WallpassError("tuning needs an optimiser: pip install 'wallpass[tune]'") from error

VERSION = 1
FIRST_STEP = 0.25  # of a weight's range


@dataclass(frozen=True)
class Generation:
    number: int
    goal_difference: float  # a game, over all its candidates
    estimate: dict[str, float]  # of the best weights; the centre of the next generation


class Tuner:
    def __init__(self, setup: Setup, dials: list[str], games: int, population: int | None, folder: Path) -> None:
        team = setup.teams[0]
        if not isinstance(team, OurTeam) or team.checkout:
            raise WallpassError(f"{team}: only this checkout's team can be tuned")
        self.setup, self.team, self.games, self.folder = setup, team, games, folder
        self.start = load_weights(Path(team.settings["weights"])) if "weights" in team.settings else Weights.new()
        self.dials = [parse_dial(text, self.start) for text in dials]
        if len({dial.name for dial in self.dials}) < len(dials):
            raise WallpassError("name each weight only once")
        centre = np.array([dial.place_of(getattr(self.start, dial.name)) for dial in self.dials])
        bounds = np.array([[0.0, 1.0]] * len(dials))
        self.optimiser = CMA(centre, FIRST_STEP, bounds, seed=setup.seed % 2**32, population_size=population)

    def values_at(self, places: np.ndarray) -> dict[str, float]:
        return {dial.name: dial.value_at(place) for dial, place in zip(self.dials, places, strict=True)}

    def save(self, values: dict[str, float], path: Path) -> None:
        weights = self.start.clone()
        for name, value in values.items():
            setattr(weights, name, value)
        save_weights(path, weights)

    def run(self, generations: int, venue: Venue, on_progress: Callable[[float], None]) -> Iterator[Generation]:
        """`on_progress` is told how many games are done."""
        with locked(self.folder):
            self._check_plan()
            size = self.optimiser.population_size
            for number in range(1, generations + 1):
                candidates, scores = [self.optimiser.ask() for _ in range(size)], []
                for index, candidate in enumerate(candidates, 1):
                    results = self._play(number, index, candidate, venue, on_progress)
                    scores.append(statistics.fmean(result.goals[0] - result.goals[1] for result in results))
                self.optimiser.tell(
                    [(candidate, -score) for candidate, score in zip(candidates, scores, strict=True)]
                )
                yield Generation(number, statistics.fmean(scores), self.values_at(self.optimiser.mean))

    def _check_plan(self) -> None:
        plan = self.setup.identity() | {
            "weights": [dataclasses.asdict(dial) for dial in self.dials],
            "games": self.games,
            "population": self.optimiser.population_size,
        }
        path = self.folder / "tuning.json"
        if any(self.folder.glob("*/game-*.json")):
            require_same(path, read_document(path, "tuning", VERSION), plan)
        else:
            write_document(path, "tuning", VERSION, plan)

    def _play(
        self,
        generation: int,
        index: int,
        candidate: np.ndarray,
        venue: Venue,
        on_progress: Callable[[float], None],
    ) -> list[Result]:
        path = self.folder / f"{generation:03}-{index:02}"
        weights = path.resolve() / "weights.json"
        self.save(self.values_at(candidate), weights)
        team = OurTeam(self.team.settings | {"weights": str(weights)})
        # The candidates of one generation meet the same luck, and each generation meets new luck.
        seed = self.setup.seed * 1_000_003 + generation
        setup = dataclasses.replace(self.setup, teams=(team, self.setup.teams[1]), seed=seed)
        before = ((generation - 1) * self.optimiser.population_size + index - 1) * self.games
        with claim_folder(setup, path) as folder:
            results = play_series(
                setup,
                folder,
                self.games,
                venue,
                keep_logs=False,
                on_progress=lambda done: on_progress(before + done),
            )
        for result in results:
            if result.void:  # leaving it out would change the search when it is played again
                raise WallpassError(f"{path}: game {result.number} is void: {result.void}. Run again to replay it")
        return results
