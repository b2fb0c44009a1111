import math

import numpy as np
import pytest
from scipy import stats

from training.matches.verdict import goal_difference, more_games, verdict, win_rate


def draw_scores(random, games, ours=3.0, theirs=3.0):
    return list(zip(random.poisson(ours, games).tolist(), random.poisson(theirs, games).tolist(), strict=True))


def test_intervals_agree_with_scipy():
    scores = [(3, 1), (0, 0), (2, 4), (5, 1), (1, 0)]
    expected = stats.ttest_1samp([ours - theirs for ours, theirs in scores], 0).confidence_interval()
    interval = goal_difference(scores)
    assert (interval.low, interval.high) == pytest.approx(expected)
    assert win_rate(8, 10) == pytest.approx(stats.binomtest(8, 10).proportion_ci(method="wilson"))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([(9, 0)], "undecided"),
        ([(1, 0)] * 2, "undecided"),  # equal results do not mean that there is no noise
        ([(4, 1), (3, 1), (5, 0), (2, 0)], "better"),
        ([(1, 4), (1, 3), (0, 5), (0, 2)], "worse"),
        ([(1, 0), (0, 1)] * 50, "level"),
    ],
)
def test_verdicts(scores, expected):
    assert verdict(goal_difference(scores)) == expected


def test_one_game_has_no_interval():
    assert goal_difference([(2, 1)]).margin == math.inf


def test_the_games_said_to_be_needed_would_decide():
    scores = [(3, 1), (0, 2), (4, 1), (2, 3)]
    repeats = 1 + math.ceil(more_games(scores) / len(scores))
    assert verdict(goal_difference(scores * repeats)) == "better"
    assert verdict(goal_difference(scores * (repeats // 4))) == "undecided"


def ever_decides(scores, sequential):
    looks = range(2, len(scores) + 1, 2)
    return any(verdict(goal_difference(scores[:n], sequential)) in ("better", "worse") for n in looks)


def test_looking_after_every_pair_misleads_only_the_ordinary_interval():
    random = np.random.default_rng(0)
    equal_teams = [draw_scores(random, 40) for _ in range(100)]
    assert sum(ever_decides(scores, sequential=True) for scores in equal_teams) <= 5
    assert sum(ever_decides(scores, sequential=False) for scores in equal_teams) >= 15


def test_the_sequential_test_soon_finds_a_large_difference():
    random = np.random.default_rng(0)
    assert sum(ever_decides(draw_scores(random, 14, 4.8, 0.8), sequential=True) for _ in range(20)) >= 18
