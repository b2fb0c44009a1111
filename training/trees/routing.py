"""Finding the leaves of many rows at once.

Walking a tree is slow because the processor cannot guess its turns. So each split is recast as a chain of
two-way forks whose exits are looked up, not branched on, and several rows are kept in flight together.
"""

import math
from typing import NamedTuple

import numpy as np

from agent.decision.tree import Node
from agent.kernel import kernel
from agent.records import Array

LANES = 8
EXITS = 4  # of a fork: at or below its cut, above it, missing, and one unused so that indexing is a shift


class Forks(NamedTuple):
    """Fork i starts node i's split, and fork len(nodes) + i decides between node i and its later siblings."""

    attributes: np.ndarray
    cuts: np.ndarray
    targets: np.ndarray  # by exit: the fork, or the leaf, that it leads to
    onward: np.ndarray  # by exit: the same, but the root in place of a leaf, for the next row
    finished: np.ndarray  # by exit: 1 if it leads to a leaf


@kernel
def _link(nodes: Array[Node], attributes: np.ndarray, cuts: np.ndarray, targets: np.ndarray) -> None:
    for index, node in enumerate(nodes):
        fork, last = index, node.first_child + node.branches - 1
        for child in range(node.first_child, last):
            above = last if child + 1 == last else len(nodes) + child + 1
            attributes[fork], cuts[fork] = node.attribute, nodes[child].ceiling
            targets[fork, 0], targets[fork, 1], targets[fork, 2] = child, above, node.if_missing
            fork = above


def forks_of(nodes: np.ndarray) -> Forks:
    count = 2 * len(nodes)
    attributes, cuts, targets = np.zeros(count, np.uint32), np.zeros(count), np.zeros((count, EXITS), np.uint32)
    _link(nodes, attributes, cuts, targets)
    finished = np.pad(nodes["branches"] == 0, (0, len(nodes)))[targets.ravel()]
    return Forks(attributes, cuts, targets.ravel(), targets.ravel() * ~finished, finished.astype(np.uint32))


@kernel
def _exit(fork: np.uint32, value: float, cut: float) -> np.uint64:
    return np.uint64(EXITS * fork + (value > cut) + 2 * math.isnan(value))


@kernel
def find_leaves(
    table: np.ndarray,
    attributes: np.ndarray,
    cuts: np.ndarray,
    targets: np.ndarray,
    onward: np.ndarray,
    finished: np.ndarray,
) -> np.ndarray:
    """Call as find_leaves(table, *forks). Each lane works through its own stretch of rows."""
    leaves = np.empty(len(table), np.uint32)
    rows, ends, forks = np.empty(LANES, np.uint32), np.empty(LANES, np.uint32), np.zeros(LANES, np.uint32)
    for lane in range(LANES):
        rows[lane], ends[lane] = lane * len(table) // LANES, (lane + 1) * len(table) // LANES
    lanes = LANES
    while lanes:
        steps = len(table)
        for lane in range(lanes):
            steps = min(steps, ends[lane] - rows[lane])
        for _ in range(steps):  # a step finishes at most one row, so no lane runs past its end
            for lane in range(lanes):
                fork, row = forks[lane], rows[lane]
                way = _exit(fork, table[row, attributes[fork]], cuts[fork])
                leaves[row], forks[lane], rows[lane] = targets[way], onward[way], row + finished[way]
        for lane in range(lanes - 1, -1, -1):
            if rows[lane] == ends[lane]:
                lanes -= 1
                rows[lane], ends[lane], forks[lane] = rows[lanes], ends[lanes], forks[lanes]
    return leaves
