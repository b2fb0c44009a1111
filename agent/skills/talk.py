"""What to say, and whom to listen to: only one team-mate can be heard in a cycle."""

from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY, nearest
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from agent.worldmodel.effects import ball_next_step, my_next_step
from agent.worldmodel.speech import tell_ball, tell_opponents
from agent.worldmodel.world import World, myself

BALL_REPORTERS = 2  # the players nearest to the ball tell of it; the others tell of opponents
USEFUL_RANGE = 32.0
FAR_INTERVAL = 3  # cycles between the messages of a player far from the ball; each costs it an echo


@kernel
def _choose_speaker(world: World, nearest_to_ball: int) -> int:
    race, scene = world.race, world.scene
    on_ball = race.cycles[world.me] <= race.mate_cycles and world.ball.age == 0
    settled = world.ball.speed_age == 0 and min(race.mate_cycles, race.opponent_cycles) > 1
    if race.mate_cycles <= 1 and race.mate != NOBODY:  # it may pass to us now
        return race.mate
    if not on_ball and not settled and (race.ours or world.ball.sight_age > 0):
        return race.mate if race.ours and race.mate != NOBODY else nearest_to_ball
    speaker, most = NOBODY, 0.0
    for index in range(TEAM_SIZE):
        mate = scene.players[index]
        offset = mate.pos - myself(world).pos
        news = min(mate.age + 1, 12) * (1.5 if offset.real > 0 else 1.0) / (length(offset) + 10.0)
        if index != world.me and mate.known and length(offset) < USEFUL_RANGE and news > most:
            speaker, most = index, news
    return speaker


@kernel
def talk(rules: Rules, world: World, command: Command, receiver: int) -> None:
    """Call once the body's command is chosen. `receiver` is whom this cycle's kick is for, or NOBODY."""
    scene = world.scene
    if world.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
        return
    speaker = myself(world).pos + my_next_step(rules, world, command)[0]
    closest = nearest(scene, scene.ball.pos, 0, TEAM_SIZE, world.me)[0]
    rank, distance = 0, length(speaker - scene.ball.pos)
    for mate in scene.players[:TEAM_SIZE]:
        rank += mate.known and length(mate.pos - scene.ball.pos) < distance - 1.5
    sure = command.action == Action.KICK or (world.ball.sight_age == 0 and world.ball.speed_age <= 1)
    if sure and rank < BALL_REPORTERS:
        step = ball_next_step(rules, world, command)
        tell_ball(command.say, speaker, scene.ball.pos + step, step * rules.server.ball_decay, receiver)
    elif world.pose.located and (distance < USEFUL_RANGE or (world.step + world.me) % FAR_INTERVAL == 0):
        tell_opponents(command.say, world, speaker)
    command.listen_to = _choose_speaker(world, closest) + 1
