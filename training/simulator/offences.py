"""What the referee makes of a touch of the ball: offside, faults, back passes and fouls."""

from agent.kernel import kernel
from agent.physics.geometry import direction, length, unit, wrap
from agent.physics.pitch import GOAL_AREA_HALF_WIDTH, GOAL_AREA_X, HALF_LENGTH, PLAYERS, TEAM_SIZE, onto_pitch
from agent.physics.scene import NOBODY
from agent.protocol.modes import NO_SIDE, Mode
from training.gamelog.bits import BACK_PASSED, FOULED, KICKED_TWICE
from training.sides import forward, side_of
from training.simulator.calls import (
    announce,
    award,
    ball_in_area_of,
    corner_towards,
    in_goal_area,
    is_restart,
    is_shoot_out,
    out_of_goal_area,
    out_of_penalty_area,
    set_mode,
)
from training.simulator.dice import roll
from training.simulator.shootout import penalty_foul
from training.simulator.state import Stadium, Word, bench, can_kick, kind_of


@kernel
def call_offside(stadium: Stadium, index: int) -> None:
    spot = stadium.referee.offside_spot = stadium.referee.offside_spots[index]
    if abs(spot.real) > HALF_LENGTH or in_goal_area(spot):
        spot = corner_towards(spot, GOAL_AREA_X, GOAL_AREA_HALF_WIDTH)
    award(stadium, Mode.OFFSIDE, side_of(index), onto_pitch(spot, stadium.rules.server.ckick_margin))


@kernel
def _mark_offside(stadium: Stadium, toucher: int, contested: bool) -> None:
    mode, side = stadium.game.mode, side_of(toucher)
    exempt = contested or mode == Mode.KICK_IN or mode == Mode.CORNER_KICK or mode == Mode.GOAL_KICK
    last = second_last = 0.0
    for index in range(PLAYERS):
        if stadium.players[index].present and side_of(index) != side:
            x = stadium.players[index].pos.real * forward(side)
            last, second_last = max(last, x), max(second_last, min(last, x))
    line = max(second_last, stadium.ball.pos.real * forward(side))
    for index in range(PLAYERS):
        player = stadium.players[index]
        beyond = player.present and side_of(index) == side and player.pos.real * forward(side) > line
        stadium.referee.offside[index] = beyond and index != toucher and not exempt
        stadium.referee.offside_spots[index] = complex(line * forward(side), player.pos.imag)


@kernel
def _judge_restart(stadium: Stadium, index: int, kicked: bool) -> None:
    """A kick puts the ball in play. Its taker may not run and play it again."""
    game, referee, player, side = stadium.game, stadium.referee, stadium.players[index], side_of(index)
    if game.mode == Mode.GOAL_KICK and side != game.side:
        spot = corner_towards(stadium.ball.pos, GOAL_AREA_X, GOAL_AREA_HALF_WIDTH)
        award(stadium, Mode.GOAL_KICK, game.side, spot)
    elif index == referee.taker and player.counts.dash > referee.taker_dashes:
        if stadium.rules.server.free_kick_faults:
            player.events |= KICKED_TWICE
            spot = onto_pitch(stadium.ball.pos if kicked else stadium.ball.reached, 0.0)
            award(stadium, Mode.FREE_KICK_FAULT, side, out_of_penalty_area(spot, side))
    elif kicked and game.mode != Mode.PLAY_ON:
        referee.taker, referee.taker_dashes = index, player.counts.dash
        if game.mode != Mode.GOAL_KICK:
            set_mode(stadium, Mode.PLAY_ON, NO_SIDE)
    elif index != referee.taker and game.mode == Mode.PLAY_ON:
        referee.taker, referee.indirect = NOBODY, False


@kernel
def judge_touch(stadium: Stadium, index: int, kicked: bool, force: float) -> None:
    """A kick or tackle, or else a collision or catch."""
    referee = stadium.referee
    if not (kicked or stadium.game.mode == Mode.PLAY_ON or is_restart(stadium.game.mode)):
        return
    contested = referee.touch_step == stadium.step and referee.toucher != NOBODY
    if stadium.rules.server.use_offside:
        if referee.offside[index] and not contested:
            call_offside(stadium, index)
            return
        _mark_offside(stadium, index, contested)
    if contested and side_of(referee.toucher) != side_of(index):
        referee.passer = referee.earlier_passer = NOBODY
    elif kicked:
        if referee.passer != index:
            referee.passer, referee.earlier_passer = index, referee.passer
        referee.pass_step = stadium.step
    on_pitch = abs(stadium.ball.pos.real) <= HALF_LENGTH + stadium.rules.server.ball_size
    if on_pitch and (not contested or force >= referee.touch_force):
        referee.toucher, referee.touch_step, referee.touch_force = index, stadium.step, force
    _judge_restart(stadium, index, kicked)


@kernel
def judge_attempt(stadium: Stadium, index: int) -> None:
    """A kick or tackle that missed is still offside if it was near the ball."""
    distance = length(stadium.players[index].pos - stadium.ball.pos)
    if stadium.referee.offside[index] and distance < stadium.rules.server.offside_active_area_size:
        call_offside(stadium, index)


@kernel
def call_catch_fault(stadium: Stadium, side: int) -> None:
    award(stadium, Mode.CATCH_FAULT, side, out_of_penalty_area(onto_pitch(stadium.ball.pos, 0.0), side))


@kernel
def _is_back_pass(stadium: Stadium, keeper: int) -> bool:
    referee, side = stadium.referee, side_of(keeper)
    if not stadium.rules.server.back_passes or referee.passer == NOBODY or side_of(referee.passer) != side:
        return False
    earlier_side = NO_SIDE if referee.earlier_passer == NOBODY else side_of(referee.earlier_passer)
    if referee.passer == keeper:
        return earlier_side != 1 - side
    return referee.pass_step != stadium.step or earlier_side == side


@kernel
def judge_catch(stadium: Stadium, keeper: int, held: bool) -> None:
    side, spot = side_of(keeper), onto_pitch(stadium.ball.pos, 0.0)
    if held:
        announce(stadium, Word.GOALIE_CATCH_BALL, side, 0)
    if not ball_in_area_of(stadium, side):
        call_catch_fault(stadium, side)
    elif _is_back_pass(stadium, keeper):
        stadium.players[stadium.referee.passer].events |= BACK_PASSED
        award(stadium, Mode.BACK_PASS, side, out_of_goal_area(spot))
    elif held:
        award(stadium, Mode.FREE_KICK, side, spot)
        stadium.game.caught, stadium.ball.holder, stadium.ball.holder_moves = True, keeper, 0
    else:
        stadium.referee.passer = stadium.referee.earlier_passer = NOBODY


@kernel
def _is_dangerous(stadium: Stadium, tackler: int, victim: int) -> bool:
    """Whether a tackle goes through the back of a running player."""
    origin, runner = stadium.players[tackler].pos, stadium.players[victim]
    to_ball = stadium.ball.pos - origin
    in_lane = (runner.pos - origin) * unit(to_ball).conjugate()
    width = kind_of(stadium, tackler).player_size + kind_of(stadium, victim).player_size
    between = length(in_lane) <= length(to_ball) and in_lane.real >= 0 and abs(in_lane.imag) <= width
    return between and runner.dash_step >= stadium.step - 1 and abs(wrap(runner.body - direction(to_ball))) <= 90


@kernel
def book(stadium: Stadium, index: int) -> None:
    announce(stadium, Word.YELLOW_CARD, side_of(index), index % TEAM_SIZE + 1)
    stadium.game.cards[index] += 1
    if stadium.game.cards[index] > 1:
        announce(stadium, Word.RED_CARD, side_of(index), index % TEAM_SIZE + 1)
        bench(stadium, index)


@kernel
def judge_tackle(stadium: Stadium, index: int, on_purpose: bool) -> None:
    """Look for a foul in a tackle that won the ball."""
    side, called, booked = side_of(index), False, False
    for victim in range(PLAYERS):
        if side_of(victim) == side or not can_kick(stadium, victim):
            continue
        noticed = roll(stadium.dice) < kind_of(stadium, index).foul_detect_probability
        dangerous = _is_dangerous(stadium, index, victim)
        called |= noticed and (on_purpose or dangerous)
        booked |= noticed and on_purpose and dangerous
        if on_purpose:
            stadium.players[victim].foul_freeze = stadium.rules.server.foul_cycles
            stadium.players[victim].events |= FOULED
    if called and is_shoot_out(stadium.game.mode):
        penalty_foul(stadium, side)
    elif called:
        spot = out_of_goal_area(onto_pitch(stadium.players[index].pos, 0.0))
        award(stadium, Mode.FOUL_CHARGE, side, out_of_penalty_area(spot, 1 - side))
        if booked:
            book(stadium, index)
