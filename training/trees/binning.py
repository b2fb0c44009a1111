"""Continuous attributes to small bin numbers, so that the builder counts instead of sorting."""

import math

import numpy as np

from agent.kernel import kernel

MISSING = 255  # the bin of NaN
MAX_BINS = MISSING
SAMPLE_ROWS = 50_000  # enough to place the edges


@kernel
def _round_number_between(low: float, high: float) -> float:
    """A number that parts two neighbouring values and prints briefly."""
    scale = 10.0 ** max(0.0, np.ceil(-math.log10((high - low) / 2)))
    middle = np.rint((low / 2 + high / 2) * scale) / scale
    return middle if low <= middle < high else low


@kernel
def _place_edges(ordered: np.ndarray, bins: int, edges: np.ndarray) -> None:
    """Bins of about equal counts; a column with few distinct values gets one bin for each."""
    steps = 0
    for index in range(1, len(ordered)):
        steps += ordered[index] > ordered[index - 1]
    placed = start = 0
    for index in range(1, len(ordered)):
        full = (index - start) * (bins - placed) >= len(ordered) - start
        if (full or steps < bins) and ordered[index] > ordered[index - 1]:
            edges[placed] = _round_number_between(ordered[index - 1], ordered[index])
            placed, start = placed + 1, index


def find_edges(table: np.ndarray, bins: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each column, the upper edges of its bins, padded with infinity to a power of two."""
    if len(table) > SAMPLE_ROWS:
        table = table[random.integers(len(table), size=SAMPLE_ROWS)]
    edges = np.full((table.shape[1], 2 ** int(bins.max() - 1).bit_length()), np.inf)
    for column, values in enumerate(table.T):
        _place_edges(np.sort(values[np.isfinite(values)]), int(bins[column]), edges[column])
    return edges


@kernel
def to_bins(table: np.ndarray, edges: np.ndarray) -> np.ndarray:
    binned = np.empty(table.shape, np.uint8)
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            value, place, stride = table[row, column], 0, edges.shape[1] // 2
            while stride:  # a binary search without branches to mispredict
                place += stride * (value > edges[column, place + stride - 1])
                stride //= 2
            binned[row, column] = MISSING if math.isnan(value) else place
    return binned
