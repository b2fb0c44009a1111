"""A fitted tree as a picture, growing from left to right."""

from matplotlib import colormaps
from matplotlib.figure import Figure

from training.trees.classifier import TreeClassifier
from training.trees.rules import branch_text, children_of

MAX_DRAWN_NODES = 120  # deeper levels are left out
INCHES_PER_LEVEL, INCHES_PER_LEAF = 2.3, 0.42


def draw_tree(model: TreeClassifier) -> Figure:
    """Each box has its condition, the chance of the last class and the rows that reached it."""
    nodes, shown, depths, labels = model.tree_.nodes, {0: range(0)}, {0: 0}, {0: "all"}
    for index in range(min(len(nodes), MAX_DRAWN_NODES)):
        children = children_of(model, index)
        if index in shown and (index == 0 or children.stop <= MAX_DRAWN_NODES):
            shown[index] = children
            for child in children:
                shown[child], depths[child] = range(0), depths[index] + 1
                labels[child] = branch_text(model, index, child)

    heights: dict[int, float] = {}
    leaves: list[int] = []

    def place(index: int) -> float:
        if below := [place(child) for child in shown[index]]:
            heights[index] = (below[0] + below[-1]) / 2
        else:
            heights[index] = len(leaves)
            leaves.append(index)
        return heights[index]

    place(0)
    levels = max(depths.values()) + 1
    figure = Figure(figsize=(INCHES_PER_LEVEL * levels, INCHES_PER_LEAF * (len(leaves) + 1)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.5, levels - 0.5), ylim=(len(leaves), -1))
    axes.set_axis_off()
    for index, children in shown.items():
        node, x, y = nodes[index], depths[index], heights[index]
        for child in children:
            axes.plot([x, x + 0.5, x + 0.5, x + 1], [y, y, heights[child], heights[child]], color="0.6", lw=0.8)
        more = " ..." if node.branches and not children else ""
        box = {"boxstyle": "round", "fc": colormaps["RdYlBu"](0.2 + 0.6 * node.chance), "ec": "0.4", "lw": 0.5}
        text = f"{labels[index]}\n{node.chance:.0%} of {node.rows}{more}"
        axes.text(x, y, text, ha="center", va="center", size=8, bbox=box, parse_math=False)
    return figure
