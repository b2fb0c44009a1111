"""Proposing a clearance: a hard kick to nobody, so that the ball is lost far from goal if at all."""

import math

from agent.decision.loose_ball import LooseBall, send_loose
from agent.decision.mind import Kind, Mind, propose
from agent.decision.worth import worth_kept, worth_lost
from agent.kernel import kernel
from agent.physics.geometry import polar, unit
from agent.physics.params import Rules
from agent.physics.pitch import room_to_lines
from agent.protocol.modes import Mode
from agent.skills.kick import one_touch_speed
from agent.worldmodel.world import World

ANGLE_STEP = 10
RESTART_ROOM = 2.0
WORTH_CLEARING = 0.01  # goals by which the best option must fall short of standing free with the ball
WON_BACK = 0.4  # times the race's chance: a clearance is chosen under pressure, and nobody expects it


@kernel
def propose_clearance(rules: Rules, world: World, mind: Mind) -> None:
    """Proposed last, and only if nothing else keeps the ball, so the player is never without an option."""
    ball = world.scene.ball.pos
    if mind.choice.best_score > worth_kept(rules, world, mind, ball, 1) - WORTH_CLEARING:
        return
    best_velocity, best = unit(-ball) * rules.server.ball_speed_max, LooseBall(ball, 0, 0.0, -math.inf)
    for angle in range(-170, 171, ANGLE_STEP):
        heading = polar(1.0, angle)
        velocity = heading * one_touch_speed(rules, world, heading)
        may_run_out = world.mode != Mode.PLAY_ON and room_to_lines(ball + velocity * 4) < RESTART_ROOM
        if velocity != 0 and not may_run_out:
            loose = send_loose(rules, world, mind, velocity)
            if loose.worth > best.worth:
                best_velocity, best = velocity, loose
    worth, lost = worth_kept(rules, world, mind, best.end, best.cycles), worth_lost(mind, best.end)
    propose(mind, Kind.CLEAR, best_velocity, best.end, best.cycles, WON_BACK * best.chance, worth, lost)
