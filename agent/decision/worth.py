"""What having, or losing, the ball at a place is worth, in goals."""

import math

from agent.decision.mind import Mind
from agent.decision.policy import TIGHT_SPACE, value_at, value_lost
from agent.decision.weights import Weights
from agent.kernel import kernel
from agent.physics.geometry import clamp, length, unit
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH, PLAYERS, TEAM_SIZE
from agent.physics.reach import opponents_gap
from agent.physics.scene import Scene, head_count, lane_width
from agent.worldmodel.world import World

SHOT_RANGE = 26.0
OPENING_RANGE = 19.0
OPENING_AIMS = (-5.8, -3.0, 3.0, 5.8)
LEAST_SCATTER, SHOT_SCATTER = 0.05, 0.032  # the deviation of a shot across its line, and more for each metre
CLEAR_GAP, LOST_GAP = 3.0, -2.6  # metres by which opponents miss a ball: a race is not run out beyond these
SAVING_STRETCH = 0.28  # metres a cycle by which a save outdoes an ordinary run; fitted in the shooting drill,
SAVING_LUCK = 0.6  # as is the deviation of a save's reach
SLOWEST_SHOT = 0.6
TYPICAL_SHOT = 2.6
AMPLE_SPACE = 6.0
HELP_RANGE, CROWD_RANGE = 20.0, 12.0
USUAL_SPACE, USUAL_HELPERS, USUAL_CROWD = 3.0, 2.7, 2.0
LEAST_WORTH = 0.025  # goals, added where a share is taken: some places are worth next to nothing
LINE_BLUR = 5.0  # metres
BEST_PLACE, RUN_END = GOAL - 4.0, GOAL - 8.0
HOPELESS_RUN = 0.1
RUNS = (4.0, 9.0, 16.0)  # metres
RUN_GAP, RUN_BLUR = -0.6, 1.5  # metres by which opponents miss a run for an even chance, and the deviation
RUNNING_SPEED = 0.85
OUTLET_CYCLES = 8
NEAREST_OUTLET, FARTHEST_OUTLET = 5.0, 24.0
OPEN_LANE, LANE_BLUR = 0.25, 0.1  # metres aside for each metre along, for an even chance of cutting out a pass
LANE_SETBACK = 5.0


@kernel
def likelihood(margin: float, deviation: float) -> float:
    """The chance that a normal error of this deviation stays below the margin."""
    return 1.0 / (1.0 + math.exp(-1.7 * margin / deviation))


@kernel
def shot_chance(
    rules: Rules, scene: Scene, weights: Weights, start: complex, aim_y: float, speed: float, head_start: int
) -> float:
    """The chance of scoring with a shot at the goal line's `aim_y`, against opponents who move that much early."""
    way = complex(HALF_LENGTH, aim_y) - start
    heading, scatter = unit(way), LEAST_SCATTER + SHOT_SCATTER * length(way)
    on_target = likelihood((GOAL_HALF_WIDTH - abs(aim_y)) * heading.real, scatter)
    pos, gap, cycle = start + heading * speed, CLEAR_GAP, 0  # nobody reacts in the kick's own cycle
    while pos.real < HALF_LENGTH:
        stretch = SAVING_STRETCH * cycle
        gap = opponents_gap(rules, scene, pos, cycle + head_start, gap + stretch) - stretch
        speed *= rules.server.ball_decay
        if speed < SLOWEST_SHOT or gap < LOST_GAP:
            return 0.0
        pos += heading * speed
        cycle += 1
    return on_target * likelihood(gap - weights.shot_gap, SAVING_LUCK + scatter)


@kernel
def _opening(rules: Rules, scene: Scene, weights: Weights, point: complex, cycles: int) -> float:
    best = 0.0
    if length(GOAL - point) < OPENING_RANGE:
        for aim_y in OPENING_AIMS:
            best = max(best, shot_chance(rules, scene, weights, point, aim_y, TYPICAL_SHOT, 1 + cycles // 3))
    return best


@kernel
def _shaping(weights: Weights, point: complex) -> float:
    nearness = max(0.0, 1.0 - length(BEST_PLACE - point) / weights.goal_pull_range)
    upfield = point.real + HALF_LENGTH - weights.wing_cost * abs(point.imag)
    return weights.progress * upfield + weights.goal_pull * nearness**2


@kernel
def _worth_of_place(mind: Mind, point: complex, space: float) -> float:
    return mind.weights.table * value_at(mind.policy, point, space) + _shaping(mind.weights, point)


@kernel
def _gain_from_run(rules: Rules, world: World, mind: Mind, start: complex, cycles: int) -> float:
    """The second step of a plan: what whoever has the ball at `start` can expect from running at goal."""
    way = RUN_END - start
    gain, chance, here = 0.0, 1.0, _worth_of_place(mind, start, TIGHT_SPACE)
    for run in RUNS:
        if chance > HOPELESS_RUN and run < length(way) + RUNS[0]:
            point = start + unit(way) * run
            gap = opponents_gap(rules, world.scene, point, cycles * 2 // 3 + int(run / RUNNING_SPEED), CLEAR_GAP)
            chance = min(chance, likelihood(gap - RUN_GAP, RUN_BLUR))
            gain = max(gain, chance * (_worth_of_place(mind, point, TIGHT_SPACE) - here))
    return gain


@kernel
def _gain_from_company(scene: Scene, weights: Weights, point: complex, space: float) -> float:
    """The share by which room, help and few opponents make a ball worth more than is usual at its place."""
    helpers = head_count(scene, point, 0, TEAM_SIZE, HELP_RANGE) - USUAL_HELPERS
    crowd = head_count(scene, point, TEAM_SIZE, PLAYERS, CROWD_RANGE) - USUAL_CROWD
    return weights.space * (space - USUAL_SPACE) + weights.helper * helpers - weights.crowd * crowd


@kernel
def _raised(worth: float, share: float) -> float:
    return worth + (abs(worth) + LEAST_WORTH) * share


@kernel
def worth_at_feet(rules: Rules, world: World, mind: Mind, point: complex, cycles: int) -> float:
    weights = mind.weights
    space = 1.0 + max(0.0, opponents_gap(rules, world.scene, point, int(cycles * weights.closing), AMPLE_SPACE))
    worth = _worth_of_place(mind, point, space)
    worth += weights.run_on * _gain_from_run(rules, world, mind, point, cycles)
    worth = _raised(worth, _gain_from_company(world.scene, weights, point, space))
    worth += max(0.0, 1.0 - worth) * weights.opening * _opening(rules, world.scene, weights, point, cycles)
    return worth


@kernel
def weigh_outlets(rules: Rules, world: World, mind: Mind) -> None:
    for index in range(TEAM_SIZE):
        mate = world.scene.players[index]
        usable = mate.known and not mate.goalie and index != world.me and mate.pos.real < world.offside_x + 1.0
        ahead = mate.pos + unit(GOAL - mate.pos) * mind.weights.outlet_lead
        mind.outlets[index] = worth_at_feet(rules, world, mind, ahead, OUTLET_CYCLES) if usable else -math.inf


@kernel
def _gain_from_pass(world: World, mind: Mind, start: complex, here: float) -> float:
    """The other second step: what whoever has the ball at `start` can expect from passing it on."""
    gain = 0.0
    for index in range(TEAM_SIZE):
        mate, better = world.scene.players[index], mind.outlets[index] - here
        if better > gain and NEAREST_OUTLET < length(mate.pos - start) < FARTHEST_OUTLET:
            width = lane_width(world.scene, start, mate.pos, LANE_SETBACK)
            gain = max(gain, better * likelihood(width - OPEN_LANE, LANE_BLUR))
    return gain


@kernel
def worth_kept(rules: Rules, world: World, mind: Mind, point: complex, cycles: int) -> float:
    """The worth of having the ball at a point after so many cycles, in which the opponents close in."""
    worth = worth_at_feet(rules, world, mind, point, cycles)
    worth += mind.weights.pass_on * _gain_from_pass(world, mind, point, worth)
    behind_line = clamp((point.real - world.offside_x) / LINE_BLUR, -1.0, 1.0)
    worth = _raised(worth, mind.weights.penetration * behind_line)
    return worth - abs(worth) * mind.weights.haste * cycles


@kernel
def worth_lost(mind: Mind, point: complex) -> float:
    weights = mind.weights
    return (
        weights.loss * mind.wariness * (weights.table * value_lost(mind.policy, point) - _shaping(weights, -point))
    )
