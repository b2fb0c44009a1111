"""What every format's reader fills, record by record, to make a GameLog."""

from typing import Any

import numpy as np

from agent.physics.params import MAX_PLAYER_TYPES, Rules
from agent.protocol.messages import Parameters, adopt
from agent.protocol.modes import NO_SIDE, Mode
from agent.protocol.referee import MODES
from training.gamelog.frames import Frame, GameLog
from training.sides import SIDE_NAMES

MAX_FRAMES = 100_000  # a match with extra time and a shoot-out has about 12,000
MAX_RECORDS = 2_000_000
MAX_PARAMETER_RECORDS = 200  # the server writes 20
MAX_GOALS = 2**16 - 1


class BadLog(Exception):
    """Why a log cannot be read. Whoever opened the file adds its name."""


class Draft:
    def __init__(self) -> None:
        self.rules = Rules.new()
        self.teams = SIDE_NAMES
        self.score = (0, 0)
        self.shoot_out: tuple[int, int] | None = None
        self.mode, self.side = Mode.BEFORE_KICK_OFF, NO_SIDE
        self.has_velocities = True
        self._blocks = [Frame.many(0)]
        self._frame_count = self._parameter_count = 0

    def add_frames(self, frames: Any) -> None:
        """Add frames that were played under the current mode and score."""
        self._frame_count += len(frames)
        if self._frame_count > MAX_FRAMES:
            raise BadLog(f"more than the limit of {MAX_FRAMES:,} frames")
        frames["mode"], frames["side"], frames["score"] = self.mode, self.side, self.score
        kinds = frames["players"]["kind"]
        kinds[(kinds < 0) | (kinds >= MAX_PLAYER_TYPES)] = 0
        self._blocks.append(frames)

    def set_mode(self, word: str) -> None:
        """Follow a mode such as "kick_in_l". One that Wallpass does not know is taken for a pause."""
        self.mode, self.side = MODES.get(word, (Mode.BEFORE_KICK_OFF, NO_SIDE))

    def set_teams(self, names: list[str | None], goals: list[Any], shoot_out: list[Any]) -> None:
        left, right = (
            "".join(filter(str.isprintable, name)) if name and name != "null" else known
            for name, known in zip(names, self.teams, strict=True)
        )
        self.teams = (left, right)
        self.score = (_goals(goals[0]), _goals(goals[1]))
        if shoot_out:
            self.shoot_out = (_goals(shoot_out[0]), _goals(shoot_out[1]))

    def set_parameters(self, parameters: Parameters) -> None:
        self._parameter_count += 1
        if self._parameter_count > MAX_PARAMETER_RECORDS:
            raise BadLog(f"more than the limit of {MAX_PARAMETER_RECORDS} records of parameters")
        adopt(self.rules, parameters)

    def finish(self, name: str) -> GameLog:
        if not 0 < self.rules.server.ball_decay < 1:
            raise BadLog(f"ball_decay is {self.rules.server.ball_decay:g}, but must lie between 0 and 1")
        frames = np.frombuffer(bytearray().join(block.view(np.uint8) for block in self._blocks), Frame.layout)
        finished = self.mode == Mode.TIME_OVER
        notes = []
        if not len(frames):
            notes.append("the log has no frames")
        elif not finished:
            notes.append(f"cut short at cycle {frames[-1].cycle}; its {len(frames):,} whole frames were read")
        if not self.has_velocities:
            _derive_velocities(self.rules, frames)
            notes.append(
                "binary 1 and 2 hold no velocities, stamina or player types: velocities are derived from "
                "positions rounded to 1/16 m, and every player is taken to be of the default type"
            )
        return GameLog(name, self.teams, self.rules, frames, self.score, self.shoot_out, finished, tuple(notes))


def _goals(value: Any) -> int:
    if not 0 <= int(value) <= MAX_GOALS:
        raise ValueError(f"a score of {value}")
    return int(value)


def _derive_velocities(rules: Rules, frames: Any) -> None:
    """A logged velocity is the last displacement, decayed. A jump faster than the rules allow is a `move`."""
    server, kind = rules.server, rules.types[0]
    for things, decay, top_speed in (
        (frames["ball"], server.ball_decay, server.ball_speed_max),
        (frames["players"], kind.player_decay, kind.player_speed_max),
    ):
        steps = np.diff(things["pos"], axis=0)
        things["vel"][1:] = np.where(np.abs(steps) < 1.25 * top_speed, steps * decay, 0)
