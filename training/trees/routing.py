"""Finding the leaves of many rows at once.

Walking a tree is slow because the processor cannot guess its turns. So each split is recast as two-way forks
whose exits are looked up, not branched on, and several rows are kept in flight together.
"""

import math
from typing import NamedTuple

import numpy as np

from agent.decision.tree import Node
from agent.kernel import kernel
from agent.records import Array

LANES = 8
BLOCK_ROWS = 512  # few enough to stay in the processor's cache
CACHED_VALUES = 100_000  # a table this small is likely to be there already
EXITS = 4  # of a fork: at or below its cut, above it, missing, and one unused so that indexing is a shift


class Forks(NamedTuple):
    attributes: np.ndarray
    cuts: np.ndarray
    exits: np.ndarray  # at fork * EXITS + exit: the next fork, or ~leaf


@kernel
def _halfway(nodes: Array[Node], first: int, last: int) -> int:
    """The sibling after which a cut parts their rows most evenly."""
    surplus = 0
    for child in range(first, last + 1):
        surplus += nodes[child].rows
    for child in range(first, last - 1):
        surplus -= 2 * nodes[child].rows
        if surplus <= nodes[child + 1].rows:
            return child
    return last - 1


@kernel
def _link(nodes: Array[Node], attributes: np.ndarray, cuts: np.ndarray, exits: np.ndarray) -> None:
    choices = [(0, nodes[0].first_child, nodes[0].first_child + nodes[0].branches - 1)]  # a parent, some children
    for fork in range(len(cuts)):
        parent, first, last = choices[fork]
        middle = _halfway(nodes, first, last)
        attributes[fork], cuts[fork] = nodes[parent].attribute, nodes[middle].ceiling
        for side, (low, high) in enumerate(((first, middle), (middle + 1, last))):
            node = nodes[low]
            exits[fork, side] = len(choices)
            if low < high:
                choices.append((parent, low, high))
            elif node.branches:
                choices.append((low, node.first_child, node.first_child + node.branches - 1))
            else:
                exits[fork, side] = ~low
        exits[fork, 2] = exits[fork, int(nodes[parent].if_missing > middle)]


def forks_of(nodes: np.ndarray) -> Forks:
    count = max(1, np.sum(nodes["branches"] == 0) - 1)
    attributes, cuts, exits = np.zeros(count, np.uint32), np.zeros(count), np.full((count, EXITS), ~0, np.int32)
    if len(nodes) > 1:
        _link(nodes, attributes, cuts, exits)
    return Forks(attributes, cuts, exits.ravel())


@kernel
def _walk(table: np.ndarray, attributes: np.ndarray, cuts: np.ndarray, exits: np.ndarray) -> np.ndarray:
    """Each lane works through its own stretch of rows."""
    leaves = np.empty(len(table), np.int64)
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
                value = table[row, attributes[fork]]
                target = exits[np.uint64(EXITS * fork + (value > cuts[fork]) + 2 * math.isnan(value))]
                leaves[row], forks[lane], rows[lane] = ~target, max(target, 0), row + (target < 0)
        for lane in range(lanes - 1, -1, -1):
            if rows[lane] == ends[lane]:
                lanes -= 1
                rows[lane], ends[lane], forks[lane] = rows[lanes], ends[lanes], forks[lanes]
    return leaves


@kernel
def find_leaves(table: np.ndarray, attributes: np.ndarray, cuts: np.ndarray, exits: np.ndarray) -> np.ndarray:
    """Call as find_leaves(table, *forks). Copying a block is quicker than missing the cache in each row."""
    if table.size <= CACHED_VALUES:
        return _walk(table, attributes, cuts, exits)
    leaves = np.empty(len(table), np.int64)
    for start in range(0, len(table), BLOCK_ROWS):
        block = table[start : start + BLOCK_ROWS].copy()
        leaves[start : start + BLOCK_ROWS] = _walk(block, attributes, cuts, exits)
    return leaves
