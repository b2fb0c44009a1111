"""Kick-offs, restarts and the shoot-out."""

import math

from agent.decision.defence import defensive_spot
from agent.decision.formation import Line, home, role_number
from agent.decision.goalkeeping import guard_goal
from agent.decision.mind import Mind, role_of
from agent.decision.pace import cruising_power, take_position
from agent.decision.support import support_spot
from agent.kernel import kernel
from agent.physics.geometry import direction, length, unit, wrap
from agent.physics.params import Rules
from agent.physics.pitch import (
    FREE_KICK_DISTANCE,
    GOAL,
    HALF_LENGTH,
    PENALTY_AREA_X,
    TEAM_SIZE,
    in_penalty_area,
    onto_pitch,
)
from agent.physics.scene import NOBODY
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.skills.run import face_point, go_to, turn_body
from agent.worldmodel.world import World, ball_from_body, can_kick, myself

STRIKER = TEAM_SIZE - 1
STANCE = 0.6  # metres from the ball at which the taker stands
AWAY_FROM_HOME = 0.3  # the weight of the way from a taker's home to the ball, beside that of its own way
BACK_TAKER_COST = 4.0  # metres
DANGER_X = -30.0  # behind this, a place at their restart is worth a sprint
LOOK_ROUND = 18  # cycles that a taker waits, at least, while the team finds its places and its breath
KEEPER_MOVE_AT, KEEPER_KICK_AT = 12, 20
KEEPER_SPOT = complex(-PENALTY_AREA_X - 2.0, 0.0)
LAST_MOMENT = 15  # cycles before the referee would drop the ball


@kernel
def restart_is_ours(world: World) -> bool:
    """After an offence, the mode names the offender."""
    return world.our_mode != (Mode.OFFSIDE <= world.mode <= Mode.ILLEGAL_DEFENSE)


@kernel
def taker(world: World, mind: Mind) -> int:
    if world.mode >= Mode.PENALTY_SETUP:
        return role_number(STRIKER - world.shoot_out_kicks % TEAM_SIZE, world.keeper)
    if world.caught or world.mode == Mode.GOAL_KICK:
        return world.keeper
    chosen, least, ball = NOBODY, math.inf, world.scene.ball.pos
    for index in range(TEAM_SIZE):
        mate, role = world.scene.players[index], role_of(world, mind, index)
        cost = length(mate.pos - ball) + AWAY_FROM_HOME * length(home(role.attack, ball) - ball)
        cost += BACK_TAKER_COST * (role.line == Line.BACK)
        if mate.known and not mate.goalie and cost < least:
            chosen, least = index, cost
    return chosen


@kernel
def ready_to_take(rules: Rules, world: World) -> bool:
    if not Mode.KICK_OFF <= world.mode <= Mode.INDIRECT_FREE_KICK and world.mode != Mode.PENALTY_READY:
        return False
    ball = ball_from_body(world)
    placed = length(ball) < STANCE + 0.2 and abs(direction(ball)) < 20.0 and length(myself(world).vel) < 0.1
    if world.mode == Mode.PENALTY_READY or world.mode_age > rules.server.drop_ball_time - LAST_MOMENT:
        return can_kick(rules, world)
    return can_kick(rules, world) and placed and world.mode_age >= (KEEPER_KICK_AT if world.caught else LOOK_ROUND)


@kernel
def _step_up(rules: Rules, world: World, command: Command) -> None:
    """Stand by the ball, facing it and the middle of the pitch."""
    me, ball = myself(world), world.scene.ball.pos
    behind = ball - unit(GOAL / 2 - ball) * STANCE
    spot = behind if length(me.pos - behind) < length(me.pos - ball) else ball + unit(me.pos - ball) * STANCE
    go_to(rules, world, command, spot, rules.server.max_dash_power, 0.15, ball)


@kernel
def line_up(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me, spot = myself(world), role_of(world, mind, world.me).kick_off
    our_kick = world.mode == Mode.GOAL and not world.our_mode
    if our_kick and role_number(world.me, world.keeper) == STRIKER:
        spot = -STANCE + 0j
    if length(me.pos - spot) > 0.5 or (not world.pose.located and world.step % 4 == 0):
        command.action, command.target = Action.MOVE, spot
    else:
        face_point(rules, world, command, 0j)


@kernel
def our_restart(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    me = myself(world)
    if me.goalie and world.caught:
        if world.mode_age == KEEPER_MOVE_AT:
            command.action, command.target = Action.MOVE, KEEPER_SPOT
        else:
            turn_body(rules, world, command, 0.0)
    elif taker(world, mind) == world.me and world.step >= mind.barred_until:
        _step_up(rules, world, command)
    elif me.goalie:
        guard_goal(rules, world, mind, command)
    else:
        spot = (
            role_of(world, mind, world.me).kick_off if world.mode == Mode.KICK_OFF else support_spot(world, mind)
        )
        take_position(rules, world, mind, command, spot, False, 0.0)


@kernel
def their_restart(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    ball = world.scene.ball.pos
    if myself(world).goalie:
        guard_goal(rules, world, mind, command)
        return
    spot = (
        role_of(world, mind, world.me).kick_off
        if world.mode == Mode.KICK_OFF
        else defensive_spot(world, mind, NOBODY)[0]
    )
    if length(spot - ball) < FREE_KICK_DISTANCE + 0.5:
        spot = onto_pitch(ball + unit(spot - ball + unit(-GOAL - ball)) * (FREE_KICK_DISTANCE + 0.5), 0.5)
    if (world.caught or world.mode == Mode.GOAL_KICK) and in_penalty_area(spot, 1.0):
        spot = complex(PENALTY_AREA_X - 1.0, spot.imag)
    exposed = not world.offside_applies and role_of(world, mind, world.me).line == Line.BACK
    take_position(rules, world, mind, command, spot, exposed or spot.real < DANGER_X, 180.0)


@kernel
def await_penalty(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    """The shoot-out, while the ball is dead or the kick is another's."""
    me, before = myself(world), world.mode in (Mode.PENALTY_SETUP, Mode.PENALTY_READY)
    if before and world.our_mode and taker(world, mind) == world.me:
        _step_up(rules, world, command)
    elif world.mode == Mode.PENALTY_SETUP and me.goalie and not world.our_mode:
        spot = complex(0.7 * rules.server.pen_max_goalie_dist_x - HALF_LENGTH, 0.0)
        go_to(rules, world, command, spot, cruising_power(rules, world, mind), 1.0, 0j)
    else:
        face_point(rules, world, command, world.scene.ball.pos)


@kernel
def search(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    """Turn on the spot until the ball, or any flag, comes into view."""
    turn_body(rules, world, command, wrap(myself(world).body + 100.0))
