import pytest

from agent.physics.pitch import LEFT, RIGHT
from agent.protocol.modes import NO_SIDE, Game, Mode
from agent.protocol.referee import MODE_NAMES, MODES, NUMBERED_MODES, announce


def after(*words):
    game = Game.new()
    assert all(announce(game, word) for word in words)
    return game


@pytest.mark.parametrize(
    ("words", "mode", "side"),
    [
        (["back_pass_l"], Mode.BACK_PASS, LEFT),
        (["indirect_free_kick_r"], Mode.INDIRECT_FREE_KICK, RIGHT),
        (["goal_kick_r"], Mode.GOAL_KICK, RIGHT),
        (["goal_r_2"], Mode.GOAL, RIGHT),
        (["kick_in_l", "drop_ball", "play_on"], Mode.PLAY_ON, NO_SIDE),
        (["kick_in_l", "play_on", "drop_ball"], Mode.PLAY_ON, NO_SIDE),
        (["foul_charge_r", "yellow_card_r_4"], Mode.FOUL_CHARGE, RIGHT),
        (["play_on", "half_time"], Mode.BEFORE_KICK_OFF, NO_SIDE),
        (["time_up"], Mode.TIME_OVER, NO_SIDE),
    ],
)
def test_modes(words, mode, side):
    game = after(*words)
    assert (game.mode, game.side) == (mode, side)


def test_a_catch_is_a_free_kick_with_the_ball_in_hand():
    assert after("goalie_catch_ball_l", "free_kick_l").caught
    assert not after("goalie_catch_ball_l", "free_kick_l", "play_on", "free_kick_l").caught


def test_score_and_cards():
    game = after("goal_r_1", "goal_l_12", "yellow_card_r_4", "red_card_l_11")
    assert game.score.tolist() == [12, 1]
    assert {index: card for index, card in enumerate(game.cards) if card} == {10: 2, 14: 1}


def test_shoot_out():
    game = after("penalty_onfield_r", "penalty_taken_l", "penalty_foul_l", "penalty_miss_l", "penalty_miss_l")
    assert (game.shoot_out_goal, game.shoot_out_kicks.tolist()) == (RIGHT, [1, 0])


@pytest.mark.parametrize("word", ["tea_break", "tea_break_l", "red_card_l_12", "red_card_l", ""])
def test_an_unknown_word_changes_nothing(word):
    game = Game.new()
    assert not announce(game, word)
    assert game == Game.new()


def test_names_and_numbers():
    assert {mode for mode, _ in MODE_NAMES} == set(Mode)
    assert set(MODES) < set(NUMBERED_MODES)
    numbers = [NUMBERED_MODES.index(name) for name in ("play_on", "drop_ball", "back_pass_l", "illegal_defense_r")]
    assert numbers == [3, 16, 32, 51]
