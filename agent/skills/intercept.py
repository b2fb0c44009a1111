"""Getting to a rolling ball."""

from agent.kernel import kernel
from agent.physics.geometry import direction, length, unit, wrap
from agent.physics.params import Rules
from agent.physics.pitch import room_to_lines
from agent.physics.reach import FASTEST_RUN, HORIZON, LONGEST_REACH, control_range
from agent.protocol.command import Command
from agent.skills.run import affordable, best_start, face_point, hurry, turn_body, way_to
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, myself

REACH_MARGIN = 0.08  # metres of the control range given up to noise,
MARGIN_PER_METRE = 0.013  # and more for each metre that the ball still rolls
MOST_MARGIN = 0.35
NEAR_MISS = 0.3  # metres short; the ball is tried for, unless it is sure within WORTH_A_TRY cycles more
WORTH_A_TRY = 2
FIRST_TOUCH = 0.52  # the distance at which the player likes to meet the ball
EASY_TOUCH = 0.8


@kernel
def cycles_to_intercept(rules: Rules, world: World) -> int:
    """The first cycle at which the player is fairly sure of the ball, or a near miss well before that."""
    me, ball = myself(world), world.scene.ball
    point, velocity = ball.pos, ball.vel
    power = max(affordable(rules, world, rules.server.max_dash_power), 45.0)
    near_miss, least = HORIZON, NEAR_MISS
    for cycles in range(1, HORIZON):
        point += velocity
        velocity *= rules.server.ball_decay
        too_late = cycles > world.race.opponent_cycles or room_to_lines(point) < 0
        if cycles > near_miss + (0 if too_late else WORTH_A_TRY):
            break
        if length(point - me.pos) < LONGEST_REACH + FASTEST_RUN * cycles:
            way = way_to(rules, world, point, cycles)
            short = best_start(rules, world, way, cycles, power)[1] - control_range(rules, me, point, -1.0)
            if short < -min(MOST_MARGIN, REACH_MARGIN + MARGIN_PER_METRE * length(point - ball.pos)):
                return cycles
            if short < least:
                near_miss, least = cycles, short
    return near_miss


@kernel
def intercept(rules: Rules, world: World, command: Command, cycles: int, watch: complex) -> None:
    """Meet the ball after so many cycles. A player with time to spare turns towards `watch`."""
    point, me = ball_after(rules, world, cycles), myself(world)
    way = way_to(rules, world, point, cycles)
    if length(way) < EASY_TOUCH and (cycles > 1 or length(way) > 0.45):
        heading = direction(watch - point)
        if cycles > 1 and abs(wrap(direction(world.scene.ball.pos - me.pos) - heading)) > 100.0:
            incoming = direction(world.scene.ball.pos - me.pos)  # half-turned, the neck still reaches the ball
            turn_body(rules, world, command, incoming + (100.0 if wrap(heading - incoming) > 0 else -100.0))
        else:
            face_point(rules, world, command, watch)
        return
    coasting = me.pos + me.vel
    target = point - unit(point - coasting) * (FIRST_TOUCH if cycles == 1 else FIRST_TOUCH / 2)
    hurry(rules, world, command, target, cycles, affordable(rules, world, rules.server.max_dash_power))
