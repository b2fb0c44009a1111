"""One moment of a match, as one team has it: believed by a player, or read from a log."""

from typing import Annotated

from agent.kernel import kernel
from agent.physics.geometry import cross, dot, length, unit, wrap
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.records import Array, Record

NOBODY = -1
SECTORS = 36


class Ball(Record):
    pos: complex
    vel: complex  # after decay, so the next cycle's displacement


class Figure(Record):
    """A player. In a log every age and error is 0."""

    known: bool  # on the pitch, and believed to be somewhere
    goalie: bool
    kind: int  # index into Rules.types
    pos: complex
    vel: complex
    body: float
    age: int  # cycles since it was last seen or heard of
    body_age: int  # cycles since its body direction and velocity were seen
    error: float  # standard deviation of pos, in metres
    frozen: int  # cycles until it can act again after a tackle or foul


class Scene(Record):
    """The team attacks towards +x. Its players come first, by shirt; the opponents follow."""

    ball: Ball
    players: Annotated[Array[Figure], PLAYERS]
    sector_age: Annotated[Array[int], SECTORS]  # cycles since the player looked each way; 0 in a log


@kernel
def sector_of(angle: float) -> int:
    return int((wrap(angle) + 180.0) * SECTORS / 360.0) % SECTORS


@kernel
def offside_line(scene: Scene) -> float:
    """The x beyond which the team's players are offside. A keeper never seen is taken to be in goal."""
    last = second_last = 0.0
    keeper_seen = False
    for opponent in scene.players[TEAM_SIZE:]:
        if opponent.known:
            keeper_seen |= opponent.goalie
            second_last = max(second_last, min(last, opponent.pos.real))
            last = max(last, opponent.pos.real)
    return max(second_last if keeper_seen else last, scene.ball.pos.real)


@kernel
def nearest(scene: Scene, point: complex, first: int, stop: int, skip: int) -> tuple[int, float]:
    """Which of players[first:stop], `skip` left out, is nearest to a point, and how far (99 m if none)."""
    who, least = NOBODY, 99.0**2
    for index in range(first, stop):
        offset = scene.players[index].pos - point
        squared = offset.real**2 + offset.imag**2
        if squared < least and index != skip and scene.players[index].known:
            who, least = index, squared
    return who, least**0.5


@kernel
def space_at(scene: Scene, point: complex) -> float:
    """Metres from a point to the nearest opponent."""
    return nearest(scene, point, TEAM_SIZE, PLAYERS, NOBODY)[1]


@kernel
def head_count(scene: Scene, point: complex, first: int, stop: int, radius: float) -> float:
    """How many of players[first:stop] are around a point. Far ones count less, and a keeper not at all."""
    count = 0.0
    for player in scene.players[first:stop]:
        offset = player.pos - point
        if player.known and not player.goalie:
            count += max(0.0, 1.0 - (offset.real**2 + offset.imag**2) / radius**2)
    return count


@kernel
def lane_width(scene: Scene, start: complex, end: complex, setback: float) -> float:
    """The tightest opponent's metres aside from a lane for each metre along, seen from `setback` behind it."""
    heading, distance, narrowest = unit(end - start), length(end - start), 1.0
    for opponent in scene.players[TEAM_SIZE:]:
        along = dot(heading, opponent.pos - start)
        if opponent.known and 0.0 < along < distance + 1.0:
            narrowest = min(narrowest, abs(cross(heading, opponent.pos - start)) / (along + setback))
    return narrowest
