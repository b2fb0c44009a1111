import numpy as np
import pytest

from agent.decision.mind import Kind
from agent.physics.pitch import LEFT
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from training.simulator.drills.scenes import bout, small_attack
from training.simulator.drills.steps import StepLog


@pytest.fixture(scope="module")
def tactics():
    return load_tactics()


def first_chance_to_pass(practice):
    while not len((decision := practice.next_decision()).of_kind(Kind.PASS)):
        practice.play(decision)
    return decision


def places(practice):
    return [practice.match.ball.pos, *practice.stadium.players["pos"]]


def test_the_holder_starts_with_the_ball_and_knows_where_it_is(tactics):
    for seed in range(5):
        practice = small_attack(tactics, np.random.default_rng(seed))
        decision = practice.next_decision()
        assert decision.side == LEFT
        assert abs(decision.ball - practice.match.ball.pos) < 1


def test_trying_passes_leaves_no_trace_on_the_match(tactics):
    ends = []
    for tries in (0, 3):
        practice = bout(tactics, np.random.default_rng(1))
        decision = first_chance_to_pass(practice)
        for option in practice.trying(decision.of_kind(Kind.PASS)[:tries]):
            practice.strike(decision, option)
            practice.follow_ball()
        practice.play(decision)
        for _ in range(30):
            practice.match.step()
        ends.append(places(practice))
    assert ends[0] == ends[1]


def test_overruling_a_player_with_its_own_choice_changes_nothing(tactics):
    ends = []
    for overrule in (False, True):
        practice = bout(tactics, np.random.default_rng(2))
        for _ in range(10):
            decision = practice.next_decision()
            practice.play(decision, decision.chosen if overrule else None)
        ends.append(places(practice))
    assert ends[0] == ends[1]


def test_the_ball_goes_where_the_drill_says(tactics):
    practice = bout(tactics, np.random.default_rng(1))
    decision, errors = first_chance_to_pass(practice), []
    for option in practice.trying(decision.of_kind(Kind.PASS)[:12]):
        if practice.strike(decision, option) is not None:
            wanted = option.velocity * (1 if decision.side == LEFT else -1)
            errors.append(abs(np.angle(practice.match.ball.vel / wanted, deg=True)))
    assert errors
    assert np.median(errors) < 10


@pytest.mark.parametrize(
    ("mode", "side", "outcome"),
    [
        (Mode.GOAL, 0, "goal"),
        (Mode.GOAL, 1, "conceded"),
        (Mode.CORNER_KICK, 0, "kept"),
        (Mode.GOAL_KICK, 1, "lost"),
        (Mode.OFFSIDE, 0, "lost"),
        (Mode.FOUL_CHARGE, 1, "kept"),
        (Mode.PLAY_ON, -1, "end"),
    ],
)
def test_the_referee_decides_the_last_step(tactics, mode, side, outcome):
    practice, steps = small_attack(tactics, np.random.default_rng(0)), StepLog("story")
    decision = practice.next_decision()
    steps.begin(decision, decision.chosen, explored=False)
    practice.match.set_mode(mode, side)
    steps.finish(practice)
    (row,) = steps.rows
    assert row["outcome"] == outcome
    if outcome in ("kept", "lost"):
        assert (row["next_x"] > 0) == (outcome == "kept")
