"""Aiming the neck, the view and the focus point at what the player most needs to know."""

import math
from typing import Annotated

from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, length, polar, wrap
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE, room_to_lines
from agent.physics.scene import SECTORS, sector_of
from agent.physics.sensing import NARROW, NORMAL, WIDE, view_angle
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.records import Array, Record
from agent.worldmodel.effects import ball_next_step, my_next_step
from agent.worldmodel.track import position_variance
from agent.worldmodel.world import World

SECTOR_ANGLE = 360 // SECTORS
URGENT = 100.0  # the gain from a look at the ball that nothing else outweighs
FARTHEST_FOCUS = 12.0  # beyond this the focus would blur the players nearby
BALL_EDGE = 8.0  # degrees kept between the ball and the edge of the view
LOST_AGE = 6
WATCH_MATES, WATCH_OPPONENTS = 9.0, 18.0  # metres within which a coming touch is watched; a team-mate also tells
IDLE_AFTER_GOAL = 42  # of the 50 steps before the kick-off
KEEPER_WATCH = 30.0
SURE_BALL, SURE_BALL_PER_METRE = 0.04, 0.015  # the error with which a chaser may look away

# What a look is worth. The unit is a metre of doubt about an opponent close by.
MATES_TOUCH = 6.0
BALL_GAIN, TOUCH_GAIN, BALL_RANGE = 0.7, 2.0, 25.0  # for each cycle unseen; less beyond this range
SECTOR_GAIN, STALEST_SECTOR = 0.02, 25  # for each cycle unseen
OUT_OF_PLAY, SECTOR_DEPTH = 0.15, 8.0  # the share for a sector that leaves the pitch within so many metres
MATE_GAIN, KEEPER_GAIN, AIM_GAIN = 0.5, 1.5, 3.0
LEAST_DOUBT, MOST_DOUBT = 0.2, 6.0
HALF_INTEREST = 14.0  # metres
ON_BALL_CYCLES = 8  # a player who gets the ball so soon looks up,
ON_BALL_GAIN, AHEAD_GAIN = 2.0, 1.3  # most of all ahead
JUST_BEHIND, SHOOTING_X = 5.0, 30.0
EDGE_SHARE = 0.75  # for a sector at the edge of the view


class Gaze(Record):
    """Scratch space: what a look at each sector would be worth."""

    gain: Annotated[Array[float], SECTORS]


@kernel
def _need_for_ball(rules: Rules, world: World, command: Command, distance: float) -> float:
    ball, race = world.ball, world.race
    if ball.misses > 1 or ball.age > LOST_AGE:
        return 0.0  # it is not where we think: sweep instead
    in_play = world.mode in (Mode.PLAY_ON, Mode.PENALTY_TAKEN, Mode.GOAL_KICK)
    if distance < rules.server.visible_distance - 0.3 and race.opponent_cycles > 1:  # it will be felt
        return URGENT if in_play and command.action != Action.KICK and ball.speed_age > 4 else 0.0
    if world.me == world.keeper and distance < KEEPER_WATCH and (in_play or ball.sight_age > 1):
        return URGENT
    touch_due = min(race.opponent_cycles, race.mate_cycles) <= 1
    doubt = math.sqrt(position_variance(ball.track))
    if race.cycles[world.me] <= race.mate_cycles and in_play:
        unsure = ball.speed_age > 2 or doubt > SURE_BALL + SURE_BALL_PER_METRE * distance
        return URGENT if touch_due or unsure else 0.0
    if touch_due and distance < (WATCH_MATES if race.ours else WATCH_OPPONENTS) and in_play:
        return URGENT if ball.age > 0 or not race.ours or ball.sight_age > 1 else MATES_TOUCH
    staleness = ball.sight_age + 1 + 2 * ball.age
    return staleness * (TOUCH_GAIN if touch_due else BALL_GAIN) * min(1.0, BALL_RANGE / distance)


@kernel
def _weigh_sectors(world: World, gaze: Gaze, eye: complex, aim: complex) -> None:
    on_ball = world.race.cycles[world.me] <= min(world.race.mate_cycles, ON_BALL_CYCLES)
    lost = world.ball.misses > 1 or world.ball.age > LOST_AGE
    for sector in range(SECTORS):
        heading = polar(1.0, (sector + 0.5) * SECTOR_ANGLE - 180.0)
        interest = 1.0 if lost or room_to_lines(eye + SECTOR_DEPTH * heading) > 0 else OUT_OF_PLAY
        if on_ball:
            interest *= ON_BALL_GAIN + AHEAD_GAIN * heading.real
        gaze.gain[sector] = SECTOR_GAIN * interest * min(world.scene.sector_age[sector] + 1, STALEST_SECTOR)
    for index in range(PLAYERS):
        player = world.scene.players[index]
        if player.known and index != world.me:
            interest = 1.0 if index >= TEAM_SIZE else MATE_GAIN
            interest /= 1.0 + (length(player.pos - eye) / HALF_INTEREST) ** 2
            if on_ball and player.pos.real > eye.real - JUST_BEHIND:
                interest *= ON_BALL_GAIN
                if player.goalie and eye.real > SHOOTING_X:
                    interest += KEEPER_GAIN
            doubt = min(player.error + LEAST_DOUBT, MOST_DOUBT)
            gaze.gain[sector_of(direction(player.pos - eye))] += interest * doubt
    if aim != 0:
        sector = sector_of(direction(aim))
        gaze.gain[sector] += AIM_GAIN * (world.scene.sector_age[sector] + 1)


@kernel
def look(rules: Rules, world: World, gaze: Gaze, command: Command, aim: complex) -> None:
    """Call once the body's command is chosen. `aim` is a direction that the next decision depends on, or 0."""
    server, scene = rules.server, world.scene
    step, body = my_next_step(rules, world, command)
    eye = scene.players[world.me].pos + step
    to_ball = scene.ball.pos + ball_next_step(rules, world, command) - eye
    need, ball_bearing = _need_for_ball(rules, world, command, length(to_ball)), wrap(direction(to_ball) - body)
    _weigh_sectors(world, gaze, eye, aim)

    width = NARROW  # the only view that comes every cycle; a wider one only serves to see behind the shoulder
    while (
        width < WIDE
        and world.ball.age > 1
        and abs(ball_bearing) > server.maxneckang + view_angle(server, width) / 2
    ):
        width += 1
    if world.ball.misses > 1 or not world.pose.located:
        width = NORMAL
    if world.mode == Mode.GOAL and world.mode_age < IDLE_AFTER_GOAL:
        width = WIDE
    half_view = view_angle(server, width) / 2
    edge = min(BALL_EDGE + math.degrees(0.8 / (length(to_ball) + 0.1)), half_view - 6.0)

    best_neck, most = 0, -1.0
    for neck in range(int(server.minneckang), int(server.maxneckang) + 1, SECTOR_ANGLE):
        gain = need * clamp((half_view - abs(wrap(ball_bearing - neck))) / edge, 0.0, 1.0)
        first = sector_of(body + neck - half_view + SECTOR_ANGLE / 2)
        sectors = round(2 * half_view / SECTOR_ANGLE)
        for offset in range(sectors):
            gain += gaze.gain[(first + offset) % SECTORS] * (EDGE_SHARE if offset in (0, sectors - 1) else 1.0)
        if gain > most:
            best_neck, most = neck, gain
    command.neck_turn = best_neck - world.pose.neck
    command.view_width = 0 if width == world.body.view_width else width

    focus_change = min(length(to_ball), FARTHEST_FOCUS) - world.body.focus_distance
    if abs(focus_change) > 0.3 + 0.15 * length(to_ball):
        command.focus_distance_change = focus_change
