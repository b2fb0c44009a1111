"""Which behaviour the moment calls for."""

from enum import IntEnum

from agent.decision.chasing import should_chase
from agent.decision.goalkeeping import should_catch
from agent.decision.mind import Mind
from agent.decision.set_plays import ready_to_take, restart_is_ours, taker
from agent.decision.tackling import should_tackle
from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.params import Rules
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from agent.worldmodel.race import goal_kick_rolling
from agent.worldmodel.world import World, can_kick, myself

BALL_LOST_AGE = 10


class Situation(IntEnum):
    LINE_UP = 0
    SEARCH = 1
    OUR_RESTART = 2
    THEIR_RESTART = 3
    AWAIT_PENALTY = 4
    CATCH = 5
    KEEP_GOAL = 6
    ON_BALL = 7
    TACKLE = 8
    CHASE = 9
    SUPPORT = 10
    DEFEND = 11
    FROZEN = 12


@kernel
def _ball_is_mine(rules: Rules, world: World) -> bool:
    """Two team-mates who both kick would send the ball anywhere, so the nearer one has it."""
    race, ball = world.race, world.scene.ball.pos
    if not can_kick(rules, world):
        return False
    if race.mate == NOBODY or race.mate_cycles > 0 or race.opponent_cycles == 0:
        return True
    mate = world.scene.players[race.mate]
    return mate.age > 1 or length(myself(world).pos - ball) <= length(mate.pos - ball)


@kernel
def _in_open_play(rules: Rules, world: World, mind: Mind) -> Situation:
    goalie = myself(world).goalie and not (world.mode == Mode.PENALTY_TAKEN and world.our_mode)
    if world.pass_receiver == world.me and world.pass_age == 0:  # so a team-mate has touched the ball since
        mind.barred_until = 0
    if goalie and should_catch(rules, world):
        return Situation.CATCH
    if world.step >= mind.barred_until and _ball_is_mine(rules, world):
        return Situation.ON_BALL
    if goalie:
        return Situation.KEEP_GOAL
    if should_tackle(rules, world, mind):
        return Situation.TACKLE
    if should_chase(rules, world, mind):
        return Situation.CHASE
    return Situation.SUPPORT if world.race.ours else Situation.DEFEND


@kernel
def assess(rules: Rules, world: World, mind: Mind) -> Situation:
    mode, ours = world.mode, restart_is_ours(world)
    if mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
        return Situation.LINE_UP
    if myself(world).frozen > 0 or mode == Mode.TIME_OVER:
        return Situation.FROZEN
    if not world.pose.located or world.ball.age > BALL_LOST_AGE or world.ball.misses > 2:
        return Situation.SEARCH
    if mode == Mode.PENALTY_TAKEN and world.me == (taker(world, mind) if ours else world.keeper):
        return _in_open_play(rules, world, mind)
    if mode in (Mode.PLAY_ON, Mode.DROP_BALL) or goal_kick_rolling(world):
        return _in_open_play(rules, world, mind)
    if ours and ready_to_take(rules, world) and taker(world, mind) == world.me and world.step >= mind.barred_until:
        return Situation.ON_BALL
    if mode >= Mode.PENALTY_SETUP:
        return Situation.AWAIT_PENALTY
    return Situation.OUR_RESTART if ours else Situation.THEIR_RESTART
