import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.physics.contact import catch_chance, kick_rate, tackle_chance
from agent.physics.geometry import direction, length, polar, wrap
from agent.physics.motion import dash_efficiency, leg_push, stride_turn, travel
from agent.physics.params import Rules
from agent.physics.pitch import LANDMARK_NAMES, LANDMARKS
from agent.physics.reach import gap_to
from agent.physics.scene import Figure, Scene, offside_line

RULES = Rules.new()
SERVER, KIND = RULES.server, RULES.types[0]
quick = settings(derandomize=True, max_examples=60, deadline=None)
angles = st.floats(-720, 720)


@quick
@given(st.floats(0.01, 100), angles)
def test_polar_and_direction_undo_each_other(size, angle):
    assert length(polar(size, angle)) == pytest.approx(size)
    assert wrap(direction(polar(size, angle)) - angle) == pytest.approx(0, abs=1e-6)


@quick
@given(st.floats(0.3, 0.97), st.integers(0, 60))
def test_travel_is_the_sum_of_the_steps(decay, cycles):
    assert travel(decay, cycles) == pytest.approx(sum(decay**step for step in range(cycles)))


@quick
@given(st.integers(1, 25))
def test_reach_straight_ahead_is_what_dashing_covers(cycles):
    covered = speed = 0.0
    for _ in range(cycles):
        speed = speed * 0.4 + 0.6
        covered += speed
    assert gap_to(RULES, Figure.new(), 30 + 0j, cycles, 1.0) == pytest.approx(29 - covered, abs=0.01)


@quick
@given(angles, st.integers(0, 20))
def test_more_time_or_a_straighter_start_never_shortens_the_reach(body, cycles):
    turned, straight = Figure.new(body=body), Figure.new()
    gap = gap_to(RULES, turned, 30 + 0j, cycles, 1.0)
    assert gap_to(RULES, turned, 30 + 0j, cycles + 1, 1.0) <= gap
    assert gap_to(RULES, straight, 30 + 0j, cycles, 1.0) <= gap + 1e-9


def test_the_servers_worked_figures():
    assert [dash_efficiency(SERVER, angle) for angle in (0, -90, 180)] == pytest.approx([1, 0.4, 0.7])
    assert stride_turn(KIND, leg_push(SERVER, KIND, 1, 100, 0), 0j) == pytest.approx(57.3, abs=0.1)
    assert kick_rate(SERVER, KIND, 0.385 + 0j) == pytest.approx(0.027)
    assert kick_rate(SERVER, KIND, -1.085 + 0j) == pytest.approx(0.0135)
    assert tackle_chance(SERVER, 1 + 0j, False) == pytest.approx(1 - 0.5**6)
    assert tackle_chance(SERVER, -0.5 + 0j, False) == 0
    assert [catch_chance(SERVER, KIND, ball, 0) for ball in (1.1 + 0.4j, 1.3 + 0j, 1 + 0.6j)] == [1, 0, 0]
    assert len(set(LANDMARKS)) == 55
    assert LANDMARKS[LANDMARK_NAMES.index("f t l 30")] == -30 - 39j


@pytest.mark.parametrize(("keeper_seen", "ball_x", "line"), [(True, 0, 30), (False, 0, 30), (True, 35, 35)])
def test_the_offside_line_is_the_last_defender_or_the_ball(keeper_seen, ball_x, line):
    scene = Scene.new()
    scene.ball.pos = ball_x
    scene.players[11] = Figure.new(known=keeper_seen, goalie=True, pos=50)
    scene.players[12] = Figure.new(known=True, pos=30)
    scene.players[13] = Figure.new(known=True, pos=20)
    assert offside_line(scene) == line
