import math

import pytest

from agent.decision.policy import Move
from tests.gamelog.staging import BUMP, CATCH, KICK, TACKLE, Stage, short_match
from training.gamelog.reader import read_log
from training.gamelog.summary import LostBall, summarise
from training.gamelog.tables import event_table, pass_table, step_table


@pytest.fixture
def read(tmp_path):
    return lambda stage: read_log(stage.save(tmp_path / "game.rcg"))


def rows(table, columns):
    return table[columns.split()].to_numpy().tolist()


def two_on_one():
    """A kick of 2 m a cycle along x reaches l9, with r4 close by, in six cycles."""
    return Stage(l7=-0.5, l9=10.5 + 0.5j, l2=-20, r4=10.5 - 0.5j)


def test_a_pass_has_the_papers_attributes(read):
    stage = Stage(ball=1j * 0.5, l7=0, l9=10 + 10j, r4=13 + 10j, r5=10 + 0.5j, r6=-30)
    passes = pass_table(read(stage.kick("l7", 1.5 + 1.5j, then=7).kick("l9", 0)))
    assert rows(passes, "cycle team passer receiver success") == [[1, "Reds_2", 7, 9, True]]
    expected = {"distAB": 200**0.5, "distAE": 0.5, "distCE": math.hypot(13, 9.5), "distDE": 10, "AngAB": 45}
    expected |= {"AngAE": 45, "AngAC": 45 - math.degrees(math.atan2(10, 13)), "Espeed": 4.5**0.5}
    assert passes.iloc[0][list(expected)].to_dict() == pytest.approx(expected, abs=1e-3)


def test_the_outcome_does_not_show_in_the_attributes(read):
    arrived, lost = (pass_table(read(two_on_one().kick("l7", 2, then=5).kick(who, 0))) for who in ("l9", "r4"))
    assert (list(arrived["success"]), list(lost["success"])) == ([True], [False])
    assert arrived.drop(columns="success").equals(lost.drop(columns="success"))
    assert lost["distDE"].isna().all(), "there is no second opponent"


def test_a_pass_of_several_kicks_is_one_pass_and_one_step_at_its_release(read):
    log = read(two_on_one().kick("l7", 0.1).kick("l7", -0.1).kick("l7", 2, then=5).kick("l9", 0))
    assert rows(pass_table(log), "cycle Espeed") == [[3, 2]]
    assert rows(step_table(log), "cycle move") == [[3, Move.PASS], [9, Move.HOLD]]


@pytest.mark.parametrize(
    "ending",
    [
        lambda stage: stage.call("offside_l", l9=KICK),
        lambda stage: stage.call("offside_l"),
        lambda stage: stage.call("kick_in_r", 34j).kick("r4", 0),
        lambda stage: stage.kick("r4", 0, how=BUMP),
        lambda stage: stage.kick("r4", 0, how=TACKLE),
        lambda stage: stage.step(l9=KICK, r4=KICK).kick("r4", 0),
    ],
    ids=["offside on the touch", "offside near the ball", "out", "blocked", "tackled", "a duel lost"],
)
def test_failed_passes(read, ending):
    assert rows(pass_table(read(ending(two_on_one().kick("l7", 2, then=5)))), "passer success") == [[7, False]]


def test_a_kick_that_misses_the_ball_is_no_touch(read):
    stage = two_on_one().kick("l7", 2, then=4).step(r4=KICK | 0x4).kick("l9", 0)
    assert list(pass_table(read(stage))["success"]) == [True]


def test_a_tackle_is_one_touch_though_it_shows_for_ten_frames(read):
    stage = two_on_one()
    for _ in range(20):
        stage.step(r4=TACKLE)
    assert list(event_table(read(stage)).query("contact == 'tackle'")["cycle"]) == [1, 11]


def dribbler_loses_the_ball():
    stage = two_on_one().kick("l7", 0.8, then=5)
    stage.places["l7"] = stage.ball - 1
    return stage.step().kick("r4", 0)


def near_goal(ball):
    return Stage(ball=ball, l9=ball - 0.5, l7=30, r1=51.5 + 6j)


@pytest.mark.parametrize(
    ("stage", "play"),
    [
        (dribbler_loses_the_ball(), "dribble"),
        (near_goal(51 + 16j).kick("l9", 0.33 - 2.8j, then=3).kick("r1", 0, how=CATCH), "shot"),
        (near_goal(51 + 16j).kick("l9", 0.62 - 2.8j, then=2).call("goal_kick_r", 47), "shot"),
        (near_goal(40).kick("l9", 2.5, then=4).call("goal_l").call("kick_off_r", 0).kick("r1", 0), "shot"),
        (two_on_one().kick("l7", 2, then=3).call("kick_off_r", 0).kick("r4", 0), "loose"),
        (two_on_one().kick("l7", 2, then=3), "loose"),
    ],
    ids=[
        "lost dribble",
        "tight angle, saved",
        "tight angle, wide",
        "goal, then kick-off",
        "half time",
        "log ends",
    ],
)
def test_kicks_that_are_not_failed_passes(read, stage, play):
    log = read(stage)
    assert pass_table(log).empty
    assert event_table(log).dropna(subset="player").iloc[0]["event"] == play


def test_steps_chain_through_a_lost_ball_to_a_goal(read):
    steps = step_table(read(short_match()))
    assert rows(steps, "player cycles outcome shot") == [
        [7, 6, "kept", False],
        [9, 6, "lost", False],
        [4, 36, "kept", False],
        [8, 8, "goal", True],
    ]
    assert steps.loc[1, "next_x"] == steps.loc[2, "x"] == pytest.approx(-10.34, abs=0.01)
    assert steps.loc[0, "space"] == pytest.approx(abs(10.5 + 11j))
    assert math.isnan(steps.loc[3, "next_x"])


def test_a_set_play_carries_a_chain_on_and_half_time_ends_it(read):
    stage = two_on_one().kick("l7", 2.9j, then=19).call("kick_in_r", 34j).wait(5).kick("r4", -0.5j)
    steps = step_table(read(stage.call("kick_off_l", 0).kick("l7", 0)))
    assert rows(steps, "team set_play outcome")[:2] == [["Reds_2", False, "lost"], ["Blues", True, "end"]]
    assert steps.loc[0, "move"] == Move.CLEAR


def test_the_summary(read):
    summary = summarise(read(short_match()))
    left, right = summary.teams
    assert (left.goals, left.shots, left.passes, left.completed, left.completion) == (0, 0, 2, 1, 0.5)
    assert (right.goals, right.shots, right.passes, right.completed, right.lost_balls) == (1, 1, 1, 1, [])
    assert left.lost_balls == [LostBall(cycle=7, player=9, play="pass", x=10.3, y=0)]
    assert (left.possession, right.possession) == pytest.approx((12 / 55, 43 / 55))
    assert (left.territory, right.territory) == pytest.approx((15 / 56, 40 / 56))
    assert str(summary).splitlines()[4].split() == ["Completed", "50%", "100%"]
