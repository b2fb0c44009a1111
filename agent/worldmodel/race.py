"""Who reaches the ball first, and when."""

from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.reach import HORIZON, cycles_to_ball
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from agent.worldmodel.world import World

TRUSTED_AGE = 4  # a team-mate unseen for longer is counted on less
CLEAR_LEAD = 2  # cycles by which a team must be quicker for the ball to change hands in the player's mind
OUR_KEEPERS_KICK, THEIR_KEEPERS_KICK = -30 + 0j, 26 + 0j  # where play is expected next: beyond the penalty area


@kernel
def ball_after(rules: Rules, world: World, cycles: int) -> complex:
    ball = world.scene.ball
    return ball.pos + ball.vel * travel(rules.server.ball_decay, cycles)


@kernel
def goal_kick_rolling(world: World) -> bool:
    """Our goal kick has been taken, though the mode lasts until the ball leaves the area."""
    return world.mode == Mode.GOAL_KICK and world.our_mode and length(world.scene.ball.vel) > 0.3


@kernel
def run_race(rules: Rules, world: World) -> None:
    race, ball = world.race, world.scene.ball
    race.mate = race.opponent = NOBODY
    race.mate_cycles = race.opponent_cycles = HORIZON
    for index in range(PLAYERS):
        player, cycles = world.scene.players[index], HORIZON
        if player.known:
            own_goal_x, limit = (-1.0, HORIZON) if index < TEAM_SIZE else (1.0, race.opponent_cycles)
            cycles = cycles_to_ball(rules, player, ball.pos, ball.vel, own_goal_x, limit)
        if index >= TEAM_SIZE:
            if cycles < race.opponent_cycles:
                race.opponent, race.opponent_cycles = index, cycles
            continue
        race.cycles[index] = cycles
        if index != world.me and not player.goalie:
            cycles += player.age // TRUSTED_AGE
            if cycles < race.mate_cycles:
                race.mate, race.mate_cycles = index, cycles
    ours = min(race.mate_cycles, race.cycles[world.me], race.cycles[world.keeper])
    race.point = ball_after(rules, world, min(ours, race.opponent_cycles))
    if world.caught or (world.mode == Mode.GOAL_KICK and not goal_kick_rolling(world)):
        race.point = OUR_KEEPERS_KICK if world.our_mode else THEIR_KEEPERS_KICK + 0.5j * ball.pos.imag
    lead = race.opponent_cycles - ours
    if abs(lead) >= CLEAR_LEAD or min(ours, race.opponent_cycles) == 0:
        race.ours = lead > 0
