"""When to tackle, and where to send the ball."""

import math

from agent.decision.mind import Mind
from agent.decision.worth import likelihood, shot_chance, worth_at_feet, worth_lost
from agent.kernel import kernel
from agent.physics.contact import tackle_chance, tackle_push
from agent.physics.geometry import capped, length, polar
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import (
    GOAL,
    GOAL_HALF_WIDTH,
    HALF_LENGTH,
    goal_line_y,
    in_penalty_area,
    onto_pitch,
    room_to_lines,
)
from agent.physics.reach import first_opponent, first_to_receive
from agent.protocol.command import Action, Command
from agent.skills.intercept import cycles_to_intercept
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, ball_from_body, myself

DANGER_RANGE = 22.0
WIDEST_ANGLE, ANGLE_STEP = 132, 12
ROLL = 9.0  # times its first step, within which a ball must cross the line to count as a shot
OWN_GOAL_MARGIN = 3.0  # metres beside our posts that a ball is never sent
RACE_BLUR = 2.5  # cycles
UNDEFLECTED = 0.6  # the chance that the holder's own kick does not turn the ball aside
BREATHER, LONGEST_BREATHER = 0.003, 6  # goals for each cycle that the opponents are kept from the ball, and cycles
SHOT_BONUS = 0.1  # a ball on target may come back from the keeper


@kernel
def heads_for_our_goal(start: complex, velocity: complex, roll: float, margin: float) -> bool:
    """Whether a ball comes within `margin` of our goal's mouth in `roll` times its first step."""
    return abs(goal_line_y(start, velocity, -HALF_LENGTH, roll)) < GOAL_HALF_WIDTH + margin


@kernel
def rolls_into_our_goal(world: World, roll: float) -> bool:
    return heads_for_our_goal(world.scene.ball.pos, world.scene.ball.vel, roll, 1.0)


@kernel
def _fouling_pays(rules: Rules, world: World, mind: Mind) -> bool:
    """A tackle with the foul flag reaches farther, but may give away a free kick and a card."""
    allowed = (
        world.race.opponent_cycles == 0 and not world.booked and not in_penalty_area(-world.scene.ball.pos, 0.0)
    )
    return allowed and tackle_chance(rules.server, ball_from_body(world), True) >= mind.weights.foul_chance


@kernel
def _least_tackle_chance(world: World, mind: Mind) -> float:
    danger = length(world.scene.ball.pos + GOAL) < DANGER_RANGE and world.race.opponent_cycles == 0
    return mind.weights.desperate_tackle_chance if danger else mind.weights.tackle_chance


@kernel
def should_tackle(rules: Rules, world: World, mind: Mind) -> bool:
    race = world.race
    chance = tackle_chance(rules.server, ball_from_body(world), False)
    if chance == 0 or world.ball.age > 1 or world.step < mind.barred_until:
        return False
    mine = cycles_to_intercept(rules, world)
    if (
        rolls_into_our_goal(world, 10.0)
        and ball_after(rules, world, min(mine, race.cycles[world.keeper])).real < -HALF_LENGTH
    ):
        return chance > 0.2
    contested = race.opponent_cycles < min(mine, race.mate_cycles) or race.opponent_cycles == mine == 1
    contested &= race.mate_cycles > 0
    return contested and (chance >= _least_tackle_chance(world, mind) or _fouling_pays(rules, world, mind))


@kernel
def _worth(rules: Rules, world: World, mind: Mind, velocity: complex) -> float:
    scene, ball = world.scene, world.scene.ball.pos
    if heads_for_our_goal(ball, velocity, 2 * ROLL, OWN_GOAL_MARGIN):
        return -mind.weights.goal - length(velocity)
    ours = first_to_receive(rules, scene, world.me, velocity).cycles
    theirs = first_opponent(rules, scene, velocity)[1]
    cycles = min(ours, theirs)
    end = ball + velocity * travel(rules.server.ball_decay, cycles)
    chance = UNDEFLECTED * likelihood(theirs - ours, RACE_BLUR) * (room_to_lines(end) > 0)
    end = onto_pitch(end, 0.0)
    worth = chance * worth_at_feet(rules, world, mind, end, cycles) + (1.0 - chance) * worth_lost(mind, end)
    aim_y = goal_line_y(ball, velocity, HALF_LENGTH, ROLL)
    if abs(aim_y) < GOAL_HALF_WIDTH:
        worth += SHOT_BONUS + shot_chance(rules, scene, mind.weights, ball, aim_y, length(velocity), 0)
    return worth + BREATHER * min(theirs, LONGEST_BREATHER)


@kernel
def make_tackle(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    ball, to_pitch, best = ball_from_body(world), polar(1.0, myself(world).body), -math.inf
    fair = tackle_chance(rules.server, ball, False) >= _least_tackle_chance(world, mind)
    command.action, command.foul = Action.TACKLE, not fair and _fouling_pays(rules, world, mind)
    for angle in range(-WIDEST_ANGLE, WIDEST_ANGLE + 1, ANGLE_STEP):
        push = tackle_push(rules.server, ball, angle) * to_pitch
        worth = _worth(rules, world, mind, capped(world.scene.ball.vel + push, rules.server.ball_speed_max))
        if worth > best:
            best, command.angle = worth, angle
