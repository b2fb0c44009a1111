"""The one tree builder: grow breadth first, prune, and give every node its class probabilities."""

import math
from typing import NamedTuple

import numpy as np

from agent.decision.tree import Node
from agent.kernel import kernel
from agent.records import Array
from training.trees.binning import MISSING
from training.trees.splits import Growth, split_attribute

TIE = 1e-9  # merits this close are equal, and the earlier attribute wins


class Examples(NamedTuple):
    binned: np.ndarray  # rows by attributes
    labels: np.ndarray  # class numbers
    edges: np.ndarray  # attributes by bins
    continuous: np.ndarray  # for each attribute; the others are categories
    preference: np.ndarray  # the attributes, in the order in which they are tried
    classes: int


@kernel
def _count(examples: Examples, rows: np.ndarray, histogram: np.ndarray) -> None:
    """Count rows by attribute, bin and class. Missing values go in an extra, last bin."""
    binned, labels, last = examples.binned, examples.labels, histogram.shape[1] - 1
    histogram.fill(0)
    for row in rows:
        label = labels[row]
        for attribute in range(binned.shape[1]):
            histogram[attribute, min(binned[row, attribute], last), label] += 1


@kernel
def _accumulate(histogram: np.ndarray, below: np.ndarray, occupied: np.ndarray) -> int:
    """Fill `below` (see splits.py) and `occupied`, the bins that hold rows. Returns how many there are."""
    bins, classes = 0, histogram.shape[1]
    for place in range(len(histogram) - 1):
        rows = 0
        for label in range(classes):
            rows += histogram[place, label]
            below[bins + 1, label] = below[bins, label] + histogram[place, label]
        below[bins + 1, classes] = below[bins, classes] + rows
        occupied[bins] = place
        bins += rows > 0
    return bins


@kernel
def _branch_for_missing(missing: np.ndarray, below: np.ndarray, bounds: np.ndarray, branches: int) -> int:
    """The branch under which the rows that lack the attribute are likeliest; with no such rows, the largest."""
    best, chosen = -math.inf, 0
    for branch in range(branches):
        low, high = bounds[branch], bounds[branch + 1]
        rows = below[high, -1] - below[low, -1]
        likelihood = math.log(rows)
        for label in range(len(missing)):
            likelihood += missing[label] * math.log((below[high, label] - below[low, label] + 1) / (rows + 2))
        if likelihood > best:
            best, chosen = likelihood, branch
    return chosen


@kernel
def _deal(
    examples: Examples, attribute: int, child_of_bin: np.ndarray, rows: np.ndarray, ends: np.ndarray
) -> None:
    """Reorder a node's rows so that each child's lie together. `ends` comes in holding where each begins."""
    for row in rows.copy():
        child = child_of_bin[examples.binned[row, attribute]]
        rows[ends[child]] = row
        ends[child] += 1


@kernel
def grow(growth: Growth, examples: Examples, nodes: Array[Node], counts: np.ndarray, n_log_n: np.ndarray) -> int:
    """Fill `nodes` and their class `counts`, of which the root's are given. Returns the number of nodes."""
    width, classes = min(examples.edges.shape[1], MISSING), examples.classes
    histogram = np.zeros((len(examples.edges), width + 1, classes), np.int32)
    below, occupied = np.zeros((width + 1, classes + 1), np.int64), np.zeros(width + 1, np.int64)
    bounds, child_of_bin = np.zeros(width + 1, np.int64), np.zeros(MISSING + 1, np.int64)
    order = np.arange(len(examples.labels))
    starts, depths = np.zeros(len(nodes), np.int64), np.zeros(len(nodes), np.int64)
    index, size = -1, 1
    while (index := index + 1) < size:
        node = nodes[index]
        if (
            node.rows < 2 * growth.min_leaf
            or depths[index] >= growth.max_depth
            or counts[index].max() == node.rows
        ):
            continue
        rows = order[starts[index] : starts[index] + node.rows]
        _count(examples, rows, histogram)
        best = -math.inf
        for attribute in examples.preference:
            bins = _accumulate(histogram[attribute], below, occupied)
            merit = split_attribute(growth, below, bins, examples.continuous[attribute], bounds, n_log_n)[1]
            if merit > best + TIE:
                best, node.attribute = merit, attribute
        if best == -math.inf:
            continue

        chosen = histogram[node.attribute]
        bins = _accumulate(chosen, below, occupied)
        branches = split_attribute(growth, below, bins, examples.continuous[node.attribute], bounds, n_log_n)[0]
        node.first_child, node.branches = size, branches
        node.if_missing = child_of_bin[MISSING] = size + _branch_for_missing(chosen[-1], below, bounds, branches)
        start = 0
        for branch in range(branches):
            low, high = bounds[branch], bounds[branch + 1]
            for place in range(low, high):
                child_of_bin[occupied[place]] = size
            if high < bins:
                nodes[size].ceiling = examples.edges[
                    node.attribute, (occupied[high - 1] + occupied[high] - 1) // 2
                ]
            for label in range(classes):
                counts[size, label] = below[high, label] - below[low, label]
                counts[size, label] += chosen[-1, label] * (size == node.if_missing)
                nodes[size].rows += counts[size, label]
            starts[size], depths[size] = start, depths[index] + 1
            start, size = start + nodes[size].rows, size + 1
        _deal(examples, node.attribute, child_of_bin, rows, starts)
        for child in range(node.first_child, size):
            starts[child] += starts[index] - nodes[child].rows
    return size


@kernel
def prune(nodes: Array[Node], bits: np.ndarray, leaf_cost: float) -> np.ndarray:
    """Make a leaf of every subtree that saves fewer `bits` than its leaves cost. Returns which nodes remain."""
    cost = bits + leaf_cost
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        subtree = cost[node.first_child : node.first_child + node.branches].sum()
        if node.branches and subtree <= cost[index] + TIE:
            cost[index] = subtree
        else:
            node.attribute = node.first_child = node.branches = node.if_missing = 0
    kept = np.zeros(len(nodes), np.bool_)
    kept[0] = True
    for index in range(len(nodes)):
        kept[nodes[index].first_child : nodes[index].first_child + nodes[index].branches * kept[index]] = True
    return kept


@kernel
def shrink(nodes: Array[Node], counts: np.ndarray, strength: float) -> np.ndarray:
    """Class probabilities. A split of n rows moves them only n / (n + strength) of the way that its counts say."""
    chances = np.empty(counts.shape)
    for label in range(counts.shape[1]):
        chances[0, label] = counts[0, label] / nodes[0].rows
        for index, node in enumerate(nodes):
            trust = node.rows / (node.rows + strength)
            for child in range(node.first_child, node.first_child + node.branches):
                change = counts[child, label] / nodes[child].rows - counts[index, label] / node.rows
                chances[child, label] = min(1.0, max(0.0, chances[index, label] + trust * change))
    return chances


class Tree(NamedTuple):
    nodes: np.ndarray  # of Node; `chance` is that of the last class
    counts: np.ndarray  # nodes by classes
    chances: np.ndarray  # nodes by classes
    bits: np.ndarray  # each node's entropy times its rows


def build(growth: Growth, examples: Examples, leaf_cost: float, shrinkage: float) -> Tree:
    rows = len(examples.labels)
    n_log_n = np.arange(rows + 1) * np.log2(np.arange(rows + 1).clip(1))
    nodes = Node.many(2 * rows // growth.min_leaf + 1)
    counts = np.zeros((len(nodes), examples.classes), np.int64)
    nodes[0].rows, counts[0] = rows, np.bincount(examples.labels)
    size = grow(growth, examples, nodes, counts, n_log_n)
    nodes, counts = nodes[:size], counts[:size]

    bits = n_log_n[nodes["rows"]] - n_log_n[counts].sum(axis=1)
    kept = prune(nodes, bits, leaf_cost)
    nodes, counts, renumbered = nodes[kept], counts[kept], np.cumsum(kept) - 1
    for link in ("first_child", "if_missing"):
        nodes[link] = renumbered[nodes[link]]
    chances = shrink(nodes, counts, shrinkage)
    nodes["chance"] = chances[:, -1]
    return Tree(nodes, counts, chances, bits[kept])
