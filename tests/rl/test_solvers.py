import runpy
from pathlib import Path

import numpy as np
import pytest

from training.rl.model import Process, TransitionCounts
from training.rl.solvers import SOLVERS, QLearner, value_iteration

DISCOUNT, LAST = 0.9, 4


def corridor_step(state, action, random):
    """Left of the first cell lies a small prize, right of the last a large one. One step in five slips."""
    successor = state + (2 * action - 1) * (random.random() < 0.8)
    return (successor, 0.0) if 0 <= successor <= LAST else (2, 0.7 if successor < 0 else 1.0)


@pytest.fixture(scope="module")
def corridor():
    random, counts = np.random.default_rng(0), TransitionCounts(LAST + 1, 2)
    for state, action, _ in np.ndindex(LAST + 1, 2, 3000):
        counts.add(state, action, *corridor_step(state, action, random))
    return counts.process(DISCOUNT, possible=False)


def test_the_tutorials_smoothing():
    counts = TransitionCounts(3, 2)
    for successor in 0, 1, 1, 1:
        counts.add(0, 0, successor)
    assert counts.probabilities()[0] == pytest.approx(np.array([[0.2, 0.6, 0.2], [1 / 3] * 3]))
    assert counts.probabilities(np.array([True, True, False]))[0, 0] == pytest.approx([0.25, 0.75, 0])


@pytest.mark.parametrize("solve", SOLVERS.values())
def test_a_problem_solved_by_hand(solve):
    take_or_wait = Process(np.array([[5.0, 1.0]]), np.array([[[0.0], [0.9]]]))
    assert solve(take_or_wait).move_values[0] == pytest.approx([5, 10])


def test_the_solvers_agree(corridor):
    synchronous, in_place, by_policy = (solve(corridor) for solve in SOLVERS.values())
    assert synchronous.policy.tolist() == [0, 0, 1, 1, 1]
    assert in_place.move_values == pytest.approx(synchronous.move_values)
    assert by_policy.move_values == pytest.approx(synchronous.move_values)
    assert by_policy.rounds < in_place.rounds < synchronous.rounds


def test_q_learning_agrees_though_every_episode_is_cut_short(corridor):
    random, learner = np.random.default_rng(1), QLearner(LAST + 1, 2, DISCOUNT, exploration=0.5)
    for state in random.integers(LAST + 1, size=10_000):
        for _ in range(5):
            action = learner.choose(state)
            successor, reward = corridor_step(state, action, random)
            learner.learn(state, action, reward, successor)
            state = successor
    assert learner.move_values == pytest.approx(value_iteration(corridor).move_values, abs=0.05)


def test_a_process_without_discount_is_refused():
    with pytest.raises(ArithmeticError, match="did not settle"):
        value_iteration(Process(np.ones((1, 1)), np.ones((1, 1, 1))), max_rounds=100)


def test_the_pendulum_learns_to_balance():
    pendulum = runpy.run_path(Path(__file__).parents[2] / "examples" / "pendulum.py")
    lengths = pendulum["learn"](trials=80, seed=0)
    assert pendulum["STATES"] == 163
    assert np.mean(lengths[-20:]) > 3 * np.mean(lengths[:10])
