"""The recorded on-ball decisions of a match, as the replay page takes them."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from agent.files import WallpassError
from training.gamelog.frames import GameLog
from training.jobs import say
from training.recordings.decisions import DECISION_TRACKS, WORTH_DIGITS, decisions
from training.recordings.reader import Recording, blaming, read_recording
from training.recordings.truth import NO_FRAME, check_same_match, frames_of

MOST_OPTIONS = 6


def _of_player(recording: Recording, log: GameLog) -> Iterator[dict[str, Any]]:
    """Points are in the server's coordinates."""
    frames, steps = frames_of(recording, log), recording.steps["decision"]
    steps = steps[frames[steps] != NO_FRAME]
    beliefs = recording["belief"][steps]
    places = np.column_stack([beliefs["players"]["pos"], beliefs["ball"]["pos"]]) * beliefs["flip"][:, None]
    points = np.rint(np.stack([places.real, places.imag], axis=2) * 10).astype(int)
    known = np.column_stack([beliefs["players"]["known"], beliefs["ball"]["known"]])
    rows = {step: row for row, step in enumerate(steps.tolist())}
    for decision in decisions(recording, steps, most_passes=1, most_options=MOST_OPTIONS):
        row = rows[decision["step"]]
        flip = float(beliefs["flip"][row])
        explained = next((option for option in decision["options"] if "attributes" in option), None)
        yield {
            "frame": int(frames[decision["step"]]),
            "side": recording.header["side"],
            "shirt": recording.header["shirt"],
            **{name: decision[name] for name in ("weighed", "because", "released", "fallback")},
            "kind": decision["options"][0]["kind"],
            "believed": np.column_stack([np.arange(known.shape[1]), points[row]])[known[row]].ravel().tolist(),
            "options": [
                [
                    *(option["label"], option["why"], round(100 * option["chance"])),
                    *(
                        f"{option['score']:.{WORTH_DIGITS}f}",
                        flip * option["target"][0],
                        flip * option["target"][1],
                    ),
                ]
                for option in decision["options"]
            ],
            "pass": explained and {name: explained[name] for name in ("label", "rule", "attributes")},
        }


def packed_decisions(log: GameLog, paths: Sequence[Path]) -> str:
    """Deflated JSON, in base 64. A recording that cannot be used is named on stderr, and costs only its player."""
    found: list[dict[str, Any]] = []
    for path in paths:
        try:
            recording = read_recording(path, DECISION_TRACKS)
            check_same_match(recording, log)
            with blaming(path):
                found += _of_player(recording, log)
        except WallpassError as error:
            say(f"skipped {error}")
    found.sort(key=lambda decision: decision["frame"])
    text = json.dumps(found, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 3)).decode()
