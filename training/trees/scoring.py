"""How good predicted chances are, with intervals from drawing whole matches again."""

from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
CONFIDENCE = 0.95
CALIBRATION_BINS = 8


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, draws: np.ndarray) -> "Estimate":
        """From a figure's value on the data themselves, followed by its values on the resamples."""
        return cls(float(draws[0]), *np.nanquantile(draws, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).tolist())


def resample(groups: int, seed: int) -> np.ndarray:
    """How often each group is drawn in each resample. The first row is the data themselves."""
    draws = np.random.default_rng(seed).multinomial(groups, np.full(groups, 1 / groups), RESAMPLES)
    return np.vstack([np.ones(groups), draws])


def auc_draws(success: np.ndarray, chances: np.ndarray, groups: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """The chance that a pass that arrives is rated above one that fails, a tie counting half."""
    levels, ranks = np.unique(chances, return_inverse=True)
    areas = np.full(len(draws), np.nan)
    for index, times in enumerate(draws):
        failed, arrived = np.bincount(2 * ranks + success, times[groups], 2 * len(levels)).reshape(-1, 2).T
        if pairs := failed.sum() * arrived.sum():
            areas[index] = arrived @ (failed.cumsum() - failed / 2) / pairs
    return areas


def auc(success: np.ndarray, chances: np.ndarray) -> float:
    return float(auc_draws(success, chances, np.zeros(len(success), int), np.ones((1, 1)))[0])


def mean_draws(values: np.ndarray, groups: np.ndarray, draws: np.ndarray) -> np.ndarray:
    return draws @ np.bincount(groups, values) / (draws @ np.bincount(groups))


def calibration(success: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Predicted completion, real completion and the number of passes, in bins of about equal counts."""
    _, levels, ties = np.unique(chances, return_inverse=True, return_counts=True)
    places = (ties.cumsum() - ties / 2) * CALIBRATION_BINS // len(chances)  # equal chances stay together
    _, bins, counts = np.unique(places[levels], return_inverse=True, return_counts=True)
    return np.bincount(bins, chances) / counts, np.bincount(bins, success) / counts, counts


def calibration_error(success: np.ndarray, chances: np.ndarray) -> float:
    """The mean distance between predicted and real completion over those bins."""
    predicted, real, counts = calibration(success, chances)
    return float(np.average(np.abs(predicted - real), weights=counts))
