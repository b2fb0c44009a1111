import pytest

from agent.physics.geometry import angle_between, polar
from agent.protocol.modes import Mode
from agent.skills.kick import release
from agent.skills.run import go_to
from tests.agent.pitchside import gap_to_ball, stage, steps_until


@pytest.mark.parametrize("angle", [0, 70, 180, -120])
def test_a_hard_kick_leaves_in_a_few_touches_from_an_awkward_ball(angle):
    wanted, released = polar(2.6, angle), []
    match = stage(
        {7: 0j},
        ball=-0.8 + 0.2j,
        behaviour=lambda p: released.append(release(p.rules, p.world, p.command, wanted)),
    )
    assert steps_until(match, lambda: released[-1], 3) > 1
    assert abs(match.ball.vel) / 0.94 > 2.35
    assert angle_between(match.ball.vel, wanted) < 7


@pytest.mark.parametrize(("angle", "cycles"), [(0, 11), (60, 11), (-100, 12), (180, 12)])
def test_a_run_of_ten_metres_wastes_at_most_a_cycle_on_turning(angle, cycles):
    target = polar(10, angle)
    match = stage(
        {7: 0j}, ball=20 + 0j, behaviour=lambda p: go_to(p.rules, p.world, p.command, target, 100, 0.3, 0j)
    )
    assert steps_until(match, lambda: abs(match.stadium.players[6].pos - target) < 0.8, cycles)


@pytest.mark.parametrize("velocity", [-2 + 0.6j, -1.2 - 0.9j, 0.5 + 0.5j])
def test_a_rolling_ball_is_reached_about_when_the_player_expects(velocity):
    errors = []
    for seed in range(5):
        match = stage({7: 0j}, ball=14 + 0j, seed=seed)
        match.place_ball(14 + 0j, velocity)
        steps_until(match, lambda: False, 3)
        expected = match.players[6].mind.chase_cycles - 1
        errors.append(abs(steps_until(match, lambda match=match: gap_to_ball(match, 7) < 1.085, 40) - expected))
    assert sum(error <= 2 for error in errors) >= 4


def test_the_keeper_catches_a_shot_within_reach():
    def is_caught(seed):
        match = stage({1: -49 + 0j}, {9: -32 + 1j}, ball=-33 + 1j, seed=seed)
        steps_until(match, lambda: False, 5)
        match.place_ball(-33 + 1j, -2.6 + 0.25j)
        return steps_until(match, lambda: match.game.caught, 15) is not None

    assert sum(map(is_caught, range(10))) >= 8


def test_the_keeper_does_not_handle_a_team_mates_kick():
    match = stage({1: -49 + 0j, 2: -35 + 0j}, ball=-35.6 + 0j, behaviour=lambda player: None)
    match.players[0].tactics = stage({1: 0j}).players[0].tactics
    match.players[1].tactics.behaviours.update(
        dict.fromkeys(
            range(20),
            lambda p: abs(p.world.scene.ball.pos + 35) > 1 or release(p.rules, p.world, p.command, -1.6 + 0j),
        )
    )
    assert steps_until(match, lambda: gap_to_ball(match, 1) < 1.1, 25)
    assert steps_until(match, lambda: match.game.mode != Mode.PLAY_ON, 6) is None
