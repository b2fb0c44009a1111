"""wallpass train tree and wallpass compare, on made-up pass tables."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from typer.testing import CliRunner

from agent.decision.attributes import EXTENDED, PAPER
from agent.decision.tree import load_tree, pass_chance
from agent.files import WallpassError
from training import ID3Classifier
from training.cli.main import app
from training.trees.holdout import hold_out
from training.trees.scoring import auc_draws, calibration_error


def passes(seed=0, games=6, rows=300):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(rows, len(EXTENDED))).round(3), columns=EXTENDED)
    success = random.logistic(size=rows) < 1 + 3 * table["AngAC"] + table["lead"]
    table.loc[::7, "distDE"] = np.nan
    return table.assign(game=[f"game-{row * games // rows}" for row in range(rows)], success=success.astype(int))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    passes().to_csv("passes.csv", index=False)


def run(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(("name", "columns"), [("paper", PAPER), ("extended", EXTENDED)])
def test_the_player_gets_the_chances_that_training_found(name, columns):
    run(f"train tree passes.csv --attributes {name} -o tree.json")
    table, fresh, nodes = passes(), passes(seed=1), load_tree("tree.json").nodes
    expected = ID3Classifier().fit(table[list(columns)], table["success"]).predict_proba(fresh)[:, 1]
    played = [pass_chance(nodes, row.copy()) for row in fresh[list(EXTENDED)].to_numpy()]
    assert played == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("algorithm", ["id3", "cls", "cart", "chaid"])
def test_one_seed_gives_the_same_bytes_wherever_the_data_lie(tmp_path, algorithm):
    run(f"train tree passes.csv --algorithm {algorithm} --seed 3 -o first.json")
    run(f"train tree {tmp_path}/passes.csv --algorithm {algorithm} --seed 3 -o second.json")
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "second.json").read_bytes()
    run(json.loads((tmp_path / "first.json").read_text())["command"].removeprefix("wallpass") + " -o third.json")
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "third.json").read_bytes()


def test_rules_and_picture(tmp_path):
    figures = json.loads(run("train tree passes.csv --max-depth 1 --rules --picture tree.svg --json"))
    assert len(figures["rules"]) == figures["leaves"] > 1
    assert all("AngAC" in rule for rule in figures["rules"])
    assert "AngAC" in (tmp_path / "tree.svg").read_text()


def test_passes_that_all_fail_get_no_chance():
    passes().assign(success=0).to_csv("failed.csv")
    run("train tree failed.csv -o tree.json")
    assert load_tree("tree.json").nodes["chance"].tolist() == [0]


def test_compare_tests_on_every_input_after_the_flag(tmp_path):
    passes(seed=1).to_csv("a.csv")
    passes(seed=2, rows=100).to_csv("b.csv")
    figures = json.loads(run("compare passes.csv --test a.csv b.csv --attributes paper --json -o report.html"))
    scores, table, fresh = figures["attributes"]["paper"], passes(), pd.concat([passes(1), passes(2, rows=100)])
    chances = ID3Classifier().fit(table[list(PAPER)], table["success"]).predict_proba(fresh)[:, 1]
    assert scores["ID3"]["auc"]["value"] == pytest.approx(roc_auc_score(fresh["success"], chances))
    lead = scores["ID3"]["auc_over_tuned"]
    assert lead["value"] == pytest.approx(
        scores["ID3"]["auc"]["value"] - scores["scikit-learn tuned"]["auc"]["value"]
    )
    assert lead["low"] < lead["value"] < lead["high"]
    assert scores["always arrives"]["accuracy"]["value"] == pytest.approx(fresh["success"].mean())
    assert f"{lead['value']:+.3f} (95% paired interval" in (tmp_path / "report.html").read_text()


def test_one_short_test_match_gets_intervals_as_wide_as_its_luck():
    passes(seed=1, games=1, rows=20).to_csv("short.csv")
    figures = json.loads(run("compare passes.csv --test short.csv --attributes paper --json"))
    accuracy = figures["attributes"]["paper"]["always arrives"]["accuracy"]
    binomial_width = 2 * 1.96 * np.sqrt(accuracy["value"] * (1 - accuracy["value"]) / 20)
    assert accuracy["high"] - accuracy["low"] == pytest.approx(binomial_width, rel=0.2)


def test_no_match_is_on_both_sides_of_a_fold():
    holdout = hold_out(passes(), None, seed=0)
    games = holdout.passes["game"]
    assert sorted(holdout.tested) == list(range(len(games)))
    assert all(set(games[train]).isdisjoint(games[test]) for train, test in holdout.folds)


def test_auc_of_a_resample_counts_each_match_as_often_as_it_was_drawn():
    random = np.random.default_rng(0)
    success, chances, matches = random.random(90) < 0.7, random.random(90).round(1), np.arange(90) // 30
    times = np.array([2.0, 0.0, 1.0])
    expected = roc_auc_score(success, chances, sample_weight=times[matches])
    assert auc_draws(success, chances, matches, times[None]) == pytest.approx([expected])


def test_certainty_in_both_directions_does_not_cancel_into_good_calibration():
    chances = np.repeat([0.0, 1.0], [10, 90])
    assert calibration_error(np.roll(chances, 5), chances) == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train tree passes.csv -o passes.csv", "must end in .json"),
        ("train tree passes.csv --bins 1", "bins must be from 2"),
        ("train tree narrow.csv --attributes extended", "lacks columns of the extended attributes: lead"),
        ("train tree empty.csv", "no passes"),
        ("train policy passes.csv", "holds no possessions"),
        ("compare narrow.csv", "too few passes"),
        ("compare passes.csv --test few.csv", "too few passes for an interval"),
        ("compare passes.csv --test passes.csv", "also among the training inputs"),
        ("compare passes.csv --test", "test inputs after it"),
        ("compare passes.csv --tset a.csv", "no such option"),
    ],
)
def test_bad_input_is_named(command, cause):
    passes(rows=8)[[*PAPER, "success"]].to_csv("narrow.csv")
    passes(seed=1, games=1, rows=9).to_csv("few.csv")
    passes()[:0].to_csv("empty.csv")
    with pytest.raises(WallpassError, match=cause):
        run(command)
