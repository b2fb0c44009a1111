import json

import numpy as np
import pytest
from typer.testing import CliRunner

from agent.files import WallpassError
from training.cli.main import app
from training.matches import screening
from training.matches.screening import effects
from training.simulator.match import Result


def screen(*arguments):
    return CliRunner().invoke(app, ["screen", *arguments], catch_exceptions=False).stdout


def test_intervals_cover_the_true_effects_as_often_as_they_should():
    random, truth, covered = np.random.default_rng(0), np.array([1.0, 0.0, -0.5, 0.2]), []
    for _ in range(300):
        signs = random.choice([-1, 1], (20, len(truth)))
        found = effects(signs, signs @ truth + random.normal(0, 2, len(signs)))
        covered += [effect.low < true < effect.high for effect, true in zip(found, truth, strict=True)]
    assert 0.93 < np.mean(covered) < 0.97


def test_it_says_which_way_each_weight_should_move(monkeypatch):
    def play_match(left, right, seed, rules):
        goals = (round(team.weights.roam - team.weights.overlap / 2) + 9 for team in (left, right))
        return Result((next(goals) + seed % 2, next(goals) + seed // 2 % 2), (0, 0), 0)

    monkeypatch.setattr(screening, "play_match", play_match)
    lines = screen("caution", "overlap=2", "roam=2", "--games=60").splitlines()[1:]
    assert [(line.split()[0], line.partition(")")[2].strip()) for line in lines] == [
        ("roam", "raise it"),
        ("overlap", "lower it"),
        ("caution", ""),
    ]


def test_real_games_give_the_same_figures_on_any_number_of_cores():
    arguments = "loss", "caution", "--games=14", "--half-time=30", "--json"
    result = screen(*arguments, "--jobs=2")
    assert result == screen(*arguments, "--jobs=1")
    assert all(row["low"] < row["high"] for row in json.loads(result)["weights"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rome"], "not a weight"),
        (["roam=far"], "give a step"),
        (["pass_window"], "give a step"),
        (["roam", "roam=2"], "only once"),
        (["roam", "--games=5"], "at least 12"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(arguments, cause):
    with pytest.raises(WallpassError, match=cause):
        screen(*arguments)
