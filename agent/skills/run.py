"""Running and turning. A two-legged stride turns the body without giving up the dash."""

import math
from enum import IntEnum

from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar, wrap
from agent.physics.motion import dash_efficiency, leg_push, stride_turn, travel, turn_efficiency
from agent.physics.params import Rules
from agent.protocol.command import Action, Command
from agent.worldmodel.world import World, my_type, myself

STRAIGHT = 2.0  # degrees; a smaller turn is not worth a stride
STAMINA_CUSHION = 120.0  # kept above the level at which recovery is lost for the rest of the half
SHUFFLE_DISTANCE = 1.4  # metres that a player walks without turning its body
ASKEW = 30.0  # degrees; a dash so far off the body wastes stamina, and a turn costs none
UNHURRIED = 0.9  # of full power
PLANNING_CYCLES = 12


class Start(IntEnum):
    """How a run begins."""

    SIDESTEP = 0  # dash that way, and never turn
    STRIDE = 1
    TURN = 2


@kernel
def turn_body(rules: Rules, world: World, command: Command, heading: float) -> None:
    me = myself(world)
    moment = wrap(heading - me.body) / turn_efficiency(my_type(rules, world), length(me.vel))
    command.action, command.angle = Action.TURN, clamp(moment, rules.server.minmoment, rules.server.maxmoment)


@kernel
def face_point(rules: Rules, world: World, command: Command, point: complex) -> None:
    me = myself(world)
    turn_body(rules, world, command, direction(point - me.pos - me.vel))


@kernel
def affordable(rules: Rules, world: World, power: float) -> float:
    """As much of this dash power as leaves the player's recovery unharmed."""
    server = rules.server
    if world.body.capacity == 0:  # there is nothing left to recover from
        return power
    spare = world.body.stamina - server.recover_dec_thr * server.stamina_max - STAMINA_CUSHION
    return clamp(spare, 0.0, power)


@kernel
def _inner_leg_angle(rules: Rules, world: World, power: float, turn: float) -> float:
    """How far into the bend the inner leg must push, beside an outer leg that pushes straight, to turn so much."""
    kind = my_type(rules, world)
    push = power * world.body.effort * kind.dash_power_rate
    forward = 1.0 - math.radians(abs(turn)) * 2.0 * kind.player_size / max(push, 1e-6)
    angle, stride = 90.0, 45.0
    for _ in range(7):
        too_little = dash_efficiency(rules.server, angle) * math.cos(math.radians(angle)) > forward
        angle += stride if too_little else -stride
        stride /= 2
    return math.copysign(angle, turn)


@kernel
def dash(command: Command, power: float, angle: float) -> None:
    command.action, command.power, command.angle = Action.DASH, power, angle


@kernel
def stride(rules: Rules, world: World, command: Command, power: float, turn: float) -> None:
    if abs(turn) < STRAIGHT:
        dash(command, power, turn)
        return
    inner = _inner_leg_angle(rules, world, power, turn)
    command.action, command.power, command.right_power = Action.STRIDE, power, power
    command.angle, command.right_angle = (0.0, inner) if turn > 0 else (inner, 0.0)


@kernel
def _dashed(decay: float, dashes: int) -> float:
    """Metres gained by so many dashes of unit acceleration."""
    return (dashes - decay * travel(decay, dashes)) / (1.0 - decay) if dashes > 0 else 0.0


@kernel
def way_to(rules: Rules, world: World, target: complex, cycles: int) -> complex:
    """What coasting leaves of the way to a target after so many cycles, in the body's frame."""
    me = myself(world)
    return (target - me.pos - me.vel * travel(my_type(rules, world).player_decay, cycles)) * polar(1.0, -me.body)


@kernel
def best_start(rules: Rules, world: World, way: complex, cycles: int, power: float) -> tuple[Start, float]:
    """The start that comes nearest to covering `way`, and the metres then left; negative if there is slack."""
    kind, server, effort = my_type(rules, world), rules.server, world.body.effort
    decay, push = kind.player_decay, power * effort * kind.dash_power_rate
    bearing, distance = direction(way), length(way)
    start, least = Start.SIDESTEP, distance - push * dash_efficiency(server, bearing) * _dashed(decay, cycles)
    if cycles < 2 or abs(bearing) < STRAIGHT:
        return start, least

    outer = leg_push(server, kind, effort, power, 0.0)
    inner = leg_push(server, kind, effort, power, _inner_leg_angle(rules, world, power, bearing))
    rest = way - (outer + inner) * (0.5 * travel(decay, cycles))
    for option in (Start.STRIDE, Start.TURN):
        turned = stride_turn(kind, outer, inner)
        if option == Start.TURN:
            rest, turned = way, server.maxmoment * turn_efficiency(kind, length(myself(world).vel))
        unturned = max(0.0, abs(bearing) - turned)
        later = max(
            dash_efficiency(server, unturned) * _dashed(decay, cycles - 1),
            _dashed(decay, cycles - 2) + max(0.0, 1.0 - unturned / 110.0) * travel(decay, cycles - 1),
        )
        if length(rest) - push * later < least:
            start, least = option, length(rest) - push * later
    return start, least


@kernel
def sidestep(rules: Rules, world: World, command: Command, way: complex, cycles: int, power: float) -> None:
    """Dash no harder than it takes to cover `way` by coasting afterwards."""
    kind, bearing = my_type(rules, world), direction(way)
    gain = world.body.effort * kind.dash_power_rate * dash_efficiency(rules.server, bearing)
    dash(command, min(power, length(way) / (gain * travel(kind.player_decay, cycles))), bearing)


@kernel
def hurry(rules: Rules, world: World, command: Command, target: complex, cycles: int, power: float) -> None:
    """Be as near to a target as possible after so many cycles."""
    way = way_to(rules, world, target, cycles)
    start = best_start(rules, world, way, cycles, power)[0]
    if start == Start.SIDESTEP:
        sidestep(rules, world, command, way, cycles, power)
    elif start == Start.STRIDE:
        stride(rules, world, command, power, direction(way))
    else:
        turn_body(rules, world, command, myself(world).body + direction(way))


@kernel
def go_to(
    rules: Rules, world: World, command: Command, target: complex, power: float, tolerance: float, watch: complex
) -> None:
    """Go to within `tolerance` of a target, and there turn towards `watch`."""
    way = way_to(rules, world, target, PLANNING_CYCLES)
    power = affordable(rules, world, power)
    if length(way) < tolerance or power < 5.0:
        face_point(rules, world, command, watch)
    elif length(way) < SHUFFLE_DISTANCE:
        hurry(rules, world, command, target, 2, power)
    elif abs(direction(way)) > ASKEW and power < UNHURRIED * rules.server.max_dash_power:
        turn_body(rules, world, command, myself(world).body + direction(way))
    else:
        hurry(rules, world, command, target, PLANNING_CYCLES, power)
