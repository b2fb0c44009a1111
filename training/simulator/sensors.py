"""What each player sees, feels and hears."""

import math

from agent.kernel import kernel
from agent.physics.geometry import cross, direction, dot, length, polar, wrap
from agent.physics.pitch import LANDMARK_NAMES, LANDMARKS, LINE_DISTANCES, LINE_NORMALS, PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.physics.sensing import distance_deviation, landmark_deviation, view_angle
from agent.protocol.modes import Game
from agent.protocol.senses import UNNAMED_FLAG, UNNAMED_GOAL, Body, SeenMover, Senses, Sight, Team
from agent.records import Array
from training.gamelog.bits import HIT_BALL, HIT_PLAYER, HIT_POST, KICK
from training.sides import side_of
from training.simulator.dice import gaussian, roll
from training.simulator.state import Athlete, Stadium, kind_of

LEFT_GOAL, RIGHT_GOAL = LANDMARK_NAMES.index("g l"), LANDMARK_NAMES.index("g r")


@kernel
def _rounded(value: float, step: float) -> float:
    return round(value / step) / (1.0 / step)


@kernel
def _blurred(distance: float, step: float) -> float:
    return math.exp(_rounded(math.log(distance + 1e-10), step))


@kernel
def _seen_distance(stadium: Stadium, index: int, distance: float, from_focus: float, landmark: bool) -> float:
    kind, server = kind_of(stadium, index), stadium.rules.server
    if stadium.players[index].gaussian_see:
        if landmark:
            deviation = landmark_deviation(kind, distance, from_focus)
        else:
            deviation = distance_deviation(kind, distance, from_focus)
        return max(0.0, distance + gaussian(stadium.sensor_dice, deviation))
    step = server.quantize_step_l if landmark else server.quantize_step
    error = (distance - _blurred(distance, step) + from_focus - _blurred(from_focus, step)) / 2
    return _rounded(max(0.0, distance - error), 0.1)


@kernel
def shows_detail(stadium: Stadium, distance: float, far: float, too_far: float) -> bool:
    return distance <= far or roll(stadium.sensor_dice) * (too_far - far) < too_far - distance


@kernel
def seen_changes(viewer: Athlete, pos: complex, vel: complex, seen_distance: float) -> tuple[float, float]:
    """How fast something's distance and direction seem to change."""
    offset, motion = pos - viewer.pos, vel - viewer.vel
    squared = dot(offset, offset)
    if squared == 0:
        return 0.0, 0.0
    growth, swing = dot(offset, motion) / squared, _rounded(math.degrees(cross(offset, motion) / squared), 0.1)
    if viewer.gaussian_see:
        return _rounded(seen_distance * growth, 0.01), swing
    return seen_distance * _rounded(growth, 0.02), swing


@kernel
def _see_lines(stadium: Stadium, viewer: Athlete, sight: Sight) -> None:
    sight.line_count = 0
    for line in range(4):
        outward = polar(1.0, LINE_NORMALS[line]).conjugate()  # turns the line upright, at +x
        pos, gaze = viewer.pos * outward, polar(1.0, viewer.body + viewer.neck) * outward
        gap = LINE_DISTANCES[line] - pos.real
        if gap * gaze.real <= 0 or sight.line_count == 2:
            continue
        distance = gap / gaze.real
        if abs(pos.imag + distance * gaze.imag) <= LINE_DISTANCES[3 - line]:
            to_normal = -direction(gaze if gap > 0 else -gaze)
            seen = sight.lines[sight.line_count]
            seen.mark, seen.direction = line, round(to_normal - 90.0 if to_normal > 0 else to_normal + 90.0)
            seen.distance = _rounded(_blurred(distance, stadium.rules.server.quantize_step_l), 0.1)
            sight.line_count += 1


@kernel
def _see_mover(
    stadium: Stadium, index: int, offset: complex, focus: complex, in_view: bool, seen: SeenMover
) -> None:
    """What is told of anything at all; `offset` and `focus` are in the face's frame."""
    seen.distance = _seen_distance(stadium, index, length(offset), length(offset - focus), False)
    seen.direction, seen.in_view = round(direction(offset)), in_view
    seen.distance_change = seen.direction_change = seen.body = seen.head = 0.0
    seen.detailed = seen.goalie = seen.tackling = seen.kicking = False
    seen.team, seen.shirt = Team.UNKNOWN, 0


@kernel
def see(stadium: Stadium, index: int, sight: Sight) -> None:
    viewer, kind, server = stadium.players[index], kind_of(stadium, index), stadium.rules.server
    face = viewer.body + viewer.neck
    to_face, focus = polar(1.0, -face), polar(viewer.focus_distance, viewer.focus_direction)
    edge = math.cos(math.radians(view_angle(server, viewer.view_width) / 2))
    sight.flag_count = sight.player_count = 0
    for mark in range(len(LANDMARKS)):
        offset = (LANDMARKS[mark] - viewer.pos) * to_face
        in_view = offset.real > edge * length(offset)
        if in_view or length(offset) <= server.visible_distance:
            flag = sight.flags[sight.flag_count]
            flag.mark = mark if in_view else UNNAMED_GOAL if mark in (LEFT_GOAL, RIGHT_GOAL) else UNNAMED_FLAG
            flag.distance = _seen_distance(stadium, index, length(offset), length(offset - focus), True)
            flag.direction = round(direction(offset))
            sight.flag_count += 1
    offset = (stadium.ball.pos - viewer.pos) * to_face
    in_view = offset.real > edge * length(offset)
    sight.ball_seen = in_view or length(offset) <= server.visible_distance
    if sight.ball_seen:
        seen = sight.ball
        _see_mover(stadium, index, offset, focus, in_view, seen)
        if in_view and shows_detail(
            stadium, seen.distance, kind.ball_vel_far_length, kind.ball_vel_too_far_length
        ):
            seen.detailed = True
            seen.distance_change, seen.direction_change = seen_changes(
                viewer, stadium.ball.pos, stadium.ball.vel, seen.distance
            )
    for other in range(PLAYERS):
        player = stadium.players[other]
        offset = (player.pos - viewer.pos) * to_face
        in_view = offset.real > edge * length(offset)
        if other == index or not player.present or not (in_view or length(offset) <= server.visible_distance):
            continue
        seen = sight.players[sight.player_count]
        viewer.sighted[sight.player_count] = other
        sight.player_count += 1
        _see_mover(stadium, index, offset, focus, in_view, seen)
        if not in_view:
            continue
        seen.team = Team.OURS if side_of(other) == side_of(index) else Team.THEIRS
        seen.tackling, seen.kicking = player.tackle_freeze > 0, player.events & KICK != 0
        if shows_detail(stadium, seen.distance, kind.unum_far_length, kind.unum_too_far_length):
            seen.detailed, seen.shirt, seen.goalie = True, other % TEAM_SIZE + 1, player.goalie
            seen.distance_change, seen.direction_change = seen_changes(
                viewer, player.pos, player.vel, seen.distance
            )
            seen.body, seen.head = round(wrap(player.body - face)), round(wrap(player.body + player.neck - face))
    _see_lines(stadium, viewer, sight)


@kernel
def feel(player: Athlete, body: Body) -> None:
    body.view_width, body.neck = player.view_width, int(player.neck)
    body.stamina, body.effort, body.capacity = player.stamina, player.effort, player.capacity
    body.speed = _rounded(length(player.vel), 0.01)
    body.speed_direction = int(wrap(direction(player.vel + 0j) - player.body - player.neck))
    body.focus_distance, body.focus_direction = player.focus_distance, player.focus_direction
    counts = player.counts
    body.kicks, body.dashes, body.turns = counts.kick, counts.dash, counts.turn
    body.neck_turns, body.catches, body.moves = counts.turn_neck, counts.catch, counts.move
    body.tackle_freeze, body.foul_freeze = player.tackle_freeze, player.foul_freeze
    body.hit_ball = player.events & HIT_BALL != 0
    body.hit_player = player.events & HIT_PLAYER != 0
    body.hit_post = player.events & HIT_POST != 0


@kernel
def speaker_heard(stadium: Stadium, index: int, side: int) -> int:
    """The one player of a side whose words get through: the one attended to, else any."""
    listener, chosen, speakers = stadium.players[index], NOBODY, 0
    for other in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE):
        speaker = stadium.players[other]
        if other == index or not speaker.said.letters:
            continue
        if length(speaker.pos - listener.pos) <= stadium.rules.server.audio_cut_dist:
            if other == listener.attention:
                return other
            speakers += 1
            if roll(stadium.sensor_dice) * speakers < 1:
                chosen = other
    return chosen


@kernel
def _tell_game(game: Game, told: Game) -> None:
    told.mode, told.side, told.caught, told.shoot_out_goal = game.mode, game.side, game.caught, game.shoot_out_goal
    for side in range(2):
        told.score[side], told.shoot_out_kicks[side] = game.score[side], game.shoot_out_kicks[side]
    for index in range(PLAYERS):
        told.cards[index] = game.cards[index]


@kernel
def sense_all(stadium: Stadium, all_senses: Array[Senses]) -> None:
    for index in range(PLAYERS):
        player, senses = stadium.players[index], all_senses[index]
        if not player.present:
            continue
        senses.time, senses.step, senses.body_fresh = stadium.time, stadium.step, True
        _tell_game(stadium.game, senses.game)
        for mate in range(TEAM_SIZE):
            senses.kinds[mate] = stadium.players[side_of(index) * TEAM_SIZE + mate].kind
        feel(player, senses.body)
        player.steps_since_sight += 1
        senses.sight.fresh = player.steps_since_sight >= player.view_width
        if senses.sight.fresh:
            player.steps_since_sight = 0
            see(stadium, index, senses.sight)
        speaker = speaker_heard(stadium, index, side_of(index))
        senses.speaker = senses.heard.letters = 0
        if speaker != NOBODY:
            senses.speaker, senses.heard = speaker % TEAM_SIZE + 1, stadium.players[speaker].said
