"""Kicks, tackles and catches. `ball` is always the ball's position in the player's body frame."""

import math

from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar
from agent.physics.params import PlayerType, ServerParams


@kernel
def kick_range(server: ServerParams, kind: PlayerType) -> float:
    return kind.player_size + server.ball_size + kind.kickable_margin


@kernel
def _awkwardness(server: ServerParams, kind: PlayerType, ball: complex) -> float:
    """0 with the ball touching the toes; 0.5 with it behind, at full stretch."""
    stretch = (length(ball) - kind.player_size - server.ball_size) / kind.kickable_margin
    return 0.25 * (abs(direction(ball)) / 180.0 + stretch)


@kernel
def _speed_noise(server: ServerParams, ball_speed: float) -> float:
    return 0.5 + 0.5 * ball_speed / (server.ball_speed_max * server.ball_decay)


@kernel
def kick_rate(server: ServerParams, kind: PlayerType, ball: complex) -> float:
    """The ball's acceleration for each unit of kick power."""
    return kind.kick_power_rate * (1.0 - _awkwardness(server, kind, ball))


@kernel
def kick_noise(server: ServerParams, kind: PlayerType, ball: complex, ball_speed: float, power: float) -> float:
    """The greatest length of the random vector that a kick adds."""
    clumsiness = 0.5 + _awkwardness(server, kind, ball) + _speed_noise(server, ball_speed)
    return kind.kick_rand * abs(power) / server.maxpower * clumsiness


@kernel
def tackle_chance(server: ServerParams, ball: complex, foul: bool) -> float:
    reach = server.tackle_dist if ball.real > 0 else server.tackle_back_dist
    if abs(ball.real) >= reach or abs(ball.imag) >= server.tackle_width:
        return 0.0
    exponent = server.foul_exponent if foul else server.tackle_exponent
    return max(0.0, 1 - (abs(ball.real) / reach) ** exponent - (abs(ball.imag) / server.tackle_width) ** exponent)


@kernel
def tackle_push(server: ServerParams, ball: complex, angle: float) -> complex:
    """The ball's acceleration from a successful tackle, in the body's frame."""
    spread = server.max_tackle_power - server.max_back_tackle_power
    power = server.max_back_tackle_power + spread * (1.0 - abs(angle) / 180.0)
    return polar(power * server.tackle_power_rate * (1.0 - 0.5 * abs(direction(ball)) / 180.0), angle)


@kernel
def tackle_noise(server: ServerParams, kind: PlayerType, chance: float, ball_speed: float) -> float:
    """The greatest length of the random vector that a tackle adds."""
    return kind.kick_rand * server.tackle_rand_factor * (0.5 + 0.5 * chance + _speed_noise(server, ball_speed))


@kernel
def catch_lengths(server: ServerParams, kind: PlayerType) -> tuple[float, float]:
    """How long the catch area is: where a catch is certain, and where it is still possible."""
    stretch = server.catchable_area_l * (kind.catchable_area_l_stretch - 1.0)
    return server.catchable_area_l - stretch, server.catchable_area_l + stretch


@kernel
def catch_range(server: ServerParams, kind: PlayerType) -> float:
    """The distance at which a well-aimed catch works half of the time, or for the default type last works."""
    certain, possible = catch_lengths(server, kind)
    return math.hypot((certain + possible) / 2, server.catchable_area_w / 2)


@kernel
def catch_chance(server: ServerParams, kind: PlayerType, ball: complex, angle: float) -> float:
    """0 outside the catch area. Inside it, a miss bounces the ball."""
    along = ball * polar(1.0, -clamp(angle, server.min_catch_angle, server.max_catch_angle))
    certain, possible = catch_lengths(server, kind)
    if not 0 <= along.real <= possible or abs(along.imag) > server.catchable_area_w / 2:
        return 0.0
    if along.real <= certain:
        return server.catch_probability
    return server.catch_probability * (possible - along.real) / (possible - certain)
