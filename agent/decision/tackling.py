"""When to tackle, and where to send the ball."""

import math

from agent.decision.loose_ball import rolls_into_our_goal, send_loose
from agent.decision.mind import Mind
from agent.decision.worth import shot_chance
from agent.kernel import kernel
from agent.physics.contact import tackle_chance, tackle_push
from agent.physics.geometry import capped, length, polar
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH, goal_line_y, in_penalty_area
from agent.protocol.command import Action, Command
from agent.skills.intercept import cycles_to_intercept
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, ball_from_body, myself

DANGER_RANGE = 22.0
WIDEST_ANGLE, ANGLE_STEP = 132, 12
ROLL = 9.0  # times its first step, within which a ball must cross the line to count as a shot
SAVING_ROLL, SAVING_CHANCE = 10.0, 0.2  # the same for our goal, and the least chance worth a try to save it
SHOT_BONUS = 0.1  # a ball on target may come back from the keeper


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
        rolls_into_our_goal(world, SAVING_ROLL)
        and ball_after(rules, world, min(mine, race.cycles[world.keeper])).real < -HALF_LENGTH
    ):
        return chance > SAVING_CHANCE
    contested = race.opponent_cycles < min(mine, race.mate_cycles) or race.opponent_cycles == mine == 1
    contested &= race.mate_cycles > 0
    return contested and (chance >= _least_tackle_chance(world, mind) or _fouling_pays(rules, world, mind))


@kernel
def _worth(rules: Rules, world: World, mind: Mind, velocity: complex) -> float:
    worth, ball = send_loose(rules, world, mind, velocity).worth, world.scene.ball.pos
    aim_y = goal_line_y(ball, velocity, HALF_LENGTH, ROLL)
    if abs(aim_y) < GOAL_HALF_WIDTH:
        worth += SHOT_BONUS + shot_chance(rules, world.scene, mind.weights, ball, aim_y, length(velocity), 0)
    return worth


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
