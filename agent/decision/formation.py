"""Where each role stands for a given place of the ball, in attack and in defence."""

from enum import IntEnum
from typing import Annotated, Any

from agent.files import find_model, read_document
from agent.kernel import kernel
from agent.physics.geometry import clamp
from agent.physics.pitch import TEAM_SIZE
from agent.records import Array, Record

FORMATION_VERSION = 1
KNOTS = 7


class Line(IntEnum):
    GOAL = 0
    BACK = 1
    MIDDLE = 2
    FRONT = 3


class Beat(Record):
    """The ground that a role covers as the ball moves."""

    ball_x: Annotated[Array[float], KNOTS]
    place: Annotated[Array[complex], KNOTS]  # with the ball at each ball_x, on the pitch's long axis
    follow: Annotated[Array[float], KNOTS]  # the share of the ball's y that is added


class Role(Record):
    line: Line
    kick_off: complex
    attack: Beat
    defence: Beat


class Formation(Record):
    roles: Annotated[Array[Role], TEAM_SIZE]


def _beat(table: dict[str, Any], ball_x: list[float], wing: int) -> Beat:
    places = [complex(x, wing * y) for x, y in zip(table["x"], table["y"], strict=True)]
    return Beat.new(ball_x=ball_x, place=places, follow=table["follow"])


def load_formation() -> Formation:
    document = read_document(find_model("default", "formation"), "formation", FORMATION_VERSION)
    formation = Formation.new()
    for role, (name, wing) in zip(formation.roles, document["lineup"], strict=True):
        data = document["roles"][name]
        role.line = Line[data["line"].upper()]
        role.kick_off = complex(data["kick_off"][0], wing * data["kick_off"][1])
        role.attack = _beat(data["attack"], document["ball_x"], wing)
        role.defence = _beat(data["defence"], document["ball_x"], wing)
    return formation


@kernel
def role_number(player: int, keeper: int) -> int:
    """Roles go by shirt. If the goalie joined late, the first shirt takes the role of the goalie's."""
    return 0 if player == keeper else keeper if player == 0 else player


@kernel
def home(beat: Beat, ball: complex) -> complex:
    knot = 0
    while knot < KNOTS - 2 and ball.real > beat.ball_x[knot + 1]:
        knot += 1
    share = clamp((ball.real - beat.ball_x[knot]) / (beat.ball_x[knot + 1] - beat.ball_x[knot]), 0.0, 1.0)
    follow = beat.follow[knot] * (1 - share) + beat.follow[knot + 1] * share
    place = beat.place[knot] * (1 - share) + beat.place[knot + 1] * share
    return place + 1j * follow * ball.imag
