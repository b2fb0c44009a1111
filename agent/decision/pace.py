"""Taking up a position at a pace that the player can keep until the break."""

from agent.decision.mind import Mind
from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar, wrap
from agent.physics.params import Rules
from agent.protocol.command import Command
from agent.skills.run import go_to
from agent.worldmodel.world import World, myself

JOG = 0.3  # share of full power
NEEDED_PER_CYCLE = 39.0  # stamina that a player should still have for each cycle of the half
HALF_TURN = 75.0  # degrees from the ball at which the neck still follows it easily


@kernel
def cruising_power(rules: Rules, world: World, mind: Mind) -> float:
    weights, server = mind.weights, rules.server
    freshness = (world.body.stamina - weights.tired_stamina) / (weights.fresh_stamina - weights.tired_stamina)
    if server.stamina_capacity >= 0:
        per_cycle = (world.body.capacity + world.body.stamina - weights.tired_stamina) / world.half_left
        freshness = min(freshness, (per_cycle - NEEDED_PER_CYCLE) / 5.0)
    return server.max_dash_power * (JOG + (1.0 - JOG) * clamp(freshness, 0.0, 1.0))


@kernel
def take_position(
    rules: Rules, world: World, mind: Mind, command: Command, target: complex, urgent: bool, ready_for: float
) -> None:
    """Go to a target, and wait there half-turned from the ball towards the heading `ready_for`."""
    me, ball = myself(world), world.scene.ball.pos
    to_ball = direction(ball - me.pos)
    watch = me.pos + polar(20.0, to_ball + clamp(wrap(ready_for - to_ball), -HALF_TURN, HALF_TURN))
    sprint = urgent and world.body.stamina > mind.weights.reserve
    power = rules.server.max_dash_power if sprint else max(cruising_power(rules, world, mind), 45.0 * urgent)
    tolerance = clamp(length(ball - target) * (0.03 if urgent else 0.06), 0.4, 2.5)
    go_to(rules, world, command, target, power, tolerance, watch)
