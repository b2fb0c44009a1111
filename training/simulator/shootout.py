"""The penalty shoot-out."""

from agent.kernel import kernel
from agent.physics.geometry import capped, length
from agent.physics.pitch import FREE_KICK_DISTANCE, HALF_LENGTH, LEFT, PLAYERS, RIGHT, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import NO_SIDE, Mode
from training.sides import forward, side_of
from training.simulator.calls import (
    announce,
    award,
    ball_entered_goal,
    ball_in_area_of,
    ball_is_out,
    set_mode,
)
from training.simulator.dice import roll
from training.simulator.state import Stadium, Word, kind_of

NEAR = 2.0  # how close the taker stands to the ball, and the idle keeper to its waiting place
KEEPER_WAITS_AT = complex(HALF_LENGTH + 2.0, 25.0)
KEEPER_SET_BACK = 1.5


@kernel
def _set_up(stadium: Stadium, side: int) -> None:
    x = -forward(stadium.game.shoot_out_goal) * (HALF_LENGTH - stadium.rules.server.pen_dist_x)
    award(stadium, Mode.PENALTY_SETUP, side, complex(x, 0.0))


@kernel
def start_shoot_out(stadium: Stadium) -> None:
    goal = stadium.game.shoot_out_goal = LEFT if roll(stadium.dice) < 0.5 else RIGHT
    announce(stadium, Word.PENALTY_ONFIELD, goal, 0)
    for index in range(PLAYERS):
        if stadium.players[index].present and stadium.players[index].goalie and side_of(index) != goal:
            stadium.players[index].pos = complex(-forward(goal) * (HALF_LENGTH - 10.0), 10.0)
    _set_up(stadium, LEFT if roll(stadium.dice) < 0.5 else RIGHT)


@kernel
def _finish_kick(stadium: Stadium, scored: bool) -> None:
    game, server = stadium.game, stadium.rules.server
    goals, kicks = stadium.referee.shoot_out_goals, game.shoot_out_kicks
    goals[game.side] += scored
    kicks[game.side] += 1
    award(stadium, Mode.PENALTY_SCORE if scored else Mode.PENALTY_MISS, game.side, stadium.ball.pos)
    rounds = max(server.pen_nr_kicks, kicks[LEFT], kicks[RIGHT])
    leader = LEFT if goals[LEFT] > goals[RIGHT] else RIGHT
    if kicks[LEFT] + kicks[RIGHT] > 2 * (server.pen_nr_kicks + server.pen_max_extra_kicks):
        announce(stadium, Word.PENALTY_DRAW, NO_SIDE, 0)
        stadium.referee.shoot_out_decided = True
    elif goals[leader] > goals[1 - leader] + rounds - kicks[1 - leader]:
        announce(stadium, Word.PENALTY_WINNER, leader, 0)
        stadium.referee.shoot_out_decided = True


@kernel
def penalty_foul(stadium: Stadium, side: int) -> None:
    if stadium.game.mode <= Mode.PENALTY_TAKEN:
        announce(stadium, Word.PENALTY_FOUL, side, 0)
        _finish_kick(stadium, side != stadium.game.side)


@kernel
def penalty_kicked(stadium: Stadium, index: int) -> None:
    game, referee, side = stadium.game, stadium.referee, side_of(index)
    if game.mode == Mode.PENALTY_READY and side == game.side and not referee.took_penalty[index]:
        set_mode(stadium, Mode.PENALTY_TAKEN, side)
        referee.taker, referee.took_penalty[index] = index, True
        return
    may_kick = index == referee.taker and stadium.rules.server.pen_allow_mult_kicks
    keeps_goal = side != game.side and stadium.players[index].goalie
    if game.mode != Mode.PENALTY_TAKEN or not (may_kick or keeps_goal):
        stadium.ball.push = 0j
        penalty_foul(stadium, side)


@kernel
def penalty_caught(stadium: Stadium, index: int) -> None:
    game = stadium.game
    if game.mode == Mode.PENALTY_TAKEN and side_of(index) != game.side:
        if ball_in_area_of(stadium, game.shoot_out_goal):
            _finish_kick(stadium, False)
        else:
            penalty_foul(stadium, side_of(index))
    elif game.mode != Mode.PENALTY_SETUP:
        penalty_foul(stadium, side_of(index))
    stadium.ball.vel = stadium.ball.push = 0j


@kernel
def _next_taker(stadium: Stadium) -> int:
    """The nearest who has not yet had a turn, the keeper last. When all have, the turns start again."""
    first, took = stadium.game.side * TEAM_SIZE, stadium.referee.took_penalty
    taker, least = NOBODY, 1e9
    for index in range(first, first + TEAM_SIZE):
        player = stadium.players[index]
        distance = length(player.pos - stadium.ball.pos) + 1e3 * player.goalie + 1e4 * took[index]
        if player.present and distance < least:
            taker, least = index, distance
    if taker != NOBODY and took[taker]:
        for index in range(first, first + TEAM_SIZE):
            took[index] = False
    return taker


@kernel
def _place_strays(stadium: Stadium) -> None:
    game, ball = stadium.game, stadium.ball.pos
    taken, end = game.mode == Mode.PENALTY_TAKEN, -forward(game.shoot_out_goal)
    taker = stadium.referee.taker if taken else _next_taker(stadium)
    keeper_line = HALF_LENGTH - stadium.rules.server.pen_max_goalie_dist_x
    for index in range(PLAYERS):
        player = stadium.players[index]
        if not player.present:
            continue
        if index == taker:
            if not taken:
                player.pos = ball + capped(player.pos - ball, NEAR)
        elif not player.goalie:
            player.pos = capped(player.pos, FREE_KICK_DISTANCE - kind_of(stadium, index).player_size)
        elif side_of(index) == game.side:
            place = complex(end * KEEPER_WAITS_AT.real, KEEPER_WAITS_AT.imag * (1 if player.pos.imag > 0 else -1))
            player.pos = place + capped(player.pos - place, NEAR)
        elif not taken and player.pos.real * end < keeper_line:
            player.pos = complex(end * (keeper_line + KEEPER_SET_BACK), 0.0)


@kernel
def judge_shoot_out(stadium: Stadium) -> None:
    game, server, age = stadium.game, stadium.rules.server, stadium.referee.mode_age
    if stadium.referee.shoot_out_decided:
        set_mode(stadium, Mode.TIME_OVER, NO_SIDE)
    elif game.mode > Mode.PENALTY_TAKEN:
        if age > server.pen_before_setup_wait:
            _set_up(stadium, 1 - game.side)
    elif game.mode != Mode.PENALTY_SETUP or age > server.pen_setup_wait:
        _place_strays(stadium)
        if game.mode == Mode.PENALTY_SETUP:
            set_mode(stadium, Mode.PENALTY_READY, game.side)
        elif ball_is_out(stadium):
            right_end = stadium.ball.pos.real * forward(game.shoot_out_goal) < 0
            _finish_kick(stadium, right_end and ball_entered_goal(stadium))
        elif age > (server.pen_ready_wait if game.mode == Mode.PENALTY_READY else server.pen_taken_wait):
            _finish_kick(stadium, False)
