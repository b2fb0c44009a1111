"""All that one player believes. Its team attacks towards +x."""

from enum import IntEnum
from typing import Annotated

from agent.kernel import kernel
from agent.physics.contact import kick_range
from agent.physics.geometry import length, polar
from agent.physics.params import PlayerType, Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY, Figure, Scene
from agent.protocol.modes import Mode
from agent.protocol.senses import Body
from agent.records import Array, Record
from agent.worldmodel.track import Track

NEVER = 1000  # the age of what has not been seen


class Pose(Record):
    """The player's own place; its position, velocity and body direction are in the scene."""

    located: bool
    neck: float
    face: float
    variance_x: float
    variance_y: float
    covariance: float


class Kicker(IntEnum):
    """Who last played the ball. The keeper may not catch it from a team-mate."""

    THEM = 0
    US = 1
    EITHER = 2


class BallBelief(Record):
    track: Track
    age: int = NEVER  # cycles since it was seen or heard of
    sight_age: int = NEVER  # cycles since it was seen
    speed_age: int = NEVER  # cycles since its velocity was measured
    misses: int  # how often it has been looked for in vain since
    kicker: Kicker


class PlayerBelief(Record):
    track: Track  # its velocity is the running pace, before decay
    shirt_age: int = NEVER  # cycles since it was certain that this is the player of this slot
    sight_age: int = NEVER
    misses: int


class Race(Record):
    """Who reaches the ball first, and when."""

    cycles: Annotated[Array[int], TEAM_SIZE]  # for each of the team
    mate: int = NOBODY  # the quickest team-mate, the player itself and the keeper left out
    mate_cycles: int
    opponent: int = NOBODY
    opponent_cycles: int
    point: complex  # where the first of all gets it
    ours: bool  # the team has the ball, or will have it


class World(Record):
    side: int
    me: int  # the player's index in the scene: its shirt less one
    keeper: int  # the same for the team's goalie
    flip: float = 1.0  # server coordinates times this are ours
    time: int
    step: int = -1
    mode: Mode
    called_mode: Mode  # the last that the referee was heard to call
    our_mode: bool  # the mode's side is ours
    mode_age: int
    caught: bool
    goal_lead: int
    lateness: float  # the share of normal time that has been played
    half_left: int  # cycles
    shoot_out_kicks: int  # how many the team has taken
    booked: bool
    body: Body
    pose: Pose
    scene: Scene
    ball: BallBelief
    players: Annotated[Array[PlayerBelief], PLAYERS]
    offside_applies: bool  # to the next kick
    offside_x: float
    race: Race
    pass_receiver: int = NOBODY  # as last announced
    pass_age: int = NEVER


@kernel
def myself(world: World) -> Figure:
    return world.scene.players[world.me]


@kernel
def my_type(rules: Rules, world: World) -> PlayerType:
    return rules.types[myself(world).kind]


@kernel
def ball_from_body(world: World) -> complex:
    """The ball's position in the player's body frame."""
    me = myself(world)
    return (world.scene.ball.pos - me.pos) * polar(1.0, -me.body)


@kernel
def can_kick(rules: Rules, world: World) -> bool:
    reach = kick_range(rules.server, my_type(rules, world))
    return world.ball.age <= 3 and length(world.scene.ball.pos - myself(world).pos) < reach
