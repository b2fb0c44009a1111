"""The paper's experiment: how the success of a tree's passes grows with the number of passes that it learned from.

Every pass of a test scene was played out, so each tree can make its choice there and be told the real result.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from agent.decision.attributes import ATTRIBUTE_SETS
from agent.files import WallpassError
from training.trees.contenders import DEFAULT, ID3, TUNED, TUNING_FOLDS, fit_contender
from training.trees.scoring import Estimate, mean_draws, resample

SIZES = (25, 50, 100, 200, 400, 700, 1500, 3000, 6000, 12_000, 25_000, 50_000)
REPEATS = {ID3: 20, DEFAULT: 10, TUNED: 3}  # training sets drawn for each size; tuning fits 90 trees on each
SETTLED_WITHIN = 0.01
FEWEST_GAMES = 4


class Experiment(NamedTuple):
    sizes: list[int]
    scenes: int
    random: Estimate
    curves: dict[str, dict[str, list[Estimate]]]  # by attribute set, then by tree, with a point for each size

    def settles_at(self, attributes: str, tree: str = ID3) -> int | None:
        """The size from which success stays near its best; None if only the largest size reaches that."""
        success = np.array([point.value for point in self.curves[attributes][tree]])
        start = np.flatnonzero(success < success.max() - SETTLED_WITHIN).max(initial=-1) + 1
        return self.sizes[start] if start < len(self.sizes) - 1 else None


def run_experiment(passes: pd.DataFrame, seed: int) -> Experiment:
    """`passes` is the passing drill's table. Alternate bouts serve for training and for testing."""
    passes = passes[passes["explored"] == 1]  # the rest were picked by a tree that is already trained
    games = pd.factorize(passes["game"])[0]
    training, test = passes[games % 2 == 0], passes[games % 2 == 1]
    if len(set(games)) < FEWEST_GAMES or len(training) < SIZES[1]:
        raise WallpassError("too few passes for the experiment: give a larger --count")
    scenes = test.groupby(["game", "cycle"], sort=False).ngroup().to_numpy()
    scene_games = pd.factorize(test["game"].groupby(scenes).first())[0]
    draws, arrived = resample(scene_games.max() + 1, seed), test["success"].to_numpy()

    def success_of(chances: np.ndarray) -> np.ndarray:
        """In each scene, of the pass that is rated highest. Ties share the choice."""
        best = chances == pd.Series(chances).groupby(scenes).transform("max").to_numpy()
        return np.bincount(scenes, best * arrived) / np.bincount(scenes, best)

    def point(columns: list[str], tree: str, size: int) -> Estimate:
        results = []
        for repeat in range(REPEATS[tree]):
            sample = training.sample(size, random_state=np.random.default_rng([seed, size, repeat]))
            success, chances = sample["success"].to_numpy(), np.zeros(len(test))
            if min(success.sum(), (~success).sum()) >= (TUNING_FOLDS if tree == TUNED else 1):
                model = fit_contender(tree, sample[columns].to_numpy(), success, sample["game"].to_numpy(), seed)
                chances = model.predict_proba(test[columns].to_numpy())[:, 1]
            results.append(success_of(chances))
        return Estimate.of(mean_draws(np.mean(results, axis=0), scene_games, draws))

    sizes = [size for size in SIZES if size <= len(training)]
    curves = {
        name: {tree: [point(list(columns), tree, size) for size in sizes] for tree in REPEATS}
        for name, columns in ATTRIBUTE_SETS.items()
    }
    by_lot = Estimate.of(mean_draws(success_of(np.zeros(len(test))), scene_games, draws))
    return Experiment(sizes, len(scene_games), by_lot, curves)
