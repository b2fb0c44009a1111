"""The three messages that go out every cycle, as text: see, sense_body and the coach's view."""

import math

import numpy as np

from agent.kernel import lean_kernel
from agent.physics.geometry import direction, length, polar, wrap
from agent.physics.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    LANDMARK_NAMES,
    LANDMARKS,
    LEFT,
    LINE_NAMES,
    PLAYERS,
    TEAM_SIZE,
)
from agent.physics.scene import NOBODY
from agent.physics.sensing import NARROW, NORMAL
from agent.protocol.senses import UNNAMED_GOAL, Body, SeenMover, Sight
from training.gamelog.bits import KICK
from training.sides import side_of
from training.simulator.dice import gaussian
from training.simulator.sensors import seen_changes, shows_detail
from training.simulator.state import Athlete, Stadium, kind_of
from training.simulator.text import Text, put, put_letter, put_number, put_pair

MARK_NAMES = np.array([list(name.encode().ljust(8, b"\0")) for name in LANDMARK_NAMES + LINE_NAMES], np.uint8)
PITCH_DIAGONAL = 2 * math.hypot(HALF_LENGTH, HALF_WIDTH)
LEAST_ARM_DEVIATION = 1.25


@lean_kernel
def _put_mark(text: Text, row: int) -> None:
    put(text, b" ((")
    for column in range(MARK_NAMES.shape[1]):
        if MARK_NAMES[row, column]:
            put_letter(text, MARK_NAMES[row, column])


@lean_kernel
def _put_name(text: Text, index: int, goalie: bool, numbered: bool, left: bytes, right: bytes) -> None:
    put(text, b' ((p "')
    put(text, left if side_of(index) == LEFT else right)
    put(text, b'"')
    if numbered:
        put_number(text, b" ", index % TEAM_SIZE + 1, 0)
        put(text, b" goalie" if goalie else b"")


@lean_kernel
def _put_mover(text: Text, seen: SeenMover) -> None:
    put_pair(text, b") ", complex(seen.distance, seen.direction), 4)
    if seen.detailed:
        put_pair(text, b" ", complex(seen.distance_change, seen.direction_change), 4)


@lean_kernel
def _seen_arm(stadium: Stadium, viewer: Athlete, player: Athlete) -> float:
    blur = (length(player.pos - viewer.pos) / PITCH_DIAGONAL) ** 4
    error = gaussian(stadium.sensor_dice, LEAST_ARM_DEVIATION + blur * (180.0 - LEAST_ARM_DEVIATION))
    return wrap(direction(player.arm_target - player.pos) - viewer.body - viewer.neck + error)


@lean_kernel
def put_see(text: Text, stadium: Stadium, index: int, sight: Sight, left: bytes, right: bytes) -> None:
    """`left` and `right` are the teams' names. It adds what a Sight leaves out: flags' changes, and arms."""
    viewer, kind = stadium.players[index], kind_of(stadium, index)
    put_number(text, b"(see ", stadium.time, 0)
    for at in range(sight.flag_count):
        flag = sight.flags[at]
        if flag.mark >= 0:
            _put_mark(text, flag.mark)
        else:
            put(text, b" ((G" if flag.mark == UNNAMED_GOAL else b" ((F")
        put_pair(text, b") ", complex(flag.distance, flag.direction), 4)
        if flag.mark >= 0 and shows_detail(
            stadium, flag.distance, kind.flag_chg_far_length, kind.flag_chg_too_far_length
        ):
            growth, swing = seen_changes(viewer, LANDMARKS[flag.mark], 0j, flag.distance)
            put_pair(text, b" ", complex(growth, swing), 4)
        put(text, b")")
    if sight.ball_seen:
        put(text, b" ((b" if sight.ball.in_view else b" ((B")
        _put_mover(text, sight.ball)
        put(text, b")")
    for at in range(sight.player_count):
        seen, other = sight.players[at], viewer.sighted[at]
        if seen.in_view:
            _put_name(text, other, seen.goalie, seen.detailed, left, right)
        else:
            put(text, b" ((P")
        _put_mover(text, seen)
        if seen.detailed:
            put_pair(text, b" ", complex(seen.body, seen.head), 0)
        if seen.in_view and stadium.players[other].arm_expires:
            put_number(text, b" ", _seen_arm(stadium, viewer, stadium.players[other]), 0)
        put(text, b" t)" if seen.tackling else b" k)" if seen.kicking else b")")
    for at in range(sight.line_count):
        _put_mark(text, len(LANDMARKS) + sight.lines[at].mark)
        put_pair(text, b") ", complex(sight.lines[at].distance, sight.lines[at].direction), 4)
        put(text, b")")
    put(text, b")")


@lean_kernel
def _put_arm_and_ear(text: Text, player: Athlete) -> None:
    target = (
        (player.arm_target - player.pos) * polar(1.0, -player.body - player.neck) if player.arm_expires else 0j
    )
    put_number(text, b") (arm (movable ", player.arm_movable, 0)
    put_number(text, b") (expires ", player.arm_expires, 0)
    put_pair(text, b") (target ", complex(length(target), int(direction(target))), 2)
    put_number(text, b") (count ", player.counts.pointto, 0)
    put(text, b")) (focus (target ")
    if player.attention == NOBODY:
        put(text, b"none")
    else:
        put_number(
            text, b"l " if side_of(player.attention) == LEFT else b"r ", player.attention % TEAM_SIZE + 1, 0
        )
    put_number(text, b") (count ", player.counts.attentionto, 0)


@lean_kernel
def put_body(text: Text, stadium: Stadium, index: int, body: Body, with_focus: bool) -> None:
    player, counts, cards = stadium.players[index], stadium.players[index].counts, stadium.game.cards[index]
    put_number(text, b"(sense_body ", stadium.time, 0)
    put(text, b" (view_mode high ")
    put(text, b"narrow" if body.view_width == NARROW else b"normal" if body.view_width == NORMAL else b"wide")
    put_number(text, b") (stamina ", body.stamina, 2)
    put_number(text, b" ", body.effort, 6)
    put_number(text, b" ", body.capacity, 0)
    put_pair(text, b") (speed ", complex(body.speed, body.speed_direction), 2)
    put_number(text, b") (head_angle ", body.neck, 0)
    put_number(text, b") (kick ", counts.kick, 0)
    put_number(text, b") (dash ", counts.dash, 0)
    put_number(text, b") (turn ", counts.turn, 0)
    put_number(text, b") (say ", counts.say, 0)
    put_number(text, b") (turn_neck ", counts.turn_neck, 0)
    put_number(text, b") (catch ", counts.catch, 0)
    put_number(text, b") (move ", counts.move, 0)
    put_number(text, b") (change_view ", counts.change_view, 0)
    if with_focus:
        put_number(text, b") (change_focus ", counts.change_focus, 0)
    _put_arm_and_ear(text, player)
    put_number(text, b")) (tackle (expires ", body.tackle_freeze, 0)
    put_number(text, b") (count ", counts.tackle, 0)
    put(text, b")) (collision" if body.hit_ball or body.hit_player or body.hit_post else b")) (collision none")
    put(text, b" (ball)" if body.hit_ball else b"")
    put(text, b" (player)" if body.hit_player else b"")
    put(text, b" (post)" if body.hit_post else b"")
    put_number(text, b") (foul (charged ", body.foul_freeze, 0)
    put(text, b") (card red)" if cards > 1 else b") (card yellow)" if cards else b") (card none)")
    if with_focus:
        put_pair(text, b") (focus_point ", complex(body.focus_distance, body.focus_direction), 4)
    put(text, b"))")


@lean_kernel
def put_overview(text: Text, stadium: Stadium, opening: bytes, left: bytes, right: bytes) -> None:
    """Everything, without noise, as a coach sees it."""
    put_number(text, opening, stadium.time, 0)
    put_pair(text, b" ((g r) ", HALF_LENGTH, 1)
    put_pair(text, b") ((g l) ", -HALF_LENGTH, 1)
    put_pair(text, b") ((b) ", stadium.ball.pos, 4)
    put_pair(text, b" ", stadium.ball.vel, 6)
    for index in range(PLAYERS):
        player = stadium.players[index]
        if not player.present:
            continue
        put(text, b")")
        _put_name(text, index, player.goalie, True, left, right)
        put_pair(text, b") ", player.pos, 4)
        put_pair(text, b" ", player.vel, 6)
        put_pair(text, b" ", complex(player.body, player.neck), 0)
        if player.arm_expires:
            put_number(text, b" ", direction(player.arm_target - player.pos), 0)
        kicks = player.events & KICK
        put(text, b" t" if player.tackle_freeze else b" k" if kicks else b" f" if player.foul_freeze else b"")
        put(text, b" y" if stadium.game.cards[index] else b"")
    put(text, b"))")
