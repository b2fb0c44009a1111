"""What a recorded game tells: explanations, believed passes and the page."""

import json
import shutil
import sys

import numpy as np
import pytest

from agent.decision.attributes import EXTENDED
from agent.decision.tree import load_tree, pass_chance
from agent.files import WallpassError
from agent.tactics import DEFAULT_TREE
from tests.report.browser import CHROMIUM, chromium
from training.gamelog.inputs import load_passes
from training.recordings.truth import pair_nearest


@pytest.fixture(scope="module")
def passes(series):
    return load_passes(series)


@pytest.fixture(scope="module")
def a_pass(passes):
    return passes[passes["counted"] & (passes["team"] == "Wallpass_B")].iloc[-1]


@pytest.fixture
def explain(wallpass, series, a_pass):
    def explain(*options, game=series):
        return wallpass("explain", game, a_pass.cycle, a_pass.passer, "--team", a_pass.team, *options)

    return explain


def test_believed_passes_carry_the_trees_chance_and_the_logs_label(series, passes):
    nodes = load_tree(DEFAULT_TREE).nodes
    rows = np.ascontiguousarray(passes[list(EXTENDED)])
    assert [pass_chance(nodes, row.copy()) for row in rows] == passes["chance"].tolist()
    logged = load_passes(series / "game-0001.rcg.gz")
    both = passes[passes["counted"]].merge(logged, on=["cycle", "team", "passer"])
    assert "chance" not in logged and len(both) == passes["counted"].sum() >= 5
    assert (both["success_x"] == both["success_y"]).all()
    assert 0 < (both["distAB_x"] - both["distAB_y"]).abs().median() < 2


def test_a_pass_is_explained_beside_the_truth(explain, a_pass):
    facts = json.loads(explain("--json"))
    chosen, *losers = facts["decision"]["options"]
    assert chosen["label"] == f"pass to #{a_pass.receiver}" and facts["command"]["action"] == "kick"
    assert chosen["rule"] == load_tree(DEFAULT_TREE).rule(a_pass[list(EXTENDED)].to_numpy(float, copy=True))
    assert chosen["attributes"]["distAB"] == pytest.approx(a_pass.distAB, abs=0.01)
    assert sum(option["alike"] for option in [chosen, *losers]) == facts["decision"]["weighed"]
    errors = {row["what"]: row.get("error") for row in facts["belief"]}
    assert errors["itself"] < 0.3 and errors["ball"] < 0.5
    text = " ".join(explain().split())
    assert chosen["rule"] in text and all(option["why"] in text for option in losers)
    assert facts["decision"]["fallback"]["description"] in text and "again" not in facts


def test_the_same_code_decides_the_same_and_another_may_not(explain, tmp_path):
    facts = json.loads(explain("--again", "--json"))
    assert facts["again"]["command"] == facts["command"]
    assert len(facts["again"]["decision"]["options"]) == facts["decision"]["weighed"]
    mine = tmp_path / "mine.py"
    mine.write_text("from agent.custom import *\n@behaviour('on_ball')\ndef dither(player): pass")
    text = explain("--behaviours", mine)
    assert "would be different" in text and "Behaviour: your dither" in text


def test_a_recording_is_told_in_its_own_terms(explain, series, tmp_path, capsys):
    """Here one was made when an attribute and a kind of option had other names."""
    kinds = [option["kind"] for option in json.loads(explain("--json"))["decision"]["options"]]
    other = json.dumps(next(kind for kind in kinds if kind != "pass").upper()).encode()
    shutil.copytree(series, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.glob("*.rec"):
        path.write_bytes(path.read_bytes().replace(b'"distAB"', b'"span"', 1).replace(other, b'"HOOF"', 1))
    text = explain(game=tmp_path)
    assert "span=" in text and "hoof" in text and "distAB" not in text
    table = load_passes(tmp_path)
    assert table["distAB"].isna().all() and table["distAE"].notna().all()
    assert "recorded without distAB" in capsys.readouterr().err


def test_another_match_s_log_is_refused(wallpass, explain, tmp_path):
    wallpass("match", "--server", "builtin", "--half-time", 15, "--seed", 9, "--out", tmp_path)
    with pytest.raises(WallpassError, match="not recorded in the match"):
        explain("--log", tmp_path / "game-0001.rcg.gz")
    with pytest.raises(WallpassError, match="no recordings here"):
        explain(game=tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((9000, 7), "cycle 9000 was not recorded"),
        ((5, 1), "Wallpass_A #1 and Wallpass_B #1"),
        ((5, 1, "--team", "Blues"), "there is Wallpass_A and Wallpass_B"),
        ((5, "--game", 2), "games from 1 to 1"),
    ],
)
def test_a_question_without_one_answer_says_what_there_is(wallpass, series, arguments, cause):
    with pytest.raises(WallpassError, match=cause):
        wallpass("explain", series, *arguments)


def test_the_nearest_pair_goes_first():
    believed, true = np.array([[0, 10, np.nan]], complex), np.array([[3, 1, np.nan, 50]], complex)
    assert pair_nearest(believed, true).tolist() == [[1, 0, -1, -1]]


def test_the_benchmark_measures_a_recorded_game(series, monkeypatch, capsys):
    from benchmarks.world_model import main

    monkeypatch.setattr(sys, "argv", ["world_model.py", str(series), "--json"])
    with pytest.raises(SystemExit):
        main()
    assert 0 < json.loads(capsys.readouterr().out)["errors"]["own position"]["mean_error"] < 0.1


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_page_shows_a_decision_while_paused(wallpass, series, explain, a_pass, tmp_path):
    wallpass("replay", series / "game-0001.rcg.gz", "-o", tmp_path / "page.html")
    options = json.loads(explain("--json"))["decision"]["options"]
    with chromium() as page:
        page.open(f"{(tmp_path / 'page.html').as_uri()}#{a_pass.cycle - 1}")
        page.press("d")
        assert page.texts("#decision h2") == [f"Wallpass_B #{a_pass.passer}: {options[0]['label']}"]
        assert page.texts("#decision small") == [option["why"] for option in options[:6]]
        assert options[0]["rule"] in page.texts("#decision p")
        page.press(" ")
        assert page.run("document.getElementById('decision').hidden")
        assert not page.seen("Runtime.exceptionThrown")
