import itertools

import numpy as np
import pytest

from agent.physics.pitch import LEFT, RIGHT
from agent.player import Player
from agent.protocol.modes import Mode
from agent.protocol.see import read_see
from agent.protocol.senses import SAY_ALPHABET, Senses
from agent.worldmodel.speech import listen, tell_ball
from agent.worldmodel.world import World
from tests.agent.pitchside import full_teams, stage, steps_until, tactics


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_beliefs_follow_the_truth_in_a_match(side):
    own, ball, opponents = [], [], []
    for match, step in itertools.product(map(full_teams, range(4)), range(500)):
        truth, playing = match.scene(side), match.game.mode == Mode.PLAY_ON
        match.step()
        for index in range(11 if playing and step % 10 == 0 else 0):
            belief, me = match.players[11 * side + index].world.scene, truth.players[index].pos
            own.append(abs(belief.players[index].pos - me))
            if abs(truth.ball.pos - me) < 20:
                ball.append(abs(belief.ball.pos - truth.ball.pos))
            believed = belief.players["pos"][11:][belief.players["known"][11:]]
            opponents += [abs(believed - pos).min() for pos in truth.players["pos"][11:] if abs(pos - me) < 20]
    assert len(own) > 100
    assert np.mean(own) < 0.035
    assert np.mean(ball) < 0.4
    assert np.mean(opponents) < 1.0


def test_a_player_that_is_moved_finds_itself_again_at_once():
    match = stage({7: 0j}, ball=20 + 0j)
    match.place_player(6, -30 + 20j, 120.0)
    match.step()
    match.step()
    assert abs(match.players[6].world.scene.players[6].pos - match.stadium.players[6].pos) < 1.2


def test_an_opponent_that_has_gone_is_dropped():
    match = stage({7: 0j}, {5: 10 + 3j}, ball=20 + 0j, behaviour=lambda player: None)
    opponents = match.players[6].world.scene.players["known"][11:]
    assert opponents.sum() == 1
    match.stadium.players[15].present = False
    assert steps_until(match, lambda: not opponents.any(), 45)


def test_far_opponents_without_numbers_are_not_multiplied():
    match = stage({7: -20 + 0j}, {2: 30 + 10j, 3: 32 - 10j}, ball=10 + 0j, behaviour=lambda player: None)
    steps_until(match, lambda: False, 30)
    assert match.players[6].world.scene.players["known"][11:].sum() == 2


def test_what_is_felt_nearby_or_seen_without_a_name_is_used():
    senses = Senses.new(body_fresh=True)
    player = Player(LEFT, 7, False, stage({}).rules, tactics())
    see = b"(see 1 ((f r 0) 57.5 0) ((g r) 52.5 0) ((F) 0.1 100) ((P) 1 170)"
    see += b' ((p "Opp") 40 10) ((p) 60 5) ((l r) 52.5 90))\0'
    read_see(see, b"Us", senses.sight)
    player.act(senses)
    players = player.world.scene.players
    assert abs(players[6].pos) < 0.3
    assert sorted(abs(players["pos"][11:][players["known"][11:]]).round()) == [1, 40, 60]


def test_a_pass_is_told_in_ten_legal_characters():
    senses, world = Senses.new(speaker=4), World.new(me=8)
    tell_ball(senses.heard, 10 - 20j, 11 - 21j, 2.2 + 0.7j, 8)
    listen(world, senses, False)
    assert senses.heard.letters == 10
    assert set(bytes(senses.heard.text)) <= set(SAY_ALPHABET)
    assert world.pass_receiver == 8
    assert abs(world.players[3].track.pos - (10 - 20j)) < 0.3
    assert abs(world.ball.track.pos - (11 - 21j)) < 0.15
    assert abs(world.ball.track.vel - (2.2 + 0.7j)) < 0.1


@pytest.mark.parametrize(("kicked", "sight_age"), [(True, 1), (False, 0)])
def test_word_of_the_ball_yields_to_a_kick_or_sighting_that_the_speaker_could_not_know(kicked, sight_age):
    senses, world = Senses.new(speaker=4), World.new(me=8)
    world.ball.track.pos, world.ball.track.vel, world.ball.sight_age = 12 - 21j, 1 + 0j, sight_age
    tell_ball(senses.heard, 10 - 20j, 11 - 21j, 0j, -1)
    listen(world, senses, kicked)
    assert (world.ball.track.pos, world.ball.track.vel) == (12 - 21j, 1 + 0j)


@pytest.mark.parametrize("seed", range(3))
def test_a_restart_ends_when_the_ball_rolls_though_play_on_was_lost(seed):
    match = stage({7: 0j}, ball=10 + 0j, seed=seed, behaviour=lambda player: None)
    player = match.players[6]

    class Misinformed:
        def act(self, senses):
            senses.game.mode, senses.game.side = Mode.FREE_KICK, RIGHT
            return player.act(senses)

    match.players[6] = Misinformed()
    assert steps_until(match, lambda: player.world.mode != Mode.FREE_KICK, 5) is None
    match.place_ball(10 + 0j, 1.5 + 0j)
    assert steps_until(match, lambda: player.world.mode == Mode.PLAY_ON, 5)
