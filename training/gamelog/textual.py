"""Text logs (ULG4 to 6) and JSON logs (servers 17 to 19). Both hold one record a line."""

import itertools
import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from agent.protocol.messages import Parameters, parse
from training.gamelog.draft import BadLog, Draft
from training.gamelog.frames import Frame
from training.gamelog.shows import parse_json_shows, parse_text_shows
from training.gamelog.source import line_blocks

PARAMETER_GROUPS = ("server_param", "player_param", "player_type")


def _read_text_record(line: str, draft: Draft) -> None:
    if line.startswith("ULG"):
        return
    if not (line.startswith("(") and line.endswith(")")):
        raise ValueError("its brackets do not close")
    match line[1:-1].split(maxsplit=10):
        case ["playmode", _, word]:
            draft.set_mode(word)
        case ["team", _, left, right, left_goals, right_goals, *shoot_out]:
            draft.set_teams([left, right], [left_goals, right_goals], shoot_out[::2])
        case [group, *_] if group in PARAMETER_GROUPS:
            parameters = parse(line.encode())
            if not isinstance(parameters, Parameters):
                raise ValueError("its parameters are broken")
            draft.set_parameters(parameters)
        case ["playmode" | "team" | "show", *_]:
            raise ValueError("a value is missing")


def _read_json_record(line: str, draft: Draft) -> None:
    line = line.strip("[],")
    if line in ("", "JSON", "ULG6"):
        return
    record = json.loads(line)
    kind, body = (record["type"], record) if "type" in record else record.popitem()
    if kind == "playmode":
        draft.set_mode(body["mode"])
    elif kind == "team":
        teams = body.get("teams") or [body["l"], body["r"]]
        shoot_out = [team["pen_score"] for team in teams if "pen_score" in team]
        draft.set_teams([team["name"] for team in teams], [team["score"] for team in teams], shoot_out)
    elif kind in PARAMETER_GROUPS:
        draft.set_parameters(Parameters(kind, body | body.get("params", {})))
    elif kind == "show":
        raise ValueError("a frame is not laid out as the server writes it")


class Dialect(NamedTuple):
    show_starts: tuple[bytes, ...]
    parse_shows: Callable[[bytes, Any], int]
    read_record: Callable[[str, Draft], None]


TEXT = Dialect((b"(show ",), parse_text_shows, _read_text_record)
JSON = Dialect((b'{"show":', b'{"type":"show"'), parse_json_shows, _read_json_record)


def read_lines(chunks: Iterable[bytes], dialect: Dialect, draft: Draft) -> None:
    """Read every record. Only the last may be broken, as it is when the server was killed."""
    broken = ""
    for first_number, lines in line_blocks(chunks):
        number = first_number
        for are_shows, group in itertools.groupby(lines, lambda line: line.startswith(dialect.show_starts)):
            run = list(group)
            sound = 0 if broken else (_read_shows if are_shows else _read_records)(run, dialect, draft)
            for offset, line in enumerate(run[sound:], sound):
                if broken and line.strip():
                    raise BadLog(broken)
                broken = broken or f"line {number + offset} is damaged: {line[:40].decode('latin-1')!a}"
            number += len(run)


def _read_shows(lines: list[bytes], dialect: Dialect, draft: Draft) -> int:
    frames = Frame.many(len(lines))
    sound = dialect.parse_shows(b"\n".join([*lines, b""]), frames)
    draft.add_frames(frames[:sound])
    return sound


def _read_records(lines: list[bytes], dialect: Dialect, draft: Draft) -> int:
    for sound, line in enumerate(lines):
        try:
            if text := line.decode(errors="replace").strip():
                dialect.read_record(text, draft)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            return sound
    return len(lines)
