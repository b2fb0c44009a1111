import pytest

from agent.physics.pitch import LEFT, RIGHT
from agent.protocol.command import Action, Command
from agent.protocol.modes import NO_SIDE, Game, Mode
from agent.protocol.referee import announce
from training.simulator.match import Match
from training.simulator.options import parse_options
from training.simulator.wording import call_name

KEEPER, STRIKER, WINGER, THEIR_KEEPER, THEIR_BACK = 0, 8, 9, 11, 12
DASH = {"action": Action.DASH, "power": 100}


def kick(power, angle=0):
    return {"action": Action.KICK, "power": power, "angle": angle}


class Story(Match):
    """Five players without noise, and all that the referee says."""

    def __init__(self, *options, mode=Mode.PLAY_ON, side=NO_SIDE, seed=0):
        super().__init__(seed, parse_options(["ball_rand=0", "player_rand=0", *options]).rules)
        self.rules.types[0].kick_rand = 0
        for index, pos in {
            KEEPER: -50,
            STRIKER: -0.5,
            WINGER: -5 + 20j,
            THEIR_KEEPER: 50,
            THEIR_BACK: 20 - 20j,
        }.items():
            self.add(index // 11, index % 11 + 1, goalie=index % 11 == 0)
            self.place_player(index, pos, 180 * (index // 11))
        self.set_mode(mode, side)
        self.calls = []

    def play_on(self, steps=1, orders=None):
        for _ in range(steps):
            for index in range(22):
                self.commands[index] = Command.new(**(orders or {}).get(index, {}))
            self.step()
            self.calls += map(call_name, self.stadium.referee.calls[: self.stadium.referee.call_count])

    def kick_from(self, index, pos, power, angle=0):
        self.place_player(index, pos - 0.4)
        self.place_ball(pos)
        self.play_on(1, {index: kick(power, angle)})


@pytest.mark.parametrize(
    ("kicker", "start", "angle", "call", "spot"),
    [
        (STRIKER, 33j, 90, "kick_in_r", 34j),
        (STRIKER, 51 + 20j, 0, "goal_kick_r", 47 + 9.16j),
        (THEIR_BACK, 51 - 20j, 0, "corner_kick_l", 51.5 - 33j),
    ],
)
def test_a_ball_out_of_play(kicker, start, angle, call, spot):
    story = Story()
    story.kick_from(kicker, start, 100, angle)
    assert story.calls == [call]
    assert story.ball.pos == pytest.approx(spot)


def test_the_clock_stands_for_fifty_steps_after_a_goal():
    story = Story()
    story.kick_from(STRIKER, 51 + 3j, 100)
    story.play_on(50)
    assert (story.calls, story.stadium.time) == (["goal_l_1"], 1)
    story.play_on()
    assert (story.calls[1:], story.stadium.time) == (["kick_off_r"], 2)
    assert story.stadium.players[STRIKER].pos.real < 0


def test_the_ball_comes_back_off_a_post():
    story = Story()
    story.kick_from(STRIKER, 50.5 + 7.07j, 100)
    assert not story.calls
    assert story.ball.vel.real < -2


@pytest.mark.parametrize(
    ("winger_x", "mode", "offside"),
    [(21, Mode.PLAY_ON, True), (19, Mode.PLAY_ON, False), (21, Mode.KICK_IN, False)],
)
def test_offside_is_judged_at_the_pass_and_called_at_the_touch(winger_x, mode, offside):
    story = Story(mode=mode, side=LEFT if mode == Mode.KICK_IN else NO_SIDE)
    story.place_player(WINGER, winger_x + 20j)
    story.kick_from(STRIKER, 0j, 50)
    story.kick_from(WINGER, 10 + 5j, 50)
    assert ("offside_l" in story.calls) == offside
    if offside:
        assert story.ball.pos == 20 + 20j
        story.play_on(30)
        assert story.calls[-1] == "free_kick_r"


@pytest.mark.parametrize(("between", "fault"), [(DASH, True), ({"action": Action.TURN}, False)])
def test_the_taker_may_kick_again_only_without_a_dash(between, fault):
    story = Story(mode=Mode.FREE_KICK, side=LEFT)
    story.play_on(1, {STRIKER: kick(10)})
    story.play_on(1, {STRIKER: between})
    story.play_on(1, {STRIKER: kick(10)})
    assert story.calls == ["play_on"] + ["free_kick_fault_l"] * fault


@pytest.mark.parametrize(
    ("kicker", "x", "call"),
    [(THEIR_BACK, -45, "free_kick_l"), (STRIKER, -45, "back_pass_l"), (THEIR_BACK, -30, "catch_fault_l")],
)
def test_a_catch(kicker, x, call):
    story = Story()
    story.kick_from(kicker, 0j, 10)
    story.place_player(KEEPER, x)
    story.place_ball(x + 1)
    story.play_on(1, {KEEPER: {"action": Action.CATCH}})
    assert story.calls == ["goalie_catch_ball_l", call]
    assert story.game.caught == (call == "free_kick_l")
    for y in (5, 10, 15) if story.game.caught else ():
        story.play_on(1, {KEEPER: {"action": Action.MOVE, "target": complex(-40, y)}})
        assert story.ball.pos == pytest.approx(complex(-39.615, min(y, 10)))


def test_an_indirect_free_kick_cannot_score():
    story = Story(mode=Mode.INDIRECT_FREE_KICK, side=LEFT)
    story.kick_from(STRIKER, 51 + 3j, 100)
    assert story.calls == ["play_on", "goal_kick_r"]


def test_a_goal_kick_lasts_until_the_ball_leaves_the_area():
    story = Story(mode=Mode.GOAL_KICK, side=LEFT)
    story.place_player(THEIR_BACK, -38 + 10j)
    story.kick_from(KEEPER, -47 + 0j, 100)
    assert not story.calls
    assert story.stadium.players[THEIR_BACK].pos.real > -36
    story.play_on(5)
    assert story.calls == ["play_on"]


@pytest.mark.parametrize(("mode", "side"), [(Mode.PLAY_ON, NO_SIDE), (Mode.FREE_KICK, RIGHT)])
def test_a_ball_left_alone_is_dropped(mode, side):
    story = Story(mode=mode, side=side)
    story.play_on(99)
    assert not story.calls
    story.play_on()
    assert story.calls == ["drop_ball", "play_on"]
    assert abs(story.stadium.players[STRIKER].pos) > 9.15


def test_two_fouls_from_behind_send_a_player_off():
    story = Story()
    story.rules.types[0].foul_detect_probability = 1
    for _ in range(2):
        story.set_mode(Mode.PLAY_ON)
        story.place_player(STRIKER, 0j)
        story.play_on(1, {STRIKER: DASH})
        story.place_player(THEIR_BACK, -0.1 + 0j)
        story.place_ball(1.1 + 0j)
        story.play_on(1, {THEIR_BACK: {"action": Action.TACKLE, "foul": True}})
    assert story.calls == ["foul_charge_r", "yellow_card_r_2"] * 2 + ["red_card_r_2"]
    assert not story.stadium.players[THEIR_BACK].present


@pytest.mark.parametrize("scorers", [(), (LEFT,), (LEFT, RIGHT)])
def test_a_draw_goes_to_extra_time_and_a_shoot_out(scorers):
    story = Story("half_time=2", "extra_half_time=1", mode=Mode.BEFORE_KICK_OFF)
    while not story.over:
        story.play_on()
        if story.game.mode == Mode.PENALTY_READY and story.game.side in scorers:
            team = [
                i for i in range(22) if i // 11 == story.game.side and not story.stadium.referee.took_penalty[i]
            ]
            takers = [i for i in team if abs(story.stadium.players[i].pos - story.ball.pos) < 2.01]
            end = 1 if story.game.shoot_out_goal == RIGHT else -1
            story.kick_from(takers[0], story.ball.pos, 10)
            story.place_ball(end * 52 + 5j, end * 2)
    assert [call for call in story.calls if "time" in call] == [
        "half_time",
        "time_extended",
        "time_extended",
        "time_over",
    ]
    assert story.calls[-2] == ("penalty_winner_l" if scorers == (LEFT,) else "penalty_draw")
    assert sum(story.game.shoot_out_kicks) in ((6,) if scorers == (LEFT,) else (21,))

    heard = Game.new()
    assert all(announce(heard, call) for call in story.calls)
    assert list(heard.shoot_out_kicks) == list(story.game.shoot_out_kicks)
