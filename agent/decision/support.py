"""Off the ball in attack: finding a place near home, onside, to which a pass can come."""

import math

from agent.decision.formation import Line, home
from agent.decision.mind import Mind, role_of
from agent.decision.pace import take_position
from agent.kernel import kernel
from agent.physics.geometry import clamp, length, polar
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, TEAM_SIZE, onto_pitch
from agent.physics.scene import lane_width, nearest, space_at
from agent.protocol.command import Command
from agent.worldmodel.world import World, myself

OVERLAP_CYCLES = 20
RUN_CUE = 3  # cycles before a team-mate has the ball, at which a forward starts its run at the line
BUILD_UP_X, DEEPEST_LINE = -20.0, 45.0
RUN_RANGE = 25.0
AT_THE_LINE = 2.0  # metres from the offside line
BALL_LEAD = 6.0  # how far ahead of the ball a supporter trusts it to come
BACKS_STAY_X = 15.0  # with the ball beyond this, the back line offers no passes
JOIN_LAG, JOIN_FROM, ALL_JOIN_FROM = 15.0, 11.0, 26.0  # a ball past JOIN_FROM draws those up to JOIN_LAG ahead
SPOTS = 8  # on each of two rings
WIDE_LANE = 22.0  # degrees
LANE_SETBACK = 2.0
AMPLE_SPACE = 6.0
ELBOW_ROOM, CROWDING_COST = 8.0, 0.6  # metres from team-mates, and the cost of each one less
EFFORT_COST = 0.22  # for each metre that the player would have to run


@kernel
def _openness(world: World, mind: Mind, spot: complex) -> float:
    source = world.race.point
    lane = min(WIDE_LANE, math.degrees(lane_width(world.scene, source, spot, LANE_SETBACK)))
    space, distance = min(AMPLE_SPACE, space_at(world.scene, spot)), length(spot - source)
    crowding = max(0.0, ELBOW_ROOM - min(nearest(world.scene, spot, 0, TEAM_SIZE, world.me)[1], distance))
    return mind.weights.open_lane * lane / 4.0 + mind.weights.open_space * space - CROWDING_COST * crowding


@kernel
def _onside(world: World, mind: Mind, spot: complex) -> complex:
    line = max(world.offside_x, min(world.race.point.real, world.scene.ball.pos.real + BALL_LEAD))
    line -= mind.weights.onside_margin + mind.weights.run_up * clamp((world.race.mate_cycles - RUN_CUE) / 2, 0, 1)
    return onto_pitch(complex(min(spot.real, line), spot.imag), 1.5)


@kernel
def _base(world: World, mind: Mind) -> complex:
    role, weights, ball = role_of(world, mind, world.me), mind.weights, world.race.point
    place = home(role.attack, ball)
    if role.line != Line.BACK and world.step - mind.choice.step < OVERLAP_CYCLES:
        place += weights.overlap
    if role.line == Line.FRONT:  # a forward who cannot threaten the line is of more use near the ball
        if ball.real > BUILD_UP_X:
            place -= weights.coming_short * max(0.0, min(world.offside_x, DEEPEST_LINE) - place.real)
        place += weights.front_pull * (ball - place)
    return _onside(world, mind, place)


@kernel
def support_spot(world: World, mind: Mind) -> complex:
    role, weights, base = role_of(world, mind, world.me), mind.weights, _base(world, mind)
    stays_back = role.line == Line.BACK and world.race.point.real > BACKS_STAY_X
    if stays_back or length(base - world.race.point) > weights.support_range:
        return base
    roam = weights.roam * (0.5 if role.line == Line.BACK else 1.0)
    best, best_score = base, -math.inf
    for index in range(2 * SPOTS + 1):
        spot = _onside(world, mind, base + polar(roam * ((index + SPOTS - 1) // SPOTS) / 2, index * 360.0 / SPOTS))
        score = _openness(world, mind, spot) - weights.run_forward * length(GOAL - spot)
        score -= weights.stay_home * length(spot - base) + EFFORT_COST * length(spot - myself(world).pos)
        if score > best_score:
            best, best_score = spot, score
    return best


@kernel
def support(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me, line = myself(world), role_of(world, mind, world.me).line
    spot = support_spot(world, mind)
    joining = line != Line.BACK and world.race.point.real > clamp(me.pos.real - JOIN_LAG, JOIN_FROM, ALL_JOIN_FROM)
    urgent = me.pos.real > world.offside_x or (joining and world.body.stamina > mind.weights.tired_stamina)
    if line == Line.FRONT and world.race.mate_cycles <= RUN_CUE and length(me.pos - world.race.point) < RUN_RANGE:
        urgent |= spot.real > max(world.offside_x - AT_THE_LINE, me.pos.real)
    take_position(rules, world, mind, command, spot, urgent, 0.0)
