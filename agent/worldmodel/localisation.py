"""The player's own pose: dead reckoning from sense_body, corrected by every flag and line in sight."""

import math

from agent.kernel import kernel
from agent.physics.geometry import clamp, direction, dot, length, polar, wrap
from agent.physics.params import Rules
from agent.physics.pitch import LANDMARKS, LINE_NORMALS
from agent.physics.sensing import landmark_deviation
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.protocol.senses import SeenMark, Senses, Sight
from agent.worldmodel.effects import my_next_step
from agent.worldmodel.world import World, my_type, myself

ROUNDING_VARIANCE = math.radians(1.0) ** 2 / 12  # of a direction given in whole degrees
STEP_VARIANCE = 0.008**2
BLIND_STEP_VARIANCE = 0.05**2  # no sight to say which way the step went
BUMP_VARIANCE = 0.3**2
GUESSED_FACE_VARIANCE = math.radians(5.0) ** 2
JUMP = 0.25  # metres by which the flags must disagree with dead reckoning to overrule it


@kernel
def from_focus(world: World, distance: float, bearing: float) -> float:
    """How far a seen thing is from the focus point."""
    return length(polar(distance, bearing - world.body.focus_direction) - world.body.focus_distance)


@kernel
def _face_from_sight(world: World, sight: Sight, guess: float) -> tuple[float, float]:
    """A first estimate of the face's direction, and its variance."""
    if sight.line_count == 1:  # from outside the pitch, a view crosses two lines or none
        line = sight.lines[0]
        normal = LINE_NORMALS[line.mark] + (0.0 if world.flip > 0 else 180.0)
        if line.direction != 0:
            return wrap(normal - line.direction + math.copysign(90.0, line.direction)), ROUNDING_VARIANCE
    baseline, face = 0.0, guess
    first = sight.flags[0]
    for flag in sight.flags[: sight.flag_count]:
        if first.mark < 0:
            first = flag
        elif flag.mark >= 0:
            seen = polar(flag.distance, flag.direction) - polar(first.distance, first.direction)
            if length(seen) > baseline:
                true = (LANDMARKS[flag.mark] - LANDMARKS[first.mark]) * world.flip
                baseline, face = length(seen), direction(true * seen.conjugate())
    return face, GUESSED_FACE_VARIANCE


@kernel
def _landmark(world: World, flag: SeenMark, offset: complex) -> complex:
    """Where a seen flag stands. One without a name is the landmark at which it seems to be; NaN if none is."""
    if flag.mark >= 0:
        return LANDMARKS[flag.mark] * world.flip
    for landmark in LANDMARKS:
        if world.pose.located and length(myself(world).pos + offset - landmark) < 0.6:
            return landmark
    return complex(math.nan, 0.0)


@kernel
def _fit_flags(rules: Rules, world: World, sight: Sight, face_variance: float) -> None:
    """Weighted least squares for a shift of the position and a turn of the face, with the pose as prior."""
    me, pose = myself(world), world.pose
    xx = xy = yy = 0.0  # the information matrix: position with itself,
    link, turn_weight = 0j, 1.0 / face_variance  # with the turn, and the turn with itself
    pull, turn_pull = 0j, 0.0
    mean_miss, mean_weight = 0j, 1e-9
    for flag in sight.flags[: sight.flag_count]:
        axis = polar(1.0, pose.face + flag.direction)
        miss = _landmark(world, flag, axis * flag.distance) - axis * flag.distance - me.pos
        if math.isnan(miss.real):
            continue
        focus = from_focus(world, flag.distance, flag.direction)
        radial = 1.0 / (landmark_deviation(my_type(rules, world), flag.distance, focus) ** 2 + 1e-5)
        side = 1.0 / (flag.distance**2 * ROUNDING_VARIANCE + 1e-5)
        across = axis * 1j
        xx += radial * axis.real**2 + side * across.real**2
        yy += radial * axis.imag**2 + side * across.imag**2
        xy += radial * axis.real * axis.imag + side * across.real * across.imag
        link += side * flag.distance * across
        turn_weight += side * flag.distance**2
        pull += radial * dot(miss, axis) * axis + side * dot(miss, across) * across
        turn_pull += side * flag.distance * dot(miss, across)
        mean_miss += side * miss
        mean_weight += side
    if xx + yy == 0:
        return

    if not pose.located or length(mean_miss) / mean_weight > JUMP + 5.0 / math.sqrt(mean_weight):
        pose.variance_x, pose.variance_y, pose.covariance, pose.located = 1e4, 1e4, 0.0, True
    prior = 1.0 / (pose.variance_x * pose.variance_y - pose.covariance**2)
    xx += prior * pose.variance_y - link.real**2 / turn_weight
    yy += prior * pose.variance_x - link.imag**2 / turn_weight
    xy -= prior * pose.covariance + link.real * link.imag / turn_weight
    pull -= link * (turn_pull / turn_weight)
    scale = 1.0 / (xx * yy - xy * xy)
    pose.variance_x, pose.variance_y, pose.covariance = scale * yy, scale * xx, -scale * xy
    shift = scale * complex(yy * pull.real - xy * pull.imag, xx * pull.imag - xy * pull.real)
    me.pos += shift
    pose.face = wrap(pose.face + math.degrees((turn_pull - dot(link, shift)) / turn_weight))


@kernel
def localise(rules: Rules, world: World, senses: Senses, last: Command) -> None:
    me, pose, body, sight = myself(world), world.pose, senses.body, senses.sight
    decay = my_type(rules, world).player_decay
    step, body_guess = my_next_step(rules, world, last)
    pose.neck = clamp(pose.neck + last.neck_turn, rules.server.minneckang, rules.server.maxneckang)
    if senses.body_fresh and abs(pose.neck - body.neck) > 1.0:  # within the truncation our own sum is better
        pose.neck = body.neck
    pose.face, face_variance = wrap(body_guess + pose.neck), GUESSED_FACE_VARIANCE
    if sight.fresh:
        pose.face, face_variance = _face_from_sight(world, sight, pose.face)

    me.vel, doubt = step * decay, BLIND_STEP_VARIANCE
    if senses.body_fresh:
        truncation = 0.0 if body.speed_direction == 0 else math.copysign(0.5, body.speed_direction)
        me.vel = polar(body.speed, pose.face + body.speed_direction + truncation)
        if body.hit_ball or body.hit_player or body.hit_post:
            doubt = BUMP_VARIANCE
        else:
            step = me.vel * (1.0 / decay)
            doubt = STEP_VARIANCE if sight.fresh and world.mode == Mode.PLAY_ON else BLIND_STEP_VARIANCE
    me.pos += step
    if last.action == Action.MOVE:
        me.pos, doubt = last.target, BUMP_VARIANCE
    pose.variance_x += doubt
    pose.variance_y += doubt

    if sight.fresh:
        _fit_flags(rules, world, sight, face_variance)
    me.body = wrap(pose.face - pose.neck)
    me.error = math.sqrt(pose.variance_x + pose.variance_y)
