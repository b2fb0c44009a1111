"""Who can get where, and when. Passes, shots, dribbles, blocks and the log reader all ask here."""

import math
from typing import NamedTuple

from agent.kernel import kernel
from agent.physics.contact import catch_range, kick_range
from agent.physics.geometry import length, wrap
from agent.physics.motion import dash_efficiency, top_speed, travel, turn_efficiency
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE, in_penalty_area, room_to_lines
from agent.physics.scene import NOBODY, Figure, Scene

HORIZON = 50  # cycles; whoever needs longer is given this
WIDE_GAP = 4.0  # metres; wider gaps are not told apart
FRESH_BODY_AGE = 2
UNSEEN_TURNS = 0.67  # cycles of turning expected of a player whose body direction is not known
FULL_SPEED_CYCLES = 8
LONGEST_LET_RUN = 3
LONGEST_REACH = 1.4  # no player controls a ball farther away than this
FASTEST_RUN = 1.05
DOUBT = 0.5  # how much of the error in an opponent's believed position counts in its favour
MOST_DOUBT = 2.0


@kernel
def control_range(rules: Rules, player: Figure, point: complex, own_goal_x: float) -> float:
    """How near a player must be to take a ball at `point`. A keeper may use its hands in its own area."""
    kind = rules.types[player.kind]
    if player.goalie and in_penalty_area(point * own_goal_x, 0.0):
        return max(catch_range(rules.server, kind), kick_range(rules.server, kind))
    return kick_range(rules.server, kind)


@kernel
def _rough_bearing(offset: complex, body: float) -> float:
    """Unsigned, and good to a quarter of a degree: the exact arc tangent would double the cost of a race."""
    x, y = abs(offset.real), abs(offset.imag)
    slope = min(x, y) / (max(x, y) + 1e-12)
    angle = slope * (45.0 + 15.64 * (1.0 - slope))
    angle = 90.0 - angle if y > x else angle
    return abs(wrap(math.copysign(180.0 - angle if offset.real < 0 else angle, offset.imag) - body))


@kernel
def gap_to(rules: Rules, player: Figure, point: complex, cycles: int, control: float) -> float:
    """Metres by which a player falls short of having `point` within `control` after so many cycles."""
    kind = rules.types[player.kind]
    coasting = travel(kind.player_decay, min(cycles, FULL_SPEED_CYCLES))
    offset = point - player.pos - player.vel * coasting
    speed = top_speed(kind)
    run = speed * (cycles - player.frozen - kind.player_decay * coasting)
    turn_cost = speed * (1.0 - kind.player_decay) * coasting  # the last dash, which a turn leaves no time for
    if player.body_age > FRESH_BODY_AGE:
        run -= UNSEEN_TURNS * turn_cost
    else:
        bearing = _rough_bearing(offset, player.body)
        one_turn = rules.server.maxmoment * turn_efficiency(kind, length(player.vel)) + 15.0
        run = max(run * dash_efficiency(rules.server, bearing), run - turn_cost * (1 if bearing < one_turn else 2))
    return length(offset) - control - max(run, 0.0)


@kernel
def _within(offset: complex, distance: float) -> bool:
    return offset.real**2 + offset.imag**2 < distance * abs(distance)


@kernel
def cycles_to_ball(rules: Rules, player: Figure, pos: complex, vel: complex, own_goal_x: float, limit: int) -> int:
    """The first cycle at which a player can have a rolling ball, or `limit`. `own_goal_x` is -1 or 1."""
    speed = top_speed(rules.types[player.kind])
    for cycles in range(limit):
        near = _within(pos - player.pos, LONGEST_REACH + speed * cycles)
        if near and gap_to(rules, player, pos, cycles, control_range(rules, player, pos, own_goal_x)) <= 0:
            return cycles
        pos += vel
        vel *= rules.server.ball_decay
    return limit


@kernel
def opponents_gap(rules: Rules, scene: Scene, point: complex, cycles: int, ceiling: float) -> float:
    """By how much the best placed opponent misses `point` after so many cycles, at most `ceiling`."""
    for opponent in scene.players[TEAM_SIZE:]:
        doubt = min(DOUBT * opponent.error, MOST_DOUBT)
        if (
            _within(point - opponent.pos, ceiling + doubt + LONGEST_REACH + FASTEST_RUN * cycles)
            and opponent.known
        ):
            control = control_range(rules, opponent, point, 1.0) + doubt
            ceiling = min(ceiling, gap_to(rules, opponent, point, cycles, control))
    return ceiling


class Reception(NamedTuple):
    receiver: int  # NOBODY if no team-mate is on the pitch
    cycles: int
    point: complex
    speed: float  # the ball's, on arrival


@kernel
def _nearest_mate(rules: Rules, scene: Scene, kicker: int, point: complex, cycles: int, ceiling: float) -> int:
    """The team-mate who misses `point` by least after so many cycles, if by less than `ceiling`."""
    receiver = NOBODY
    for index in range(TEAM_SIZE):
        mate = scene.players[index]
        if (
            _within(point - mate.pos, ceiling + LONGEST_REACH + FASTEST_RUN * cycles)
            and mate.known
            and index != kicker
        ):
            gap = gap_to(rules, mate, point, cycles, kick_range(rules.server, rules.types[mate.kind]))
            if gap < ceiling:
                receiver, ceiling = index, gap
    return receiver


@kernel
def reception_within(rules: Rules, scene: Scene, kicker: int, velocity: complex, limit: int) -> Reception:
    """The team-mate who could reach a kicked ball's path first, or NOBODY if none can in `limit` cycles."""
    pos, receiver, cycles = scene.ball.pos, NOBODY, 0
    while receiver == NOBODY and cycles < limit:
        pos += velocity
        velocity *= rules.server.ball_decay
        cycles += 1
        receiver = _nearest_mate(rules, scene, kicker, pos, cycles, 0.0)
    return Reception(receiver, cycles, pos, length(velocity))


@kernel
def first_to_receive(rules: Rules, scene: Scene, kicker: int, velocity: complex) -> Reception:
    """The team-mate who could reach a kicked ball's path first; if none can, the one who comes closest."""
    receiver, cycles, point, speed = reception_within(rules, scene, kicker, velocity, HORIZON)
    if receiver == NOBODY:
        receiver = _nearest_mate(rules, scene, kicker, point, cycles, 1e3)
    return Reception(receiver, cycles, point, speed)


@kernel
def with_slack(
    rules: Rules, scene: Scene, velocity: complex, reception: Reception, wanted: float
) -> tuple[float, int]:
    """The metres that the receiver has to spare, and when; it may let the ball run a little to get `wanted`."""
    mate, slack, when = scene.players[reception.receiver], -math.inf, reception.cycles
    for cycles in range(reception.cycles, reception.cycles + LONGEST_LET_RUN + 1):
        point = scene.ball.pos + velocity * travel(rules.server.ball_decay, cycles)
        spare = -gap_to(rules, mate, point, cycles, kick_range(rules.server, rules.types[mate.kind]))
        if slack < min(spare, wanted):
            slack, when = spare, cycles
    return slack, when


@kernel
def lane_gap(rules: Rules, scene: Scene, velocity: complex, cycles: int, floor: float) -> float:
    """The least by which any opponent misses a kicked ball over its first cycles; negative if one gets it.

    The search stops once the gap is below `floor`.
    """
    pos, gap = scene.ball.pos, WIDE_GAP
    for cycle in range(1, cycles + 1):
        pos += velocity
        velocity *= rules.server.ball_decay
        gap = opponents_gap(rules, scene, pos, cycle, gap)
        if gap < floor or room_to_lines(pos) < 0:
            break
    return gap


@kernel
def first_opponent(rules: Rules, scene: Scene, velocity: complex) -> tuple[int, int]:
    """Which opponent could reach the ball first, and in how many cycles."""
    who, soonest = NOBODY, HORIZON
    for index in range(TEAM_SIZE, PLAYERS):
        if scene.players[index].known:
            step = velocity * rules.server.ball_decay
            cycles = 1 + cycles_to_ball(rules, scene.players[index], scene.ball.pos + velocity, step, 1.0, soonest)
            if cycles < soonest:
                who, soonest = index, cycles
    return who, soonest
