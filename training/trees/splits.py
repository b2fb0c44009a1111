"""How each algorithm parts the values of one attribute into branches, and what it thinks that is worth.

`below[k, c]` counts a node's rows of class c in its first k occupied bins. A split is a rising list of
`bounds`, from 0 to the number of occupied bins: branch b takes the bins from bounds[b] up to bounds[b + 1].
"""

import math
from enum import IntEnum

import numpy as np

from agent.kernel import lean_kernel
from agent.records import Record


class Algorithm(IntEnum):
    ID3 = 0
    CLS = 1
    CART = 2
    CHAID = 3


class Growth(Record):
    """A classifier's settings, as the builder reads them."""

    algorithm: Algorithm
    min_leaf: int
    max_depth: int
    learn_cuts: bool
    cut_cost: float
    cut_share: float
    branch_cost: float
    significance: float


@lean_kernel
def rows_between(below: np.ndarray, low: int, high: int) -> int:
    return below[high, -1] - below[low, -1]  # the last column holds all classes together


@lean_kernel
def impurity(gini: bool, below: np.ndarray, low: int, high: int, n_log_n: np.ndarray) -> float:
    """Entropy in bits, or the Gini index, times the number of rows. `n_log_n[n]` is n * log2(n)."""
    rows, total = rows_between(below, low, high), 0.0
    for label in range(below.shape[1] - 1):
        count = below[high, label] - below[low, label]
        total += count * count if gini else n_log_n[count]
    return rows - total / rows if gini else n_log_n[rows] - total


@lean_kernel
def _remove(bounds: np.ndarray, branches: int, place: int) -> int:
    for later in range(place, branches):
        bounds[later] = bounds[later + 1]
    return branches - 1


@lean_kernel
def branch_per_value(growth: Growth, below: np.ndarray, bins: int, bounds: np.ndarray) -> int:
    """The textbook's split. A value with too few rows for a leaf joins its neighbour."""
    branches = 0
    for place in range(1, bins + 1):
        if rows_between(below, bounds[branches], place) >= growth.min_leaf:
            branches += 1
            bounds[branches] = place
    if branches:
        bounds[branches] = bins
    return branches


@lean_kernel
def learn_cuts(growth: Growth, below: np.ndarray, bins: int, bounds: np.ndarray, n_log_n: np.ndarray) -> int:
    """Make the best cut, then more while each gains its cost and a share of the first's gain. CART makes one."""
    gini = growth.algorithm == Algorithm.CART
    branches, bounds[1], price = 1, bins, -math.inf
    while branches == 1 or not gini:
        best, cut = price, 0
        for branch in range(branches):
            low, high = bounds[branch], bounds[branch + 1]
            whole = impurity(gini, below, low, high, n_log_n)
            if whole <= best:
                continue
            for place in range(low + 1, high):
                if min(rows_between(below, low, place), rows_between(below, place, high)) >= growth.min_leaf:
                    left = impurity(gini, below, low, place, n_log_n)
                    gain = whole - left - impurity(gini, below, place, high, n_log_n)
                    if gain > best:
                        best, cut = gain, place
        if not cut:
            break
        if branches == 1:
            price = max(growth.cut_cost + growth.branch_cost + 1e-9, growth.cut_share * best)
        branches = place = branches + 1
        while bounds[place - 1] > cut:
            bounds[place] = bounds[place - 1]
            place -= 1
        bounds[place] = cut
    return branches


@lean_kernel
def gain_of(gini: bool, below: np.ndarray, bounds: np.ndarray, branches: int, n_log_n: np.ndarray) -> float:
    """Information gain, or the fall in the Gini index, times the number of rows."""
    gain = impurity(gini, below, 0, bounds[branches], n_log_n)
    for branch in range(branches):
        gain -= impurity(gini, below, bounds[branch], bounds[branch + 1], n_log_n)
    return gain


@lean_kernel
def log_p_value(below: np.ndarray, bounds: np.ndarray, first: int, stop: int) -> float:
    """Pearson's chi-square test of whether some neighbouring branches have the same mix of classes."""
    rows, chi_square, classes = rows_between(below, bounds[first], bounds[stop]), 0.0, 0
    for label in range(below.shape[1] - 1):
        share = (below[bounds[stop], label] - below[bounds[first], label]) / rows
        if share > 0:
            classes += 1
            for branch in range(first, stop):
                low, high = bounds[branch], bounds[branch + 1]
                expected = share * rows_between(below, low, high)
                chi_square += (below[high, label] - below[low, label] - expected) ** 2 / expected
    freedom = (classes - 1) * (stop - first - 1)
    if not freedom:
        return 0.0
    variance = 2 / (9 * freedom)  # Wilson and Hilferty: the cube root of a chi-square is nearly normal
    z = ((chi_square / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)
    return math.log(math.erfc(z / math.sqrt(2)) / 2) if z < 30 else -z * z / 2 - math.log(z * math.sqrt(math.tau))


@lean_kernel
def merge_alike(growth: Growth, below: np.ndarray, bounds: np.ndarray, branches: int) -> int:
    """CHAID: join the two most alike neighbours, until all differ significantly or two are left."""
    while branches > 2:
        highest, place = math.log(growth.significance), 0
        for branch in range(1, branches):
            log_p = log_p_value(below, bounds, branch - 1, branch + 1)
            if log_p > highest:
                highest, place = log_p, branch
        if not place:
            break
        branches = _remove(bounds, branches, place)
    return branches


@lean_kernel
def split_attribute(
    growth: Growth, below: np.ndarray, bins: int, continuous: bool, bounds: np.ndarray, n_log_n: np.ndarray
) -> tuple[int, float]:
    """Fill `bounds`. Returns the number of branches and the split's merit: -inf if it must not be made."""
    gini, learned = growth.algorithm == Algorithm.CART, continuous and growth.learn_cuts
    if learned or gini:
        branches = learn_cuts(growth, below, bins, bounds, n_log_n)
    else:
        branches = branch_per_value(growth, below, bins, bounds)
    if branches < 2:
        return branches, -math.inf
    if growth.algorithm == Algorithm.CLS:
        return branches, 0.0  # any attribute that parts the rows will do
    if growth.algorithm == Algorithm.CHAID:
        merged = merge_alike(growth, below, bounds, branches)
        log_ways = math.lgamma(branches) - math.lgamma(merged) - math.lgamma(branches - merged + 1)
        log_p = log_p_value(below, bounds, 0, merged) + log_ways  # Bonferroni: the ways it could have merged
        return merged, -log_p if log_p < math.log(growth.significance) else -math.inf
    cost = growth.branch_cost + (growth.cut_cost if learned else 0.0)
    return branches, gain_of(gini, below, bounds, branches, n_log_n) - cost * (branches - 1)
