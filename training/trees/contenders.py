"""The models that are compared: our four trees, and scikit-learn's. Nothing else trains with scikit-learn."""

import math
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from training.trees.classifier import CLASSIFIERS
from training.trees.scoring import auc

OURS = tuple(name.upper() for name in CLASSIFIERS)
ID3, DEFAULT, TUNED = "ID3", "scikit-learn tree", "scikit-learn tuned"
FOREST, ALWAYS = "random forest", "always arrives"
CONTENDERS = (*OURS, DEFAULT, TUNED, FOREST, ALWAYS)

TUNING_FOLDS = 3
TUNED_DEPTHS = [4, 6, None]
TUNED_LEAF_SCALES = (0.25, 0.5, 1, 2, 4)  # times the square root of the number of rows
FOREST_LEAF = 5


def _auc(model: Any, table: np.ndarray, success: np.ndarray) -> float:
    """scikit-learn's own scorer takes longer to check its input than a small tree takes to grow."""
    return auc(success, model.predict_proba(table)[:, -1])


def _tuned_tree(table: np.ndarray, success: np.ndarray, groups: np.ndarray, seed: int) -> Any:
    """The settings with the best AUC over folds of the training data, split by match if there are enough."""
    grid = {
        "criterion": ["gini", "entropy"],
        "max_depth": TUNED_DEPTHS,
        "min_samples_leaf": [math.ceil(scale * math.sqrt(len(table))) for scale in TUNED_LEAF_SCALES],
    }
    by_match = min(len(set(groups[success])), len(set(groups[~success]))) >= TUNING_FOLDS
    folds = (
        StratifiedGroupKFold(TUNING_FOLDS).split(table, success, groups)
        if by_match
        else StratifiedKFold(TUNING_FOLDS)
    )
    search = GridSearchCV(DecisionTreeClassifier(random_state=seed), grid, scoring=_auc, cv=folds)
    with config_context(skip_parameter_validation=True):
        return search.fit(table, success).best_estimator_


def fit_contender(name: str, table: np.ndarray, success: np.ndarray, groups: np.ndarray, seed: int) -> Any:
    if name == TUNED:
        return _tuned_tree(table, success, groups, seed)
    if name in OURS:
        return CLASSIFIERS[name.lower()](seed=seed).fit(table, success)
    untuned = {
        DEFAULT: DecisionTreeClassifier(random_state=seed),
        FOREST: RandomForestClassifier(min_samples_leaf=FOREST_LEAF, random_state=seed),
        ALWAYS: DummyClassifier(strategy="constant", constant=[True]),
    }
    return untuned[name].fit(table, success)


def count_leaves(model: Any) -> int:
    if isinstance(model, DummyClassifier):
        return 1
    return sum(int(tree.get_n_leaves()) for tree in getattr(model, "estimators_", [model]))
