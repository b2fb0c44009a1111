"""Who can get where, and when. Passes, shots, dribbles, blocks and the log reader all ask here."""

from typing import NamedTuple

from agent.kernel import kernel
from agent.physics.contact import catch_range, kick_range
from agent.physics.geometry import direction, length, wrap
from agent.physics.motion import dash_efficiency, top_speed, travel, turn_efficiency
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE, in_penalty_area, room_to_lines
from agent.physics.scene import NOBODY, Figure, Scene

HORIZON = 50  # cycles; whoever needs longer is given this
WIDE_GAP = 6.0  # metres; wider gaps are not told apart
FRESH_BODY_AGE = 2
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
def _run(rules: Rules, player: Figure, dashes: int) -> float:
    """Metres covered from rest."""
    if dashes <= 0:
        return 0.0
    kind = rules.types[player.kind]
    return top_speed(kind) * (dashes - kind.player_decay * travel(kind.player_decay, dashes))


@kernel
def gap_to(rules: Rules, player: Figure, point: complex, cycles: int, control: float) -> float:
    """Metres by which a player falls short of having `point` within `control` after so many cycles."""
    kind = rules.types[player.kind]
    offset = point - player.pos - player.vel * travel(kind.player_decay, cycles)
    distance = length(offset)
    moves = cycles - player.frozen
    if player.body_age > FRESH_BODY_AGE:
        return distance - control - (_run(rules, player, moves) + 2 * _run(rules, player, moves - 1)) / 3
    bearing = abs(wrap(direction(offset) - player.body))
    turns = 1 if bearing < rules.server.maxmoment * turn_efficiency(kind, length(player.vel)) + 15.0 else 2
    unturned = _run(rules, player, moves) * dash_efficiency(rules.server, bearing)
    return distance - control - max(unturned, _run(rules, player, moves - turns))


@kernel
def cycles_to_ball(rules: Rules, player: Figure, pos: complex, vel: complex, own_goal_x: float) -> int:
    """The first cycle at which a player can have a rolling ball. `own_goal_x` is -1 or 1."""
    for cycles in range(HORIZON):
        near = length(pos - player.pos) <= LONGEST_REACH + FASTEST_RUN * cycles
        if near and gap_to(rules, player, pos, cycles, control_range(rules, player, pos, own_goal_x)) <= 0:
            return cycles
        pos += vel
        vel *= rules.server.ball_decay
    return HORIZON


@kernel
def opponents_gap(rules: Rules, scene: Scene, point: complex, cycles: int, ceiling: float) -> float:
    """By how much the best placed opponent misses `point` after so many cycles, at most `ceiling`."""
    for opponent in scene.players[TEAM_SIZE:]:
        offset = point - opponent.pos
        doubt = min(DOUBT * opponent.error, MOST_DOUBT)
        bound = max(0.0, ceiling + doubt + LONGEST_REACH + FASTEST_RUN * cycles)
        if opponent.known and offset.real**2 + offset.imag**2 < bound * bound:
            control = control_range(rules, opponent, point, 1.0) + doubt
            ceiling = min(ceiling, gap_to(rules, opponent, point, cycles, control))
    return ceiling


class Reception(NamedTuple):
    receiver: int  # NOBODY if no team-mate is on the pitch
    cycles: int
    point: complex
    speed: float  # the ball's, on arrival


@kernel
def first_to_receive(rules: Rules, scene: Scene, kicker: int, velocity: complex) -> Reception:
    """The team-mate who could reach a kicked ball's path first; if none can, the one who comes closest."""
    pos, receiver, least = scene.ball.pos, NOBODY, 1e9
    for cycles in range(1, HORIZON + 1):
        pos += velocity
        velocity *= rules.server.ball_decay
        bound = LONGEST_REACH + FASTEST_RUN * cycles if cycles < HORIZON else 1e3
        for index in range(TEAM_SIZE):
            mate = scene.players[index]
            offset = pos - mate.pos
            if offset.real**2 + offset.imag**2 < bound * bound and mate.known and index != kicker:
                gap = gap_to(rules, mate, pos, cycles, kick_range(rules.server, rules.types[mate.kind]))
                if gap < least:
                    receiver, least = index, gap
        if least <= 0:
            break
    return Reception(receiver, cycles, pos, length(velocity))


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
            cycles = 1 + cycles_to_ball(rules, scene.players[index], scene.ball.pos + velocity, step, 1.0)
            if cycles < soonest:
                who, soonest = index, cycles
    return who, soonest
