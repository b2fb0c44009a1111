"""Balance a pole on a cart: count transitions, solve them after every fall, and plot how long it stays up.

python examples/pendulum.py --trials 150 --seed 0 --picture pendulum.png
"""

import math
from pathlib import Path

import numpy as np
import typer
from matplotlib.figure import Figure

from training.rl.model import Process, TransitionCounts
from training.rl.solvers import policy_iteration

GRAVITY, CART_MASS, POLE_MASS, HALF_POLE, PUSH, TICK = 9.8, 1.0, 0.1, 0.5, 10.0, 0.02  # SI units
TRACK_END, FALLEN_ANGLE = 2.4, math.radians(12)
EDGES = ([-0.8, 0.8], [-0.5, 0.5], np.radians([-6, -1, 0, 1, 6]), np.radians([-50, 50]))  # x, speed, angle, spin
SHAPE = tuple(len(edges) + 1 for edges in EDGES)
FAILED = math.prod(SHAPE)  # 162 boxes come first, so this is the 163rd state
STATES, ACTIONS, DISCOUNT = FAILED + 1, 2, 0.995
LONGEST_TRIAL = 3000  # steps: one minute

Cart = tuple[float, float, float, float]


def push(cart: Cart, action: int) -> Cart:
    x, speed, angle, spin = cart
    mass, sin, cos = CART_MASS + POLE_MASS, math.sin(angle), math.cos(angle)
    drive = ((PUSH if action else -PUSH) + POLE_MASS * HALF_POLE * spin**2 * sin) / mass
    twist = (GRAVITY * sin - cos * drive) / (HALF_POLE * (4 / 3 - POLE_MASS * cos**2 / mass))
    acceleration = drive - POLE_MASS * HALF_POLE * twist * cos / mass
    return x + TICK * speed, speed + TICK * acceleration, angle + TICK * spin, spin + TICK * twist


def state_of(cart: Cart) -> int:
    if abs(cart[0]) > TRACK_END or abs(cart[2]) > FALLEN_ANGLE:
        return FAILED
    state = 0
    for value, edges in zip(cart, EDGES, strict=True):
        state = state * (len(edges) + 1) + sum(value > edge for edge in edges)
    return int(state)


def possible_successors() -> np.ndarray:
    """In one short step the cart stays in its box or crosses one edge."""
    boxes = np.array(list(np.ndindex(SHAPE)))
    return np.pad(np.abs(boxes[:, None] - boxes).sum(axis=2) <= 1, (0, 1))[:, None, :]


def learn(trials: int, seed: int) -> list[int]:
    """How many steps the pole stayed up in each trial."""
    random, counts = np.random.default_rng(seed), TransitionCounts(STATES, ACTIONS)
    possible, policy, lengths = possible_successors(), random.integers(ACTIONS, size=STATES), []
    rewards = np.zeros((STATES, ACTIONS))
    rewards[FAILED] = -1
    for _ in range(trials):
        cart, steps = (random.uniform(-1, 1), 0.0, random.uniform(-0.02, 0.02), 0.0), 0
        state = state_of(cart)
        while state != FAILED and steps < LONGEST_TRIAL:
            action = policy[state]
            cart, steps = push(cart, action), steps + 1
            successor = state_of(cart)
            counts.add(state, action, successor)
            state = successor
        lengths.append(steps)
        policy = policy_iteration(Process(rewards, DISCOUNT * counts.probabilities(possible))).policy
    return lengths


def main(trials: int = typer.Option(150, min=10), seed: int = 0, picture: Path = Path("pendulum.png")) -> None:
    lengths = learn(trials, seed)
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "trial", "ylabel": "steps until the pole falls", "yscale": "log"})
    axes.plot(range(1, trials + 1), lengths, ".", alpha=0.5, label="each trial")
    axes.plot(range(10, trials + 1), np.convolve(lengths, np.full(10, 0.1), "valid"), label="mean of the last 10")
    axes.legend()
    figure.savefig(picture)
    print(f"Mean steps: first 10 trials {np.mean(lengths[:10]):.0f}, last 10 {np.mean(lengths[-10:]):.0f}")
    print(f"Learning curve: {picture}")


if __name__ == "__main__":
    typer.run(main)
