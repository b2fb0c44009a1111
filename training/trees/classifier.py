"""ID3, CLS, CART and CHAID as classifiers in scikit-learn's manner. docs/training.md explains each setting."""

import dataclasses
import math
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from training.trees.binning import MAX_BINS, find_edges, to_bins
from training.trees.builder import Examples, Tree, build
from training.trees.columns import Columns
from training.trees.routing import find_leaves, forks_of
from training.trees.splits import Algorithm, Growth

LARGEST_SETTING = 1e18
RANGES = {"bins": (2, MAX_BINS), "significance": (1e-300, 1), "min_leaf": (1, LARGEST_SETTING)}


def suited_settings(rows: int) -> dict[str, float]:
    """What a setting of None stands for. One rule serves the textbook's 14 rows and millions of passes."""
    return {
        "bins": min(64, max(16, round(1.3 * math.cbrt(rows)))),
        "min_leaf": math.ceil(math.sqrt(rows) / 4),
        "shrinkage": min(1500.0, 4 * math.sqrt(rows)),
    }


@dataclass(eq=False, kw_only=True)
class TreeClassifier:
    """What the four algorithms share. With these defaults a tree grows until its leaves are pure."""

    algorithm: ClassVar[Algorithm]

    bins: int | None = 4
    learn_cuts: bool = False
    cut_cost: float = 0.0
    cut_share: float = 0.0
    branch_cost: float = 0.0
    significance: float = 0.05
    min_leaf: int | None = 1
    max_depth: int | None = None
    leaf_cost: float = 0.0
    shrinkage: float | None = 0.0
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        """X is an array, a list of rows or a DataFrame. Text columns are categories; NaN and None are missing."""
        given = self._checked_settings()
        y = np.asarray(y)
        if y.ndim != 1 or pd.isna(y).any():
            raise ValueError("y must hold one label for each row, with none missing")
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) > MAX_BINS:
            raise ValueError(f"y has {len(classes)} classes; the limit is {MAX_BINS}")
        columns = Columns.of(X, labels)
        table, random = columns.encode(X), np.random.default_rng(self.seed)
        settings = suited_settings(len(table)) | {"max_depth": len(table)} | given
        count = table.shape[1]
        continuous = np.array([column not in columns.categories for column in range(count)])
        edges = find_edges(table, np.where(continuous, settings["bins"], columns.widths), random)
        preference = random.permutation(count) if self.algorithm == Algorithm.CLS else np.arange(count)
        growth = Growth.new(**{name: settings[name] for name in Growth.__annotations__ if name in settings})
        growth.algorithm = self.algorithm
        binned = to_bins(table, edges)
        examples = Examples(binned, labels.astype(np.uint8), edges, continuous, preference, len(classes))
        self.tree_: Tree = build(growth, examples, float(self.leaf_cost), float(settings["shrinkage"]))
        self.classes_, self.columns_, self.n_features_in_ = classes, columns, count
        self._forks = forks_of(self.tree_.nodes)
        self._verdicts = classes[self.tree_.chances.argmax(axis=1)]
        return self

    def _checked_settings(self) -> dict[str, Any]:
        given = {name: value for name, value in self.get_params().items() if value is not None}
        for name, value in given.items():
            low, high = RANGES.get(name, (0, LARGEST_SETTING))
            if not low <= value <= high:
                raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value}")
        return given

    def apply(self, X: Any) -> np.ndarray:
        """The number of the leaf that each row reaches."""
        if not hasattr(self, "tree_"):
            raise ValueError(f"this {type(self).__name__} is not fitted yet: call fit first")
        return find_leaves(self.columns_.encode(X), *self._forks)

    def predict_proba(self, X: Any) -> np.ndarray:
        """A row for each row of X, and a column for each of `classes_`."""
        leaves = self.apply(X)
        return self.tree_.chances.take(leaves, axis=0)

    def predict(self, X: Any) -> np.ndarray:
        leaves = self.apply(X)
        return self._verdicts.take(leaves)

    def score(self, X: Any, y: Any) -> float:
        """Accuracy."""
        return float(np.mean(self.predict(X) == np.asarray(y)))

    def get_n_leaves(self) -> int:
        return int(np.sum(self.tree_.nodes["branches"] == 0))

    @property
    def gains_(self) -> np.ndarray:
        """The information gain of each node's split, in bits; 0 at a leaf."""
        nodes, bits = self.tree_.nodes, self.tree_.bits
        parents = np.repeat(np.arange(len(nodes)), nodes["branches"])
        return (bits * (nodes["branches"] > 0) - np.bincount(parents, bits[1:], len(nodes))) / nodes["rows"]

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each attribute's share of all the information that the tree gains."""
        nodes = self.tree_.nodes
        gains = np.bincount(nodes["attribute"], self.gains_ * nodes["rows"], self.n_features_in_)
        return gains / (gains.sum() or 1.0)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no setting {', '.join(sorted(unknown))}")
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn calls this

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(allow_nan=True, categorical=True, string=True),
        )


@dataclass(eq=False, kw_only=True)
class ID3Classifier(TreeClassifier):
    """Multiway splits chosen by information gain, with learned cuts, pruning and calibrated leaves."""

    algorithm = Algorithm.ID3
    bins: int | None = None
    learn_cuts: bool = True
    cut_cost: float = 10.0
    cut_share: float = 0.4
    branch_cost: float = 1.0
    min_leaf: int | None = None
    leaf_cost: float = 1.0
    shrinkage: float | None = None

    @classmethod
    def textbook(cls) -> Self:
        """ID3 with none of the cures: quartiles for continuous attributes, raw gain, and leaves that are pure."""
        return cls(**TreeClassifier().get_params())


@dataclass(eq=False, kw_only=True)
class CLSClassifier(TreeClassifier):
    """Hunt's concept learner: it splits on any attribute, in an order drawn by lot, until its leaves are pure."""

    algorithm = Algorithm.CLS


@dataclass(eq=False, kw_only=True)
class CARTClassifier(TreeClassifier):
    """Binary splits chosen by the Gini index, then pruned."""

    algorithm = Algorithm.CART
    bins: int | None = None
    learn_cuts: bool = True
    min_leaf: int | None = None
    leaf_cost: float = 1.0
    shrinkage: float | None = None


@dataclass(eq=False, kw_only=True)
class CHAIDClassifier(TreeClassifier):
    """Merges the values that a chi-square test cannot tell apart, and stops where no split is significant."""

    algorithm = Algorithm.CHAID
    bins: int | None = 10
    min_leaf: int | None = None
    shrinkage: float | None = None


CLASSIFIERS: dict[str, type[TreeClassifier]] = {
    "id3": ID3Classifier,
    "cls": CLSClassifier,
    "cart": CARTClassifier,
    "chaid": CHAIDClassifier,
}
