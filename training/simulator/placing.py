"""The referee moves players who stand where they may not."""

import math

from agent.kernel import kernel
from agent.physics.geometry import clamp, length, unit
from agent.physics.pitch import (
    FREE_KICK_DISTANCE,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    PLAYERS,
    TEAM_SIZE,
    in_penalty_area,
    onto_pitch,
    room_to_lines,
)
from agent.protocol.modes import NO_SIDE, Mode
from training.sides import forward, side_of
from training.simulator.calls import ball_in_area_of
from training.simulator.dice import roll, spread
from training.simulator.movement import collide
from training.simulator.state import Stadium, kind_of

CLEARANCE = 1e-5


@kernel
def _on_circle(centre: complex, pos: complex, radius: float, limit_x: float) -> complex:
    """The point of a circle that is nearest to `pos`, slid round it if that is beyond the fence."""
    limit_y = HALF_WIDTH + MARGIN
    offset = unit(pos - centre) * radius
    if abs((centre + offset).real) > limit_x:
        x = math.copysign(limit_x, centre.real) - centre.real
        offset = complex(x, math.copysign(math.sqrt(max(0.0, radius * radius - x * x)), offset.imag))
    if abs((centre + offset).imag) > limit_y:
        y = math.copysign(limit_y, centre.imag) - centre.imag
        offset = complex(math.copysign(math.sqrt(max(0.0, radius * radius - y * y)), offset.real), y)
    return centre + offset if room_to_lines(centre + offset) >= -MARGIN - CLEARANCE else centre - offset


@kernel
def clear_from_ball(stadium: Stadium, side: int) -> None:
    """Move one side, or with NO_SIDE everyone, away from the ball."""
    mode, ball = stadium.game.mode, stadium.ball.pos
    indirect = mode == Mode.BACK_PASS or mode == Mode.FOUL_CHARGE or mode == Mode.INDIRECT_FREE_KICK
    close = mode == Mode.BACK_PASS or (mode == Mode.FOUL_CHARGE and ball_in_area_of(stadium, side))
    distance = HALF_LENGTH - GOAL_AREA_X if close else FREE_KICK_DISTANCE
    moved = False
    for index in range(PLAYERS):
        player, radius = stadium.players[index], distance + kind_of(stadium, index).player_size
        if not player.present or (side != NO_SIDE and side_of(index) != side):
            continue
        if length(player.pos - ball) > radius or (indirect and abs(player.pos.real) >= HALF_LENGTH):
            continue
        pos = _on_circle(ball, player.pos, radius + CLEARANCE, HALF_LENGTH + MARGIN)
        if indirect and abs(pos.real) > HALF_LENGTH:  # defenders may stand on their goal line
            line = math.copysign(HALF_LENGTH, pos.real)
            pos = complex(line, ball.imag + (pos - ball).imag * (line - ball.real) / (pos - ball).real)
        player.pos, player.vel, player.push = pos, 0j, 0j
        moved = True
    if moved:
        collide(stadium)


@kernel
def keep_near_pitch(stadium: Stadium) -> None:
    for index in range(PLAYERS):
        stadium.players[index].pos = onto_pitch(stadium.players[index].pos, -MARGIN)


@kernel
def keep_in_own_half(stadium: Stadium) -> None:
    for index in range(PLAYERS):
        player, ahead = stadium.players[index], forward(side_of(index))
        if not player.present or player.pos.real * ahead <= 0:
            continue
        if stadium.game.mode == Mode.KICK_OFF:
            player.pos = complex(-ahead * kind_of(stadium, index).player_size, player.pos.imag)
        else:
            player.pos = complex(-ahead * HALF_LENGTH * roll(stadium.dice), spread(stadium.dice, HALF_WIDTH))


@kernel
def keep_out_of_area(stadium: Stadium, side: int) -> None:
    """During a goal kick, keep this side out of the area that it attacks."""
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player, size = stadium.players[index], kind_of(stadium, index).player_size
        pos = player.pos * forward(side)
        if player.present and in_penalty_area(pos, size) and pos.real <= HALF_LENGTH + size:
            front, flank = PENALTY_AREA_X - size, PENALTY_AREA_HALF_WIDTH + size
            if min(pos.real - front, HALF_LENGTH + size - pos.real) < flank - abs(pos.imag):
                pos = complex(front, pos.imag)
            else:
                pos = complex(pos.real, math.copysign(flank, pos.imag))
            player.pos = pos * forward(side)


@kernel
def send_back_onside(stadium: Stadium, side: int) -> None:
    """After an offside, put the offenders well behind the spot."""
    server = stadium.rules.server
    spot = stadium.referee.offside_spot * forward(side)
    for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        player = stadium.players[index]
        pos = player.pos * forward(side)
        if length(pos - spot) <= server.offside_active_area_size:
            pos = spot + unit(pos - spot) * server.offside_active_area_size
        if pos.real > spot.real or room_to_lines(pos) < 0:
            pos = complex(spot.real - server.offside_kick_margin, clamp(pos.imag, -HALF_WIDTH, HALF_WIDTH))
        if player.present:
            player.pos = pos * forward(side)
