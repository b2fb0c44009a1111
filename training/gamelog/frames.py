"""A match log in memory, whatever its format was. Coordinates are the server's: the left team attacks +x."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from agent.files import WallpassError
from agent.kernel import kernel
from agent.physics.geometry import wrap
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import Ball, Scene
from agent.protocol.modes import NO_SIDE, Mode
from agent.records import Array, Record
from training.gamelog.bits import ANY_TACKLE, GOALIE, STAND
from training.sides import forward

LONGEST_TACKLING = 101  # frames of one tackle after another that are told apart


class LoggedPlayer(Record):
    kind: int  # index into Rules.types
    state: int  # see bits.py
    pos: complex
    vel: complex
    body: float
    neck: float  # from the body
    stamina: float


class Frame(Record):
    """One step of the server. The cycle repeats while the clock is stopped."""

    cycle: int
    mode: Mode
    side: int = NO_SIDE  # whose mode it is
    score: Annotated[Array[int], 2]
    ball: Ball
    players: Annotated[Array[LoggedPlayer], PLAYERS]  # the left team by shirt, then the right


@kernel
def tackle_age(rules: Rules, frames: Array[Frame], index: int, player: int) -> int:
    """Frames since a player's tackle first showed. Its bits stay while the player is frozen, and no longer."""
    shown = 0
    while shown <= min(index, LONGEST_TACKLING) and frames[index - shown].players[player].state & ANY_TACKLE:
        shown += 1
    return (shown - 1) % max(1, rules.server.tackle_cycles)


@kernel
def fill_scene(rules: Rules, frames: Array[Frame], index: int, side: int, scene: Scene) -> None:
    frame, sign = frames[index], forward(side)
    scene.ball.pos, scene.ball.vel = sign * frame.ball.pos, sign * frame.ball.vel
    for place in range(PLAYERS):
        who = (place + side * TEAM_SIZE) % PLAYERS
        logged, figure = frame.players[who], scene.players[place]
        figure.known = logged.state & STAND != 0
        figure.goalie = logged.state & GOALIE != 0
        figure.kind = logged.kind
        figure.pos, figure.vel = sign * logged.pos, sign * logged.vel
        figure.body = wrap(logged.body + 180.0 * side)
        figure.frozen = rules.server.tackle_cycles - 1 - tackle_age(rules, frames, index, who)


@dataclass(frozen=True, eq=False)
class GameLog:
    name: str
    teams: tuple[str, str]
    rules: Rules
    frames: Any  # an array of Frame: frames[9].ball.pos is one value, frames["ball"]["pos"] a column
    score: tuple[int, int]
    shoot_out: tuple[int, int] | None  # goals in the shoot-out, if one was held
    finished: bool  # the log reaches the final whistle
    notes: tuple[str, ...]  # what its user should know, such as that it was cut short

    def index_of(self, cycle: int) -> int:
        """The first frame of a cycle. The server skips a cycle at each break; that gives the next frame."""
        cycles = self.frames["cycle"]
        if not len(cycles) or not cycles.min() <= cycle <= cycles.max():
            held = f"cycles {cycles.min()} to {cycles.max()}" if len(cycles) else "no frames"
            raise WallpassError(f"{self.name}: no cycle {cycle}: the log has {held}")
        return int(np.argmax(cycles >= cycle))

    def scene(self, index: int, side: int) -> Scene:
        """The frame at `index` as one team has it, attacking towards +x."""
        scene = Scene.new()
        fill_scene(self.rules, self.frames, range(len(self.frames))[index], side, scene)
        return scene
