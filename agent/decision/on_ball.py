"""Choosing among the options with the ball, and carrying the choice out."""

import math

from agent.decision.mind import NO_OPTION, Choice, Kind, Mind, Option, Reason
from agent.decision.policy import Move, prospect_of, regret, state_of
from agent.decision.worth import weigh_outlets
from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.params import Rules
from agent.physics.pitch import GOAL
from agent.physics.scene import Scene, space_at
from agent.protocol.command import Command
from agent.protocol.modes import Mode
from agent.skills.dribble import hold
from agent.skills.intercept import intercept
from agent.skills.kick import kick, release
from agent.skills.run import face_point
from agent.worldmodel.world import World

PROGRESS = 2.0  # metres towards goal
SPELL_GAP = 4  # cycles by which a touch may be late, and the player still have kept the ball
RESTART_BAR = 12  # cycles, at least, for which the taker keeps away from the ball


@kernel
def _wariness(world: World, mind: Mind) -> float:
    """Late in a match, a narrow lead is worth guarding and a deficit worth a gamble."""
    stake = -2.0 if world.goal_lead < 0 else 1.0 if world.goal_lead == 1 else 0.0
    return (1.0 + mind.weights.caution) ** (stake * world.lateness**2)


@kernel
def begin_choice(rules: Rules, world: World, mind: Mind) -> None:
    choice = mind.choice
    to_goal, waited = length(GOAL - world.scene.ball.pos), world.step - choice.step
    mind.stalled_cycles += waited
    kept = world.step <= mind.dribble_end + SPELL_GAP and world.mode == Mode.PLAY_ON
    if not kept or to_goal < mind.nearest_to_goal - PROGRESS:
        mind.nearest_to_goal, mind.stalled_cycles = to_goal, 0
    choice.step, choice.count, choice.chosen = world.step, 0, NO_OPTION
    choice.best_score = choice.best_trusted = -math.inf
    mind.wariness = _wariness(world, mind)
    weigh_outlets(rules, world, mind)


@kernel
def move_of(kind: Kind) -> int:
    """The policy's move that an option of this kind makes."""
    if kind in (Kind.DRIBBLE, Kind.CARRY):
        return Move.DRIBBLE.value
    return Move.HOLD.value if kind == Kind.HOLD else Move.CLEAR.value if kind == Kind.CLEAR else Move.PASS.value


@kernel
def _best_score(choice: Choice, move: int) -> float:
    best = -math.inf
    for option in choice.options[: choice.count]:
        if option.kind != Kind.SHOT and move_of(option.kind) == move:
            best = max(best, option.score)
    return best


@kernel
def _state(scene: Scene, choice: Choice) -> int:
    prospect = prospect_of(_best_score(choice, Move.DRIBBLE.value), _best_score(choice, Move.PASS.value))
    return state_of(scene.ball.pos, space_at(scene, scene.ball.pos), prospect)


@kernel
def fallback_score(mind: Mind, option: Option) -> float:
    """The option's own score, marked down if the policy's table has learned a better move for this state."""
    return option.score - mind.weights.advice * regret(mind.policy, mind.choice.state, move_of(option.kind))


@kernel
def is_trusted(mind: Mind, option: Option) -> bool:
    return option.kind == Kind.PASS and option.chance >= mind.weights.trusted_pass


@kernel
def choose(world: World, mind: Mind) -> None:
    """A good shot; else the best trusted pass, if it beats the fallback; else the policy's choice."""
    choice, options = mind.choice, mind.choice.options
    choice.state = _state(world.scene, choice)
    shot = trusted = fallback = NO_OPTION
    best_shot = best_trusted = best_fallback = -math.inf
    for index in range(choice.count):
        option = options[index]
        if option.kind == Kind.SHOT:
            if option.score > best_shot:
                shot, best_shot = index, option.score
        elif is_trusted(mind, option):
            if option.score > best_trusted:
                trusted, best_trusted = index, option.score
        elif fallback_score(mind, option) > best_fallback:
            fallback, best_fallback = index, fallback_score(mind, option)
    if shot != NO_OPTION and (options[shot].chance >= mind.weights.good_shot or best_shot >= choice.best_score):
        choice.chosen, choice.reason = shot, Reason.GOOD_SHOT
    elif best_trusted > best_fallback:
        choice.chosen, choice.reason = trusted, Reason.TRUSTED_PASS
    else:
        choice.chosen, choice.reason = fallback, Reason.POLICY


@kernel
def carry_out(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    choice, option = mind.choice, mind.choice.options[mind.choice.chosen]
    restart = world.mode not in (Mode.PLAY_ON, Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    choice.released = option.kind != Kind.HOLD
    if option.kind == Kind.CARRY:
        intercept(rules, world, command, option.cycles, option.target + option.velocity * 10.0)
        return
    if option.kind == Kind.HOLD and restart:
        face_point(rules, world, command, world.scene.ball.pos)
    elif option.kind == Kind.HOLD:
        hold(rules, world, command)
    elif restart or option.kind in (Kind.DRIBBLE, Kind.CLEAR):
        kick(rules, world, command, option.velocity)
    else:
        choice.released = release(rules, world, command, option.velocity)

    mind.dribble_end = 0
    if not choice.released:
        mind.aim, mind.dribble_end = option.velocity, world.step
    elif option.kind == Kind.DRIBBLE:
        mind.dribble_end = world.step + option.cycles
    elif option.kind == Kind.PASS:
        mind.receiver = world.pass_receiver = option.receiver
        world.pass_age = 0
    if restart and choice.released:
        mind.barred_until = world.step + max(RESTART_BAR, option.cycles + 3)
