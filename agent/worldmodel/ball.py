"""Tracking the ball through its roll, our own kicks, and the kicks that can only be inferred."""

from agent.kernel import kernel
from agent.physics.contact import kick_noise
from agent.physics.geometry import length, unit
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY, nearest, space_at
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.protocol.senses import Senses
from agent.worldmodel.effects import ball_next_step
from agent.worldmodel.sightings import depth_in_view, fix_of, out_of_view
from agent.worldmodel.track import (
    UNKNOWN_VARIANCE,
    Fix,
    advance,
    correct,
    loosen,
    position_surprise,
    restart,
    velocity_surprise,
)
from agent.worldmodel.world import Kicker, World, ball_from_body, my_type, myself

NOISE_VARIANCE = 1 / 6  # on each axis, of a random vector whose length is uniform up to 1
KICK_VARIANCE = 1.2**2
KICK_SURPRISE = 13.0  # squared deviations from which a sighting means that the ball was kicked
PLAIN_KICK = 0.4  # a change of velocity that noise cannot explain
JUMP_SURPRISE = 25.0  # the same, for a ball that even a kick cannot explain
TOUCH_DISTANCE = 1.1
SUSPECT_RANGE = 3.0  # from the ball, at which a team-mate seen from afar may have tackled it
TOUCH_VARIANCE = 0.15**2
TRAPPED_SPEED = 0.5  # what is left of an unwatched ball's velocity each cycle beside a player


@kernel
def roll_ball(rules: Rules, world: World, senses: Senses, last: Command) -> None:
    """Predict one cycle. Call it while the player's pose is still that of the last cycle."""
    ball, track, server = world.ball, world.ball.track, rules.server
    variance = 1e-6
    if last.action == Action.KICK and (senses.body.kicks != world.body.kicks or not senses.body_fresh):
        noise = kick_noise(server, my_type(rules, world), ball_from_body(world), length(track.vel), last.power)
        track.vel, ball.kicker = ball_next_step(rules, world, last), Kicker.US
        variance += NOISE_VARIANCE * noise**2
    elif nearest(world.scene, track.pos, 0, PLAYERS, world.me)[1] < TOUCH_DISTANCE:
        if not senses.sight.fresh or not senses.sight.ball_seen:
            track.vel *= TRAPPED_SPEED
            variance += TOUCH_VARIANCE
        elif not senses.sight.ball.detailed:
            variance += TOUCH_VARIANCE
    advance(track, server.ball_decay, variance + NOISE_VARIANCE * (server.ball_rand * length(track.vel)) ** 2)
    ball.age += 1
    ball.sight_age += 1
    ball.speed_age += 1


@kernel
def _note_kicker(world: World) -> None:
    """Call on learning that the ball was kicked from about where the scene still has it."""
    place = world.scene.ball.pos
    if nearest(world.scene, place, 0, TEAM_SIZE, NOBODY)[1] > SUSPECT_RANGE:
        world.ball.kicker = Kicker.THEM
    else:
        world.ball.kicker = Kicker.EITHER if space_at(world.scene, place) < 2 * TOUCH_DISTANCE else Kicker.US
    if world.pass_age > 1:
        world.pass_receiver = NOBODY


@kernel
def place_ball(world: World, fix: Fix) -> None:
    """Take in a sighting, the player's own or one heard."""
    ball, track = world.ball, world.ball.track
    if position_surprise(track, fix) + velocity_surprise(track, fix) > KICK_SURPRISE:
        measured = fix.vel_variance < UNKNOWN_VARIANCE
        if length(fix.vel - track.vel) > PLAIN_KICK if measured else length(fix.pos - track.pos) > 4 * PLAIN_KICK:
            _note_kicker(world)
        unwatched = min(ball.age, 10) - 1.0  # the kick came at any time since the ball was last known
        rolled = 1.0 + unwatched / 2
        loosen(
            track, KICK_VARIANCE * (rolled**2 + unwatched**2 / 12) + 0.01, KICK_VARIANCE * rolled, KICK_VARIANCE
        )
        if position_surprise(track, fix) > JUMP_SURPRISE:
            restart(track, fix.pos, UNKNOWN_VARIANCE, KICK_VARIANCE)
    correct(track, fix)
    ball.age = ball.misses = 0
    if fix.vel_variance < UNKNOWN_VARIANCE:
        ball.speed_age = 0


@kernel
def watch_ball(rules: Rules, world: World, senses: Senses) -> None:
    ball, track, me, sight = world.ball, world.ball.track, myself(world), senses.sight
    if senses.body_fresh and senses.body.hit_ball:
        touching = my_type(rules, world).player_size + rules.server.ball_size
        velocity = track.vel * -0.1
        restart(track, me.pos + unit(track.pos - me.pos) * touching, 0.1, 1e-4)
        track.vel = velocity
    if sight.fresh and sight.ball_seen:
        place_ball(world, fix_of(rules, world, sight.ball, 1.0))
        ball.sight_age = 0
    elif sight.fresh:
        felt = length(track.pos - me.pos) < rules.server.visible_distance - 0.5
        if felt or depth_in_view(rules, world, track.pos) > 0:
            ball.misses += 1
            loosen(track, 1.0, 0.0, 0.5)
            if felt:
                track.pos = me.pos + unit(track.pos - me.pos) * (rules.server.visible_distance + 0.5)
            elif ball.misses == 1:
                track.pos = out_of_view(rules, world, track.pos, 1.0)


@kernel
def settle_ball(rules: Rules, world: World) -> None:
    """Apply what the play mode says of the ball, and publish it in the scene."""
    ball, track = world.ball, world.ball.track
    if world.mode in (Mode.BEFORE_KICK_OFF, Mode.KICK_OFF, Mode.GOAL):
        restart(track, 0j, 1e-4, 1e-4)
        ball.age = ball.misses = 0
    elif world.mode not in (Mode.PLAY_ON, Mode.GOAL_KICK, Mode.PENALTY_TAKEN):
        track.vel = 0j
    if length(track.vel) > rules.server.ball_speed_max:
        track.vel = unit(track.vel) * rules.server.ball_speed_max
    world.scene.ball.pos, world.scene.ball.vel = track.pos, track.vel
