import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from agent.decision.policy import MOVES, PROSPECTS, Move, Prospect, prospect_of, state_of, value_at
from agent.decision.policy_file import GRID, load_policy
from agent.files import WallpassError
from training.cli.main import app
from training.rl.possession import DISCOUNT, estimate, learn_policy

MATCHES = Path(__file__).parents[3] / "shared" / "logs" / "matches"


def steps(move, outcome="kept", gain=0.0, x=None, space=8.0, shot=False):
    """The same step from all over the pitch, or from all along one line across it."""
    x, y = (
        grid.ravel() for grid in np.meshgrid(np.arange(-50.0, 51, 4) if x is None else x, np.arange(-32.0, 33, 8))
    )
    sign = -1 if outcome == "lost" else 1
    after = {"next_x": sign * (x + gain), "next_y": sign * y, "next_space": 8.0}
    step = {"move": move, "shot": shot, "set_play": False, "cycles": 5, "outcome": outcome}
    return pd.DataFrame({"x": x, "y": y, "space": space, **step, **after})


GOALS = steps(Move.PASS, "goal", x=[45.0, 48.0], shot=True)


def moves_at(policy, ball, space=8.0, prospect=Prospect.RATHER_PASS):
    return policy.move_values.reshape(-1, MOVES)[state_of(ball, space, prospect)]


def test_a_kept_ball_is_worth_what_the_player_interpolates_and_a_lost_one_the_opposite():
    policy, centre = load_policy("default"), 3.75 + 3.4j
    table = pd.concat([steps(Move.DRIBBLE, gain=5), steps(Move.PASS, "lost", gain=20)])
    process, _ = estimate(table, freedom=1)
    worths = process.move_values(policy.values.repeat(PROSPECTS))[state_of(centre, 8.0, Prospect.RATHER_PASS)]
    assert worths[Move.DRIBBLE] == pytest.approx(DISCOUNT**5 * value_at(policy, centre + 5, 8.0))
    assert worths[Move.PASS] == pytest.approx(-(DISCOUNT**5) * value_at(policy, -centre - 20, 8.0))


def test_the_move_depends_on_what_worked_under_that_pressure():
    free = [steps(Move.DRIBBLE, gain=5), steps(Move.PASS, "lost", gain=10)]
    pressed = [steps(Move.DRIBBLE, "lost", space=1.0), steps(Move.PASS, gain=10, space=1.0)]
    policy = learn_policy(pd.concat([*free, *pressed, GOALS]), freedom=1)
    assert moves_at(policy, 0j).argmax() == Move.DRIBBLE
    assert moves_at(policy, 0j, space=1.0).argmax() == Move.PASS
    assert (moves_at(policy, 0j)[[Move.HOLD, Move.CLEAR]] == -1).all()  # never tried


def test_values_rise_towards_goal_even_where_nobody_went():
    policy = learn_policy(pd.concat([steps(Move.DRIBBLE, gain=5, x=[20.0, 30.0]), GOALS]))
    assert (np.diff(policy.values.reshape(GRID)[:-1], axis=0) > 0).all()


def test_dribbles_that_were_on_are_no_credit_to_those_that_are_off():
    on = pd.concat([*[steps(Move.DRIBBLE, gain=10)] * 9, steps(Move.PASS), GOALS])
    off = pd.concat([steps(Move.DRIBBLE, "lost"), steps(Move.PASS)])
    table = pd.concat([on.assign(prospect=Prospect.RATHER_DRIBBLE), off.assign(prospect=Prospect.RATHER_PASS)])
    policy = learn_policy(table, freedom=1)
    assert moves_at(policy, 0j, prospect=Prospect.RATHER_DRIBBLE).argmax() == Move.DRIBBLE
    assert moves_at(policy, 0j, prospect=Prospect.RATHER_PASS).argmax() == Move.PASS


@pytest.mark.parametrize(
    ("dribble_score", "pass_score", "prospect"),
    [(-np.inf, 0.1, 0), (0.2, 0.3, 0), (0.3, 0.31, 1), (0.31, 0.3, 2), (-0.1, -0.2, 3), (0.0, -np.inf, 3)],
)
def test_the_prospect_says_which_move_scores_more_and_whether_clearly(dribble_score, pass_score, prospect):
    assert prospect_of(dribble_score, pass_score) == prospect


def test_the_keepers_steps_teach_nothing():
    table = pd.concat([steps(Move.PASS, gain=5), GOALS]).assign(player=2)
    with_keeper = pd.concat([table, steps(Move.HOLD).assign(player=1)])
    assert learn_policy(with_keeper).tobytes() == learn_policy(table).tobytes()


def test_a_table_without_choices_is_refused():
    for table in GOALS, GOALS[:0]:
        with pytest.raises(WallpassError, match="no dribbles"):
            learn_policy(table)


def test_the_shipped_policy_likes_their_goal_and_space():
    policy = load_policy("default")
    assert np.all(np.diff([value_at(policy, complex(x, 5), 5.0) for x in range(-45, 46, 15)]) > 0)
    assert value_at(policy, -30 + 0j, 8.0) > value_at(policy, -30 + 0j, 1.0)


@pytest.mark.skipif(not MATCHES.is_dir(), reason="needs ../shared")
def test_the_command_gives_the_same_bytes_twice(tmp_path):
    command = ["train", "policy", str(min(MATCHES.glob("*.rcg.gz"))), "--json", "-o"]
    first, second, picture = tmp_path / "a.json", tmp_path / "b.json", tmp_path / "policy.png"
    figures = json.loads(CliRunner().invoke(app, [*command, str(first)]).stdout)
    CliRunner().invoke(app, [*command, str(second), "--picture", str(picture)])
    assert figures["steps"] > 500
    assert first.read_bytes() == second.read_bytes()
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert value_at(load_policy(first), 45 + 0j, 5.0) > value_at(load_policy(first), -45 + 0j, 5.0)
