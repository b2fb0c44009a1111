"""Proposing shots."""

from agent.decision.mind import Kind, Mind, propose
from agent.decision.worth import SHOT_RANGE, likelihood, shot_chance
from agent.kernel import kernel
from agent.physics.geometry import length, unit
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH
from agent.physics.scene import space_at
from agent.protocol.modes import Mode
from agent.skills.kick import best_spot, one_touch_speed
from agent.worldmodel.world import World

AIMS = 8  # on each side of the goal's middle
INSIDE_POST = 0.4
HOPELESS = 0.05
HINDERING_RANGE, HINDERING_BLUR = 1.5, 0.43  # an opponent so near the ball spoils half of all shots


@kernel
def propose_shots(rules: Rules, world: World, mind: Mind) -> None:
    scene, weights, ball = world.scene, mind.weights, world.scene.ball.pos
    if length(GOAL - ball) > SHOT_RANGE or world.mode in (Mode.INDIRECT_FREE_KICK, Mode.KICK_IN):
        return
    touch, later_speed, risk = best_spot(rules, world, unit(GOAL - ball) * rules.server.ball_speed_max)
    unhindered = likelihood(space_at(scene, ball) - HINDERING_RANGE, HINDERING_BLUR)
    for aim in range(-AIMS, AIMS + 1):
        target = complex(HALF_LENGTH, aim * (GOAL_HALF_WIDTH - INSIDE_POST) / AIMS)
        heading = unit(target - ball)
        speed = one_touch_speed(rules, world, heading)
        chance = unhindered * shot_chance(rules, scene, weights, ball, target.imag, speed, 0)
        if world.mode in (Mode.PLAY_ON, Mode.PENALTY_TAKEN):
            later = 0.0
            for head_start in range(2):  # an opponent may or may not spend the set-up moving the right way
                later += shot_chance(rules, scene, weights, ball + touch, target.imag, later_speed, head_start) / 2
            later *= weights.second_touch * (1.0 - risk)
            if later > chance:
                chance, speed = later, later_speed
        if chance > HOPELESS:
            propose(mind, Kind.SHOT, heading * speed, target, 0, chance, weights.goal, 0.0)
