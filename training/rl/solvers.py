"""Value iteration and policy iteration, which need a model, and Q-learning, which does not."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from training.rl.model import Process

TOLERANCE = 1e-9
MAX_ROUNDS = 100_000

# These matrices are small. On a busy machine, BLAS threads spend far longer waiting for each other than working.
single_threaded = threadpool_limits.wrap(1, "blas")


class Solution(NamedTuple):
    move_values: np.ndarray  # states by actions
    rounds: int

    @property
    def values(self) -> np.ndarray:
        return self.move_values.max(axis=1)

    @property
    def policy(self) -> np.ndarray:
        return self.move_values.argmax(axis=1)


@single_threaded
def value_iteration(
    process: Process, in_place: bool = False, tolerance: float = TOLERANCE, max_rounds: int = MAX_ROUNDS
) -> Solution:
    """Sweep until no value moves by more than `tolerance`.

    A synchronous sweep reads the last sweep's values. One `in_place` (asynchronous) uses each new value at once.
    """
    values = np.zeros(len(process.rewards))
    for sweep in range(1, max_rounds + 1):
        before = values.copy()
        if in_place:
            for state in range(len(values)):
                values[state] = (process.rewards[state] + process.onward[state] @ values).max()
        else:
            values = process.move_values(before).max(axis=1)
        if np.abs(values - before).max() <= tolerance:
            return Solution(process.move_values(values), sweep)
    raise ArithmeticError(f"value iteration did not settle in {max_rounds} sweeps; is the discount below 1?")


def evaluate(process: Process, policy: np.ndarray) -> np.ndarray:
    """The exact values of always taking the action policy[s] in state s."""
    states = np.arange(len(policy))
    return np.linalg.solve(np.eye(len(policy)) - process.onward[states, policy], process.rewards[states, policy])


@single_threaded
def policy_iteration(process: Process, max_rounds: int = 1000) -> Solution:
    """Evaluate and improve in turn, until no action is better than the policy's."""
    states = np.arange(len(process.rewards))
    policy = np.zeros_like(states)
    for improvement in range(1, max_rounds + 1):
        solution = Solution(process.move_values(evaluate(process, policy)), improvement)
        better = solution.values > solution.move_values[states, policy] + TOLERANCE
        if not better.any():
            return solution
        policy = np.where(better, solution.policy, policy)
    raise ArithmeticError(f"policy iteration did not settle in {max_rounds} rounds")


SOLVERS: dict[str, Callable[[Process], Solution]] = {
    "value": value_iteration,
    "value-in-place": functools.partial(value_iteration, in_place=True),
    "policy": policy_iteration,
}


class QLearner:
    """Learns move values one step at a time. The nth visit of a move counts 1 / n ** `forgetting`."""

    def __init__(
        self,
        states: int,
        actions: int,
        discount: float,
        exploration: float = 0.1,
        forgetting: float = 0.7,
        seed: int = 0,
    ) -> None:
        self.move_values = np.zeros((states, actions))
        self.visits = np.zeros((states, actions), int)
        self.discount, self.exploration, self.forgetting = discount, exploration, forgetting
        self.random = np.random.default_rng(seed)

    def choose(self, state: int) -> int:
        """The best action, or with the chance `exploration` any action."""
        if self.random.random() < self.exploration:
            return int(self.random.integers(self.move_values.shape[1]))
        return int(self.move_values[state].argmax())

    def learn(self, state: int, action: int, reward: float, successor: int | None, cycles: int = 1) -> None:
        """`successor` is None only if the episode really ended. One that was merely cut short still has one."""
        future = 0.0 if successor is None else self.discount**cycles * self.move_values[successor].max()
        self.visits[state, action] += 1
        rate = self.visits[state, action] ** -self.forgetting
        self.move_values[state, action] += rate * (reward + future - self.move_values[state, action])
