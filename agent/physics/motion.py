"""How the ball and a running player move, before noise."""

import math

from agent.kernel import kernel
from agent.physics.geometry import capped, clamp, dot, polar
from agent.physics.params import PlayerType, ServerParams


@kernel
def travel(decay: float, cycles: int) -> float:
    """How far something with unit speed coasts in so many cycles."""
    return (1.0 - decay**cycles) / (1.0 - decay)


@kernel
def accelerated(velocity: complex, push: complex, push_max: float, speed_max: float) -> complex:
    """This cycle's displacement. The server caps the speed only when something pushes."""
    return capped(velocity + capped(push, push_max), speed_max) if push != 0 else velocity


@kernel
def dash_efficiency(server: ServerParams, angle: float) -> float:
    """The share of a dash's power that is left at this angle from the body."""
    sideways = abs(angle) / 90.0
    if sideways <= 1.0:
        return 1.0 + (server.side_dash_rate - 1.0) * sideways
    return server.side_dash_rate + (server.back_dash_rate - server.side_dash_rate) * (sideways - 1.0)


@kernel
def leg_push(server: ServerParams, kind: PlayerType, effort: float, power: float, angle: float) -> complex:
    """One leg's acceleration, in the body's frame. The body gets the mean of both legs."""
    power = clamp(power, server.min_dash_power, server.max_dash_power)
    angle = clamp(angle, server.min_dash_angle, server.max_dash_angle)
    if server.dash_angle_step > 0:
        angle = server.dash_angle_step * round(angle / server.dash_angle_step)
    return polar(power * effort * kind.dash_power_rate * dash_efficiency(server, angle), angle)


@kernel
def stride_turn(kind: PlayerType, left_push: complex, right_push: complex) -> float:
    """How far unequal legs turn the body."""
    return math.degrees(dot(left_push - right_push, 1) / (2.0 * kind.player_size))


@kernel
def turn_efficiency(kind: PlayerType, speed: float) -> float:
    """The share of a turn's moment that a moving player gets."""
    return 1.0 / (1.0 + kind.inertia_moment * speed)


@kernel
def top_speed(kind: PlayerType) -> float:
    return min(kind.player_speed_max, 100.0 * kind.dash_power_rate * kind.effort_max / (1 - kind.player_decay))


@kernel
def recover(
    server: ServerParams, kind: PlayerType, stamina: float, effort: float, recovery: float, capacity: float
) -> tuple[float, float, float, float]:
    """The same four values after one cycle's rest, the dash being already paid for."""
    if stamina <= server.recover_dec_thr * server.stamina_max:
        recovery = max(server.recover_min, recovery - server.recover_dec)
    if stamina <= server.effort_dec_thr * server.stamina_max:
        effort = max(kind.effort_min, effort - server.effort_dec)
    if stamina >= server.effort_inc_thr * server.stamina_max:
        effort = min(kind.effort_max, effort + server.effort_inc)
    gain = min(recovery * kind.stamina_inc_max, server.stamina_max - stamina)
    if server.stamina_capacity >= 0:  # negative means unlimited
        gain = min(gain, capacity)
        capacity -= gain
    return stamina + gain, effort, recovery, capacity
