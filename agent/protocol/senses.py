"""What the server tells one player, as plain data. The parser and the built-in simulator both fill it."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from agent.physics.pitch import LANDMARK_NAMES, PLAYERS, TEAM_SIZE
from agent.physics.sensing import NORMAL
from agent.protocol.modes import Game
from agent.records import Array, Record

SAY_LENGTH = 10
SAY_ALPHABET = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ().+-*/?<>_"
UNNAMED_FLAG, UNNAMED_GOAL = -1, -2  # (F) and (G): felt nearby, outside the view


class Body(Record):
    """The last sense_body."""

    view_width: int = NORMAL
    stamina: float = 8000.0
    effort: float = 1.0
    capacity: float = 130600.0
    speed: float
    speed_direction: float  # from the face, truncated to a whole degree
    neck: float  # from the body, truncated to a whole degree
    focus_distance: float
    focus_direction: float
    kicks: int  # the server's counts of commands that took effect
    dashes: int
    turns: int
    neck_turns: int
    catches: int
    moves: int
    tackle_freeze: int  # cycles left
    foul_freeze: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool


class SeenMark(Record):
    mark: int  # index into LANDMARK_NAMES or LINE_NAMES, or UNNAMED_FLAG or UNNAMED_GOAL
    distance: float
    direction: float  # from the face, as are all directions in a sight


class Team(IntEnum):
    UNKNOWN = 0
    OURS = 1
    THEIRS = 2


class SeenMover(Record):
    """The ball or a player."""

    distance: float
    direction: float
    in_view: bool  # False for (B) and (P)
    detailed: bool  # the two changes are given and, for a player, the shirt, body and head too
    distance_change: float
    direction_change: float
    team: Team
    shirt: int  # 0 if not given
    goalie: bool
    body: float
    head: float
    tackling: bool
    kicking: bool


class Sight(Record):
    """The last see."""

    fresh: bool  # it came in this step
    flag_count: int
    line_count: int
    player_count: int
    ball_seen: bool
    ball: SeenMover
    flags: Annotated[Array[SeenMark], len(LANDMARK_NAMES)]
    lines: Annotated[Array[SeenMark], 4]
    players: Annotated[Array[SeenMover], PLAYERS]


class Speech(Record):
    letters: int  # 0 is silence
    text: Annotated[Array[np.uint8], SAY_LENGTH]


class Senses(Record):
    """All that a player is given to decide one step."""

    time: int  # the server's clock, which stops during some modes
    step: int  # goes up by one every step, also while the clock stands
    body_fresh: bool  # False if this step's sense_body was lost
    body: Body
    sight: Sight
    speaker: int  # the shirt of the team-mate heard in this step
    heard: Speech
    game: Game
    kinds: Annotated[Array[int], TEAM_SIZE]  # the player type of each team-mate
