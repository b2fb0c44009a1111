"""A fitted tree in words, and as the file that players load."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent.decision.tree import TREE_VERSION, condition
from agent.files import write_document
from training.trees.classifier import TreeClassifier

CHANCE_DECIMALS = 5


def children_of(model: TreeClassifier, index: int) -> range:
    node = model.tree_.nodes[index]
    return range(node.first_child, node.first_child + node.branches)


def branch_text(model: TreeClassifier, parent: int, child: int) -> str:
    nodes: Any = model.tree_.nodes
    column, names = nodes[parent].attribute, model.columns_.names
    if column not in model.columns_.categories:
        return condition(nodes, parent, child, names)
    floor = -math.inf if child == nodes[parent].first_child else nodes[child - 1].ceiling
    values = enumerate(model.columns_.categories[column])
    return f"{names[column]} = " + " or ".join(
        str(v) for place, v in values if floor < place <= nodes[child].ceiling
    )


def rules(model: TreeClassifier) -> Iterator[str]:
    """One rule for each leaf, such as "outlook = sunny and humidity = high -> no (78% of 3 rows)"."""
    pending: list[tuple[int, list[str]]] = [(0, [])]
    while pending:
        index, conditions = pending.pop()
        children = children_of(model, index)
        pending += [(child, [*conditions, branch_text(model, index, child)]) for child in reversed(children)]
        if not children:
            chances, rows = model.tree_.chances[index], model.tree_.nodes[index].rows
            verdict = f"{model.classes_[chances.argmax()]} ({chances.max():.0%} of {rows} rows)"
            yield f"{' and '.join(conditions) or 'always'} -> {verdict}"


def save_tree(path: Path, model: TreeClassifier, origin: dict[str, Any]) -> None:
    """Write a tree that was fitted to named pass attributes. `origin` gives its command, seed and data."""
    nodes = model.tree_.nodes
    entries: list[dict[str, Any]] = []
    for index, node in enumerate(nodes):
        chance = node.chance if model.classes_[-1] else 0.0  # the only class may be failure
        entries.append({"node": index, "chance": round(float(chance), CHANCE_DECIMALS), "rows": int(node.rows)})
        if children := list(children_of(model, index)):
            entries[-1] |= {
                "attribute": model.columns_.names[node.attribute],
                "cuts": nodes["ceiling"][children[:-1]].tolist(),
                "children": children,
                "if_missing": int(node.if_missing),
            }
    settings = {"algorithm": model.algorithm.name.lower(), "settings": model.get_params()}
    content = {**origin, **settings, "attributes": model.columns_.names, "nodes": entries}
    write_document(path, "tree", TREE_VERSION, content)
