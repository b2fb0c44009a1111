"""Weights as a command line names them: with a range to search, or with a step to try."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from agent.decision.weights import Weights
from agent.files import WallpassError

DIGITS = 5  # so that the last bits of the optimiser's arithmetic cannot change a candidate
USUAL_STEP = 0.25  # of a weight's value


def _value_of(name: str, weights: Weights) -> float:
    names = Weights.layout.names or ()
    if name not in names:
        raise WallpassError(f"{name!r} is not a weight; these are: {', '.join(names)}")
    return float(getattr(weights, name))


@dataclass(frozen=True)
class Dial:
    """A weight and the range in which it is searched."""

    name: str
    low: float
    high: float

    def value_at(self, place: float) -> float:
        return float(f"{self.low + min(max(place, 0), 1) * (self.high - self.low):.{DIGITS}g}")

    def place_of(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)


def parse_dial(text: str, start: Weights) -> Dial:
    """NAME=LOW:HIGH, or NAME alone for a range from nothing to twice its value."""
    name, has_range, bounds = text.partition("=")
    value = _value_of(name, start)
    try:
        low, high = map(float, bounds.split(":")) if has_range else sorted((0, 2 * value))
    except ValueError:
        low = high = math.nan
    if not 0 < high - low < math.inf:
        raise WallpassError(f"{text}: give a range to search, as {name}=LOW:HIGH")
    return Dial(name, low, high)


class Nudge(NamedTuple):
    name: str
    value: float
    step: float


def parse_nudge(text: str, weights: Weights) -> Nudge:
    """NAME=STEP, or NAME alone for the usual step."""
    name, has_step, given = text.partition("=")
    value = _value_of(name, weights)
    try:
        step = float(given) if has_step else USUAL_STEP * abs(value)
    except ValueError:
        step = math.nan
    if not 0 < step < 1e9:
        raise WallpassError(f"{text}: give a step above zero, as {name}=STEP")
    return Nudge(name, value, step)
