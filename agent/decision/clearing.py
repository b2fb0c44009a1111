"""Proposing a clearance: a hard kick to nobody, so that the ball is lost far from goal if at all."""

import math

from agent.decision.mind import Kind, Mind, propose
from agent.decision.tackling import OWN_GOAL_MARGIN, heads_for_our_goal
from agent.decision.worth import worth_kept, worth_lost
from agent.kernel import kernel
from agent.physics.geometry import polar, unit
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import onto_pitch, room_to_lines
from agent.physics.reach import first_opponent
from agent.protocol.modes import Mode
from agent.skills.kick import one_touch_speed
from agent.worldmodel.world import World

ANGLE_STEP = 10
RESTART_ROOM = 2.0
WORTH_CLEARING = 0.01  # goals by which the best option must fall short of standing free with the ball
CONTESTED_FROM = 8  # cycles that the ball must run for a team-mate to have a chance of it


@kernel
def propose_clearance(rules: Rules, world: World, mind: Mind) -> None:
    """Proposed last, and only if nothing else keeps the ball, so the player is never without an option."""
    ball = world.scene.ball.pos
    if mind.choice.best_score > worth_kept(rules, world, mind, ball, 1) - WORTH_CLEARING:
        return
    best, best_score = (unit(-ball) * rules.server.ball_speed_max, ball, 0, 0.0), -math.inf
    for angle in range(-170, 171, ANGLE_STEP):
        heading = polar(1.0, angle)
        velocity = heading * one_touch_speed(rules, world, heading)
        if velocity == 0 or heads_for_our_goal(ball, velocity, 20.0, OWN_GOAL_MARGIN):
            continue
        cycles = first_opponent(rules, world.scene, velocity)[1]
        while cycles > 1 and room_to_lines(ball + velocity * travel(rules.server.ball_decay, cycles - 1)) < 0:
            cycles -= 1
        end = ball + velocity * travel(rules.server.ball_decay, cycles)
        if world.mode != Mode.PLAY_ON and room_to_lines(ball + velocity * 4) < RESTART_ROOM:  # it may run out
            continue
        chance = mind.weights.clearance_kept * min(1.0, cycles / CONTESTED_FROM) * (room_to_lines(end) > 0)
        score = worth_lost(mind, onto_pitch(end, 0.0)) * (1.0 - chance)
        if score > best_score:
            best, best_score = (velocity, onto_pitch(end, 0.0), cycles, chance), score
    velocity, end, cycles, chance = best
    worth = worth_kept(rules, world, mind, end, cycles)
    propose(mind, Kind.CLEAR, velocity, end, cycles, chance, worth, worth_lost(mind, end))
