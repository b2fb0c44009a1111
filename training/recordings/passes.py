"""The passes that recorded players released, as they believed them, labelled by the match's log."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from agent.decision.attributes import EXTENDED
from agent.physics.pitch import TEAM_SIZE
from training.gamelog.frames import GameLog
from training.gamelog.touches import Ending, Play, find_touches
from training.jobs import say
from training.recordings.reader import Recording, blaming, read_recording
from training.recordings.truth import check_same_match

UNDECIDED = (Ending.KEPT, Ending.GOAL, Ending.WHISTLE)
RELEASE_TRACKS = ("senses.time", "belief", "command.action", "decision", "option")


def releases(recording: Recording) -> pd.DataFrame:
    """A row for each kick that was to send the ball on its way, with the option that it carried out."""
    with blaming(recording.path):
        header, weighed, steps = recording.header, recording["option"], recording.steps["option"]
        released = recording.steps["decision"][recording["decision"]["released"]]
        kick = header["tracks"]["command"]["fields"]["action"]["names"]["KICK"]
        wanted = weighed["chosen"] & np.isin(steps, released) & (recording["command"]["action"][steps] == kick)
        options, steps = weighed["option"][wanted], steps[wanted]
        is_users = np.array([f"action {name}" in header["own"] for name in header["proposers"]])
        kinds = recording.names("option", "option", "kind")
        return pd.DataFrame(
            {
                "cycle": recording["senses"]["time"][steps],
                "side": header["side"],
                "passer": header["shirt"],
                "receiver": options["receiver"] + 1,
                "kind": pd.array([kinds[kind] for kind in options["kind"]], "str"),
                "users": is_users[weighed["proposer"][wanted]],  # whose chance is not the tree's
                "velocity": options["velocity"] * recording["belief"]["flip"][steps],  # in the server's frame
                "chance": options["chance"],
                **dict(zip(header["attributes"], options["attributes"].T, strict=True)),
            }
        )


def with_outcomes(log: GameLog, kicks: pd.DataFrame) -> pd.DataFrame:
    """Add what the log says of each kick's cycle. A kick that touched nothing is dropped."""
    touches = find_touches(log)
    names = ("cycle", "player", "duel", "play", "ending")
    logged = pd.DataFrame({name: touches[name] for name in names} | {"real_velocity": touches["velocity"]})
    joined = kicks.merge(logged.drop_duplicates("cycle", keep="last"), on="cycle")
    is_own = joined["player"] == joined["side"] * TEAM_SIZE + joined["passer"] - 1
    robbed = joined["duel"] & (joined["player"] // TEAM_SIZE != joined["side"])
    joined.loc[robbed, "ending"] = int(Ending.OPPONENT)
    return joined[is_own | robbed]


def believed_passes(log: GameLog, paths: Sequence[Path]) -> pd.DataFrame:
    """A pass table with two more columns: the tree's `chance`, and whether the log alone has `counted` the pass.

    The log cannot tell a pass that is blocked at once from a lost dribble. Here it is a pass that failed.
    """
    kicks = []
    for path in paths:
        recording = read_recording(path, RELEASE_TRACKS)
        check_same_match(recording, log)
        kicks.append(releases(recording))
    passes: Any = with_outcomes(log, pd.concat(kicks)).sort_values("cycle", ignore_index=True)
    passes = passes[(passes["kind"] == "pass") & ~passes["users"] & ~passes["ending"].isin(UNDECIDED)]
    if absent := [name for name in EXTENDED if name not in passes]:
        say(f"{log.name}: recorded without {', '.join(absent)}, which count as unknown")
    passes = passes.assign(
        game=log.name,
        team=np.array(log.teams)[passes["side"]],
        counted=passes["play"] == Play.PASS,
        success=passes["ending"] == Ending.TEAM_MATE,
    )
    columns = ["game", "cycle", "team", "passer", "receiver", *EXTENDED, "chance", "counted", "success"]
    return passes.reindex(columns=columns).reset_index(drop=True)
