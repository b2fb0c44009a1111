"""The true state of a match, in the server's frame. Players 0-10 are the left team, by shirt; 11-21 the right."""

from enum import IntEnum
from typing import Annotated

from agent.kernel import kernel
from agent.physics.contact import kick_range
from agent.physics.geometry import length, polar
from agent.physics.params import PlayerType, Rules
from agent.physics.pitch import HALF_WIDTH, PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.physics.sensing import NORMAL
from agent.protocol.modes import Game
from agent.protocol.senses import Speech
from agent.records import Array, Record
from training.sides import forward, side_of
from training.simulator.dice import Dice

MAX_CALLS = 32


class Counts(Record):
    """Commands that took effect."""

    kick: int
    dash: int
    turn: int
    catch: int
    move: int
    turn_neck: int
    change_view: int
    say: int
    tackle: int
    pointto: int
    attentionto: int
    change_focus: int


class Athlete(Record):
    present: bool
    goalie: bool
    kind: int
    pos: complex
    vel: complex  # after decay
    push: complex  # this cycle's acceleration
    body: float
    neck: float
    stamina: float
    effort: float
    recovery: float
    capacity: float
    events: int  # what befell it in this cycle, as a log's state bits
    tackle_freeze: int
    foul_freeze: int
    catch_ban: int
    dash_step: int = -2  # when it last dashed
    counts: Counts
    gaussian_see: bool
    view_width: int = NORMAL
    steps_since_sight: int
    focus_distance: float
    focus_direction: float
    sighted: Annotated[Array[int], PLAYERS]  # who each player in its last sight really was
    attention: int = NOBODY
    said: Speech
    arm_target: complex
    arm_expires: int  # cycles for which it still points
    arm_movable: int  # cycles until it may point again


class LooseBall(Record):
    pos: complex
    vel: complex
    push: complex
    last_pos: complex
    reached: complex  # where it was before any collision pushed it
    holder: int = NOBODY
    holder_moves: int


class Word(IntEnum):
    """What the referee can say besides a play mode."""

    GOALIE_CATCH_BALL = 32
    HALF_TIME = 33
    TIME_EXTENDED = 34
    TIME_UP = 35
    YELLOW_CARD = 36
    RED_CARD = 37
    PENALTY_ONFIELD = 38
    PENALTY_FOUL = 39
    PENALTY_WINNER = 40
    PENALTY_DRAW = 41


class Call(Record):
    time: int
    word: int  # a Mode or a Word
    side: int
    number: int  # a shirt or a goal count, else 0


class Referee(Record):
    """What the referee remembers."""

    mode_age: int  # steps since the mode began
    halves_played: int
    stuck_spot: complex
    stuck_cycles: int
    toucher: int = NOBODY
    touch_step: int = -1
    touch_force: float
    offside: Annotated[Array[int], PLAYERS]  # 1 for each who may not play the ball
    offside_spots: Annotated[Array[complex], PLAYERS]
    offside_spot: complex  # of the last call
    taker: int = NOBODY  # of the last restart, until someone else touches the ball
    taker_dashes: int
    indirect: bool
    passer: int = NOBODY  # the last to kick, for the back-pass rule
    earlier_passer: int = NOBODY
    pass_step: int = -1
    shoot_out_goals: Annotated[Array[int], 2]
    shoot_out_decided: bool
    took_penalty: Annotated[Array[int], PLAYERS]
    call_count: int
    calls: Annotated[Array[Call], MAX_CALLS]  # since the last cycle began


class Stadium(Record):
    time: int
    step: int  # goes on while the clock stands
    game: Game
    ball: LooseBall
    players: Annotated[Array[Athlete], PLAYERS]
    referee: Referee
    rules: Rules
    dice: Dice
    sensor_dice: Dice  # apart, so that looking does not change how things move


@kernel
def kind_of(stadium: Stadium, index: int) -> PlayerType:
    return stadium.rules.types[stadium.players[index].kind]


@kernel
def ball_from(stadium: Stadium, index: int) -> complex:
    """The ball's position in a player's body frame."""
    player = stadium.players[index]
    return (stadium.ball.pos - player.pos) * polar(1.0, -player.body)


@kernel
def can_kick(stadium: Stadium, index: int) -> bool:
    reach = kick_range(stadium.rules.server, kind_of(stadium, index))
    return stadium.players[index].present and length(stadium.ball.pos - stadium.players[index].pos) <= reach


@kernel
def refresh(stadium: Stadium, index: int) -> None:
    player, server = stadium.players[index], stadium.rules.server
    player.stamina, player.capacity = server.stamina_max, server.stamina_capacity
    player.effort, player.recovery = kind_of(stadium, index).effort_max, server.recover_init


@kernel
def bench(stadium: Stadium, index: int) -> None:
    """Take a player off, to the server's waiting place above the pitch."""
    player = stadium.players[index]
    player.present = False
    player.pos = complex(-3.0 * (index % TEAM_SIZE + 1) * forward(side_of(index)), -HALF_WIDTH - 3.0)
    player.vel = player.push = 0j
    if stadium.ball.holder == index:
        stadium.ball.holder = NOBODY
