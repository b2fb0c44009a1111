"""A decision process as arrays, and its estimate from counted transitions."""

from typing import NamedTuple

import numpy as np


class Process(NamedTuple):
    """All that the solvers need: a move is worth rewards[s, a] + onward[s, a] @ values.

    `onward[s, a, t]` is the probability of reaching t times the discount on the way. It may therefore
    differ between steps that take different times, and be negative where the opponent moves next.
    """

    rewards: np.ndarray
    onward: np.ndarray

    def move_values(self, values: np.ndarray) -> np.ndarray:
        return self.rewards + self.onward @ values


class TransitionCounts:
    """What happened after each action in each state."""

    def __init__(self, states: int, actions: int) -> None:
        self.visits = np.zeros((states, actions, states))
        self.reward_sums = np.zeros((states, actions))

    def add(self, state: int, action: int, successor: int, reward: float = 0.0) -> None:
        self.visits[state, action, successor] += 1
        self.reward_sums[state, action] += reward

    def probabilities(self, possible: np.ndarray | bool = True) -> np.ndarray:
        """Each successor that is `possible` but was never reached gets one count: 1, 3, 0 gives 0.2, 0.6, 0.2.

        With many states those counts swamp the data, so say which successors are possible, by any mask that
        broadcasts to states by actions by states. An action with no successor at all ends the episode.
        """
        counts = np.maximum(self.visits, possible)
        return counts / counts.sum(axis=2, keepdims=True).clip(1)

    def process(self, discount: float, possible: np.ndarray | bool = True) -> Process:
        rewards = self.reward_sums / self.visits.sum(axis=2).clip(1)
        return Process(rewards, discount * self.probabilities(possible))
