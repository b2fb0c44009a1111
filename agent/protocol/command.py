"""What one player does in one step, as plain data. The encoder and the built-in simulator both read it."""

from enum import IntEnum

from agent.protocol.senses import Speech
from agent.records import Record


class Action(IntEnum):
    NONE = 0
    DASH = 1  # power, angle
    STRIDE = 2  # the two-legged dash: power and angle for the left leg, right_power and right_angle
    TURN = 3  # angle
    KICK = 4  # power, angle
    TACKLE = 5  # angle, foul
    CATCH = 6  # angle
    MOVE = 7  # target, in the team's own frame


class Command(Record):
    action: Action
    power: float
    angle: float
    right_power: float
    right_angle: float
    foul: bool
    target: complex
    neck_turn: float
    view_width: int  # 0 keeps the present one
    focus_distance_change: float
    focus_direction_change: float
    listen_to: int  # a team-mate's shirt to attend to from now on; 0 changes nothing and -1 is off
    say: Speech
