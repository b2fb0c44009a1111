"""Points and vectors are complex numbers, x + yj, in metres. Angles are degrees, clockwise on screen."""

import math

from agent.kernel import kernel


@kernel
def length(vector: complex) -> float:
    return math.sqrt(vector.real * vector.real + vector.imag * vector.imag)


@kernel
def direction(vector: complex) -> float:
    return math.degrees(math.atan2(vector.imag, vector.real))


@kernel
def polar(size: float, angle: float) -> complex:
    return complex(size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle)))


@kernel
def wrap(angle: float) -> float:
    """The same angle in [-180, 180)."""
    return angle - 360.0 * math.floor((angle + 180.0) / 360.0)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


@kernel
def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


@kernel
def cross(a: complex, b: complex) -> float:
    """Positive when b lies clockwise from a."""
    return a.real * b.imag - a.imag * b.real


@kernel
def unit(vector: complex) -> complex:
    size = length(vector)
    return vector * (1.0 / size) if size > 1e-12 else 1 + 0j


@kernel
def capped(vector: complex, limit: float) -> complex:
    size = length(vector)
    return vector * (limit / size) if size > limit else vector


@kernel
def angle_between(a: complex, b: complex) -> float:
    """Unsigned, from 0 to 180."""
    return abs(direction(b * a.conjugate()))
