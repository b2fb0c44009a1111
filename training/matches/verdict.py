"""What a run of scores shows, with 95% confidence."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import ndtri, stdtrit

RISK = 0.05
POWER = 0.8
# The sequential test is sharpest for a true difference of about 1/sqrt(this) deviations of one game.
PRIOR_GAMES = 4
SMALLEST_DIFFERENCE = 0.25  # goals a game; a smaller one counts as level

Score = tuple[int, int]


class Interval(NamedTuple):
    mean: float
    margin: float  # infinite when there are too few games

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin


def _variance(scores: Sequence[Score]) -> float:
    """Of the goal difference. If all are equal, that is luck, and the variance of Poisson goals stands in."""
    observed = statistics.variance(ours - theirs for ours, theirs in scores) if len(scores) > 1 else 0
    return observed or max(statistics.fmean(map(sum, scores)), 1)


def goal_difference(scores: Sequence[Score], sequential: bool = False) -> Interval:
    """Student's interval; or, if `sequential`, a wider one that stays valid however often it is consulted.

    The second inverts the t-test's likelihood ratio, averaged over a normal prior on the effect size.
    """
    games, mean = len(scores), statistics.fmean(ours - theirs for ours, theirs in scores)
    if games < 2:
        return Interval(mean, math.inf)
    if not sequential:
        return Interval(mean, float(stdtrit(games - 1, 1 - RISK / 2)) * math.sqrt(_variance(scores) / games))
    weight = games + PRIOR_GAMES
    bound = weight * (1 - (RISK**2 * PRIOR_GAMES / weight) ** (1 / games))
    if bound >= games:
        return Interval(mean, math.inf)
    return Interval(mean, math.sqrt(_variance(scores) * (games - 1) / games * bound / (games - bound)))


def win_rate(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval."""
    z = float(ndtri(1 - RISK / 2))
    centre, margin = wins + z * z / 2, z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    return max((centre - margin) / (games + z * z), 0), min((centre + margin) / (games + z * z), 1)


def verdict(difference: Interval) -> str:
    if difference.low > 0:
        return "better"
    if difference.high < 0:
        return "worse"
    return "level" if abs(difference.mean) + difference.margin < SMALLEST_DIFFERENCE else "undecided"


def more_games(scores: Sequence[Score], sequential: bool = False) -> int:
    """About how many more would probably show a difference of the size seen so far."""
    games, seen = len(scores), goal_difference(scores, sequential)
    deviation = math.sqrt(_variance(scores))
    deviations = (3.0 if sequential else ndtri(1 - RISK / 2)) + ndtri(POWER)
    needed = (deviations * deviation / max(abs(seen.mean), SMALLEST_DIFFERENCE)) ** 2 + 2
    return 2 * math.ceil(max(float(f"{needed - games:.2g}"), 2) / 2)
