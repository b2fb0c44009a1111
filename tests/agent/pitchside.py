"""Staging scenes on the built-in server. The team under test is on the left unless a test says otherwise."""

import functools

from agent.decision.situation import Situation
from agent.physics.params import Rules
from agent.physics.pitch import LEFT, RIGHT
from agent.player import Player
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from training.simulator.match import Match

tactics = functools.cache(load_tactics)


def stage(ours, theirs=(), ball=0j, seed=1, goalie=1, behaviour=None):
    """Our players by shirt, and opponents who stand still. All have looked round before play begins."""
    match = Match(seed)
    match.set_mode(Mode.PLAY_ON)
    for shirt in ours:
        match.add(LEFT, shirt, Player(LEFT, shirt, shirt == goalie, match.rules, tactics()), shirt == goalie)
    for shirt in theirs:
        match.add(RIGHT, shirt, goalie=shirt == 1)
    for player in match.players.values():
        player.tactics = doing(lambda player: None)
    for _ in range(8):
        match.place_ball(ball)
        for shirt, pos in ours.items():
            match.place_player(shirt - 1, pos, match.stadium.players[shirt - 1].body)
        for shirt in theirs:
            match.place_player(10 + shirt, theirs[shirt], 180.0)
        match.step()
    for player in match.players.values():
        player.tactics = doing(behaviour) if behaviour else tactics()
    return match


def doing(behaviour):
    return type(tactics())(**vars(tactics()) | {"behaviours": dict.fromkeys(Situation, behaviour)})


def steps_until(match, condition, limit):
    """How many steps it takes; None if more than `limit`."""
    for step in range(1, limit + 1):
        match.step()
        if condition():
            return step
    return None


def gap_to_ball(match, shirt):
    return abs(match.stadium.players[shirt - 1].pos - match.ball.pos)


def full_teams(seed, **server):
    rules = Rules.new()
    for name, value in ({"nr_extra_halfs": 0, "penalty_shoot_outs": False} | server).items():
        setattr(rules.server, name, value)
    match = Match(seed, rules)
    match.add_team(LEFT, tactics())
    match.add_team(RIGHT, tactics())
    return match
