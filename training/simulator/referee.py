"""What the referee does after everything has moved: the clock, goals, outs and restarts."""

from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.params import ServerParams
from agent.physics.pitch import (
    GOAL_AREA_HALF_WIDTH,
    GOAL_AREA_X,
    HALF_LENGTH,
    HALF_WIDTH,
    LEFT,
    PLAYERS,
    RIGHT,
    onto_pitch,
)
from agent.physics.scene import NOBODY
from agent.protocol.modes import NO_SIDE, Mode
from training.sides import side_of
from training.simulator.calls import (
    announce,
    award,
    ball_entered_goal,
    ball_in_area_of,
    ball_is_out,
    corner_towards,
    is_restart,
    is_shoot_out,
    is_stoppage,
    out_of_penalty_area,
    set_mode,
)
from training.simulator.offences import call_catch_fault
from training.simulator.placing import (
    clear_from_ball,
    keep_in_own_half,
    keep_near_pitch,
    keep_out_of_area,
    send_back_onside,
)
from training.simulator.shootout import judge_shoot_out, start_shoot_out
from training.simulator.state import Stadium, Word, refresh

PAUSE_AFTER_GOAL = 50
PAUSE_AFTER_OFFENCE = 30
CLEARING_STEPS = 5  # at the end of a pause, in which the offenders are kept from the ball


@kernel
def end_of_half(server: ServerParams, halves: int) -> int:
    """The time at which so many halves have been played."""
    normal = min(halves, server.nr_normal_halfs)
    seconds = normal * server.half_time + (halves - normal) * server.extra_half_time
    return seconds * 1000 // server.simulator_step


@kernel
def kick_off(stadium: Stadium) -> None:
    halves, server = stadium.referee.halves_played, stadium.rules.server
    for index in range(PLAYERS):
        if halves < server.nr_normal_halfs:
            refresh(stadium, index)
        elif halves == server.nr_normal_halfs:
            stadium.players[index].capacity = server.stamina_capacity
    award(stadium, Mode.KICK_OFF, halves % 2, 0j)


@kernel
def _judge_time(stadium: Stadium) -> None:
    server, referee = stadium.rules.server, stadium.referee
    level = stadium.game.score[LEFT] == stadium.game.score[RIGHT]
    if server.half_time <= 0 or stadium.time < end_of_half(server, referee.halves_played + 1):
        return
    referee.halves_played += 1
    extra_halves = referee.halves_played - server.nr_normal_halfs
    if extra_halves >= server.nr_extra_halfs and level and server.penalty_shoot_outs:
        start_shoot_out(stadium)
    elif extra_halves >= server.nr_extra_halfs or (extra_halves == 0 and not level):
        announce(stadium, Word.TIME_UP, NO_SIDE, 0)
        set_mode(stadium, Mode.TIME_OVER, NO_SIDE)
    else:
        stadium.time = end_of_half(server, referee.halves_played)
        announce(stadium, Word.HALF_TIME if extra_halves < 0 else Word.TIME_EXTENDED, NO_SIDE, 0)
        award(stadium, Mode.BEFORE_KICK_OFF, NO_SIDE, 0j)


@kernel
def drop_ball(stadium: Stadium, spot: complex) -> None:
    spot = out_of_penalty_area(out_of_penalty_area(onto_pitch(spot, 0.0), LEFT), RIGHT)
    award(stadium, Mode.DROP_BALL, NO_SIDE, spot)
    clear_from_ball(stadium, NO_SIDE)
    set_mode(stadium, Mode.PLAY_ON, NO_SIDE)


@kernel
def _end_pause(stadium: Stadium) -> None:
    mode, side, age = stadium.game.mode, stadium.game.side, stadium.referee.mode_age
    if mode == Mode.GOAL:
        if age > PAUSE_AFTER_GOAL:
            award(stadium, Mode.KICK_OFF, 1 - side, 0j)
    elif age > PAUSE_AFTER_OFFENCE:
        indirect = mode == Mode.BACK_PASS or (mode == Mode.FOUL_CHARGE and ball_in_area_of(stadium, side))
        set_mode(stadium, Mode.INDIRECT_FREE_KICK if indirect else Mode.FREE_KICK, 1 - side)


@kernel
def has_stalled(stadium: Stadium) -> bool:
    """Whether a restart was not taken in time, or the ball has stayed in one place for too long."""
    referee, server = stadium.referee, stadium.rules.server
    if stadium.game.mode != Mode.PLAY_ON or length(stadium.ball.pos - referee.stuck_spot) > server.ball_stuck_area:
        referee.stuck_spot, referee.stuck_cycles = stadium.ball.pos, 0
    else:
        referee.stuck_cycles += 1
    waited = referee.stuck_cycles if stadium.game.mode == Mode.PLAY_ON else referee.mode_age
    return 0 < server.drop_ball_time <= waited


@kernel
def _judge_goal_line(stadium: Stadium) -> None:
    game, referee, server, ball = stadium.game, stadium.referee, stadium.rules.server, stadium.ball
    defenders = RIGHT if ball.pos.real > 0 else LEFT
    if ball_entered_goal(stadium) and not referee.indirect:
        game.score[1 - defenders] += 1
        award(stadium, Mode.GOAL, 1 - defenders, ball.pos)
        if server.golden_goal and referee.halves_played >= server.nr_normal_halfs:
            set_mode(stadium, Mode.TIME_OVER, NO_SIDE)
    elif referee.toucher != NOBODY and side_of(referee.toucher) == defenders:
        spot = corner_towards(ball.pos, HALF_LENGTH - server.ckick_margin, HALF_WIDTH - server.ckick_margin)
        award(stadium, Mode.CORNER_KICK, 1 - defenders, spot)
    elif ball.holder == NOBODY:
        award(stadium, Mode.GOAL_KICK, defenders, corner_towards(ball.pos, GOAL_AREA_X, GOAL_AREA_HALF_WIDTH))


@kernel
def _judge_ball(stadium: Stadium) -> None:
    game, ball, toucher = stadium.game, stadium.ball, stadium.referee.toucher
    if game.mode == Mode.GOAL_KICK and not ball_in_area_of(stadium, game.side):
        set_mode(stadium, Mode.PLAY_ON, NO_SIDE)
    out = ball_is_out(stadium)
    if abs(ball.pos.real) > HALF_LENGTH + stadium.rules.server.ball_size:
        _judge_goal_line(stadium)
    elif out and toucher != NOBODY:
        award(stadium, Mode.KICK_IN, 1 - side_of(toucher), onto_pitch(ball.pos, 0.0))
    elif out or has_stalled(stadium):
        drop_ball(stadium, ball.pos)
    if ball.holder != NOBODY and not ball_in_area_of(stadium, side_of(ball.holder)):
        call_catch_fault(stadium, side_of(ball.holder))


@kernel
def _place_players(stadium: Stadium) -> None:
    mode, side, kept_away = stadium.game.mode, stadium.game.side, NO_SIDE
    if mode == Mode.BEFORE_KICK_OFF:
        kept_away = 1 - stadium.referee.halves_played % 2
    elif is_restart(mode):
        kept_away = 1 - side
    elif is_stoppage(mode) and (
        mode == Mode.GOAL or stadium.referee.mode_age > PAUSE_AFTER_OFFENCE - CLEARING_STEPS
    ):
        kept_away = side
    if mode == Mode.BEFORE_KICK_OFF or mode == Mode.KICK_OFF:
        keep_in_own_half(stadium)
    elif mode == Mode.OFFSIDE:
        send_back_onside(stadium, side)
    elif mode == Mode.GOAL_KICK:
        keep_out_of_area(stadium, kept_away)
    keep_near_pitch(stadium)
    if kept_away != NO_SIDE and (mode != Mode.GOAL_KICK or stadium.referee.mode_age == 0):
        clear_from_ball(stadium, kept_away)


@kernel
def judge(stadium: Stadium) -> None:
    game = stadium.game
    stadium.referee.mode_age += 1
    if is_shoot_out(game.mode):
        judge_shoot_out(stadium)
        return
    _judge_time(stadium)
    if is_stoppage(game.mode):
        _end_pause(stadium)
    elif game.mode == Mode.PLAY_ON or is_restart(game.mode):
        _judge_ball(stadium)
    _place_players(stadium)
