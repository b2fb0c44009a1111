"""The replay page: one HTML file that holds a whole match and needs no network. Its parts are in page/."""

import base64
import html
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from agent.files import WallpassError, replacing
from agent.physics.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from training.gamelog import bits
from training.gamelog.frames import GameLog
from training.gamelog.summary import mode_starts, summarise
from training.gamelog.touches import Ending, Play, find_touches
from training.report.markings import TEAM_COLOURS, markings

PARTS = Path(__file__).parent / "page"
SCRIPTS = ("match.js", "pitch.js", "panels.js", "decisions.js", "controls.js")  # one module, in this order
UNITS_PER_METRE = 100
STATE_BITS = {
    **{"stands": bits.STAND, "goalie": bits.GOALIE},
    **{"kicks": bits.KICK, "kickFails": bits.KICK_FAULT, "tackles": bits.ANY_TACKLE},
}


def write_replay(log: GameLog, path: Path, recordings: Sequence[Path] = ()) -> None:
    """With recordings of the match, the page also shows their decisions with the ball."""
    if not len(log.frames):
        raise WallpassError(f"{log.name}: the log has no frames, so there is nothing to replay")
    data = _match_data(log)
    if recordings:
        from training.report.overlay import packed_decisions  # which loads the tree's kernels

        data["decisions"] = packed_decisions(log, recordings)
    page = Template(_part("page.html")).substitute(
        title=html.escape(f"{log.teams[0]} {log.score[0]} : {log.score[1]} {log.teams[1]}"),
        style=_part("style.css"),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),  # no text ends the tag
        script="\n".join(map(_part, SCRIPTS)),
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _part(name: str) -> str:
    return (PARTS / name).read_text(encoding="utf-8")


def _match_data(log: GameLog) -> dict[str, Any]:
    touches, starts = find_touches(log), mode_starts(log.frames)
    ball, players = log.frames["ball"]["pos"], log.frames["players"]
    shown = (touches["play"] == Play.PASS) | (touches["play"] == Play.SHOT)
    return {
        "name": log.name,
        "notes": log.notes,
        "teams": log.teams,
        "colours": TEAM_COLOURS,
        "shootOut": log.shoot_out,
        "figures": summarise(log).rows(),
        "pitch": {"halfLength": HALF_LENGTH, "halfWidth": HALF_WIDTH, "margin": MARGIN, "path": _svg_path()},
        "unitsPerMetre": UNITS_PER_METRE,
        "stateBits": STATE_BITS,
        "cycles": log.frames["cycle"].tolist(),
        "calls": [_call(log, int(index)) for index in starts],
        "plays": [_play(touch) for touch in touches[shown]],
        "goals": [_goal(log, touches, int(index)) for index in starts[log.frames["mode"][starts] == Mode.GOAL]],
        "tracks": {
            "score": _packed(log.frames["score"]),
            "ballX": _packed(ball.real * UNITS_PER_METRE),
            "ballY": _packed(ball.imag * UNITS_PER_METRE),
            "x": _packed(players["pos"].real * UNITS_PER_METRE),
            "y": _packed(players["pos"].imag * UNITS_PER_METRE),
            **{name: _packed(players[name]) for name in ("body", "neck", "stamina")},
            "state": _packed(players["state"] & sum(STATE_BITS.values())),
        },
    }


def _packed(values: Any) -> str:
    """One object's frames after another's, as 16-bit differences, which deflate well."""
    whole = np.nan_to_num(values.T).round().clip(-(2**15), 2**15 - 1).ravel()
    differences = np.diff(whole.astype(np.int32), prepend=0).astype("<i2")
    return base64.b64encode(zlib.compress(differences.tobytes(), 1)).decode()


def _svg_path() -> str:
    return "".join("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in line) for line in markings())


def _point(point: complex) -> tuple[float, float]:
    return round(float(point.real), 2), round(float(point.imag), 2)


def _call(log: GameLog, index: int) -> dict[str, Any]:
    frame = log.frames[index]
    return {"frame": index, "mode": Mode(frame.mode).name.lower().replace("_", " "), "side": int(frame.side)}


def _play(touch: Any) -> dict[str, Any]:
    return {
        "kind": Play(touch.play).name.lower(),
        "ending": Ending(touch.ending).name.lower(),
        "frame": int(touch.frame),
        "frames": int(touch.cycles),
        "side": int(touch.side),
        "shirt": int(touch.player) % TEAM_SIZE + 1,
        "taker": None if touch.taker == NOBODY else int(touch.taker) % TEAM_SIZE + 1,
        "from": _point(touch.start),
        "to": _point(touch.end),
    }


def _goal(log: GameLog, touches: Any, index: int) -> dict[str, Any]:
    """A goal is the last shot's, even if the ball went in off a defender. Without one it has no scorer."""
    side, stop = int(log.frames[index].side), np.searchsorted(touches["frame"], index)
    last_two = touches[max(0, stop - 2) : stop]
    shots = last_two[(last_two["side"] == side) & (last_two["play"] == Play.SHOT)]
    return {"frame": index, "side": side, "shirt": int(shots[-1].player) % TEAM_SIZE + 1 if len(shots) else None}
