import numpy as np
import pytest

from agent.coach import assign_types
from agent.decision.defence import defensive_spot
from agent.decision.formation import role_number
from agent.decision.mind import Kind
from agent.decision.weights import Weights, load_weights, save_weights
from agent.files import WallpassError
from agent.physics.motion import top_speed
from agent.physics.pitch import LEFT, RIGHT
from agent.protocol.modes import Mode
from tests.agent.pitchside import doing, full_teams, stage, steps_until


def test_a_player_alone_on_the_pitch_dribbles_up_and_scores():
    match = stage({11: 10 + 10j}, ball=10.6 + 10j)
    assert steps_until(match, lambda: match.game.score[LEFT] == 1, 80)


def test_a_player_who_sees_only_unnumbered_players_plays_on():
    match = stage({7: -40 + 0j, 11: 20 + 10j}, {2: 30 + 0j}, ball=-39.4 + 0j)
    assert steps_until(match, lambda: match.ball.pos.real > -25, 30)


def test_a_hemmed_in_player_passes_to_the_free_team_mate():
    wall = {1: 50 + 0j, 2: 28 - 13j, 3: 27 - 17j, 4: 26 - 20j, 5: 42 - 20j}
    match = stage({9: 24 - 15j, 11: 29 + 0j}, wall, ball=24.5 - 15j)
    referee = match.stadium.referee
    assert steps_until(match, lambda: referee.toucher == 8, 5)
    assert steps_until(match, lambda: referee.toucher != 8, 45)  # a pass into space takes a while to reach
    assert referee.toucher == 10


def test_nobody_passes_to_a_team_mate_who_is_offside():
    match = stage({7: 10 + 0j, 11: 35 + 5j}, {1: 50 + 0j, 2: 20 - 10j}, ball=10.6 + 0j)
    match.step()
    choice = match.players[6].mind.choice
    assert choice.count > 0
    assert Kind.PASS not in choice.options["kind"][: choice.count]


def test_a_defender_gets_between_the_ball_and_its_goal():
    match = stage({2: -25 + 12j}, {9: -14.4 + 0j}, ball=-15 + 0j)
    defender = match.stadium.players[1]
    assert steps_until(match, lambda: abs(defender.pos.imag) < 1.5 and defender.pos.real < -15, 20)


def restart_is_clean(mode, ball, side, seed):
    match = full_teams(seed)
    steps_until(match, lambda: False, 60)
    match.place_ball(ball * (1 - 2 * side))
    match.set_mode(mode, side)
    assert steps_until(match, lambda: match.game.mode != mode or match.game.side != side, 99), "never taken"
    taken = match.game.mode == Mode.PLAY_ON and match.stadium.referee.toucher // 11 == side
    return taken and steps_until(match, lambda: match.game.mode == Mode.FREE_KICK_FAULT, 15) is None


@pytest.mark.parametrize(
    ("mode", "ball"),
    [
        (Mode.KICK_IN, 10 + 34j),
        (Mode.CORNER_KICK, 51.5 - 33j),
        (Mode.GOAL_KICK, -47 + 9.16j),
        (Mode.FREE_KICK, -20 + 5j),
        (Mode.INDIRECT_FREE_KICK, 40 + 10j),
    ],
)
def test_restarts_are_taken_in_time_and_cleanly(mode, ball):
    assert all(restart_is_clean(mode, ball, side, seed) for side in (LEFT, RIGHT) for seed in range(3))


def test_a_drawn_match_goes_through_extra_time_to_a_shoot_out_with_goals():
    match = full_teams(
        seed=4, half_time=2, extra_half_time=2, nr_extra_halfs=2, penalty_shoot_outs=True, pen_nr_kicks=2
    )
    assert sum(match.play().shoot_out) > 0


def test_players_keep_their_stamina_above_the_level_that_harms_recovery():
    match, least = full_teams(seed=5), 8000
    for _ in range(900):
        match.step()
        least = min(least, match.stadium.players["stamina"].min())
    assert 2200 < least < 7000


def test_roles_fit_the_shirts_when_the_goalie_joins_last():
    match = stage({1: -40 + 8j, 11: -45 + 0j}, {9: 10.6 + 0j}, ball=10 + 0j, goalie=11)
    assert steps_until(match, lambda: match.stadium.players[0].pos.real > -10, 300)  # it may well jog
    assert match.stadium.players[10].pos.real < -35
    assert sorted(role_number(index, 10) for index in range(11)) == list(range(11))


def test_the_coach_gives_each_type_once_and_leaves_out_the_slow_ones():
    rules = full_teams(seed=6).rules
    types = assign_types(rules)
    speeds = [top_speed(rules.types[kind]) for kind in range(18)]
    assert sorted(types) == list(range(1, 12))
    assert len(set(types.values())) == 11
    assert np.mean([speeds[kind] for kind in types.values()]) > np.mean(speeds)
    assert assign_types(rules, goalie_shirt=5)[5] == types[1]


@pytest.mark.parametrize("seed", range(3))
def test_the_coach_gives_the_wingers_faster_types_than_the_anchor_and_the_keeper(seed):
    rules = full_teams(seed).rules
    speed = {shirt: top_speed(rules.types[kind]) for shirt, kind in assign_types(rules).items()}
    assert min(speed[9], speed[10]) >= max(speed[6], speed[1])


def test_weights_survive_a_file_and_a_misspelt_one_is_named(tmp_path):
    path = tmp_path / "weights.json"
    save_weights(path, Weights.new(roam=9.5))
    assert load_weights(path).roam == 9.5
    path.write_text(path.read_text().replace("roam", "rome"))
    with pytest.raises(WallpassError, match=r"weights\.json.*rome"):
        load_weights(path)


def keeper_spot(ball):
    match = stage({1: -50 + 0j}, {9: ball + 0.6}, ball=ball)
    steps_until(match, lambda: False, 60)
    return match.stadium.players[0].pos


def test_the_keeper_sweeps_behind_a_far_ball_but_stays_between_the_posts_for_a_corner():
    assert keeper_spot(0j).real > -42
    assert abs(keeper_spot(-50 + 32j).imag) < 8


def test_the_keeper_does_not_run_itself_out():
    match = full_teams(3)
    keeper, stamina = match.stadium.players[0], []
    steps_until(match, lambda: stamina.append(keeper.stamina), 1500)
    assert np.mean(stamina) > 6500


def test_an_opponent_at_the_ball_lowers_a_shots_chance():
    def best_chance(opponent):
        match = stage({11: 42 + 0j}, {1: 51 + 6j, 2: opponent}, ball=42.5 + 0j)
        match.step()
        choice = match.players[10].mind.choice
        options = choice.options[: choice.count]
        return options["chance"][options["kind"] == Kind.SHOT].max()

    assert best_chance(42.3 + 1.1j) < 0.6 < 0.8 < best_chance(36 + 1.1j)


def test_the_line_drops_behind_a_deep_opponent_at_a_kick_in_where_nobody_is_offside():
    match = stage({2: -12 - 5j, 3: -12 + 5j, 5: -12 + 20j}, {5: 0.5 + 34j, 10: -28 + 22j}, ball=34j)
    match.set_mode(Mode.KICK_IN, RIGHT)
    assert steps_until(match, lambda: match.stadium.players[4].pos.real < -27, 50)


@pytest.mark.parametrize(("forward_x", "drops"), [(1, True), (20, False)])
def test_the_line_leaves_nobody_behind_it_in_the_half_where_they_cannot_be_offside(forward_x, drops):
    match = stage({2: -6 - 5j, 7: 34 + 20j}, {2: 36.6 + 20j, 9: forward_x + 20j}, ball=36 + 20j)
    defender = match.players[1]
    assert (defensive_spot(defender.world, defender.mind, 6)[0].real < 1) == drops


@pytest.mark.parametrize("wing", [-1, 1])
def test_a_tackle_sends_the_ball_towards_a_free_team_mate(wing):
    match = stage({6: 0j, 7: 9 + wing * 8j}, {9: 2 + 0j, 10: 9 - wing * 8j}, ball=1.35 + 0j)
    assert steps_until(match, lambda: match.stadium.referee.toucher == 5, 3)
    assert match.ball.vel.imag * wing > 0.3


@pytest.mark.parametrize(("defender", "caught"), [(-30 + 15j, False), (-25 + 20j, True)])
def test_an_unpressed_keeper_uses_its_feet_on_what_may_be_a_back_pass(defender, caught):
    match = stage({1: -48 + 4j, 2: defender}, {9: -29.5 + 12.5j}, ball=-31 + 13.5j)
    match.players[1].tactics = doing(lambda player: None)
    match.step()
    match.place_ball(-31 + 13.5j, -1.1 - 0.1j)
    assert steps_until(match, lambda: match.stadium.referee.toucher == 0 or match.game.caught, 40)
    assert match.game.caught == caught
