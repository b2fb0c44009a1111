"""The dribble-or-pass drill as a Gymnasium environment. Importing this registers "wallpass/DribbleOrPass-v0"."""

from typing import Any

import gymnasium
import numpy as np

from agent.decision.policy import Move
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH, LEFT
from agent.tactics import load_tactics
from training.simulator.drills.attack import KINDS, Attack

WIDEST_SPACE = 30.0
LOW = np.array([-HALF_LENGTH, -HALF_WIDTH, 0, *(0, -1) * len(KINDS)], np.float32)
HIGH = np.array([HALF_LENGTH, HALF_WIDTH, WIDEST_SPACE, *(1, 1) * len(KINDS)], np.float32)


class DribbleOrPass(gymnasium.Env[np.ndarray, np.int64]):
    """Action 0 dribbles and 1 passes; a goal earns 1.

    The observation is the holder's belief: the ball's x and y, the metres to the nearest opponent, and the chance
    and score of its best dribble, then of its best pass. `info["state"]` is the state in the policy's table.
    """

    def __init__(self, tree: str = "default", policy: str = "default", weights: str | None = None) -> None:
        self.tactics = load_tactics(tree, policy, weights)
        self.action_space = gymnasium.spaces.Discrete(len(KINDS))
        self.observation_space = gymnasium.spaces.Box(LOW, HIGH)
        self.attack: Attack | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self.attack = Attack(self.tactics, self.np_random)
        while not self.attack.decision:  # it ended before there was any choice
            self.attack = Attack(self.tactics, self.np_random)
        return self._observe(self.attack)

    def step(self, action: np.int64) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        attack = self.attack
        if attack is None or attack.decision is None:
            raise gymnasium.error.ResetNeeded("no attack is under way: call reset()")
        if action not in self.action_space:
            raise ValueError(f"the action must be 0 (dribble) or 1 (pass), not {action!r}")
        attack.make(Move(int(action)))
        observation, info = self._observe(attack)
        ended = attack.decision is None and not attack.timed_out
        return observation, float(attack.steps.scorer == LEFT), ended, attack.timed_out, info

    def _observe(self, attack: Attack) -> tuple[np.ndarray, dict[str, Any]]:
        """After the end it is the attackers' last belief, so that a learner can bootstrap from a time-out."""
        seen = attack.latest
        values = [seen.ball.real, seen.ball.imag, seen.space]
        for kinds in KINDS.values():
            best = seen.best(*kinds)
            values += [0.0, -1.0] if best is None else [best.chance, best.score]
        return np.array(values, np.float32).clip(LOW, HIGH), {"state": seen.state}


gymnasium.register("wallpass/DribbleOrPass-v0", f"{__name__}:DribbleOrPass")
