"""What the player expects of its own command."""

from agent.kernel import kernel
from agent.physics.contact import kick_rate
from agent.physics.geometry import capped, length, polar, wrap
from agent.physics.motion import accelerated, leg_push, stride_turn, turn_efficiency
from agent.physics.params import Rules
from agent.protocol.command import Action, Command
from agent.worldmodel.world import World, ball_from_body, my_type, myself


@kernel
def my_next_step(rules: Rules, world: World, command: Command) -> tuple[complex, float]:
    """The player's displacement in this cycle, and its body direction afterwards."""
    me, kind, server = myself(world), my_type(rules, world), rules.server
    push, turn = 0j, 0.0
    if command.action == Action.TURN:
        turn = command.angle * turn_efficiency(kind, length(me.vel))
    elif command.action == Action.DASH:
        push = leg_push(server, kind, world.body.effort, command.power, command.angle)
    elif command.action == Action.STRIDE:
        left = leg_push(server, kind, world.body.effort, command.power, command.angle)
        right = leg_push(server, kind, world.body.effort, command.right_power, command.right_angle)
        push, turn = (left + right) * 0.5, stride_turn(kind, left, right)
    step = accelerated(me.vel, push * polar(1.0, me.body), server.player_accel_max, kind.player_speed_max)
    return step, wrap(me.body + turn)


@kernel
def ball_next_step(rules: Rules, world: World, command: Command) -> complex:
    """The ball's displacement in this cycle, if nobody else touches it."""
    if command.action != Action.KICK:
        return world.scene.ball.vel
    rate = kick_rate(rules.server, my_type(rules, world), ball_from_body(world))
    push = polar(command.power * rate, myself(world).body + command.angle)
    return capped(world.scene.ball.vel + capped(push, rules.server.ball_accel_max), rules.server.ball_speed_max)
