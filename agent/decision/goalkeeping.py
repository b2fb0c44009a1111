"""The keeper in open play."""

import math

from agent.decision.loose_ball import rolls_into_our_goal
from agent.decision.mind import Mind
from agent.decision.pace import cruising_power, sprinting_power
from agent.decision.tackling import make_tackle, should_tackle
from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar, unit, wrap
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH, in_penalty_area
from agent.physics.reach import HORIZON
from agent.protocol.command import Action, Command
from agent.skills.catch import best_catch
from agent.skills.intercept import cycles_to_intercept, intercept
from agent.skills.run import affordable, best_start, go_to, hurry, sidestep, turn_body, way_to
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import Kicker, World, can_kick, myself

SURE_CATCH = 0.9
PRESSED_CYCLES = 2
SHOT_ROLL = 15.0  # times its next step, within which a ball must reach our goal to need a save
SHOT_SPEED = 1.2  # a slower ball is fetched, not dived for
SHOOTING_RANGE, RUSH_LENGTH = 22.0, 8.0  # the keeper's rush builds up over so many metres inside that range
OFF_THE_BALL, LEAST_DEPTH, OFF_THE_LINE = 1.5, 0.5, 0.7  # metres
FORESIGHT = 8  # cycles
SIDESTEP_RANGE, SIDESTEP_CYCLES = 3.0, 3
IN_PLACE, IN_PLACE_PER_METRE = 0.15, 0.015  # from its spot, and more for each metre from the ball
OUT_OF_PLACE, ASKEW = 1.0, 25.0  # metres and degrees: nearer and more askew, it turns before it steps
WITHIN_DIVE = 0.4
LONG_RACE = 4  # cycles, past which the keeper wants one to spare


@kernel
def _may_use_hands(world: World) -> bool:
    """A back pass is risked only to save a goal."""
    if world.ball.kicker == Kicker.EITHER:
        return rolls_into_our_goal(world, SHOT_ROLL) or world.race.opponent_cycles <= PRESSED_CYCLES
    return world.ball.kicker == Kicker.THEM


@kernel
def should_catch(rules: Rules, world: World) -> bool:
    if not in_penalty_area(-world.scene.ball.pos, -0.2) or not _may_use_hands(world) or world.ball.age > 1:
        return False
    chance = best_catch(rules, world)[0]
    if chance >= SURE_CATCH or chance == 0:
        return chance > 0
    last_chance = world.race.opponent_cycles <= 1 or cycles_to_intercept(rules, world) > 2
    return last_chance and not can_kick(rules, world)


@kernel
def catch(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    command.action, command.angle = Action.CATCH, best_catch(rules, world)[1]


@kernel
def _guard_spot(mind: Mind, ball: complex) -> complex:
    """On the line that halves the ball's view of the goal."""
    ball = complex(max(ball.real, 1.0 - HALF_LENGTH), ball.imag)
    to_top, to_bottom = length(ball + GOAL + GOAL_HALF_WIDTH * 1j), length(ball + GOAL - GOAL_HALF_WIDTH * 1j)
    foot = -GOAL + 1j * GOAL_HALF_WIDTH * (to_top - to_bottom) / (to_top + to_bottom)
    distance = length(ball - foot)
    frontal = unit(ball - foot).real  # to come out along the goal line would only open the goal
    sweeping = mind.weights.sweeper_pace * (distance * math.sqrt(frontal) - mind.weights.sweeper_from)
    depth = mind.weights.keeper_depth + clamp(sweeping, 0.0, mind.weights.sweeper_depth)
    depth += mind.weights.keeper_rush * clamp((SHOOTING_RANGE - distance) / RUSH_LENGTH, 0.0, 1.0) * frontal**2
    spot = foot + unit(ball - foot) * min(depth, max(distance - OFF_THE_BALL, LEAST_DEPTH))
    return complex(max(spot.real, OFF_THE_LINE - HALF_LENGTH), spot.imag)


@kernel
def guard_goal(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me = myself(world)
    ball = ball_after(rules, world, min(world.race.opponent_cycles, world.race.mate_cycles, FORESIGHT))
    to_ball = direction(ball - me.pos)
    heading = to_ball + math.copysign(mind.weights.keeper_stance, wrap(me.body - to_ball))
    spot, distance = _guard_spot(mind, ball) - polar(mind.weights.keeper_offset, heading), length(ball - me.pos)
    way = way_to(rules, world, spot, SIDESTEP_CYCLES)
    power = affordable(rules, world, rules.server.max_dash_power)
    askew = abs(wrap(heading - me.body))
    if distance > mind.weights.keeper_alert:  # to follow every pass at full power would drain it within minutes
        power = cruising_power(rules, world, mind) if world.race.ours else sprinting_power(rules, world, mind)
        tolerance = mind.weights.keeper_slackness * distance
        go_to(rules, world, command, spot, power, tolerance, me.pos + polar(distance, heading))
    elif length(way) > SIDESTEP_RANGE:
        hurry(rules, world, command, spot, 2 + int(length(way)), power)
    elif length(way) > IN_PLACE + IN_PLACE_PER_METRE * distance and (askew < ASKEW or length(way) > OUT_OF_PLACE):
        sidestep(rules, world, command, way, SIDESTEP_CYCLES, power)
    else:
        turn_body(rules, world, command, heading)


@kernel
def _dive(rules: Rules, world: World, command: Command) -> None:
    """Go for the point of a shot's path that the keeper comes closest to."""
    best, least, power = 1, math.inf, rules.server.max_dash_power
    for cycles in range(1, HORIZON):
        point = ball_after(rules, world, cycles)
        if point.real < -HALF_LENGTH:
            break
        short = best_start(rules, world, way_to(rules, world, point, cycles), cycles, power)[1]
        if short < least:
            best, least = cycles, short
        if short < WITHIN_DIVE:
            break
    hurry(rules, world, command, ball_after(rules, world, best), best, power)


@kernel
def keep_goal(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    race = world.race
    cycles = cycles_to_intercept(rules, world) if race.cycles[world.me] <= race.opponent_cycles else HORIZON
    point = ball_after(rules, world, cycles)
    if in_penalty_area(-point, -0.5) and world.ball.kicker != Kicker.US:
        first = cycles <= race.opponent_cycles - (cycles > LONG_RACE) and cycles <= race.mate_cycles + 2
    else:
        first = cycles < min(race.opponent_cycles - 1, race.mate_cycles - 1)
    shot = rolls_into_our_goal(world, SHOT_ROLL) and length(world.scene.ball.vel) > SHOT_SPEED
    if should_tackle(rules, world, mind):
        make_tackle(rules, world, mind, command)
    elif shot and race.opponent_cycles > 0:
        _dive(rules, world, command)
    elif first and point.real > -HALF_LENGTH and world.step >= mind.barred_until:
        intercept(rules, world, command, cycles, world.scene.ball.pos)
    else:
        guard_goal(rules, world, mind, command)
