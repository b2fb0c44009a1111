"""The attributes of a pass, computed alike in play and from logs. docs/training.md defines each.

A is the passer, B the receiver, C and D the two opponents nearest to B, and E the ball.
"""

import math

from agent.kernel import kernel
from agent.physics.geometry import angle_between, direction, dot, length, polar
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE, room_to_lines
from agent.physics.reach import (
    FASTEST_RUN,
    LONGEST_REACH,
    Reception,
    control_range,
    first_opponent,
    gap_to,
    opponents_gap,
    with_slack,
)
from agent.physics.scene import NOBODY, Scene, nearest, offside_line, sector_of, space_at
from agent.records import Array

PAPER = (
    *("distAB", "distCE", "distDE", "distAE"),
    *("AngAB", "AngAC", "AngAD", "AngAE"),
    *("Espeed", "Aspeed", "Bspeed", "Cspeed", "Dspeed"),
)
EXTENDED = (
    *PAPER,
    *("lead", "arrival", "laneAngle", "pressure", "ballX", "kickAngle"),
    *("laneMargin", "receiverSpace", "lineRoom", "onside", "laneAge", "receiverAge", "arrivalSpeed"),
    *("slack", "lateMargin", "facingMargin", "depth", "ballSpeed", "receiverTurn"),
)
ATTRIBUTE_SETS = {"paper": PAPER, "extended": EXTENDED}

MARGIN_FADE = 0.15  # with each cycle of flight, noise makes a metre's gap count for less
LATE_FADE = 0.45  # the same where the opponent starts late
LATE_RUN = 0.6  # the share of its possible run that an opponent makes, having first to see the kick
FACING = 40.0  # degrees
WIDE_MARGIN = 4.0  # wider margins are not told apart


@kernel
def _lane_margin(rules: Rules, scene: Scene, velocity: complex, cycles: int) -> float:
    """The least by which an opponent misses the ball on its way, with later gaps scaled down."""
    pos, margin = scene.ball.pos, WIDE_MARGIN
    for cycle in range(1, cycles + 1):
        pos += velocity
        velocity *= rules.server.ball_decay
        spread = 1 + MARGIN_FADE * cycle
        margin = opponents_gap(rules, scene, pos, cycle, margin * spread) / spread
    return margin


@kernel
def _late_margins(rules: Rules, scene: Scene, velocity: complex, cycles: int) -> tuple[float, float]:
    """The margin if opponents are slow to react: against all, and against those who face the ball's way."""
    margin = facing_margin = WIDE_MARGIN
    for opponent in scene.players[TEAM_SIZE:]:
        pos, step, ahead = scene.ball.pos, velocity, polar(1.0, opponent.body)
        for cycle in range(1, cycles + 1 if opponent.known else 0):
            pos += step
            step *= rules.server.ball_decay
            way, spread = pos - opponent.pos, 1 + LATE_FADE * cycle
            faces = dot(way, ahead) > length(way) * math.cos(math.radians(FACING))
            if length(way) < (facing_margin if faces else margin) * spread + LONGEST_REACH + FASTEST_RUN * cycle:
                control = control_range(rules, opponent, pos, 1.0)
                running = gap_to(rules, opponent, pos, cycle, control)
                standing = length(way - opponent.vel) - control
                gap = (LATE_RUN * running + (1.0 - LATE_RUN) * standing) / spread
                margin, facing_margin = min(margin, gap), min(facing_margin, gap if faces else WIDE_MARGIN)
    return margin, facing_margin


@kernel
def _lane_angle(scene: Scene, velocity: complex, distance: float) -> float:
    smallest = 180.0
    for opponent in scene.players[TEAM_SIZE:]:
        offset = opponent.pos - scene.ball.pos
        if opponent.known and length(offset) < distance:
            smallest = min(smallest, angle_between(velocity, offset))
    return smallest


@kernel
def describe_pass(
    rules: Rules, scene: Scene, passer: int, velocity: complex, reception: Reception, row: Array[float]
) -> None:
    """Fill `row` with the EXTENDED attributes of a ball released at `velocity`. An unseen C or D gives NaN."""
    a, b, ball = scene.players[passer], scene.players[reception.receiver], scene.ball.pos
    ab = b.pos - a.pos
    row[0] = length(ab)
    row[3] = length(ball - a.pos)
    row[4] = abs(direction(ab))
    row[7] = angle_between(ab, ball - a.pos)
    row[8] = length(velocity)
    row[9] = length(a.vel)
    row[10] = length(b.vel)
    marker = NOBODY
    for rank in range(2):  # C, then D
        marker = nearest(scene, b.pos, TEAM_SIZE, PLAYERS, marker)[0]
        opponent, missing = scene.players[marker], math.nan if marker == NOBODY else 0.0
        row[1 + rank] = missing + length(opponent.pos - ball)
        row[5 + rank] = missing + angle_between(ab, opponent.pos - a.pos)
        row[11 + rank] = missing + length(opponent.vel)

    row[13] = first_opponent(rules, scene, velocity)[1] - reception.cycles
    row[14] = reception.cycles
    row[15] = _lane_angle(scene, velocity, length(reception.point - ball))
    row[16] = space_at(scene, ball)
    row[17] = ball.real
    row[18] = angle_between(velocity, b.pos - ball)
    row[19] = _lane_margin(rules, scene, velocity, reception.cycles)
    row[20] = space_at(scene, reception.point)
    row[21] = room_to_lines(reception.point)
    row[22] = offside_line(scene) - b.pos.real
    row[23] = scene.sector_age[sector_of(direction(velocity))]
    row[24] = b.age
    row[25] = reception.speed
    row[26] = with_slack(rules, scene, velocity, reception, math.inf)[0]
    row[27], row[28] = _late_margins(rules, scene, velocity, reception.cycles)
    row[29] = reception.point.real - offside_line(scene)
    row[30] = length(scene.ball.vel)
    row[31] = angle_between(polar(1.0, b.body), reception.point - b.pos)
