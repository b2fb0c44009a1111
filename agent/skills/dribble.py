"""Keeping the ball: running with it, and shielding it."""

from agent.kernel import kernel
from agent.physics.contact import kick_range
from agent.physics.geometry import direction, length, polar, wrap
from agent.physics.motion import travel, turn_efficiency
from agent.physics.params import Rules
from agent.physics.pitch import GOAL
from agent.protocol.command import Command
from agent.skills.kick import best_spot, kick, risk_at
from agent.skills.run import face_point
from agent.worldmodel.world import World, my_type, myself

SAFE_RISK = 0.05
STRIDE_TURN = 57.0  # degrees that cost a stride half of its push


@kernel
def place_after_run(rules: Rules, world: World, heading: float, cycles: int, power: float) -> complex:
    """Where the player gets to if it kicks in this cycle and runs along `heading` for the others."""
    me, kind = myself(world), my_type(rules, world)
    push = polar(power * world.body.effort * kind.dash_power_rate, heading)
    pos, vel = me.pos + me.vel, me.vel * kind.player_decay
    unturned = abs(wrap(heading - me.body))
    for _ in range(cycles - 1):
        share = max(0.0, 1.0 - 0.5 * unturned / STRIDE_TURN)
        turn = max(1.7 * STRIDE_TURN, rules.server.maxmoment * turn_efficiency(kind, length(vel)))
        unturned = max(0.0, unturned - turn)
        vel += push * share
        pos += vel
        vel *= kind.player_decay
    return pos


@kernel
def velocity_to(rules: Rules, world: World, point: complex, cycles: int) -> complex:
    """The velocity that rolls the ball to a point in so many cycles."""
    return (point - world.scene.ball.pos) * (1.0 / travel(rules.server.ball_decay, cycles))


@kernel
def hold(rules: Rules, world: World, command: Command) -> None:
    """Keep the ball out of the opponents' reach, and turn upfield when it needs no touch."""
    me, ball = myself(world), world.scene.ball
    spot = ball.pos + ball.vel
    stays = 0.45 < length(spot - me.pos - me.vel) < kick_range(rules.server, my_type(rules, world)) - 0.2
    turned = abs(wrap(direction(GOAL - me.pos) - me.body)) < 20.0
    if stays and not turned and risk_at(world, spot) < SAFE_RISK:
        face_point(rules, world, command, GOAL)
    else:
        kick(rules, world, command, best_spot(rules, world, 0j)[0])
