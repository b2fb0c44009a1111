"""Which passes train and which test. Passes of one match resemble each other, so they stay on one side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from agent.files import WallpassError

FOLDS = 5
FEWEST_OF_EACH = 5  # arrived and failed passes, in every training set and among those tested
FEWEST_MATCHES = 5  # to draw intervals from; with fewer, stretches of a match stand in
LONGEST_STRETCH = 20  # passes
FEWEST_STRETCHES = 20  # drawing from a handful gives intervals that are far too narrow
FINGERPRINT = ["distAB", "distAE", "AngAB", "AngAE", "Espeed"]  # names repeat between series; these do not


@dataclass(frozen=True)
class Holdout:
    passes: pd.DataFrame
    folds: list[tuple[np.ndarray, np.ndarray]]  # row numbers: to train on, to test on
    description: str

    @property
    def success(self) -> np.ndarray:
        return self.passes["success"].to_numpy(bool)

    @property
    def tested(self) -> np.ndarray:
        return np.concatenate([test for _, test in self.folds])

    def enough(self, rows: np.ndarray) -> bool:
        return np.bincount(self.success[rows], minlength=2).min() >= FEWEST_OF_EACH

    def interval_groups(self) -> tuple[np.ndarray, str]:
        """A group number for each tested pass, and what the groups are."""
        matches, names = self.passes["game"].iloc[self.tested].factorize()
        if len(names) >= FEWEST_MATCHES:
            return matches, "matches"
        stretch = min(LONGEST_STRETCH, max(1, len(matches) // FEWEST_STRETCHES))
        return np.arange(len(matches)) // stretch, f"stretches of {stretch} passes" if stretch > 1 else "passes"


def _size(passes: pd.DataFrame) -> str:
    matches = passes["game"].nunique()
    return f"{len(passes):,} passes of {matches} {'match' if matches == 1 else 'matches'}"


def _cross_validation(passes: pd.DataFrame, seed: int) -> Holdout:
    matches, names = passes["game"].factorize()
    if len(names) > 1:
        fold_of, manner = (np.random.default_rng(seed).permutation(len(names)) % FOLDS)[matches], "match"
    else:
        fold_of, manner = np.arange(len(passes)) * FOLDS // len(passes), "time"
    folds = [(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in np.unique(fold_of)]
    return Holdout(passes, folds, f"{_size(passes)}, in {len(folds)} folds split by {manner}")


def _train_and_test(passes: pd.DataFrame, test: pd.DataFrame) -> Holdout:
    known, fresh = (pd.util.hash_pandas_object(t[FINGERPRINT].round(4), index=False) for t in (passes, test))
    repeated = fresh.isin(known).groupby(test["game"]).mean()
    if repeated.max() > 0.5:
        raise WallpassError(f"the test match {repeated.idxmax()} is also among the training inputs")
    both = pd.concat([passes, test], join="inner", ignore_index=True)
    fold = np.arange(len(passes)), np.arange(len(passes), len(both))
    return Holdout(both, [fold], f"trained on {_size(passes)}, tested on {_size(test)}")


def hold_out(passes: pd.DataFrame, test: pd.DataFrame | None, seed: int) -> Holdout:
    """Test on `test`, or without it on each fold of `passes` in turn."""
    holdout = _cross_validation(passes, seed) if test is None else _train_and_test(passes, test)
    if not all(holdout.enough(train) for train, _ in holdout.folds):
        raise WallpassError(
            f"too few passes: {holdout.description}, "
            f"but each training set needs {FEWEST_OF_EACH} that arrive and {FEWEST_OF_EACH} that fail"
        )
    if not holdout.enough(holdout.tested):
        raise WallpassError(
            f"too few passes for an interval: {holdout.description}, "
            f"but the tested ones must include {FEWEST_OF_EACH} that arrive and {FEWEST_OF_EACH} that fail"
        )
    return holdout
