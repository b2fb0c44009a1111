"""The server's words for parameters, play modes and the referee's calls."""

from collections.abc import Mapping
from typing import Any

from agent.physics.params import Rules
from agent.protocol.modes import NO_SIDE, Mode
from agent.records import Record
from training.simulator.setup import TYPE_PARAMETERS
from training.simulator.state import Call, Word

SIDE_LETTERS = "lr"
UNLIMITED_SIGHT = dict.fromkeys(
    ["team_far_length", "team_too_far_length"]
    + [f"{thing}_max_observation_length" for thing in ("player", "ball", "flag")],
    125.096,  # the pitch's diagonal
)


def fields_of(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.layout.names or ()}


def _parameters(title: str, values: Mapping[str, Any]) -> str:
    return f"({title} {''.join(f'({name} {float(value):.9g})' for name, value in values.items())})"


def parameter_messages(rules: Rules) -> list[str]:
    kinds = [rules.types[kind] for kind in range(rules.player.player_types)]
    return [
        _parameters("server_param", dict(sorted(fields_of(rules.server).items()))),
        _parameters("player_param", dict(sorted((fields_of(rules.player) | TYPE_PARAMETERS).items()))),
        *(
            _parameters("player_type", {"id": n} | fields_of(kind) | UNLIMITED_SIGHT)
            for n, kind in enumerate(kinds)
        ),
    ]


def mode_name(mode: int, side: int) -> str:
    name = (Word(mode) if mode >= min(Word) else Mode(mode)).name.lower()
    return name if side == NO_SIDE else f"{name}_{SIDE_LETTERS[side]}"


def call_name(call: Call) -> str:
    return mode_name(call.word, call.side) + (f"_{call.number}" if call.number else "")
