"""Every touch of the ball in a match: who made it, what kind of play it was, and how it ended."""

from enum import IntEnum
from typing import Any

from agent.kernel import kernel
from agent.physics.contact import kick_range
from agent.physics.geometry import angle_between, clamp, length
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from agent.records import Array, Record
from training.gamelog.bits import ANY_CATCH, ANY_KICK, ANY_TACKLE, CATCH, HIT_BALL, KICK, TACKLE
from training.gamelog.frames import Frame, GameLog, tackle_age
from training.sides import forward

SHORTEST_PASS = 3.0  # metres that the ball travels
LEAST_PARTING = 2.0  # metres from the kicker at which it ends; nearer, it is a lost dribble
LONGEST_SHOT = 30.0
SLOWEST_SHOT = 1.2  # metres per cycle, on reaching the goal
WIDEST_SHOT = 5.0  # degrees outside a post


class Contact(IntEnum):
    """When one player makes several in a cycle, the greatest counts."""

    NONE = 0
    BUMP = 1
    TACKLE = 2
    KICK = 3
    CATCH = 4


class Play(IntEnum):
    CONTROL = 0  # the ball stays within reach
    DRIBBLE = 1
    PASS = 2
    SHOT = 3
    LOOSE = 4  # a tackle, a bump, a duel, or a long kick that the whistle cut short


class Ending(IntEnum):
    KEPT = 0  # the same player touches it next
    TEAM_MATE = 1
    OPPONENT = 2
    OUT = 3
    OFFSIDE = 4
    GOAL = 5
    OWN_GOAL = 6
    WHISTLE = 7  # a foul, the end of a half, or the end of the log


class Touch(Record):
    """Points are in the server's coordinates."""

    frame: int  # the last one before the touch
    cycle: int
    side: int
    player: int  # index into Frame.players
    contact: Contact
    duel: bool  # an opponent touched the ball in the same cycle
    play: Play
    ending: Ending
    taker: int = NOBODY  # who touched the ball next, if play went on
    cycles: int  # until the ending
    start: complex
    velocity: complex  # on release
    end: complex


@kernel
def _contact(rules: Rules, frames: Array[Frame], index: int, player: int) -> int:
    state = frames[index + 1].players[player].state
    if state & ANY_CATCH == CATCH:
        return Contact.CATCH.value
    if state & ANY_KICK == KICK:
        return Contact.KICK.value
    if state & ANY_TACKLE == TACKLE and tackle_age(rules, frames, index + 1, player) == 0:
        return Contact.TACKLE.value
    bumps = state & HIT_BALL and frames[index].mode == Mode.PLAY_ON
    return Contact.BUMP.value if bumps else Contact.NONE.value


@kernel
def _find(rules: Rules, frames: Array[Frame], touches: Array[Touch]) -> int:
    """Fill the end of `touches`, one a frame, and say where they start.

    Going backwards lets a duel be given to the side that comes away with the ball.
    """
    first, next_side = len(touches), 0
    for index in range(len(frames) - 2, -1, -1):
        frame = frames[index]
        if not Mode.PLAY_ON <= frame.mode <= Mode.INDIRECT_FREE_KICK:
            continue
        best_rank, sides = 0, 0
        touch = touches[first - 1]
        for player in range(PLAYERS):
            contact, side = _contact(rules, frames, index, player), player // TEAM_SIZE
            if contact != Contact.NONE:
                sides |= 1 << side
                rank = contact + Contact.CATCH * (side == next_side and contact != Contact.BUMP)
                if rank > best_rank:
                    best_rank, touch.player, touch.side = rank, player, side
                    touch.contact = contact  # type: ignore[assignment]
        if sides:
            touch.frame, touch.cycle, touch.duel, touch.start = index, frame.cycle, sides == 0b11, frame.ball.pos
            touch.velocity = frames[index + 1].ball.vel / rules.server.ball_decay
            first, next_side = first - 1, touch.side
    return first


@kernel
def _call(frames: Array[Frame], index: int, side: int) -> int:
    """How the referee ends the play of a side at this frame; KEPT if play goes on."""
    frame, before = frames[index], frames[index - 1]
    if frame.mode == Mode.PLAY_ON or (frame.mode == before.mode and frame.side == before.side):
        return Ending.KEPT.value
    if frame.mode == Mode.GOAL:
        return Ending.GOAL.value if frame.side == side else Ending.OWN_GOAL.value
    if frame.mode == Mode.OFFSIDE and frame.side == side:
        return Ending.OFFSIDE.value
    out = frame.mode == Mode.KICK_IN or frame.mode == Mode.CORNER_KICK or frame.mode == Mode.GOAL_KICK
    return Ending.OUT.value if out else Ending.WHISTLE.value


@kernel
def _follow(frames: Array[Frame], touch: Touch, next_frame: int, next_player: int) -> int:
    """Follow the ball to the next touch or the referee's call, and give the Ending."""
    for index in range(touch.frame + 1, next_frame + 1):
        touch.cycles = index - touch.frame
        call = _call(frames, index, touch.side)
        if call != Ending.KEPT:  # the referee has already moved the ball
            touch.end = frames[index - 1].ball.pos + frames[index - 1].ball.vel
            return call
    touch.end = frames[next_frame].ball.pos
    if next_player == NOBODY:
        return Ending.WHISTLE.value
    if _call(frames, next_frame + 1, touch.side) == Ending.OFFSIDE:  # it is called on the receiver's touch
        return Ending.OFFSIDE.value
    touch.taker = next_player
    if next_player == touch.player:
        return Ending.KEPT.value
    return Ending.TEAM_MATE.value if next_player // TEAM_SIZE == touch.side else Ending.OPPONENT.value


@kernel
def _aims_at_goal(rules: Rules, start: complex, velocity: complex) -> bool:
    """Judged by angle, since from beside the goal a near miss crosses the line far from the post."""
    if velocity.real <= 0:
        return False
    crossing = start.imag + velocity.imag * (GOAL.real - start.real) / velocity.real
    to_goal = GOAL + 1j * clamp(crossing, -GOAL_HALF_WIDTH, GOAL_HALF_WIDTH) - start
    arrival_speed = length(velocity) - length(to_goal) * (1 - rules.server.ball_decay)
    on_course = angle_between(velocity, to_goal) <= WIDEST_SHOT
    return on_course and length(to_goal) <= LONGEST_SHOT and arrival_speed >= SLOWEST_SHOT


@kernel
def _play(rules: Rules, frames: Array[Frame], touch: Touch) -> int:
    sign, kicker = forward(touch.side), frames[touch.frame + touch.cycles].players[touch.player]
    struck = touch.contact == Contact.KICK or touch.contact == Contact.TACKLE
    if struck and touch.ending == Ending.GOAL:
        return Play.SHOT.value
    if struck and touch.ending != Ending.KEPT and _aims_at_goal(rules, sign * touch.start, sign * touch.velocity):
        return Play.SHOT.value
    if touch.contact == Contact.CATCH:
        return Play.CONTROL.value
    if touch.contact != Contact.KICK or touch.duel:
        return Play.LOOSE.value
    parted = length(touch.end - touch.start) >= SHORTEST_PASS and length(touch.end - kicker.pos) >= LEAST_PARTING
    if parted and touch.ending != Ending.KEPT:
        return Play.PASS.value if touch.ending <= Ending.OFFSIDE else Play.LOOSE.value
    after = frames[touch.frame + 1]
    gap = length(after.ball.pos - after.players[touch.player].pos)
    in_reach = gap <= kick_range(rules.server, rules.types[kicker.kind])
    return Play.CONTROL.value if in_reach and touch.cycles <= 2 else Play.DRIBBLE.value


@kernel
def _judge(rules: Rules, frames: Array[Frame], touches: Array[Touch]) -> None:
    for index, touch in enumerate(touches):
        is_last = index + 1 == len(touches)
        next_frame = len(frames) - 1 if is_last else touches[index + 1].frame
        next_player = NOBODY if is_last else touches[index + 1].player
        touch.ending = _follow(frames, touch, next_frame, next_player)  # type: ignore[assignment]
        touch.play = _play(rules, frames, touch)  # type: ignore[assignment]


def find_touches(log: GameLog) -> Any:
    """An array of Touch, in order. The shoot-out is left out."""
    touches = Touch.many(len(log.frames))
    touches = touches[_find(log.rules, log.frames, touches) :]
    _judge(log.rules, log.frames, touches)
    return touches


def loses_ball(touches: Any) -> Any:
    """Which touches gave the ball away. A shot or a loose ball was not the team's to lose."""
    given_away = (touches["ending"] >= Ending.OPPONENT) & (touches["ending"] <= Ending.OFFSIDE)
    return given_away & (touches["play"] <= Play.PASS)
