"""The keeper's catch."""

from agent.kernel import kernel
from agent.physics.contact import catch_chance
from agent.physics.geometry import clamp, direction, length
from agent.physics.params import Rules
from agent.worldmodel.world import World, ball_from_body, my_type

ANGLES = 15  # tried on each side
SIGHT_ERROR = 0.04


@kernel
def best_catch(rules: Rules, world: World) -> tuple[float, float]:
    """The best chance of a catch, and its angle. The area's corners reach farther than its middle."""
    ball, server = ball_from_body(world), rules.server
    best, best_angle = 0.0, 0.0
    if length(ball) < 2 * server.catchable_area_l:
        for index in range(2 * ANGLES):
            angle = direction(ball) + 5.0 * (index // 2) * (-1) ** index
            angle = clamp(angle, server.min_catch_angle, server.max_catch_angle)
            chance = 0.0
            for error in (SIGHT_ERROR + 0j, -SIGHT_ERROR + 0j, SIGHT_ERROR * 1j, SIGHT_ERROR * -1j):
                chance += catch_chance(server, my_type(rules, world), ball + error, angle) / 4
            if chance > best:
                best, best_angle = chance, angle
    return best, best_angle
