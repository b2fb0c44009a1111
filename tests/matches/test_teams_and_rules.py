import shlex

import pytest

from agent.files import WallpassError
from training.matches.setup import parse_rules
from training.matches.teams import parse_team


def test_a_start_command_keeps_its_own_braces():
    team = parse_team("${HOME}/start.sh -h {host} -p {port} -P {coach_port} -t {name}")
    assert team.start_command("h", 1, 3, "N") == "${HOME}/start.sh -h h -p 1 -P 3 -t N"


def test_a_settings_file_reaches_the_team_whatever_its_name(tmp_path):
    tree = tmp_path / "my $(tree).json"
    tree.write_text("{}")
    command = parse_team(f"wallpass:tree={tree}").start_command("h", 1, 3, "N")
    assert shlex.split(command)[-2:] == ["--tree", str(tree)]


def test_a_team_is_known_by_the_content_of_its_code_and_models(tmp_path):
    for name in ("training/cli/__main__.py", "agent/player.py", "tree.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1")
    team = parse_team(f"wallpass:checkout={tmp_path},tree={tmp_path}/tree.json")
    seen = {team.fingerprint(), team.fingerprint()}
    for name in ("agent/player.py", "tree.json"):
        (tmp_path / name).write_text("2")
        seen.add(team.fingerprint())
    assert len(seen) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("./start.sh", "{port}"),
        ("wallpass:trees=paper", "one of tree"),
        ("wallpass:tree", "NAME=VALUE"),
        ("wallpass:tree=missing.json", "missing.json: no such file"),
        ("wallpass:checkout=missing", "not a checkout"),
    ],
)
def test_bad_teams_are_explained(text, cause):
    with pytest.raises(WallpassError, match=cause):
        parse_team(text)


def test_rules_may_be_written_as_for_rcssserver():
    assert parse_rules(["server::synch_mode=OFF"]) == parse_rules(["synch_mode=false"]) != parse_rules([])


@pytest.mark.parametrize("item", ["half_time", "half_time=0", "half_time=1.5", "port=6000", "a=b; ls"])
def test_bad_rules_are_refused(item):
    with pytest.raises(WallpassError, match=item.partition("=")[0]):
        parse_rules([item])
