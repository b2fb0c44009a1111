"""What becomes of a ball that is sent to nobody, by a tackle or a clearance."""

from typing import NamedTuple

from agent.decision.mind import Mind
from agent.decision.worth import likelihood, worth_at_feet, worth_lost
from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import GOAL_HALF_WIDTH, HALF_LENGTH, goal_line_y, onto_pitch, room_to_lines
from agent.physics.reach import first_opponent, first_to_receive
from agent.worldmodel.world import World

OWN_GOAL_MARGIN = 3.0  # metres beside our posts that a ball is never sent
FULL_ROLL = 18.0  # times its first step; no ball rolls farther
RACE_BLUR = 2.5  # cycles
UNDEFLECTED = 0.6  # the chance that no opponent at the ball turns it aside
BREATHER, LONGEST_BREATHER = 0.003, 6  # goals for each cycle that the opponents are kept from the ball, and cycles


class LooseBall(NamedTuple):
    end: complex  # where it is next played, or leaves the pitch
    cycles: int
    chance: float  # that the team gets it
    worth: float  # expected


@kernel
def heads_for_our_goal(start: complex, velocity: complex, roll: float, margin: float) -> bool:
    """Whether a ball comes within `margin` of our goal's mouth in `roll` times its first step."""
    return abs(goal_line_y(start, velocity, -HALF_LENGTH, roll)) < GOAL_HALF_WIDTH + margin


@kernel
def rolls_into_our_goal(world: World, roll: float) -> bool:
    return heads_for_our_goal(world.scene.ball.pos, world.scene.ball.vel, roll, 1.0)


@kernel
def send_loose(rules: Rules, world: World, mind: Mind, velocity: complex) -> LooseBall:
    scene, ball, decay = world.scene, world.scene.ball.pos, rules.server.ball_decay
    if heads_for_our_goal(ball, velocity, FULL_ROLL, OWN_GOAL_MARGIN):
        return LooseBall(ball, 0, 0.0, -mind.weights.goal - length(velocity))
    ours = first_to_receive(rules, scene, world.me, velocity).cycles
    theirs = first_opponent(rules, scene, velocity)[1]
    cycles = min(ours, theirs)
    while cycles > 1 and room_to_lines(ball + velocity * travel(decay, cycles - 1)) < 0:
        cycles -= 1
    end = ball + velocity * travel(decay, cycles)
    chance = UNDEFLECTED * likelihood(theirs - ours, RACE_BLUR) * (room_to_lines(end) > 0)
    end = onto_pitch(end, 0.0)
    worth = chance * worth_at_feet(rules, world, mind, end, cycles) + (1.0 - chance) * worth_lost(mind, end)
    return LooseBall(end, cycles, chance, worth + BREATHER * min(theirs, LONGEST_BREATHER))
