"""Kicking: in one touch if that is strong enough, else after a touch that sets the ball up."""

import math

from agent.kernel import kernel
from agent.physics.contact import kick_range, kick_rate
from agent.physics.geometry import cross, direction, dot, length, polar, unit, wrap
from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE, room_to_lines
from agent.protocol.command import Action, Command
from agent.worldmodel.world import World, ball_from_body, my_type, myself

SPOT_DIRECTIONS = 16
SPOT_EDGE = 0.2  # metres kept from the body and from the edge of the kickable area
SPEED_SHORTFALL = 0.97  # one touch is enough if it gives this share of the speed
THIRD_TOUCH_COST = 0.2  # metres per cycle of release speed
RISK_PRICE = 2.0  # metres per cycle of release speed that are worth a ball surely lost
THREAT_RANGE = 4.0
BODY_CLEARANCE = 0.5


@kernel
def _strongest_push(rules: Rules, world: World, ball: complex) -> float:
    return min(
        rules.server.ball_accel_max, rules.server.maxpower * kick_rate(rules.server, my_type(rules, world), ball)
    )


@kernel
def _fastest(rules: Rules, rolling: complex, push: float, heading: complex) -> float:
    sideways = cross(heading, rolling)
    if abs(sideways) > push:
        return 0.0
    return min(rules.server.ball_speed_max, dot(heading, rolling) + math.sqrt(push**2 - sideways**2))


@kernel
def one_touch_speed(rules: Rules, world: World, heading: complex) -> float:
    """The most that one kick can give the ball along a unit vector."""
    return _fastest(rules, world.scene.ball.vel, _strongest_push(rules, world, ball_from_body(world)), heading)


@kernel
def clears_body(world: World, velocity: complex) -> bool:
    """A ball that ends its first step on the kicker stops dead."""
    return length(world.scene.ball.pos + velocity - myself(world).pos - myself(world).vel) > BODY_CLEARANCE


@kernel
def kick(rules: Rules, world: World, command: Command, velocity: complex) -> None:
    """One kick for this velocity; if it is too weak, it keeps the direction and gives up speed."""
    speed = one_touch_speed(rules, world, unit(velocity))
    if 0 < speed < length(velocity):
        velocity = unit(velocity) * speed
    push = velocity - world.scene.ball.vel
    rate = kick_rate(rules.server, my_type(rules, world), ball_from_body(world))
    command.action, command.power = Action.KICK, min(rules.server.maxpower, length(push) / rate)
    command.angle = wrap(direction(push) - myself(world).body)


@kernel
def risk_at(world: World, spot: complex) -> float:
    """Roughly, the chance of losing a ball that lies at `spot` in the next cycle."""
    risk = 1.0 if room_to_lines(spot) < 0.1 else 0.0
    for opponent in world.scene.players[TEAM_SIZE:]:
        offset = spot - opponent.pos - opponent.vel
        if opponent.known and opponent.frozen <= 1 and length(offset) < THREAT_RANGE:
            ahead = offset * polar(1.0, -opponent.body) if opponent.body_age <= 2 else complex(length(offset), 0)
            lunge = 0.55 if ahead.real > 0 else 0.35
            stretch = math.hypot(ahead.real / (1.1 + lunge), ahead.imag / 1.35)
            if ahead.real > 0:  # a tackle reaches farther, but only forwards
                stretch = min(stretch, math.hypot(ahead.real / 2.0, ahead.imag / 1.25))
            risk = max(risk, 1.0 / (1.0 + stretch**8))
    return risk


@kernel
def best_spot(rules: Rules, world: World, wanted: complex) -> tuple[complex, float, float]:
    """Where to put the ball, within reach, so that it is safe and the next kick can give it a wanted velocity.

    Returns the velocity that takes it there, the speed that the next kick can then give, and the risk.
    """
    me, ball, kind = myself(world), world.scene.ball, my_type(rules, world)
    centre, to_body = me.pos + me.vel, polar(1.0, -me.body)
    push = _strongest_push(rules, world, ball_from_body(world))
    blur = 0.06 * length(ball.vel) + 0.08 * length(me.vel)
    inner = kind.player_size + rules.server.ball_size + SPOT_EDGE / 2 + blur
    outer = kick_range(rules.server, kind) - SPOT_EDGE / 2 - blur - 0.05
    best, best_score = (centre - ball.pos, 0.0, 1.0), -math.inf
    for radius in (inner, outer):
        for index in range(SPOT_DIRECTIONS):
            offset = polar(radius, me.body + index * 360.0 / SPOT_DIRECTIONS)
            touch = centre + offset - ball.pos
            if length(touch - ball.vel) <= push:
                strongest = _strongest_push(rules, world, offset * to_body)
                speed = _fastest(rules, touch * rules.server.ball_decay, strongest, unit(wanted))
                risk = risk_at(world, centre + offset)
                prospect = max(min(speed, length(wanted)), min(strongest, length(wanted)) - THIRD_TOUCH_COST)
                score = prospect - RISK_PRICE * risk - 0.05 * length(touch) + 0.02 * strongest
                if score > best_score:
                    best, best_score = (touch, speed, risk), score
    return best


@kernel
def release(rules: Rules, world: World, command: Command, velocity: complex) -> bool:
    """Work towards sending the ball off at this velocity. True if this kick does it."""
    ready = one_touch_speed(rules, world, unit(velocity)) >= SPEED_SHORTFALL * length(velocity)
    kick(rules, world, command, velocity if ready else best_spot(rules, world, velocity)[0])
    return ready
