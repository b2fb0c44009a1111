"""A Kalman filter over the position and velocity of something that moves."""

from typing import Annotated, NamedTuple

from agent.kernel import kernel
from agent.physics.geometry import dot
from agent.records import Array, Record

POSITION, VELOCITY = 0, 2  # where each pair of coordinates starts in the state
UNKNOWN_VARIANCE = 1e4


class Track(Record):
    pos: complex
    vel: complex
    covariance: Annotated[Array[float], 16]  # of x, y, vx, vy, row by row


class Fix(NamedTuple):
    """A measurement. Eyes judge direction far better than distance, so each has its own variance."""

    pos: complex
    axis: complex  # the unit vector from the observer
    radial_variance: float
    side_variance: float
    vel: complex
    vel_variance: float  # UNKNOWN_VARIANCE if the velocity was not measured


@kernel
def loosen(track: Track, pos_variance: float, shared: float, vel_variance: float) -> None:
    """Add doubt, alike in every direction."""
    for axis in range(2):
        track.covariance[5 * axis] += pos_variance
        track.covariance[5 * axis + 2] += shared
        track.covariance[5 * axis + 8] += shared
        track.covariance[5 * axis + 10] += vel_variance


@kernel
def restart(track: Track, pos: complex, pos_variance: float, vel_variance: float) -> None:
    track.pos, track.vel = pos, 0j
    for index in range(16):
        track.covariance[index] = 0.0
    loosen(track, pos_variance, 0.0, vel_variance)


@kernel
def advance(track: Track, decay: float, push_variance: float) -> None:
    """One cycle: an unknown push, then the move, then the decay."""
    loosen(track, 0.0, 0.0, push_variance)
    track.pos += track.vel
    track.vel *= decay
    covariance = track.covariance
    for index in range(8):
        covariance[index] += covariance[index + 8]
        covariance[index + 8] *= decay
    for row in range(0, 16, 4):
        for index in range(row, row + 2):
            covariance[index] += covariance[index + 2]
            covariance[index + 2] *= decay


@kernel
def position_variance(track: Track) -> float:
    return track.covariance[0] + track.covariance[5]


@kernel
def _variance_along(track: Track, part: int, axis: complex) -> float:
    c, at = track.covariance, 5 * part
    return c[at] * axis.real**2 + 2 * c[at + 1] * axis.real * axis.imag + c[at + 5] * axis.imag**2


@kernel
def _measure(track: Track, part: int, axis: complex, measured: complex, variance: float) -> None:
    c = track.covariance
    link = (
        dot(complex(c[part], c[part + 1]), axis),
        dot(complex(c[part + 4], c[part + 5]), axis),
        dot(complex(c[part + 8], c[part + 9]), axis),
        dot(complex(c[part + 12], c[part + 13]), axis),
    )
    trust = 1.0 / (_variance_along(track, part, axis) + variance)
    correction = trust * dot(measured - (track.pos if part == POSITION else track.vel), axis)
    track.pos += correction * complex(link[0], link[1])
    track.vel += correction * complex(link[2], link[3])
    for index in range(16):
        c[index] -= trust * link[index // 4] * link[index % 4]


@kernel
def correct(track: Track, fix: Fix) -> None:
    _measure(track, POSITION, fix.axis, fix.pos, fix.radial_variance)
    _measure(track, POSITION, fix.axis * 1j, fix.pos, fix.side_variance)
    if fix.vel_variance < UNKNOWN_VARIANCE:
        _measure(track, VELOCITY, fix.axis, fix.vel, fix.vel_variance)
        _measure(track, VELOCITY, fix.axis * 1j, fix.vel, fix.vel_variance)


@kernel
def position_surprise(track: Track, fix: Fix) -> float:
    """The squared distance from track to fix, in standard deviations."""
    miss = (fix.pos - track.pos) * fix.axis.conjugate()
    radial = _variance_along(track, POSITION, fix.axis) + fix.radial_variance
    side = _variance_along(track, POSITION, fix.axis * 1j) + fix.side_variance
    return miss.real**2 / radial + miss.imag**2 / side


@kernel
def velocity_surprise(track: Track, fix: Fix) -> float:
    miss = fix.vel - track.vel
    return dot(miss, miss) / ((track.covariance[10] + track.covariance[15]) / 2 + fix.vel_variance)
