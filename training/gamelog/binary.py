"""Binary logs, versions 1 to 3: the server's C structs, big-endian, each after a two-byte tag."""

import struct
from collections.abc import Iterable
from typing import Any

import numpy as np

from agent.physics.pitch import PLAYERS
from agent.protocol.messages import Parameters
from agent.protocol.referee import NUMBERED_MODES
from training.gamelog.draft import MAX_RECORDS, BadLog, Draft
from training.gamelog.frames import Frame

NOTHING, SHOW, MESSAGE, DRAWING, BLANK, MODE, TEAMS, PLAYER_TYPE, SERVER_PARAM, PLAYER_PARAM = range(10)
V1_BODY_BYTES = 2050
HEADING_BYTES = 38  # before version 3, each frame starts with the mode and the teams
COARSE_SCALE, FINE_SCALE = 16, 65536  # units to a metre, before version 3 and in it

TEAM_PAIR = struct.Struct(">16sH16sH")
COARSE_OBJECT = np.dtype([(name, ">i2") for name in ("state", "side", "shirt", "body", "x", "y")])
COARSE_SHOW = np.dtype(
    [
        ("heading", f"V{HEADING_BYTES}"),
        ("ball", COARSE_OBJECT),
        ("players", COARSE_OBJECT, PLAYERS),
        ("cycle", ">u2"),
    ]
)
FINE_MOTION = [(name, ">i4") for name in ("x", "y", "vx", "vy")]
FINE_PLAYER = np.dtype(
    [
        *(("state", ">i2"), ("kind", ">i2"), *FINE_MOTION, ("body", ">i4"), ("neck", ">i4")),
        *(("view", "V8"), ("stamina", ">i4"), ("rest", "V24")),
    ]
)
FINE_SHOW = np.dtype([("ball", FINE_MOTION), ("players", FINE_PLAYER, PLAYERS), ("cycle", ">u2"), ("pad", "V2")])
BODY_BYTES = {
    NOTHING: 0,
    DRAWING: 74,
    BLANK: 0,
    MODE: 1,
    TEAMS: 36,
    PLAYER_TYPE: 88,
    SERVER_PARAM: 396,
    PLAYER_PARAM: 132,
}

# Byte offsets of the parameters that reading a match depends on.
SERVER_OFFSETS = {
    **{"goal_width": 0, "ball_size": 104, "ball_decay": 108, "ball_speed_max": 120, "maxmoment": 156},
    **{"catchable_area_l": 208, "catchable_area_w": 212},
}
TYPE_OFFSETS = {
    **{"player_speed_max": 4, "player_decay": 12, "inertia_moment": 16, "dash_power_rate": 20},
    **{"player_size": 24, "kickable_margin": 28, "effort_max": 40, "catchable_area_l_stretch": 56},
}


def read_binary(chunks: Iterable[bytes], version: int, draft: Draft) -> None:
    """Read the records after the magic. An unfinished last record is left out."""
    draft.has_velocities = version == 3
    data, count, heading = b"", 0, b""
    shows: list[bytes] = []

    def add_shows() -> None:
        if shows:
            draft.add_frames(_frames(b"".join(shows), version))
            shows.clear()

    for chunk in chunks:
        data, at = data + chunk, 0
        while record := _record_at(data, at, version):
            tag, body = record
            at, count = at + 2 + len(body), count + 1
            if count > MAX_RECORDS:
                raise BadLog(f"more than the limit of {MAX_RECORDS:,} records")
            if tag == SHOW and version < 3 and body[:HEADING_BYTES] != heading:
                add_shows()
                heading = body[:HEADING_BYTES]
                _read_record(MODE, heading, draft)
                _read_record(TEAMS, heading[2:], draft)
            if tag == SHOW:
                shows.append(body if version == 3 else body[: COARSE_SHOW.itemsize])
            elif tag >= MODE:
                add_shows()
                _read_record(tag, body, draft)
        add_shows()
        data = data[at:]


def _record_at(data: bytes, at: int, version: int) -> tuple[int, bytes] | None:
    if len(data) < at + 2:
        return None
    tag = int.from_bytes(data[at : at + 2])
    if tag > PLAYER_PARAM:
        raise BadLog(f"damaged: a record has the unknown type {tag}")
    if version == 1:
        size = V1_BODY_BYTES
    elif tag == SHOW:
        size = (FINE_SHOW if version == 3 else COARSE_SHOW).itemsize
    elif tag == MESSAGE:
        size = 4 + int.from_bytes(data[at + 4 : at + 6])
    else:
        size = BODY_BYTES[tag]
    body = data[at + 2 : at + 2 + size]
    return (tag, body) if len(body) == size else None


def _read_record(tag: int, body: bytes, draft: Draft) -> None:
    if tag == MODE:
        draft.set_mode(NUMBERED_MODES[body[0]] if body[0] < len(NUMBERED_MODES) else "")
    elif tag == TEAMS:
        fields = TEAM_PAIR.unpack_from(body)
        names = [name.partition(b"\0")[0].decode(errors="replace") for name in fields[::2]]
        draft.set_teams(names, list(fields[1::2]), [])
    elif tag == SERVER_PARAM:
        draft.set_parameters(Parameters("server_param", _params(body, SERVER_OFFSETS)))
    elif tag == PLAYER_TYPE:
        values = {"id": int.from_bytes(body[:2]), **_params(body, TYPE_OFFSETS)}
        draft.set_parameters(Parameters("player_type", values))


def _params(body: bytes, offsets: dict[str, int]) -> dict[str, float]:
    """Older servers leave 0 where later ones have a value."""
    values = {name: struct.unpack_from(">i", body, offset)[0] / FINE_SCALE for name, offset in offsets.items()}
    return {name: value for name, value in values.items() if value}


def _frames(data: bytes, version: int) -> Any:
    shows = np.frombuffer(data, FINE_SHOW if version == 3 else COARSE_SHOW)
    frames = Frame.many(len(shows))
    frames["cycle"] = shows["cycle"]
    for part in ("ball", "players"):
        logged = shows[part]
        frames[part]["pos"] = (logged["x"] + 1j * logged["y"]) / (FINE_SCALE if version == 3 else COARSE_SCALE)
        if version == 3:
            frames[part]["vel"] = (logged["vx"] + 1j * logged["vy"]) / FINE_SCALE
    logged, players = shows["players"], frames["players"]
    players["state"] = logged["state"].astype(np.uint16)
    if version == 3:
        players["kind"], players["stamina"] = logged["kind"], logged["stamina"] / FINE_SCALE
        players["body"], players["neck"] = (np.degrees(logged[name] / FINE_SCALE) for name in ("body", "neck"))
    else:
        players["body"], players["neck"], players["stamina"] = logged["body"], np.nan, np.nan
    return frames
