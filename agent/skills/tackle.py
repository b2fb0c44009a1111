"""The tackle, and where it should send the ball."""

import math

from agent.kernel import kernel
from agent.physics.contact import tackle_push
from agent.physics.geometry import capped, length, polar
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH, onto_pitch, room_to_lines
from agent.physics.reach import first_to_receive, lane_gap
from agent.protocol.command import Action, Command
from agent.worldmodel.world import World, ball_from_body, myself

ANGLE_STEP = 12
ROLL = 9.0  # the ball is judged where it is after rolling so many times its first step
GOAL_WORTH = 100.0  # in metres of territory
RECEPTION_WORTH = 15.0
RESTART_COST = 6.0
WAIT_COST = 0.9  # for each cycle that a team-mate needs to reach the ball


@kernel
def goal_line_y(start: complex, velocity: complex, line_x: float, roll: float) -> float:
    """Where a ball crosses a goal line within `roll` times its first step; infinite if it does not."""
    steps = (line_x - start.real) / velocity.real
    return start.imag + velocity.imag * steps if 0 < steps < roll else math.inf


@kernel
def _worth(rules: Rules, world: World, velocity: complex) -> float:
    ball = world.scene.ball.pos
    if abs(goal_line_y(ball, velocity, -HALF_LENGTH, 2 * ROLL)) < GOAL_HALF_WIDTH + 3.0:
        return -GOAL_WORTH - length(velocity)
    end = onto_pitch(ball + velocity * ROLL, 0.0)
    worth = 0.3 * end.real + min(length(end + GOAL), 25.0)
    if room_to_lines(ball + velocity * ROLL) < 0:
        worth -= RESTART_COST
    reception = first_to_receive(rules, world.scene, world.me, velocity)
    if lane_gap(rules, world.scene, velocity, min(reception.cycles, 15), -0.5) > -0.5:
        worth += RECEPTION_WORTH
    worth -= WAIT_COST * min(reception.cycles, 30)
    if abs(goal_line_y(ball, velocity, HALF_LENGTH, ROLL)) < GOAL_HALF_WIDTH - 1.0:
        worth += GOAL_WORTH
    return worth


@kernel
def tackle(rules: Rules, world: World, command: Command, foul: bool) -> None:
    command.action, command.foul = Action.TACKLE, foul
    to_pitch, best = polar(1.0, myself(world).body), -math.inf
    for angle in range(-132, 133, ANGLE_STEP):
        push = tackle_push(rules.server, ball_from_body(world), angle) * to_pitch
        worth = _worth(rules, world, capped(world.scene.ball.vel + push, rules.server.ball_speed_max))
        if worth > best:
            best, command.angle = worth, angle
