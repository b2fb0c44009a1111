"""Every contender, trained and tested on the same passes."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from agent.decision.attributes import ATTRIBUTE_SETS
from training.trees.contenders import CONTENDERS, FOREST, ID3, OURS, TUNED, count_leaves, fit_contender
from training.trees.holdout import Holdout
from training.trees.scoring import Estimate, auc_draws, calibration_error, mean_draws, resample

CURVE_CONTENDERS = (ID3, TUNED, FOREST)
CURVE_SHARES = (1 / 8, 1 / 4, 1 / 2)  # of the training passes; the comparison itself gives the last point


@dataclass(frozen=True)
class Trial:
    """One contender over all folds. Sizes and CPU times are means over the folds."""

    chances: np.ndarray  # of the tested passes
    importances: np.ndarray
    leaves: float
    fit_ms: float
    predict_ms: float


@dataclass(frozen=True)
class Score:
    accuracy: Estimate
    auc: Estimate
    auc_over_tuned: Estimate  # paired: both are measured on the same resamples
    brier: Estimate
    calibration_error: float
    trial: Trial

    def as_dict(self) -> dict[str, Any]:
        return {
            **{name: value._asdict() for name, value in vars(self).items() if isinstance(value, Estimate)},
            "calibration_error": self.calibration_error,
            **{name: getattr(self.trial, name) for name in ("leaves", "fit_ms", "predict_ms")},
        }


def run_trial(name: str, holdout: Holdout, attributes: str, seed: int) -> Trial:
    table = holdout.passes[list(ATTRIBUTE_SETS[attributes])].to_numpy(float)
    success, matches = holdout.success, holdout.passes["game"].factorize()[0]
    chances, importances = [], []
    costs: list[tuple[int, float, float]] = []
    for train, test in holdout.folds:
        examples, questions = (table[train], success[train], matches[train]), table[test]
        if name in OURS and not costs:
            fit_contender(name, *examples, seed).predict_proba(questions)  # loading compiled code is not fitting
        started = time.process_time()
        model = fit_contender(name, *examples, seed)
        fitted = time.process_time()
        chances.append(model.predict_proba(questions)[:, 1])
        predicted = time.process_time()
        costs.append((count_leaves(model), 1e3 * (fitted - started), 1e3 * (predicted - fitted)))
        importances.append(getattr(model, "feature_importances_", np.zeros(table.shape[1])))
    return Trial(np.concatenate(chances), np.mean(importances, axis=0), *np.mean(costs, axis=0).tolist())


def compare_contenders(holdout: Holdout, attributes: str, seed: int) -> dict[str, Score]:
    trials = {name: run_trial(name, holdout, attributes, seed) for name in CONTENDERS}
    success, groups = holdout.success[holdout.tested], holdout.interval_groups()[0]
    draws = resample(groups.max() + 1, seed)
    areas = {name: auc_draws(success, trial.chances, groups, draws) for name, trial in trials.items()}
    return {
        name: Score(
            accuracy=Estimate.of(mean_draws((trial.chances > 0.5) == success, groups, draws)),
            auc=Estimate.of(areas[name]),
            auc_over_tuned=Estimate.of(areas[name] - areas[TUNED]),
            brier=Estimate.of(mean_draws((trial.chances - success) ** 2, groups, draws)),
            calibration_error=calibration_error(success, trial.chances),
            trial=trial,
        )
        for name, trial in trials.items()
    }


Curves = dict[str, dict[float, Estimate]]  # by contender and number of training passes


def learning_curves(holdout: Holdout, attributes: str, scores: dict[str, Score], seed: int) -> Curves:
    """AUC on the same test passes, after training on ever more of the training passes."""
    success, groups = holdout.success[holdout.tested], holdout.interval_groups()[0]
    random, draws = np.random.default_rng(seed), resample(groups.max() + 1, seed)
    shuffled = [(random.permutation(train), test) for train, test in holdout.folds]
    size = float(np.mean([len(train) for train, _ in shuffled]))
    curves: Curves = {name: {} for name in CURVE_CONTENDERS}
    for share in CURVE_SHARES:
        folds = [(train[: round(share * len(train))], test) for train, test in shuffled]
        if all(holdout.enough(train) for train, _ in folds):
            for name, curve in curves.items():
                chances = run_trial(name, Holdout(holdout.passes, folds, ""), attributes, seed).chances
                curve[share * size] = Estimate.of(auc_draws(success, chances, groups, draws))
    return {name: curve | {size: scores[name].auc} for name, curve in curves.items()}


def verdict(scores: dict[str, Score]) -> str:
    lead = scores[ID3].auc_over_tuned
    standing = "above" if lead.low > 0 else "below" if lead.high < 0 else "not clearly different from"
    return (
        f"ID3's AUC is {standing} that of scikit-learn's tuned tree: "
        f"{lead.value:+.3f} (95% paired interval {lead.low:+.3f} to {lead.high:+.3f})."
    )


def score_cells(scores: dict[str, Score]) -> list[list[str]]:
    """The table of results as text, with its header."""

    def shown(estimate: Estimate, sign: str = "") -> str:
        return "{:{sign}.3f} [{:{sign}.3f}, {:{sign}.3f}]".format(*estimate, sign=sign)

    header = ["model", "AUC", "AUC over tuned", "Brier score", "accuracy", "miscalibration", "leaves"]
    return [[*header, "fit ms", "predict ms"]] + [
        [
            name,
            shown(score.auc),
            "" if name == TUNED else shown(score.auc_over_tuned, "+"),
            shown(score.brier),
            shown(score.accuracy),
            f"{score.calibration_error:.3f}",
            f"{score.trial.leaves:,.0f}",
            f"{score.trial.fit_ms:,.1f}",
            f"{score.trial.predict_ms:.2f}",
        ]
        for name, score in scores.items()
    ]


def describe(holdout: Holdout) -> str:
    arrive, groups = holdout.success[holdout.tested].mean(), holdout.interval_groups()[1]
    return (
        f"Data: {holdout.description}. Of the tested passes, {arrive:.1%} arrive. "
        f"Brackets hold 95% intervals from resampling {groups}."
    )
