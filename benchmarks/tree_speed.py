"""CPU time of ID3 beside scikit-learn's tree with as many leaves, on made-up data as wide as the extended set.

python benchmarks/tree_speed.py 2000 200000 2000000
"""

import argparse
import functools
import time
import timeit
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from agent.decision.attributes import EXTENDED
from benchmarks.targets import Row, report
from training import ID3Classifier
from training.trees.classifier import suited_settings

TARGET = 2  # times scikit-learn's speed
MANY = 200_000
SECONDS_PER_FIGURE = 0.5


def made_up(rows: int, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Five attributes matter, two of them only together, and about five passes in six arrive."""
    table = random.normal(size=(rows, len(EXTENDED)))
    a, b, c, d, e = table.T[:5]
    return table, random.logistic(size=rows) < 2 + 2 * a + b * c + np.abs(d) - e / 2


def cpu_seconds(job: Callable[[], object], calls: int = 1) -> float:
    """The best of as many tries as fit in the time."""
    tries: list[float] = []
    while sum(tries) < SECONDS_PER_FIGURE:
        tries.append(timeit.timeit(job, number=calls, timer=time.process_time))
    return min(tries) / calls


def compare(sizes: list[int]) -> Iterator[Row]:
    random = np.random.default_rng(0)
    fresh, outcomes = made_up(MANY, random)
    ID3Classifier().fit(fresh[:100], outcomes[:100]).predict(fresh)  # loads the compiled code
    for rows in sizes:
        table, success = made_up(rows, random)
        ours = ID3Classifier().fit(table, success)
        leaf = suited_settings(rows)["min_leaf"]
        theirs = DecisionTreeClassifier(max_leaf_nodes=ours.get_n_leaves(), min_samples_leaf=leaf, random_state=0)
        print(f"{rows:,} training rows")
        for title, method, arguments, calls in (
            ("fit", "fit", (table, success), 1),
            ("predict one row", "predict_proba", (fresh[:1],), 100),
            ("predict 2,000", "predict_proba", (fresh[:2000],), 10),
            (f"predict {MANY:,}", "predict_proba", (fresh,), 1),
        ):
            jobs = (functools.partial(getattr(model, method), *arguments) for model in (ours, theirs))
            own, peer = (1e3 * cpu_seconds(job, calls) for job in jobs)
            measured = f"ID3 {own:.4f} ms, scikit-learn {peer:.4f} ms, {peer / own:.1f} times"
            yield Row(f"  {title}", f"{TARGET} times", measured, peer >= TARGET * own)
        for name, model in ("ID3", ours), ("scikit-learn", theirs):
            brier = np.mean((model.predict_proba(fresh)[:, 1] - outcomes) ** 2)
            print(f"  {name}: {model.get_n_leaves()} leaves, Brier score {brier:.4f} on fresh rows", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+", metavar="ROWS")
    report(compare(parser.parse_args().sizes))
