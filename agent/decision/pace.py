"""Taking up a position at a pace that the player can keep until the break."""

import math

from agent.decision.mind import Mind
from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar, wrap
from agent.physics.params import Rules
from agent.protocol.command import Command
from agent.skills.run import go_to
from agent.worldmodel.world import World, myself

SUSTAINABLE = 0.45  # the share of full power that a cycle's rest gives back
URGENT_SLACK = 0.45  # of the usual slackness
AMPLE_SURPLUS = 5.0
FINAL_PUSH = 250  # cycles
HALF_TURN = 75.0  # degrees from the ball at which the neck still follows it easily


@kernel
def _surplus(rules: Rules, world: World, mind: Mind) -> float:
    """The stamina for each remaining cycle of the half, above the budget. Recovery stops with the capacity."""
    if rules.server.stamina_capacity < 0:
        return math.inf
    left = world.body.capacity + world.body.stamina - mind.weights.tired_stamina
    return left / world.half_left - mind.weights.stamina_budget


@kernel
def cruising_power(rules: Rules, world: World, mind: Mind) -> float:
    weights = mind.weights
    freshness = (world.body.stamina - weights.tired_stamina) / (weights.fresh_stamina - weights.tired_stamina)
    freshness = clamp(min(freshness, _surplus(rules, world, mind) / AMPLE_SURPLUS), 0.0, 1.0)
    return rules.server.max_dash_power * (weights.jog + (1.0 - weights.jog) * freshness)


@kernel
def sprinting_power(rules: Rules, world: World, mind: Mind) -> float:
    """Full power, until only the reserve is left. That is spent as the half runs out."""
    reserve = mind.weights.reserve * min(1.0, world.half_left / FINAL_PUSH)
    return rules.server.max_dash_power * (1.0 if world.body.stamina > reserve else SUSTAINABLE)


@kernel
def take_position(
    rules: Rules, world: World, mind: Mind, command: Command, target: complex, urgent: bool, ready_for: float
) -> None:
    """Go to a target, and wait there half-turned from the ball towards the heading `ready_for`."""
    me, ball = myself(world), world.scene.ball.pos
    to_ball = direction(ball - me.pos)
    watch = me.pos + polar(20.0, to_ball + clamp(wrap(ready_for - to_ball), -HALF_TURN, HALF_TURN))
    power = sprinting_power(rules, world, mind) if urgent else cruising_power(rules, world, mind)
    slackness = mind.weights.slackness * (URGENT_SLACK if urgent else 1.0)
    tolerance = min(mind.weights.least_slack + slackness * length(ball - target), mind.weights.most_slack)
    go_to(rules, world, command, target, power, tolerance, watch)
