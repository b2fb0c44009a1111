"""Getting between the opponent with the ball and our goal."""

import math

from agent.decision.formation import Line
from agent.decision.mind import Mind, role_of
from agent.decision.pace import sprinting_power
from agent.kernel import kernel
from agent.physics.geometry import clamp, length, unit
from agent.physics.params import Rules
from agent.physics.pitch import HALF_LENGTH, TEAM_SIZE, onto_pitch
from agent.physics.reach import FASTEST_RUN, gap_to
from agent.physics.scene import NOBODY
from agent.protocol.command import Command
from agent.skills.run import affordable, face_point, hurry
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, myself

LONGEST_BLOCK = 40
DISTANCE_COST = 0.15  # cycles for each metre from the ball
BLOCK_RANGE = 0.55
AIM_DEPTH, AIM_WIDTH = 2.0, 3.0  # a dribbler makes for a point so far before our goal, and at most so far aside
KEEPS_WING = 0.6  # the share of its y that it keeps while far out,
CUT_IN_X, CUT_IN_LENGTH = -36.0, 30.0  # which fades over so many metres before this x
FREE_TO_BLOCK_X = -30.0  # with the ball behind this, a defender leaves its line freely
IN_PLACE = 0.3
HURRY_CYCLES, HURRY_PER_METRE = 2, 1.3  # a blocker with time to spare still aims to arrive so soon


@kernel
def block_point(rules: Rules, world: World, mind: Mind, player: int) -> tuple[complex, int]:
    """The first point of the dribbler's way to goal that a player can be at in time, and when."""
    arrival, figure = world.race.opponent_cycles, world.scene.players[player]
    start = onto_pitch(ball_after(rules, world, arrival), 0.5)
    goal = complex(AIM_DEPTH - HALF_LENGTH, clamp(start.imag, -AIM_WIDTH, AIM_WIDTH))
    aside = KEEPS_WING * start.imag * clamp((start.real - CUT_IN_X) / CUT_IN_LENGTH, 0.0, 1.0)
    heading = unit(goal + 1j * aside - start)
    point = start
    for run in range(LONGEST_BLOCK):
        covered = mind.weights.block_distance + run * mind.weights.dribbler_speed
        point, cycles = start + heading * min(covered, length(goal - start)), arrival + run + 1
        near = length(point - figure.pos) < FASTEST_RUN * cycles + BLOCK_RANGE
        if near and gap_to(rules, figure, point, cycles, BLOCK_RANGE) <= 0:
            return point, cycles
    return point, arrival + LONGEST_BLOCK + int(length(point - figure.pos))


@kernel
def blocker(rules: Rules, world: World, mind: Mind) -> int:
    """The team-mate who should go for the ball's holder. A second would only leave someone unmarked."""
    chosen, soonest = NOBODY, math.inf
    for index in range(TEAM_SIZE):
        mate = world.scene.players[index]
        distance = length(mate.pos - world.race.point)
        if mate.known and not mate.goalie and distance < 2.0 * soonest:
            cost = block_point(rules, world, mind, index)[1] + DISTANCE_COST * distance
            if role_of(world, mind, index).line == Line.BACK and world.race.point.real > FREE_TO_BLOCK_X:
                cost += mind.weights.line_cost
            if cost < soonest:
                chosen, soonest = index, cost
    return chosen


@kernel
def block(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me = myself(world)
    point, cycles = block_point(rules, world, mind, world.me)
    if length(point - me.pos - me.vel) < IN_PLACE:
        face_point(rules, world, command, world.race.point)
    else:
        soon = min(cycles, HURRY_CYCLES + int(HURRY_PER_METRE * length(point - me.pos)))
        all_out = point.real < mind.weights.all_out_x
        power = rules.server.max_dash_power if all_out else sprinting_power(rules, world, mind)
        hurry(rules, world, command, point, soon, affordable(rules, world, power))
