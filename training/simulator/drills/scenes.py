"""Where drills start: teams in their formation around a ball that is placed by lot."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from agent.decision.formation import Line, home
from agent.decision.situation import Situation
from agent.physics.geometry import direction, polar
from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE, onto_pitch
from agent.protocol.modes import Mode
from agent.tactics import Tactics
from training.simulator.drills.practice import Practice
from training.simulator.match import Match

BOUT_CYCLES = 300
BOUT_START = 45.0 + 30.0j  # the corner of the area in which the ball may start
ATTACK_CYCLES = 150
ATTACK_START_X, ATTACK_START_Y = (12.0, 30.0), 24.0
STRAYING = 2.5  # the deviation of a player from its place, in metres
BALL_AT_FEET = 0.6
EVERY_PASS = 1.0  # a `pass_window` so wide that passes are proposed even where they cannot be the best option
LOOK_AROUND = 6  # cycles for which all stand still, so that they start with beliefs


def bout(tactics: Tactics, random: np.random.Generator) -> Practice:
    """Eleven a side under the full referee, from anywhere on the pitch."""
    ball = complex(random.uniform(-1, 1) * BOUT_START.real, random.uniform(-1, 1) * BOUT_START.imag)
    team = range(1, TEAM_SIZE + 1)
    return Practice(_stage(tactics, random, ball, team, team), BOUT_CYCLES)


def small_attack(tactics: Tactics, random: np.random.Generator) -> Practice:
    """The forwards and the midfielder behind them, on the left side, against the back line and the keeper."""
    ball = complex(random.uniform(*ATTACK_START_X), random.uniform(-ATTACK_START_Y, ATTACK_START_Y))
    roles = dict(enumerate(tactics.formation.roles, 1))
    forwards = [shirt for shirt, role in roles.items() if role.line == Line.FRONT]
    midfield = [shirt for shirt, role in roles.items() if role.line == Line.MIDDLE]
    supporter = min(midfield, key=lambda shirt: abs(home(roles[shirt].attack, ball) - ball))
    defenders = [shirt for shirt, role in roles.items() if role.line <= Line.BACK]
    match = _stage(tactics, random, ball, [supporter, *forwards], defenders)
    return Practice(match, ATTACK_CYCLES, open_play_only=True)


def _stage(
    tactics: Tactics, random: np.random.Generator, ball: complex, left: Sequence[int], right: Sequence[int]
) -> Match:
    """The left team has the ball, and nobody is offside."""

    def place(shirt: int, ball: complex, attacking: bool) -> complex:
        straying = STRAYING * complex(*random.normal(size=2)) * (shirt > 1)
        role = tactics.formation.roles[shirt - 1]
        return onto_pitch(home(role.attack if attacking else role.defence, ball) + straying, 1.0)

    match = Match(int(random.integers(2**63)))
    behaviours = dict.fromkeys(map(int, Situation), tactics.behaviours[Situation.FROZEN])
    weights = tactics.weights.clone()
    weights.pass_window = EVERY_PASS
    standing = dataclasses.replace(tactics, behaviours=behaviours, weights=weights)
    match.add_team(LEFT, standing, left)
    match.add_team(RIGHT, standing, right)

    places = {TEAM_SIZE + shirt - 1: -place(shirt, -ball, attacking=False) for shirt in right}
    offside_x = max(ball.real, sorted(pos.real for pos in places.values())[-2] - 1.0)
    ours = {shirt - 1: place(shirt, ball, attacking=True) for shirt in left}
    places |= {index: complex(min(pos.real, offside_x), pos.imag) for index, pos in ours.items()}
    holder = min((index for index in ours if index > 0), key=lambda index: abs(ours[index] - ball))
    places[holder] = ball - polar(BALL_AT_FEET, random.uniform(-90, 90))
    for index, pos in places.items():
        match.place_player(index, pos, direction(ball - pos))
    match.place_ball(ball)
    match.set_mode(Mode.PLAY_ON)

    for _ in range(LOOK_AROUND):
        match.step()
    behaviours.update(tactics.behaviours)
    return match
