"""What each player command does."""

from agent.kernel import kernel
from agent.physics.contact import (
    catch_chance,
    kick_noise,
    kick_rate,
    tackle_chance,
    tackle_noise,
    tackle_push,
)
from agent.physics.geometry import clamp, direction, dot, length, polar, unit, wrap
from agent.physics.motion import leg_push, stride_turn, turn_efficiency
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.physics.sensing import MAX_FOCUS_DISTANCE, NARROW, WIDE, view_angle
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from training.gamelog.bits import CATCH, CATCH_FAULT, KICK, KICK_FAULT, TACKLE, TACKLE_FAULT
from training.sides import forward, side_of
from training.simulator.calls import is_restart, is_shoot_out
from training.simulator.dice import noise, roll, spread
from training.simulator.offences import judge_attempt, judge_catch, judge_tackle, judge_touch
from training.simulator.shootout import penalty_caught, penalty_kicked
from training.simulator.state import Stadium, ball_from, can_kick, kind_of


@kernel
def _dash(stadium: Stadium, index: int, left: float, left_angle: float, right: float, right_angle: float) -> None:
    player, kind, server = stadium.players[index], kind_of(stadium, index), stadium.rules.server
    player.counts.dash += 1
    player.dash_step = stadium.step
    left = clamp(left, max(0.0, server.min_dash_power), server.max_dash_power)
    right = clamp(right, max(0.0, server.min_dash_power), server.max_dash_power)
    cost = min((left + right) / 2, player.stamina + kind.extra_stamina)
    if cost < (left + right) / 2:  # the server shares what is left unevenly, in just this order
        left *= 2 * cost / (left + right)
        right *= 2 * cost / (left + right)
    left_push = leg_push(server, kind, player.effort, left, left_angle)
    right_push = leg_push(server, kind, player.effort, right, right_angle)
    player.push = (left_push + right_push) * polar(0.5, player.body)
    if left_push != right_push:
        turn = stride_turn(kind, left_push, right_push)
        player.body = wrap(player.body + turn * (1.0 + spread(stadium.dice, server.player_rand)))
    player.stamina = max(0.0, player.stamina - cost)


@kernel
def _turn(stadium: Stadium, index: int, moment: float) -> None:
    player, server = stadium.players[index], stadium.rules.server
    turn = moment * turn_efficiency(kind_of(stadium, index), length(player.vel))
    player.body = wrap(player.body + turn * (1.0 + spread(stadium.dice, server.player_rand)))
    player.counts.turn += 1


@kernel
def _ball_is_live(mode: int) -> bool:
    return mode == Mode.PLAY_ON or is_restart(mode) or is_shoot_out(mode)


@kernel
def _strike(stadium: Stadium, index: int, push: complex) -> None:
    stadium.ball.push += push
    stadium.ball.holder = NOBODY
    if is_shoot_out(stadium.game.mode):
        penalty_kicked(stadium, index)
    else:
        judge_touch(stadium, index, True, length(push))


@kernel
def _kick(stadium: Stadium, index: int, power: float, angle: float) -> None:
    player, kind, server = stadium.players[index], kind_of(stadium, index), stadium.rules.server
    player.events |= KICK
    if not _ball_is_live(stadium.game.mode) or not can_kick(stadium, index):
        player.events |= KICK_FAULT
        judge_attempt(stadium, index)
        return
    ball, power = ball_from(stadium, index), clamp(power, server.minpower, server.maxpower)
    error = noise(stadium.dice, kick_noise(server, kind, ball, length(stadium.ball.vel), power))
    player.counts.kick += 1
    _strike(stadium, index, polar(power * kick_rate(server, kind, ball), player.body + angle) + error)


@kernel
def _tackle(stadium: Stadium, index: int, angle: float, foul: bool) -> None:
    player, server, ball = stadium.players[index], stadium.rules.server, ball_from(stadium, index)
    player.counts.tackle += 1
    player.tackle_freeze = server.tackle_cycles
    contested = False
    for other in range(PLAYERS):
        contested |= side_of(other) != side_of(index) and can_kick(stadium, other)
    chance = tackle_chance(server, ball, foul and contested)
    if roll(stadium.dice) >= chance:
        player.events |= TACKLE | TACKLE_FAULT if chance > 0 else TACKLE_FAULT
        if ball.real > 0:
            judge_attempt(stadium, index)
        return
    player.events |= TACKLE
    if _ball_is_live(stadium.game.mode) or stadium.game.mode == Mode.CATCH_FAULT:  # so it is on the server
        if foul and contested:
            player.tackle_freeze = 0
        error = noise(
            stadium.dice, tackle_noise(server, kind_of(stadium, index), chance, length(stadium.ball.vel))
        )
        _strike(stadium, index, tackle_push(server, ball, angle) * polar(1.0, player.body) + error)
        judge_tackle(stadium, index, foul and contested)


@kernel
def _catch(stadium: Stadium, index: int, angle: float) -> None:
    player, kind, server = stadium.players[index], kind_of(stadium, index), stadium.rules.server
    ball, mode = stadium.ball, stadium.game.mode
    allowed = player.goalie and player.catch_ban == 0 and (mode == Mode.PLAY_ON or is_shoot_out(mode))
    chance = catch_chance(server, kind, ball_from(stadium, index), angle) if allowed else 0.0
    held = roll(stadium.dice) < chance
    player.events |= CATCH if held else CATCH | CATCH_FAULT
    if allowed:
        player.catch_ban = server.catch_ban_cycle
    if chance == 0:
        return
    player.counts.catch += 1
    if held:
        towards = unit(ball.pos - player.pos)
        player.pos = ball.pos - towards * (kind.player_size + server.ball_size)
        player.body, player.vel = direction(towards), 0j
    else:
        hands = polar(1.0, player.body + clamp(angle, server.min_catch_angle, server.max_catch_angle))
        ball.push -= 2.0 * dot(ball.vel, hands) * hands
    if is_shoot_out(mode):
        penalty_caught(stadium, index)
    else:
        judge_touch(stadium, index, False, 0.0)
        judge_catch(stadium, index, held)


@kernel
def _move(stadium: Stadium, index: int, target: complex) -> None:
    ball, limit = stadium.ball, stadium.rules.server.goalie_max_moves
    if ball.holder == index:
        ball.holder_moves += 1
        if 0 <= limit < ball.holder_moves:
            target = stadium.players[index].pos * forward(side_of(index))
    elif stadium.game.mode != Mode.BEFORE_KICK_OFF and stadium.game.mode != Mode.GOAL:
        return
    stadium.players[index].pos = target * forward(side_of(index))
    stadium.players[index].counts.move += 1


@kernel
def _use_head(stadium: Stadium, index: int, command: Command) -> None:
    player, server = stadium.players[index], stadium.rules.server
    if command.neck_turn != 0:
        turn = clamp(command.neck_turn, server.minneckmoment, server.maxneckmoment)
        player.neck = clamp(player.neck + turn, server.minneckang, server.maxneckang)
        player.counts.turn_neck += 1
    if NARROW <= command.view_width <= WIDE:
        player.view_width = command.view_width
        player.counts.change_view += 1
    if command.focus_distance_change != 0 or command.focus_direction_change != 0:
        player.counts.change_focus += 1
    half_view = view_angle(server, player.view_width) / 2
    player.focus_distance = clamp(player.focus_distance + command.focus_distance_change, 0.0, MAX_FOCUS_DISTANCE)
    focus_direction = clamp(player.focus_direction, -half_view, half_view) + command.focus_direction_change
    player.focus_direction = clamp(wrap(focus_direction), -half_view, half_view)
    speaker = side_of(index) * TEAM_SIZE + command.listen_to - 1
    if command.listen_to != 0 and command.listen_to <= TEAM_SIZE and speaker != index:
        player.attention = speaker if command.listen_to > 0 else NOBODY
        player.counts.attentionto += 1
    if 0 < command.say.letters <= server.say_msg_size:
        player.said = command.say
        player.counts.say += 1


@kernel
def obey(stadium: Stadium, index: int, command: Command) -> None:
    player, server, action = stadium.players[index], stadium.rules.server, command.action
    _use_head(stadium, index, command)
    if (player.tackle_freeze or player.foul_freeze) and action != Action.STRIDE:  # the server lets that through
        return
    angle = clamp(command.angle, server.minmoment, server.maxmoment)
    if action == Action.DASH:
        _dash(stadium, index, command.power, angle, command.power, angle)
    elif action == Action.STRIDE:
        _dash(stadium, index, command.power, angle, command.right_power, command.right_angle)
    elif action == Action.TURN:
        _turn(stadium, index, angle)
    elif action == Action.KICK:
        _kick(stadium, index, command.power, angle)
    elif action == Action.TACKLE:
        _tackle(stadium, index, angle, command.foul)
    elif action == Action.CATCH:
        _catch(stadium, index, angle)
    elif action == Action.MOVE:
        _move(stadium, index, command.target)
