"""The server's words for parameters, play modes and the referee's calls."""

from collections.abc import Mapping
from typing import Any

from agent.physics.params import Rules
from agent.protocol.modes import NO_SIDE, Game, Mode
from agent.protocol.referee import MODE_NAMES, SIDE_LETTERS
from agent.records import Record
from training.simulator.setup import SLOWEST_TOP_SPEED, TYPE_PARAMETERS
from training.simulator.state import Call, Word

UNLIMITED_SIGHT = dict.fromkeys(
    ["team_far_length", "team_too_far_length"]
    + [f"{thing}_max_observation_length" for thing in ("player", "ball", "flag")],
    125.096,  # the pitch's diagonal
)
# Parts of the game that no option changes here. Clients are told them all the same.
FIXED_RULES: dict[str, Any] = {
    "effort_init": 1,
    "player_speed_max_min": SLOWEST_TOP_SPEED,
    "forbid_kick_off_offside": 1,
    "pen_coach_moves_players": 1,
    "hear_max": 1,
    "hear_inc": 1,
    "hear_decay": 1,
    "point_to_ban": 5,
    "point_to_duration": 20,
    "clang_mess_delay": 50,
    "freeform_wait_period": 600,
    "freeform_send_period": 20,
    "synch_see_offset": 0,
    **dict.fromkeys(["fullstate_l", "fullstate_r", "wind_force", "wind_rand", "illegal_defense_number"], 0),
}
TYPE_ONLY = ("effort_max", "catchable_area_l_stretch", "far_length")


def fields_of(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.layout.names or ()}


def _parameters(title: str, values: Mapping[str, Any]) -> str:
    return f"({title} {''.join(f'({name} {float(value):.9g})' for name, value in values.items())})"


def parameter_messages(rules: Rules) -> list[str]:
    kinds = [rules.types[kind] for kind in range(rules.player.player_types)]
    usual = {name: value for name, value in fields_of(kinds[0]).items() if not name.endswith(TYPE_ONLY)}
    return [
        _parameters("server_param", dict(sorted((fields_of(rules.server) | usual | FIXED_RULES).items()))),
        _parameters("player_param", dict(sorted((fields_of(rules.player) | TYPE_PARAMETERS).items()))),
        *(
            _parameters("player_type", {"id": n} | fields_of(kind) | UNLIMITED_SIGHT)
            for n, kind in enumerate(kinds)
        ),
    ]


def mode_name(game: Game) -> str:
    return MODE_NAMES[game.mode, game.side]


def call_name(call: Call) -> str:
    name = (Word(call.word) if call.word >= min(Word) else Mode(call.word)).name.lower()
    side = "" if call.side == NO_SIDE else f"_{SIDE_LETTERS[call.side]}"
    return name + side + (f"_{call.number}" if call.number else "")
