import numpy as np
import pytest

from agent.files import WallpassError
from agent.physics.motion import top_speed
from agent.physics.pitch import LEFT, PLAYERS, RIGHT
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from training.gamelog.reader import read_log
from training.simulator.match import Match, play_match
from training.simulator.options import parse_options
from training.simulator.text import Text, put_number, taken

SHORT = ["half_time=5", "nr_extra_halfs=0", "penalty_shoot_outs=false"]


def test_a_seed_fixes_the_log_to_the_byte(tmp_path):
    tactics, logs = load_tactics(), [tmp_path / f"{name}.rcg.gz" for name in "abc"]
    for seed, log in zip((1, 1, 2), logs, strict=True):
        result = play_match(tactics, tactics, seed, parse_options(SHORT).rules, log)
    assert logs[0].read_bytes() == logs[1].read_bytes() != logs[2].read_bytes()
    log = read_log(logs[2])
    assert (log.finished, log.score, log.frames[-1].cycle) == (True, result.score, 100)
    assert 50 not in log.frames["cycle"]


@pytest.mark.parametrize("seed", range(3))
def test_wild_commands_leave_a_sound_match_that_the_log_repeats(seed, tmp_path):
    random, match = (
        np.random.default_rng(seed),
        Match(seed, parse_options(["half_time=10", "extra_half_time=5"]).rules),
    )
    for index in range(PLAYERS):
        match.add(index // 11, index % 11 + 1, goalie=index % 11 == 0, kind=index % 18)
    values = [0, 1, -30, 45, 100, 180, -1e4, 1e300, np.inf, np.nan]
    with match.recording(tmp_path / "wild.rcg"):
        while not match.over:
            match.commands["action"] = random.integers(0, 9, PLAYERS)
            for name in ("view_width", "listen_to"):
                match.commands[name] = random.integers(-3, 14, PLAYERS)
            for name in ("power", "angle", "right_power", "target", "neck_turn", "focus_direction_change"):
                match.commands[name] = random.choice(values, PLAYERS, p=[0.14] * 7 + [0.01, 0.005, 0.005])
            match.place_player(random.integers(PLAYERS), match.ball.pos + 0.5)
            match.step()
            assert abs(match.ball.pos) < 80
            assert all(abs(match.stadium.players["pos"]) < 90)
    last = read_log(tmp_path / "wild.rcg").frames[-1]
    assert last.players["pos"] == pytest.approx(match.stadium.players["pos"], abs=1e-4)


def test_player_types_trade_one_gift_for_another():
    types = Match(5).rules.types[:18]
    assert len(set(types["player_decay"])) == 18
    assert types["inertia_moment"] == pytest.approx(5 + 25 * (types["player_decay"] - 0.4))
    assert types["stamina_inc_max"] == pytest.approx(45 - 6000 * (types["dash_power_rate"] - 0.006))
    assert all(top_speed(kind) > 0.75 for kind in types)


def test_a_player_hears_one_near_team_mate_and_prefers_the_one_attended_to():
    match = Match()
    match.set_mode(Mode.PLAY_ON)
    for side, shirt, x in [(LEFT, 1, -30), (LEFT, 2, -20), (LEFT, 3, -10), (LEFT, 4, 30), (RIGHT, 5, -25)]:
        index = match.add(side, shirt)
        match.place_player(index, x)
        match.commands[index].say.letters, match.commands[index].say.text[0] = 1, ord("0") + shirt

    def speakers():
        heard = set()
        for _ in range(20):
            match.step()
            heard.add((match.senses[0].speaker, chr(match.senses[0].heard.text[0])))
        return heard

    match.step()
    assert speakers() == {(2, "2"), (3, "3")}
    match.commands[0].listen_to = 3
    match.step()
    assert speakers() == {(3, "3")}


def test_the_right_team_moves_and_is_shown_in_its_own_frame():
    match = Match()
    index = match.add(RIGHT, 2)
    match.commands[index] = Command.new(action=Action.MOVE, target=-20 + 5j)
    match.step()
    assert match.stadium.players[index].pos == 20 - 5j
    assert (match.scene(RIGHT).players[1].pos, match.scene(RIGHT).players[1].body) == (-20 + 5j, 0)


def test_numbers_are_written_short_and_right():
    text = Text.new()
    for value in [0, -0.00004, 1, -10, 0.05, 130600, *np.random.default_rng(0).normal(0, 30, 200)]:
        put_number(text, b"", value, 4)
        assert taken(text).decode() == f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("halftime=3", "did you mean half_time"),
        ("half_time=1.5", "whole"),
        ("ball_rand=nan", "from 0 to 1"),
        ("synch_mode=2", "true or false"),
        ("player::player_types=99", "to 32"),
        ("fast", "NAME=VALUE"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(option, cause):
    with pytest.raises(WallpassError, match=cause):
        parse_options([option])
