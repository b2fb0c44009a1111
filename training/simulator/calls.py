"""The referee's announcements, and where the ball is put for each."""

import math

from agent.kernel import kernel
from agent.physics.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_X,
    PLAYERS,
    in_penalty_area,
)
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from training.sides import forward
from training.simulator.movement import POST_RADIUS
from training.simulator.state import MAX_CALLS, Stadium


@kernel
def is_restart(mode: int) -> bool:
    return Mode.KICK_OFF <= mode <= Mode.INDIRECT_FREE_KICK


@kernel
def is_stoppage(mode: int) -> bool:
    """Whether this is the pause after a goal or an offence, when players move but the clock stands."""
    return Mode.GOAL <= mode <= Mode.ILLEGAL_DEFENSE


@kernel
def is_shoot_out(mode: int) -> bool:
    return mode >= Mode.PENALTY_SETUP


@kernel
def announce(stadium: Stadium, word: int, side: int, number: int) -> None:
    referee = stadium.referee
    if referee.call_count < MAX_CALLS:
        call = referee.calls[referee.call_count]
        call.time, call.word, call.side, call.number = stadium.time, word, side, number
        referee.call_count += 1


@kernel
def set_mode(stadium: Stadium, mode: Mode, side: int) -> None:
    game, referee = stadium.game, stadium.referee
    game.mode, game.side, game.caught = mode, side, False
    referee.mode_age = 0
    stadium.ball.holder = NOBODY
    if mode != Mode.PLAY_ON:
        referee.toucher = referee.taker = referee.passer = referee.earlier_passer = NOBODY
        referee.indirect = mode == Mode.INDIRECT_FREE_KICK
        referee.stuck_cycles = 0
        for index in range(PLAYERS):
            referee.offside[index] = False
    announce(stadium, mode, side, game.score[side] if mode == Mode.GOAL else 0)


@kernel
def award(stadium: Stadium, mode: Mode, side: int, spot: complex) -> None:
    """Stop the ball on a spot and change the mode."""
    stadium.ball.pos = stadium.ball.last_pos = stadium.referee.stuck_spot = spot
    stadium.ball.vel = stadium.ball.push = 0j
    set_mode(stadium, mode, side)


@kernel
def corner_towards(spot: complex, x: float, y: float) -> complex:
    """Whichever of (±x, ±y) is nearest to a spot."""
    return complex(math.copysign(x, spot.real), y if spot.imag > 0 else -y)


@kernel
def out_of_penalty_area(spot: complex, side: int) -> complex:
    """A spot in this side's own penalty area moves to the area's corner."""
    if in_penalty_area(-forward(side) * spot, 0.0):
        return corner_towards(spot, PENALTY_AREA_X - 1e-9, PENALTY_AREA_HALF_WIDTH + 1e-9)
    return spot


@kernel
def in_goal_area(spot: complex) -> bool:
    return abs(spot.real) >= GOAL_AREA_X and abs(spot.imag) <= GOAL_AREA_HALF_WIDTH


@kernel
def out_of_goal_area(spot: complex) -> complex:
    return complex(math.copysign(GOAL_AREA_X, spot.real), spot.imag) if in_goal_area(spot) else spot


@kernel
def ball_in_area_of(stadium: Stadium, side: int) -> bool:
    """Whether any of the ball is in this side's own penalty area."""
    ball, size = -forward(side) * stadium.ball.pos, stadium.rules.server.ball_size
    return in_penalty_area(ball, size) and ball.real <= HALF_LENGTH + size


@kernel
def ball_is_out(stadium: Stadium) -> bool:
    ball, size = stadium.ball.pos, stadium.rules.server.ball_size
    return abs(ball.real) > HALF_LENGTH + size or abs(ball.imag) > HALF_WIDTH + size


@kernel
def ball_entered_goal(stadium: Stadium) -> bool:
    server, now, before = stadium.rules.server, stadium.ball.pos, stadium.ball.last_pos
    line, mouth = HALF_LENGTH + server.ball_size, server.goal_width / 2 + POST_RADIUS
    if not abs(before.real) <= line < abs(now.real):
        return False
    if abs(before.real) > HALF_LENGTH and abs(before.imag) > mouth:
        return False
    share = (math.copysign(line, now.real) - before.real) / (now.real - before.real)
    return abs(before.imag + share * (now.imag - before.imag)) <= mouth
