"""A recording beside the log of its match."""

from typing import Any

import numpy as np

from agent.files import WallpassError
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from training.gamelog.frames import GameLog
from training.recordings.reader import Recording, blaming

NO_FRAME = -1
LARGEST_USUAL_ERROR = 1.0  # metres; a player knows its own place twenty times better
FEWEST_TO_JUDGE = 10


def frames_of(recording: Recording, log: GameLog) -> Any:
    """For each step, the frame that shows what the player was looking at, or NO_FRAME.

    While the clock stands, steps and frames are counted back from the last of the cycle.
    """
    times, cycles = recording["senses"]["time"], log.frames["cycle"]
    steps_left = np.searchsorted(times, times, "right") - np.arange(len(times))
    first, stop = np.searchsorted(cycles, times), np.searchsorted(cycles, times, "right")
    return np.where(first < stop, np.maximum(first, stop - steps_left), NO_FRAME)


def pair_nearest(believed: Any, true: Any) -> Any:
    """For each true point, the index of a believed one, or NOBODY: one to one, nearest pairs first.

    Both have a row of points for each moment, with NaN for a point that takes no part.
    """
    gaps = np.nan_to_num(abs(true[:, :, None] - believed[:, None, :]), nan=np.inf)
    partners, moments = np.full(true.shape, NOBODY), np.arange(len(true))
    for _ in range(true.shape[1]):
        one, other = np.divmod(
            gaps.reshape(-1, true.shape[1] * believed.shape[1]).argmin(axis=1), believed.shape[1]
        )
        found = np.isfinite(gaps[moments, one, other])
        partners[moments[found], one[found]] = other[found]
        gaps[moments, one, :] = gaps[moments, :, other] = np.inf
    return partners


def check_same_match(recording: Recording, log: GameLog) -> None:
    with blaming(recording.path):
        side, me = recording.header["side"], recording.header["shirt"] - 1
        frames, belief = frames_of(recording, log), recording["belief"]
        in_play = np.flatnonzero(frames != NO_FRAME)
        in_play = in_play[log.frames["mode"][frames[in_play]] == Mode.PLAY_ON]
        believed = belief["players"]["pos"][in_play, me] * belief["flip"][in_play]
        errors = abs(believed - log.frames["players"]["pos"][frames[in_play], side * TEAM_SIZE + me])
        far_off = len(errors) >= FEWEST_TO_JUDGE and np.median(errors) > LARGEST_USUAL_ERROR
        if far_off or log.teams[side] != recording.header["team"]:
            raise WallpassError(f"{recording.path} was not recorded in the match of the log {log.name}")
