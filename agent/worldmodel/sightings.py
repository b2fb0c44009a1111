"""Turning what the player sees, or fails to see, into places on the pitch."""

import math

from agent.kernel import kernel
from agent.physics.geometry import direction, length, polar, wrap
from agent.physics.params import Rules
from agent.physics.sensing import distance_deviation, view_angle
from agent.protocol.senses import SeenMover
from agent.worldmodel.localisation import ROUNDING_VARIANCE, from_focus
from agent.worldmodel.track import UNKNOWN_VARIANCE, Fix
from agent.worldmodel.world import World, my_type, myself

OWN_POSITION_VARIANCE = 0.012**2
SEEN_SPEED_VARIANCE = 0.008**2
SEEN_SPEED_SHARE = 0.02  # of the relative speed, since both changes are scaled by the misjudged distance
SEEN_TURN_RATE = math.radians(0.03)  # the deviation of a direction change rounded to 0.1 degrees


@kernel
def fix_of(rules: Rules, world: World, seen: SeenMover, pace: float) -> Fix:
    """`pace` scales the velocity, which the server gives after decay."""
    me = myself(world)
    axis = polar(1.0, world.pose.face + seen.direction)
    focus = from_focus(world, seen.distance, seen.direction)
    radial = distance_deviation(my_type(rules, world), seen.distance, focus) ** 2 + OWN_POSITION_VARIANCE
    side = seen.distance**2 * ROUNDING_VARIANCE * 1.3 + OWN_POSITION_VARIANCE
    vel, variance = 0j, UNKNOWN_VARIANCE
    if seen.detailed:
        relative = complex(seen.distance_change, math.radians(seen.direction_change) * seen.distance)
        vel = (me.vel + relative * axis) * pace
        variance = (SEEN_SPEED_SHARE * length(relative)) ** 2 + (SEEN_TURN_RATE * seen.distance) ** 2
        variance = (variance + SEEN_SPEED_VARIANCE) * pace**2
    return Fix(me.pos + axis * seen.distance, axis, radial, side, vel, variance)


@kernel
def depth_in_view(rules: Rules, world: World, point: complex) -> float:
    """Degrees by which a point lies inside the view cone; negative outside it."""
    bearing = wrap(direction(point - myself(world).pos) - world.pose.face)
    return view_angle(rules.server, world.body.view_width) / 2 - abs(bearing)


@kernel
def out_of_view(rules: Rules, world: World, point: complex, clearance: float) -> complex:
    """The point swung round the player to `clearance` metres beyond the nearer edge of the view."""
    origin = myself(world).pos
    offset = point - origin
    swing = depth_in_view(rules, world, point) + math.degrees(clearance / max(length(offset), 2.0))
    return origin + offset * polar(1.0, math.copysign(swing, wrap(direction(offset) - world.pose.face)))
