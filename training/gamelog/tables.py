"""One match as pandas tables. docs/formats.md lists their columns."""

from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd

from agent.decision.attributes import EXTENDED
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from training.gamelog.bits import GOALIE, STAND
from training.gamelog.frames import GameLog
from training.gamelog.passes import find_passes
from training.gamelog.steps import Outcome, find_steps
from training.gamelog.summary import mode_starts
from training.gamelog.touches import Contact, Ending, Play, find_touches
from training.sides import SIDE_NAMES


def _named(codes: Any, kind: type[IntEnum]) -> Any:
    return np.array([member.name.lower() for member in kind])[codes]


def _sides(codes: Any) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(SIDE_NAMES))


def _xy(points: Any, prefix: str = "") -> dict[str, Any]:
    return {f"{prefix}x": points.real, f"{prefix}y": points.imag}


def _whose(log: GameLog, touches: Any) -> dict[str, Any]:
    return {"game": log.name, "cycle": touches["cycle"], "team": np.array(log.teams)[touches["side"]]}


def pass_table(log: GameLog) -> pd.DataFrame:
    """A row for each pass: who, when, the attributes, and whether it arrived."""
    passes, receivers, attributes = find_passes(log)
    return pd.DataFrame(
        {
            **_whose(log, passes),
            "passer": passes["player"] % TEAM_SIZE + 1,
            "receiver": receivers + 1,
            **dict(zip(EXTENDED, attributes.T, strict=True)),
            "success": passes["ending"] == Ending.TEAM_MATE,
        }
    )


def step_table(log: GameLog) -> pd.DataFrame:
    """A row for each on-ball step. Each place is as its holder sees it, attacking towards +x."""
    touches, steps = find_steps(log)
    goes_on, following = steps["outcome"] <= Outcome.LOST, np.roll(steps, -1)
    return pd.DataFrame(
        {
            **_whose(log, touches),
            "side": touches["side"],
            "player": touches["player"] % TEAM_SIZE + 1,
            **_xy(steps["ball"]),
            "space": steps["space"],
            "move": steps["move"],
            "shot": touches["play"] == Play.SHOT,
            "set_play": log.frames["mode"][touches["frame"]] != Mode.PLAY_ON,
            "cycles": steps["cycles"],
            "outcome": _named(steps["outcome"], Outcome),
            **_xy(np.where(goes_on, following["ball"], complex(np.nan, np.nan)), "next_"),
            "next_space": np.where(goes_on, following["space"], np.nan),
        }
    )


def frame_table(log: GameLog) -> pd.DataFrame:
    """A row for each frame: the referee's state and the ball."""
    frames = log.frames
    return pd.DataFrame(
        {
            "frame": np.arange(len(frames)),
            "cycle": frames["cycle"],
            "mode": _named(frames["mode"], Mode),
            "side": _sides(frames["side"]),
            "score_left": frames["score"][:, 0],
            "score_right": frames["score"][:, 1],
            **_xy(frames["ball"]["pos"], "ball_"),
            **_xy(frames["ball"]["vel"], "ball_v"),
        }
    )


def player_table(log: GameLog) -> pd.DataFrame:
    """A row for each frame and each player who is on the pitch in it."""
    frames, indices = np.nonzero(log.frames["players"]["state"] & STAND)
    players = log.frames["players"].reshape(-1, PLAYERS)[frames, indices]
    return pd.DataFrame(
        {
            "frame": frames,
            "cycle": log.frames["cycle"][frames],
            "side": _sides(indices // TEAM_SIZE),
            "player": indices % TEAM_SIZE + 1,
            "goalie": players["state"] & GOALIE != 0,
            "type": players["kind"],
            **_xy(players["pos"]),
            **_xy(players["vel"], "v"),
            **{name: players[name] for name in ("body", "neck", "stamina", "state")},
        }
    )


def event_table(log: GameLog) -> pd.DataFrame:
    """A row for each touch of the ball and each call of the referee, in order."""
    touches, starts = find_touches(log), mode_starts(log.frames)
    calls = log.frames[starts]
    called = {
        "frame": starts,
        "cycle": calls["cycle"],
        "event": _named(calls["mode"], Mode),
        "side": _sides(calls["side"]),
        **_xy(calls["ball"]["pos"]),
    }
    touched = {
        "frame": touches["frame"],
        "cycle": touches["cycle"],
        "event": _named(touches["play"], Play),
        "side": _sides(touches["side"]),
        **_xy(touches["start"]),
        "player": pd.array(touches["player"] % TEAM_SIZE + 1, "Int64"),
        "contact": _named(touches["contact"], Contact),
        "ending": _named(touches["ending"], Ending),
        "taker": pd.Series(touches["taker"] % TEAM_SIZE + 1, dtype="Int64").mask(touches["taker"] == NOBODY),
        **_xy(touches["end"], "end_"),
    }
    events = pd.concat([pd.DataFrame(called), pd.DataFrame(touched)])
    return events.sort_values("frame", kind="stable", ignore_index=True)
