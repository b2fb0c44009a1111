"""Off the ball in defence: one player blocks, the others mark or hold the shape.

Every player works out the whole assignment from its own beliefs, and takes its own part.
"""

import math

from agent.decision.blocking import block, blocker
from agent.decision.formation import Line, home
from agent.decision.mind import Mind, role_of
from agent.decision.pace import take_position
from agent.kernel import kernel
from agent.physics.geometry import clamp, length, unit
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, PLAYERS, TEAM_SIZE, onto_pitch
from agent.physics.scene import NOBODY
from agent.protocol.command import Command
from agent.worldmodel.world import World, myself

CONCERN_RANGE = 25.0  # farther from the ball than this, a player need not ask whether to block
RUN_LEAD = 4.5  # cycles of an opponent's run that a marker anticipates
LONGEST_PASS = 30.0
TIGHT_MARK_RANGE, TIGHTEST_MARK = 25.0, 0.4  # nearer to goal, a marker closes in, to this share of its distance
BEATEN_BY = 2.0  # metres in front of its place
TIME_TO_PASS, TIME_BLUR = 4.5, 3.0  # cycles by which the holder is ahead of its challenger
BALL_NEARNESS = 0.12  # its weight in an opponent's danger, beside that of nearness to goal
TRACK_BACK_X = -26.0  # with the ball behind this, a beaten midfielder sprints
BOX_X = -33.0  # behind this, a midfielder sprints to its mark
LINE_HELD_TO = -36.0  # with the ball behind this, marking comes before the line
NEARNESS = 1.3  # the weight of a marker's way to its mark, beside that of its post's
DEEPEST_POST = -46.0
HEAD_START = 3.0  # metres that the line keeps on the deepest opponent, where nobody can be offside


@kernel
def _deepest_opponent_x(world: World) -> float:
    deepest = math.inf
    for opponent in world.scene.players[TEAM_SIZE:]:
        if opponent.known:
            deepest = min(deepest, opponent.pos.real)
    return deepest


@kernel
def _post(world: World, mind: Mind, player: int) -> complex:
    role = role_of(world, mind, player)
    place = home(role.defence, world.race.point)
    if role.line != Line.BACK:
        return place
    # The line drops off while the holder has time to look up, and pushes up when it has none.
    time = world.race.mate_cycles - world.race.opponent_cycles
    x = place.real - mind.weights.line_drop * clamp((time - TIME_TO_PASS) / TIME_BLUR, -1.0, 1.0)
    offside_from = 0.0 if world.offside_applies else -math.inf  # nobody is offside in their own half
    if x > offside_from:
        x = clamp(_deepest_opponent_x(world) - HEAD_START, offside_from, x)
    return complex(max(x, DEEPEST_POST), place.imag)


@kernel
def _most_dangerous(world: World, done: int) -> int:
    chosen, least = NOBODY, math.inf
    for index in range(TEAM_SIZE, PLAYERS):
        opponent = world.scene.players[index]
        if opponent.known and not opponent.goalie and not done >> index & 1:
            remoteness = length(opponent.pos + GOAL) + BALL_NEARNESS * length(opponent.pos - world.race.point)
            if remoteness < least:
                chosen, least = index, remoteness
    return chosen


@kernel
def _marking_spot(world: World, mind: Mind, opponent: int) -> complex:
    place = world.scene.players[opponent].pos + RUN_LEAD * world.players[opponent].track.vel
    goal_side = mind.weights.mark_goal_side * clamp(length(place + GOAL) / TIGHT_MARK_RANGE, TIGHTEST_MARK, 1.0)
    to_ball = world.race.point - place
    ball_side = mind.weights.mark_ball_side + mind.weights.mark_far_side * min(length(to_ball), LONGEST_PASS)
    return place + unit(-GOAL - place) * goal_side + unit(to_ball) * ball_side


@kernel
def defensive_spot(world: World, mind: Mind, blocking: int) -> tuple[complex, bool]:
    """Where the player should stand, and whether it marks someone. `blocking` may be NOBODY."""
    weights, busy, done = mind.weights, 0, 1 << max(world.race.opponent, 0)
    hold_line = world.race.point.real > LINE_HELD_TO
    for _ in range(TEAM_SIZE):
        opponent = _most_dangerous(world, done)
        if opponent == NOBODY:
            break
        done |= 1 << opponent
        spot, marker, least = _marking_spot(world, mind, opponent), NOBODY, math.inf
        for index in range(TEAM_SIZE):
            mate = world.scene.players[index]
            if mate.goalie or index == blocking or busy >> index & 1:
                continue
            post = _post(world, mind, index)
            steps_out = (
                role_of(world, mind, index).line == Line.BACK and spot.real > post.real + 2 * weights.line_step
            )
            cost = length(spot - post) + NEARNESS * length(spot - (mate.pos if mate.known else post))
            if length(spot - post) < weights.mark_radius and not steps_out and cost < least:
                marker, least = index, cost
        if marker == world.me:
            if hold_line and role_of(world, mind, marker).line == Line.BACK:
                line = _post(world, mind, marker).real
                spot = complex(clamp(spot.real, line - weights.line_give, line + weights.line_step), spot.imag)
            return onto_pitch(spot, 1.0), True
        if marker != NOBODY:
            busy |= 1 << marker
    return _post(world, mind, world.me), False


@kernel
def hold_shape(rules: Rules, world: World, mind: Mind, command: Command, blocking: int) -> None:
    me, line = myself(world), role_of(world, mind, world.me).line
    spot, marking = defensive_spot(world, mind, blocking)
    beaten = spot.real < me.pos.real - BEATEN_BY and (line == Line.BACK or world.race.point.real < TRACK_BACK_X)
    urgent = line != Line.FRONT and (beaten or (marking and spot.real < (0.0 if line == Line.BACK else BOX_X)))
    if line == Line.BACK:  # the line's depth matters more than where in it a defender stands
        spot = complex(spot.real, me.pos.imag + mind.weights.line_slide * (spot.imag - me.pos.imag))
    take_position(rules, world, mind, command, spot, urgent, 180.0 if line == Line.BACK else 0.0)


@kernel
def defend(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me, ball = myself(world).pos, world.race.point
    concerned = length(me - ball) < CONCERN_RANGE or me.real < ball.real < 0
    blocking = blocker(rules, world, mind) if concerned else NOBODY
    if blocking == world.me:
        block(rules, world, mind, command)
    else:
        hold_shape(rules, world, mind, command, blocking)
