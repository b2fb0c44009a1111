"""A user's file of behaviours, and the tutorial."""

import json
import re

import pytest

from agent.decision.behaviours import BEHAVIOURS, PROPOSERS
from agent.files import WallpassError
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from training.gamelog.inputs import load_passes
from training.simulator.match import Match

HEAD = "from agent.custom import *\n"


def test_the_example_plays_without_errors_and_is_named_as_the_users(wallpass, series):
    assert json.loads((series / "game-0001.json").read_text())["figures"][0]["errors"] == 0
    left, right = json.loads(wallpass("explain", series, "--json"))["teams"]
    assert left["own"].keys() == {"behaviour defend", "action long_ball", "file"} and not right["own"]
    cycle, shirt = next(row for row in left["choices"] if row["what"] == "your lurk (defend)")["examples"][-1]
    assert "Behaviour: your lurk" in wallpass("explain", series, cycle, shirt, "--team", "left")


def test_the_tutorial_s_action_is_weighed_and_named(wallpass, pytestconfig, tmp_path):
    tutorial, mine = (pytestconfig.rootpath / "docs/behaviours.md").read_text(), tmp_path / "mine.py"
    mine.write_text("\n".join(re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)))
    match = Match(seed=1)
    match.add_team(0, load_tactics(behaviours=str(mine)), shirts=(6, 11))
    match.set_mode(Mode.PLAY_ON)
    with match.recording_players(tmp_path):
        for _ in range(40):
            match.place_player(5, -20), match.place_player(10, -1), match.place_ball(-19.4)
            match.step()
    assert "your long_ball to #11" in wallpass("explain", tmp_path, 38, 6)
    assert "long_ball" not in PROPOSERS and load_tactics().behaviours == BEHAVIOURS


def test_an_action_that_wins_is_carried_out_and_kept_from_the_trees_data(wallpass, tmp_path):
    mine, out = tmp_path / "mine.py", tmp_path / "series"
    mine.write_text(HEAD + "@action\ndef hoof(player): offer(player, player.world.scene.ball.pos + 20, 15, 1, 9)")
    team = f"wallpass:behaviours={mine}"
    options = "--server", "builtin", "--half-time", 10, "--record", "--out", out
    wallpass("match", "--left", team, "--right", team, *options)
    for team in json.loads(wallpass("explain", out, "--json"))["teams"]:
        assert {row["what"] for row in team["choices"]} - {"shot"} == {"your hoof"}
    assert load_passes(out).empty and not load_passes(out / "game-0001.rcg.gz").empty


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def f(player)\n  pass", "line 2: expected ':'"),
        ("import nothing_of_the_kind", "line 2: ModuleNotFoundError"),
        ("def f(player): pass", "no function in it is marked"),
        ("@behaviour('defense')\ndef f(player): pass", "line 2: there is no situation 'defense'.* defend"),
        ("@behaviour\ndef f(player): pass", "line 2: name a situation"),
        ("@action\ndef f(world, mind): pass", "line 2: 'f' must be a function that takes one argument"),
        ("@behaviour('chase')\ndef f(p): pass\n@behaviour('chase')\ndef g(p): pass", "both f and g"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(HEAD + source)
    with pytest.raises(WallpassError, match=f"mine.py.*{cause}"):
        load_tactics(behaviours=str(tmp_path / "mine.py"))


def test_a_missing_file_stops_a_series_before_it_starts(wallpass, tmp_path):
    with pytest.raises(WallpassError, match=r"absent\.py: No such file"):
        wallpass("match", "--left", f"wallpass:behaviours={tmp_path / 'absent.py'}", "--out", tmp_path / "out")
