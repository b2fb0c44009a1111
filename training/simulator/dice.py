"""Seeded noise. Its state is a record, so that matches in one process do not disturb each other."""

import math

import numpy as np

from agent.kernel import kernel
from agent.physics.geometry import polar
from agent.records import Record


class Dice(Record):
    older: np.uint64
    newer: np.uint64


def seeded_dice(seed: np.random.SeedSequence) -> Dice:
    older, newer = seed.generate_state(2, np.uint64)
    return Dice.new(older=older, newer=newer)


@kernel
def roll(dice: Dice) -> float:
    """Uniform in [0, 1), by xorshift128+."""
    mixed, kept = dice.older ^ (dice.older << np.uint64(23)), dice.newer
    dice.older = kept
    dice.newer = mixed ^ kept ^ (mixed >> np.uint64(18)) ^ (kept >> np.uint64(5))
    total = ((dice.newer >> np.uint64(11)) + (kept >> np.uint64(11))) & np.uint64(2**53 - 1)
    return np.int64(total) * 2.0**-53


@kernel
def spread(dice: Dice, bound: float) -> float:
    """Uniform between -bound and bound."""
    return bound * (2.0 * roll(dice) - 1.0)


@kernel
def noise(dice: Dice, bound: float) -> complex:
    """The server's random vector: uniform in length and in direction."""
    return polar(bound * roll(dice), spread(dice, 180.0)) if bound > 0 else 0j


@kernel
def gaussian(dice: Dice, deviation: float) -> float:
    return deviation * math.sqrt(-2.0 * math.log(1.0 - roll(dice))) * math.cos(2.0 * math.pi * roll(dice))
