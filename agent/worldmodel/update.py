"""One step of belief: from the last command and the new senses to the new world."""

from agent.kernel import kernel
from agent.physics.geometry import wrap
from agent.physics.params import Rules
from agent.physics.pitch import FREE_KICK_DISTANCE, LEFT, PLAYERS, TEAM_SIZE
from agent.physics.scene import SECTORS, offside_line
from agent.physics.sensing import view_angle
from agent.protocol.command import Action, Command
from agent.protocol.modes import NO_SIDE, Game, Mode
from agent.protocol.senses import Senses
from agent.worldmodel.ball import roll_ball, settle_ball, watch_ball
from agent.worldmodel.localisation import localise
from agent.worldmodel.players import age_players, settle_players, watch_players
from agent.worldmodel.race import run_race
from agent.worldmodel.speech import listen
from agent.worldmodel.track import UNKNOWN_VARIANCE, loosen, restart
from agent.worldmodel.world import NEVER, Kicker, World, myself

NO_OFFSIDE = 99.0
ROLLING = 0.8  # metres per cycle; faster than a keeper carries the ball


@kernel
def _follow_referee(world: World, game: Game) -> None:
    ours = game.side == world.side
    world.mode_age += 1
    if game.mode != world.called_mode or ours != world.our_mode:
        world.mode, world.called_mode, world.our_mode, world.mode_age = game.mode, game.mode, ours, 0
        if game.mode != Mode.PLAY_ON:  # the referee may have moved the ball
            loosen(world.ball.track, 25.0, 0.0, 0.0)
            world.ball.age += 2
    world.caught = game.caught
    world.goal_lead = game.score[world.side] - game.score[1 - world.side]
    world.booked = game.cards[world.side * TEAM_SIZE + world.me] > 0
    world.shoot_out_kicks = game.shoot_out_kicks[world.side]

    flip = 1.0 if world.side == LEFT else -1.0
    if (
        game.shoot_out_goal != NO_SIDE
    ):  # both teams use one goal: it is at +x for the takers and at -x for the keeper
        flip = 1.0 if (game.shoot_out_goal == LEFT) != ours else -1.0
    if flip != world.flip:
        world.flip, world.pose.located, world.ball.age = flip, False, NEVER
        restart(world.ball.track, 0j, UNKNOWN_VARIANCE, 1.0)
        for index in range(PLAYERS):
            world.scene.players[index].known = index == world.me


@kernel
def _notice_restart_taken(world: World) -> None:
    """The referee's play_on is a single datagram, and may be lost."""
    restart = Mode.KICK_OFF <= world.mode <= Mode.INDIRECT_FREE_KICK and world.mode != Mode.GOAL_KICK
    if restart and world.mode_age > 2 and world.ball.speed_age == 0 and abs(world.ball.track.vel) > ROLLING:
        world.mode = Mode.PLAY_ON


@kernel
def _age_sectors(rules: Rules, world: World, saw: bool) -> None:
    half_view = view_angle(rules.server, world.body.view_width) / 2
    for sector in range(SECTORS):
        bearing = wrap((sector + 0.5) * 360.0 / SECTORS - 180.0 - world.pose.face)
        world.scene.sector_age[sector] = (
            0 if saw and abs(bearing) <= half_view else world.scene.sector_age[sector] + 1
        )


@kernel
def perceive(rules: Rules, world: World, senses: Senses, last: Command) -> None:
    world.time, world.step = senses.time, senses.step
    half = max(1, rules.server.half_time * 1000 // rules.server.simulator_step)
    world.lateness = min(1.0, world.time / (half * max(1, rules.server.nr_normal_halfs)))
    world.half_left = half - world.time % half
    world.pass_age += 1
    _follow_referee(world, senses.game)
    for index in range(TEAM_SIZE):
        world.scene.players[index].kind = senses.kinds[index]

    roll_ball(rules, world, senses, last)
    age_players(world)
    world.body = senses.body
    localise(rules, world, senses, last)
    myself(world).frozen = max(senses.body.tackle_freeze, senses.body.foul_freeze)
    _age_sectors(rules, world, senses.sight.fresh)

    if world.pose.located:
        watch_ball(rules, world, senses)
        if senses.sight.fresh:
            watch_players(rules, world, senses.sight)
    listen(world, senses, last.action == Action.KICK)
    _notice_restart_taken(world)
    settle_ball(rules, world)
    settle_players(world)
    if senses.game.shoot_out_goal != NO_SIDE:  # those who wait in the centre circle take no part
        for index in range(PLAYERS):
            world.scene.players[index].known &= (
                index == world.me or abs(world.scene.players[index].pos) > FREE_KICK_DISTANCE
            )
    exempt = world.mode in (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
    world.offside_applies = rules.server.use_offside and not exempt
    world.offside_x = offside_line(world.scene) if world.offside_applies else NO_OFFSIDE
    run_race(rules, world)
    if world.race.opponent_cycles == 0:
        world.ball.kicker = Kicker.THEM if world.race.mate_cycles > 1 else Kicker.EITHER
