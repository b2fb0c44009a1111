"""Play modes and the state of the game, as the referee announces them."""

from enum import IntEnum
from typing import Annotated

from agent.physics.pitch import PLAYERS
from agent.records import Array, Record

NO_SIDE = -1


class Mode(IntEnum):
    """The server's play modes, without their _l or _r."""

    BEFORE_KICK_OFF = 0
    TIME_OVER = 1
    PLAY_ON = 2
    DROP_BALL = 3
    # The side takes the restart.
    KICK_OFF = 4
    KICK_IN = 5
    FREE_KICK = 6
    CORNER_KICK = 7
    GOAL_KICK = 8
    INDIRECT_FREE_KICK = 9
    # The side scored.
    GOAL = 10
    # The side offended.
    OFFSIDE = 11
    FOUL_CHARGE = 12
    FOUL_PUSH = 13
    BACK_PASS = 14
    FREE_KICK_FAULT = 15
    CATCH_FAULT = 16
    ILLEGAL_DEFENSE = 17
    # The side takes the shoot-out kick.
    PENALTY_SETUP = 18
    PENALTY_READY = 19
    PENALTY_TAKEN = 20
    PENALTY_MISS = 21
    PENALTY_SCORE = 22


class Game(Record):
    """All that the referee has said so far. Sides are LEFT and RIGHT; arrays list the left team first."""

    mode: Mode = Mode.BEFORE_KICK_OFF
    side: int = NO_SIDE  # whose mode it is
    caught: bool  # the free kick is a keeper's, who holds the ball
    score: Annotated[Array[int], 2]
    cards: Annotated[Array[int], PLAYERS]  # 1 is yellow and 2 is red
    shoot_out_goal: int = NO_SIDE  # the end at which the shoot-out is held, once it has begun
    shoot_out_kicks: Annotated[Array[int], 2]  # kicks that each side has finished
