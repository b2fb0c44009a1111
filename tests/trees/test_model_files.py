"""Compiled code trusts a loaded model, so a damaged file must be refused or be safe to play."""

import contextlib
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.decision.attributes import EXTENDED, PAPER
from agent.decision.policy_file import load_policy
from agent.decision.tree import load_tree, pass_chance
from agent.files import SHIPPED_MODELS, WallpassError

SPLIT = {"chance": 0.8, "rows": 9, "attribute": "lead", "cuts": [0, 2], "children": [1, 2, 3], "if_missing": 2}
LEAVES = [{"chance": chance, "rows": 3} for chance in (0.3, 0.7, 0.9)]
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "1", "lead"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("0"), inner),
    max_leaves=4,
)


def tree_file(folder, nodes, version=1):
    path = folder / "tree.json"
    path.write_text(json.dumps({"format": "wallpass-tree", "version": version, "nodes": nodes}))
    return path


@pytest.mark.parametrize(
    ("lead", "rule"),
    [
        (0.0, "lead <= 0: 30%"),
        (2.0, "0 < lead <= 2: 70%"),
        (np.inf, "lead > 2: 90%"),
        (np.nan, "lead unknown: 70%"),
    ],
)
def test_a_row_gets_its_chance_and_its_rule(tmp_path, lead, rule):
    tree, row = load_tree(tree_file(tmp_path, [SPLIT, *LEAVES])), np.zeros(len(EXTENDED))
    row[EXTENDED.index("lead")] = lead
    assert tree.rule(row) == f"{rule} of 3 passes"
    assert rule.endswith(f"{pass_chance(tree.nodes, row):.0%}")


def test_the_shipped_trees_test_their_own_attributes():
    assert (
        load_tree("paper").nodes["attribute"].max() < len(PAPER) <= load_tree("extended").nodes["attribute"].max()
    )


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([SPLIT, SPLIT, *LEAVES[1:]], "cycle"),
        ([SPLIT, *LEAVES[1:]], "missing"),
        ([SPLIT | {"if_missing": 0}, *LEAVES], "not its child"),
        ([SPLIT | {"cuts": [2, 0]}, *LEAVES], "rising"),
        ([SPLIT | {"attribute": "luck"}, *LEAVES], "unknown attribute 'luck'"),
        ([SPLIT | {"chance": float("nan")}, *LEAVES], "from 0 to 1"),
        (LEAVES, "no node leads to it"),
        ([{"rows": 1}], "lacks 'chance'"),
        ([], "one or more"),
    ],
)
def test_a_damaged_tree_is_refused(tmp_path, nodes, cause):
    with pytest.raises(WallpassError, match=f"tree.json: damaged tree: .*{cause}"):
        load_tree(tree_file(tmp_path, nodes))


def test_a_newer_format_and_another_kind_of_model_are_refused(tmp_path):
    with pytest.raises(WallpassError, match="version 2"):
        load_tree(tree_file(tmp_path, LEAVES[:1], version=2))
    with pytest.raises(WallpassError, match="not a policy file"):
        load_policy(SHIPPED_MODELS / "tree-paper.json")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.integers(0, 3), st.sampled_from(list(SPLIT)), JUNK)
def test_a_tree_with_any_field_changed_is_refused_or_safe(tmp_path_factory, index, field, junk):
    nodes = [SPLIT, *LEAVES]
    nodes[index] = nodes[index] | {field: junk}
    with contextlib.suppress(WallpassError):
        tree = load_tree(tree_file(tmp_path_factory.getbasetemp(), nodes))
        for value in -np.inf, 1, np.inf, np.nan:
            assert 0 <= pass_chance(tree.nodes, np.full(len(EXTENDED), float(value))) <= 1


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["cells", "lane", "value", "clear"]), JUNK)
def test_a_policy_with_any_field_changed_is_refused_or_safe(tmp_path_factory, field, junk):
    document = json.loads((SHIPPED_MODELS / "policy-default.json").read_text())
    (document if field == "cells" else document["cells"][7])[field] = junk
    path = tmp_path_factory.getbasetemp() / "policy.json"
    path.write_text(json.dumps(document))
    with contextlib.suppress(WallpassError):
        policy = load_policy(path)
        assert np.isfinite([*policy.values, *policy.move_values]).all()
