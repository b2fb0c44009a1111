"""One cycle of the server, in its order."""

import math

from agent.kernel import kernel
from agent.physics.motion import recover
from agent.physics.pitch import PLAYERS
from agent.protocol.command import Command
from agent.protocol.modes import Mode
from agent.records import Array
from training.gamelog.bits import ANY_TACKLE, FOULED, HIT_BALL
from training.simulator.calls import is_stoppage
from training.simulator.commands import obey
from training.simulator.dice import roll
from training.simulator.movement import collide, move_all
from training.simulator.offences import judge_touch
from training.simulator.referee import judge
from training.simulator.state import Stadium, kind_of


@kernel
def _is_finite(command: Command) -> bool:
    """The real server refuses nan and inf, which would spread here to everything they touched."""
    legs = command.power + command.angle + command.right_power + command.right_angle
    head = command.neck_turn + command.focus_distance_change + command.focus_direction_change
    return math.isfinite(legs + head + command.target.real + command.target.imag)


@kernel
def _forget_last_cycle(stadium: Stadium) -> None:
    stadium.referee.call_count = 0
    for index in range(PLAYERS):
        player = stadium.players[index]
        player.events &= (ANY_TACKLE if player.tackle_freeze else 0) | (FOULED if player.foul_freeze else 0)
        player.said.letters = 0


@kernel
def _rest(stadium: Stadium) -> None:
    for index in range(PLAYERS):
        player = stadium.players[index]
        player.stamina, player.effort, player.recovery, player.capacity = recover(
            stadium.rules.server,
            kind_of(stadium, index),
            player.stamina,
            player.effort,
            player.recovery,
            player.capacity,
        )
        player.tackle_freeze = max(0, player.tackle_freeze - 1)
        player.foul_freeze = max(0, player.foul_freeze - 1)
        player.catch_ban = max(0, player.catch_ban - 1)
        player.arm_expires = max(0, player.arm_expires - 1)
        player.arm_movable = max(0, player.arm_movable - 1)


@kernel
def play_cycle(stadium: Stadium, commands: Array[Command]) -> None:
    """Obey one command for each of the 22 players, move everything, and let the referee judge."""
    _forget_last_cycle(stadium)
    # Of any two players, each goes first half of the time.
    first, stride = int(roll(stadium.dice) * PLAYERS), 1 if roll(stadium.dice) < 0.5 else PLAYERS - 1
    for turn in range(PLAYERS):
        index = (first + turn * stride) % PLAYERS
        if stadium.players[index].present and _is_finite(commands[index]):
            obey(stadium, index, commands[index])
    mode = stadium.game.mode
    if mode == Mode.BEFORE_KICK_OFF:
        for index in range(PLAYERS):
            stadium.players[index].vel = stadium.players[index].push = 0j
        collide(stadium)
    elif mode != Mode.TIME_OVER:
        move_all(stadium)
        for index in range(PLAYERS):
            if stadium.players[index].events & HIT_BALL:
                judge_touch(stadium, index, False, 0.0)
        if not is_stoppage(mode):
            stadium.time += 1
    if mode != Mode.TIME_OVER:
        judge(stadium)
    if is_stoppage(mode) and stadium.game.mode != mode:
        stadium.time += 1
    _rest(stadium)
    stadium.step += 1
