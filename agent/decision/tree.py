"""The pass tree in play: its nodes, the chance that it gives a pass, and its file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent.decision.attributes import EXTENDED
from agent.files import WallpassError, find_model, read_document
from agent.kernel import kernel
from agent.records import Array, Record

TREE_VERSION = 1


class Node(Record):
    """Node 0 is the root. A node's children lie next to each other, after it, in order of `ceiling`."""

    ceiling: float = math.inf  # the largest value of the parent's attribute that leads here
    attribute: int  # the column that this node tests
    first_child: int
    branches: int  # 0 in a leaf
    if_missing: int  # the child that NaN leads to
    chance: float  # that the pass arrives
    rows: int  # of training data that came here


@kernel
def child_for(nodes: Array[Node], index: int, value: float) -> int:
    child = nodes[index].first_child
    while value > nodes[child].ceiling:
        child += 1
    return nodes[index].if_missing if math.isnan(value) else child


@kernel
def leaf_of(nodes: Array[Node], row: Array[float]) -> int:
    index = 0
    while nodes[index].branches:
        index = child_for(nodes, index, row[nodes[index].attribute])
    return index


@kernel
def pass_chance(nodes: Array[Node], row: Array[float]) -> float:
    """The chance that a pass arrives. `row` holds the EXTENDED attributes, with NaN for any that is unknown."""
    return nodes[leaf_of(nodes, row)].chance


def condition(nodes: Array[Node], parent: int, child: int, names: Sequence[str]) -> str:
    """What leads from a node to one of its children, as text."""
    name, ceiling = names[nodes[parent].attribute], nodes[child].ceiling
    if child == nodes[parent].first_child:
        return f"{name} <= {ceiling:g}"
    floor = nodes[child - 1].ceiling
    return f"{name} > {floor:g}" if ceiling == math.inf else f"{floor:g} < {name} <= {ceiling:g}"


@dataclass(frozen=True, eq=False)
class PassTree:
    """A tree whose nodes test the columns of EXTENDED, whichever attribute set it was trained on."""

    nodes: Array[Node]
    names: Sequence[str] = EXTENDED  # a recorded tree has those of its time

    def rule(self, row: Array[float]) -> str:
        """The rule that a pass falls under, such as "lead > 2.5 and distAB <= 20: 97% of 412 passes"."""
        index, conditions = 0, []
        while self.nodes[index].branches:
            column = self.nodes[index].attribute
            child = child_for(self.nodes, index, row[column])
            known = not math.isnan(row[column])
            conditions += [
                condition(self.nodes, index, child, self.names) if known else f"{self.names[column]} unknown"
            ]
            index = child
        leaf = self.nodes[index]
        return f"{' and '.join(conditions) or 'always'}: {leaf.chance:.0%} of {leaf.rows} passes"


def _read_split(nodes: Array[Node], index: int, entry: dict[str, Any]) -> None:
    children, cuts = entry["children"], [float(cut) for cut in entry["cuts"]]
    if entry["attribute"] not in EXTENDED:
        raise ValueError(f"unknown attribute {entry['attribute']!r}")
    if not cuts or cuts != sorted(set(cuts)) or not all(map(math.isfinite, cuts)):
        raise ValueError("its cuts must be finite and rising")
    if len(children) != len(cuts) + 1 or children != list(range(children[0], children[0] + len(children))):
        raise ValueError("its children must be consecutive, and one more than its cuts")
    if children[0] <= index:
        raise ValueError("its children must come after it, or the tree could hold a cycle")
    if children[-1] >= len(nodes) or entry["if_missing"] not in children:
        raise ValueError("it leads to a node that is missing or not its child")
    node = nodes[index]
    node.attribute, node.if_missing = EXTENDED.index(entry["attribute"]), entry["if_missing"]
    node.first_child, node.branches = children[0], len(children)
    nodes[children[0] : children[-1]]["ceiling"] = cuts


def load_tree(name_or_path: str | Path) -> PassTree:
    """A shipped tree by its name, or a tree file. Compiled code trusts the result, so all is checked here."""
    path = find_model(str(name_or_path), "tree")
    entries = read_document(path, "tree", TREE_VERSION).get("nodes")
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise WallpassError(f'{path}: damaged tree: "nodes" must be a list of one or more objects')
    nodes, next_child = Node.many(len(entries)), 1
    for index, entry in enumerate(entries):
        try:
            node = nodes[index]
            node.chance, node.rows = entry["chance"], entry["rows"]
            if not 0 <= node.chance <= 1:
                raise ValueError("its chance must be from 0 to 1")
            if index >= next_child:
                raise ValueError("no node leads to it")
            if entry.keys() & {"attribute", "cuts", "children"}:
                _read_split(nodes, index, entry)
                if node.first_child != next_child:
                    raise ValueError(f"its children must start at node {next_child}")
                next_child += node.branches
        except KeyError as error:
            raise WallpassError(f"{path}: damaged tree: node {index} lacks {error}") from error
        except (TypeError, ValueError, OverflowError) as error:
            raise WallpassError(f"{path}: damaged tree: node {index}: {error}") from error
    return PassTree(nodes)
