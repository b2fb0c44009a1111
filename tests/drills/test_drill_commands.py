import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from agent.decision.attributes import EXTENDED
from agent.decision.policy import MOVES, PROSPECTS, Move, Policy
from agent.decision.policy_file import GRID, load_policy
from agent.decision.tree import load_tree, pass_chance
from agent.files import WallpassError
from agent.physics.params import Rules
from agent.tactics import load_tactics
from training.cli.main import app
from training.report.experiment_picture import draw_experiment
from training.rl.playing import smoothed
from training.simulator.drills import experiment
from training.simulator.drills.running import table_of
from training.simulator.match import play_match


def wallpass(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_the_passing_table_is_seeded_and_trains_a_tree(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        wallpass("drill", "passing", "-n", 60, "--seed", seed, "-o", tmp_path / f"{name}.csv")
    first, again, other = ((tmp_path / f"{name}.csv").read_bytes() for name in "abc")
    assert first == again != other
    table = pd.read_csv(tmp_path / "a.csv")
    assert set(table["explored"]) == {0, 1}
    assert table["success"].mean() > 0.5
    assert (table["passer"] != table["receiver"]).all()
    figures = json.loads(wallpass("train", "tree", tmp_path / "a.csv", "--json"))
    assert (figures["passes"], figures["attributes"]) == (60, "extended")


def test_shots_that_look_better_score_more_often(tmp_path):
    figures = json.loads(wallpass("drill", "shooting", "-n", 100, "-o", tmp_path / "shots.csv", "--json"))
    table = pd.read_csv(tmp_path / "shots.csv")
    assert figures["success"] == pytest.approx((table["outcome"] == "goal").mean())
    chances = table.groupby("success")["chance"].mean()
    assert chances[1] > chances[0]


def test_choosers_get_the_same_starts_and_are_obeyed(tmp_path):
    wallpass("drill", "dribble-or-pass", "-n", 4, "-o", tmp_path / "steps.csv")
    steps = pd.read_csv(tmp_path / "steps.csv")
    assert (steps.groupby(["game", "chooser"])["x"].first().groupby("game").nunique() == 1).all()
    moves = steps[steps["explored"]].groupby("chooser")["move"].agg(set)
    assert (moves["dribble"], moves["pass"], moves["random"]) == ({0}, {1}, {0, 1})


def test_a_drill_that_gives_nothing_ends_with_an_error():
    with pytest.raises(WallpassError, match="no such kicks"):
        table_of(1, "barren", 0, lambda random: [])


def test_a_table_never_replaces_a_log(tmp_path):
    with pytest.raises(WallpassError, match=r"must end in \.csv"):
        wallpass("drill", "passing", "-o", tmp_path / "match.rcg")


def test_a_policy_can_be_learned_by_play_alone(tmp_path):
    with pytest.raises(WallpassError, match="nothing to learn from"):
        wallpass("train", "policy")
    wallpass("train", "policy", "--bouts", 2, "--attacks", 10, "--rounds", 2, "-o", tmp_path / "policy.json")
    document = json.loads((tmp_path / "policy.json").read_text())
    assert "--attacks=10" in document["command"]
    assert document["data"]["drill_games"]["self-play"] == 2


def test_rebuilding_twice_gives_the_same_three_models(tmp_path):
    rules, tactics, log = Rules.new(), load_tactics(), tmp_path / "match.rcg.gz"
    rules.server.half_time, rules.server.nr_extra_halfs, rules.server.penalty_shoot_outs = 30, 0, False
    play_match(tactics, tactics, 0, rules, log)
    for folder in "ab":
        wallpass("train", "all", log, "--passes", 40, "--bouts", 1, "--attacks", 2, "-o", tmp_path / folder)
    for name in ("tree-paper.json", "tree-extended.json", "policy-default.json"):
        text = (tmp_path / "a" / name).read_text()
        assert text == (tmp_path / "b" / name).read_text()
        document = json.loads(text)
        assert document["command"].startswith("wallpass train all match.rcg.gz --passes=40")
        assert document["data"]["games"] == ["match"]
        assert document["data"]["drill_games"]
    load_tactics(str(tmp_path / "a/tree-paper.json"), str(tmp_path / "a/policy-default.json"))


def test_baselines_keep_the_values_and_fix_the_choice(tmp_path):
    for name, move in (("always-dribble", Move.DRIBBLE), ("always-pass", Move.PASS)):
        wallpass("train", "baseline", name, "-o", tmp_path / "policy.json")
        policy = load_policy(tmp_path / "policy.json")
        assert (policy.move_values.reshape(-1, MOVES).argmax(axis=1) == move).all()
        assert (policy.values == load_policy("default").values).all()
    wallpass("train", "baseline", "constant-tree", "--chance", 0.7, "-o", tmp_path / "tree.json")
    assert pass_chance(load_tree(tmp_path / "tree.json").nodes, np.zeros(len(EXTENDED))) == 0.7


def test_smoothing_removes_noise_and_keeps_what_pressure_changes():
    worths = np.random.default_rng(0).normal(0, 0.01, (*GRID, PROSPECTS, MOVES))
    worths[:, :, 0, :, Move.PASS] += 0.015
    worths[:, :, 1:, :, Move.DRIBBLE] += 0.015
    policy = smoothed(Policy.new(move_values=worths.ravel()))
    best, wanted = (
        policy.move_values.reshape(*GRID, PROSPECTS, MOVES).argmax(axis=-1),
        [[Move.PASS], [Move.DRIBBLE], [Move.DRIBBLE]],
    )
    assert (best == wanted).mean() > 0.98 > (worths.argmax(axis=-1) == wanted).mean()


def test_the_experiment_finds_a_rule_that_is_there(monkeypatch):
    monkeypatch.setattr(experiment, "REPEATS", {experiment.ID3: 3})
    random, count = np.random.default_rng(0), 1600
    passes = pd.DataFrame(random.random((count, len(EXTENDED))), columns=EXTENDED)
    rows = np.arange(count)
    passes = passes.assign(game=rows // 80, cycle=rows // 4, explored=1, success=passes["lead"] > 0.5)
    result = experiment.run_experiment(passes, 0)
    assert result.random.low < 0.5 < result.random.high
    assert result.curves["extended"][experiment.ID3][-1].low > 0.85
    assert result.curves["paper"][experiment.ID3][-1].value < 0.6  # `lead` is not among them
    assert result.settles_at("extended") <= 400
    assert len(draw_experiment(result).axes) == 2
