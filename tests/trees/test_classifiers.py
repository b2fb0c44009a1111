import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import chi2_contingency
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from agent.decision.tree import leaf_of
from training import CARTClassifier, CHAIDClassifier, CLSClassifier, ID3Classifier
from training.trees.classifier import CLASSIFIERS
from training.trees.routing import CACHED_VALUES
from training.trees.splits import log_p_value


def noisy(rows, seed=0):
    random = np.random.default_rng(seed)
    table = random.normal(size=(rows, 4))
    chance = 1 / (1 + np.exp(-1 - 2 * table[:, 0] - table[:, 1]))
    return table, random.random(rows) < chance, chance


def test_id3_cuts_a_band_out_in_one_split():
    x = np.repeat(np.arange(10.0), 30)[:, None]
    nodes = ID3Classifier().fit(x, (x[:, 0] > 2) & (x[:, 0] < 7)).tree_.nodes
    assert nodes["ceiling"][1:].tolist() == [2.5, 6.5, np.inf]


def test_a_further_cut_must_gain_a_share_of_the_first():
    x = np.repeat([0.0, 1.0, 2.0], 1000)[:, None]
    success = np.arange(3000) % 100 < np.repeat([5, 70, 90], 1000)  # a great step, then a small one
    assert [ID3Classifier(cut_share=share).fit(x, success).tree_.nodes[0].branches for share in (0, 0.4)] == [3, 2]


def test_xor_is_learned_though_its_first_split_gains_nothing():
    table = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (10, 1))
    assert ID3Classifier().fit(table, table[:, 0] ^ table[:, 1]).score(table, table[:, 0] ^ table[:, 1]) == 1


def test_cart_makes_scikit_learns_splits():
    table, success, _ = noisy(1000)
    table = (2 * table).round()
    ours = CARTClassifier(bins=64, max_depth=3, min_leaf=20, leaf_cost=0, shrinkage=0).fit(table, success)
    theirs = DecisionTreeClassifier(max_depth=3, min_samples_leaf=20).fit(table, success)
    assert ours.predict_proba(table) == pytest.approx(theirs.predict_proba(table))


def test_cls_grows_until_every_row_is_right():
    table, success, _ = noisy(200)
    assert CLSClassifier(bins=255).fit(table, success).score(table, success) == 1


def test_chaid_merges_alike_values_and_stops_at_noise():
    table = np.array([(value, noise) for value in range(6) for noise in range(2) for _ in range(20)])
    success = np.tile(np.arange(20), 12) < np.array([2, 2, 10, 10, 18, 18])[table[:, 0]]
    assert CHAIDClassifier().fit(table, success).tree_.nodes["ceiling"][1:].tolist() == [1.5, 3.5, np.inf]


@pytest.mark.parametrize("counts", [[[20, 10], [11, 18]], [[30, 5], [20, 14], [12, 12]]])
def test_chi_square_agrees_with_scipy(counts):
    below = np.pad(np.column_stack([counts, np.sum(counts, axis=1)]).cumsum(axis=0), ((1, 0), (0, 0)))
    p = np.exp(log_p_value(below, np.arange(len(below)), 0, len(counts)))
    assert p == pytest.approx(chi2_contingency(counts, correction=False).pvalue, rel=0.1)


def test_pruning_and_shrinkage_each_bring_chances_nearer_the_truth():
    (table, success, _), (fresh, _, truth) = noisy(2000), noisy(5000, seed=1)

    def error(**chosen):
        return np.abs(ID3Classifier(**chosen).fit(table, success).predict_proba(fresh)[:, 1] - truth).mean()

    assert max(error(), error(shrinkage=0, leaf_cost=8)) < 0.9 * error(shrinkage=0, leaf_cost=0)


@pytest.mark.parametrize("bins", [2, 255])
def test_missing_values_follow_the_branch_that_they_resembled(bins):
    x = np.array([0.0] * 60 + [1.0] * 20 + [np.nan] * 10)[:, None]
    success = np.arange(90) >= 60
    assert ID3Classifier(bins=bins, shrinkage=0).fit(x, success).predict([[np.nan]])[0]
    assert not ID3Classifier(shrinkage=0).fit(x[:80], success[:80]).predict([[np.nan]])[0]  # the larger branch


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    arrays(
        float,
        st.tuples(st.integers(1, 60), st.integers(1, 3)),
        elements=st.floats() | st.integers(0, 3),
        fill=st.nothing(),
    ),
    st.sampled_from(list(CLASSIFIERS.values())),
    st.integers(1, 3),
    st.sampled_from([2, 5, 255]),
)
def test_any_numbers_reach_the_leaves_that_counted_them(table, classifier, classes, bins):
    model = classifier(bins=bins).fit(table, np.random.default_rng(0).integers(classes, size=len(table)))
    nodes, leaves = model.tree_.nodes, model.apply(table)
    assert leaves.tolist() == [leaf_of(nodes, row) for row in table]
    assert (np.bincount(leaves, minlength=len(nodes)) == nodes["rows"] * (nodes["branches"] == 0)).all()
    assert model.predict_proba(table).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("classifier", CLASSIFIERS.values())
def test_scikit_learn_can_clone_pipe_and_cross_validate(classifier):
    assert clone(classifier(min_leaf=3)).min_leaf == 3
    pipeline = make_pipeline(StandardScaler(), classifier())
    assert cross_val_score(pipeline, *load_iris(return_X_y=True)).mean() > 0.8


def test_grid_search_and_worker_processes():
    table, success, _ = noisy(500)
    search = GridSearchCV(ID3Classifier(), {"max_depth": [0, 3]}, scoring="roc_auc").fit(table, success)
    assert search.best_params_ == {"max_depth": 3}
    assert (pickle.loads(pickle.dumps(search)).predict(table) == search.predict(table)).all()


def test_training_never_imports_scikit_learn():
    code = "import sys, training; training.ID3Classifier().fit([[0]], [0]); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_columns_are_found_by_name():
    table, success, _ = noisy(300)
    frame = pd.DataFrame(table, columns=list("abcd"))
    model = ID3Classifier().fit(frame, success)
    assert (model.apply(frame[list("dcba")].assign(note="x")) == model.apply(table)).all()
    with pytest.raises(ValueError, match="lacks the columns a"):
        model.predict(frame[list("bcd")])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: ID3Classifier().predict([[1]]), "not fitted"),
        (lambda: ID3Classifier().fit([[1], [2]], [0]), "a label for each"),
        (lambda: ID3Classifier().fit([[1], [2]], [0, np.nan]), "none missing"),
        (lambda: ID3Classifier().fit([1, 2], [0, 1]), "rows and columns"),
        (lambda: ID3Classifier(min_leaf=0).fit([[1]], [0]), "min_leaf must be"),
        (lambda: ID3Classifier().fit([[1, 2]], [0]).predict([[1]]), "expected 2 columns"),
        (lambda: ID3Classifier().fit([[str(n)] for n in range(300)], [0] * 300), "300 categories"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse()


def test_a_table_of_several_blocks_is_routed_row_for_row():
    table, success, _ = noisy(1500)
    table = np.tile(table, CACHED_VALUES // table.size + 1)
    model = ID3Classifier().fit(table, success)
    assert model.apply(np.asfortranarray(table)).tolist() == [leaf_of(model.tree_.nodes, row) for row in table]
