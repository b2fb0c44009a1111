"""What a player decides with, besides its world: the team's tactics, its memory, and the options it weighs."""

from enum import IntEnum
from typing import Annotated

from agent.decision.attributes import EXTENDED
from agent.decision.formation import Formation, Role, role_number
from agent.decision.policy import Policy
from agent.decision.weights import Weights
from agent.kernel import kernel
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY, Scene
from agent.records import Array, Record
from agent.skills.look import Gaze
from agent.worldmodel.world import World

MAX_OPTIONS = 400
NO_OPTION = -1


class Kind(IntEnum):
    SHOT = 0
    PASS = 1
    DRIBBLE = 2
    CARRY = 3  # run on with a dribble, without a touch
    HOLD = 4
    CLEAR = 5


class Option(Record):
    """One thing that the player could do with the ball."""

    kind: Kind
    velocity: complex  # the ball's, on release
    target: complex  # where the ball is next played
    cycles: int  # until then
    receiver: int
    chance: float  # that it works; for a pass, the tree's
    worth: float  # if it works
    score: float  # the expected worth, failure included
    attributes: Annotated[Array[float], len(EXTENDED)]  # of a pass


class Reason(IntEnum):
    """Which rule chose the option."""

    GOOD_SHOT = 0
    TRUSTED_PASS = 1
    POLICY = 2


class Choice(Record):
    """The latest decision with the ball."""

    step: int = -1
    count: int
    options: Annotated[Array[Option], MAX_OPTIONS]
    best_score: float  # among the options so far
    best_trusted: float  # the same among the trusted passes
    chosen: int = NO_OPTION
    reason: Reason
    state: int  # in the policy's table
    released: bool  # False if this cycle's touch only sets the ball up


class Mind(Record):
    weights: Weights
    policy: Policy
    formation: Formation
    choice: Choice
    chase_cycles: int  # how soon the player can have the ball
    wariness: float = 1.0  # how much more a lost ball weighs, given the score and the clock
    nearest_to_goal: float  # that the player has brought the ball since it got it
    stalled_cycles: int  # since then
    dribble_end: int  # the step at which the last dribble's touch is to be collected
    barred_until: int  # the taker of a restart may not touch the ball again
    aim: complex  # a direction worth a look, or 0
    receiver: int = NOBODY  # of this cycle's kick
    outlets: Annotated[Array[float], TEAM_SIZE]  # what the ball would be worth at each team-mate's feet
    gaze: Gaze
    forecast: Scene  # scratch space, as is the next
    attributes: Annotated[Array[float], len(EXTENDED)]


@kernel
def role_of(world: World, mind: Mind, player: int) -> Role:
    return mind.formation.roles[role_number(player, world.keeper)]


@kernel
def propose(
    mind: Mind,
    kind: Kind,
    velocity: complex,
    target: complex,
    cycles: int,
    chance: float,
    worth: float,
    lost: float,
) -> Option:
    """Add an option that is worth `worth` if it works, else `lost`. A full list reuses its last place."""
    choice = mind.choice
    choice.count = min(choice.count + 1, MAX_OPTIONS)
    option = choice.options[choice.count - 1]
    option.kind, option.velocity, option.target, option.cycles = kind, velocity, target, cycles
    option.receiver, option.chance, option.worth = NOBODY, chance, worth
    option.score = chance * worth + (1.0 - chance) * lost
    choice.best_score = max(choice.best_score, option.score)
    return option
