"""Server options, written name=value with rcssserver's names."""

import difflib
import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from agent.files import WallpassError
from agent.physics.params import MAX_PLAYER_TYPES, PlayerParams, Rules, ServerParams
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.senses import SAY_LENGTH
from agent.records import Record

TRUTHS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
MEANINGLESS_HERE = {"synch_micro_sleep"}  # this server waits for datagrams, and does not poll
LARGEST = 1e9
LIMITS = {
    "player_types": (TEAM_SIZE, MAX_PLAYER_TYPES),
    "say_msg_size": (0, SAY_LENGTH),
    "simulator_step": (1, 1000),
    "ball_decay": (0.001, 0.999),
    "min_dash_power": (0, 0),
    **dict.fromkeys(["ball_rand", "player_rand", "catch_probability"], (0, 1)),
    **dict.fromkeys(["slow_down_factor", "pt_max", "nr_normal_halfs", "done_wait"], (1, LARGEST)),
    **dict.fromkeys(["quantize_step", "quantize_step_l", "maxpower", "ball_speed_max"], (0.001, 1000)),
    **dict.fromkeys(["half_time", "stamina_capacity", "goalie_max_moves"], (-1, LARGEST)),  # -1 is unlimited
}


class Waits(Record):
    """With auto_mode, in steps."""

    connect_wait: int = 3000  # before play starts without all 22 players
    kick_off_wait: int = 30
    game_over_wait: int = 10
    done_wait: int = 1250  # milliseconds, in synch_mode


@dataclass(frozen=True)
class Options:
    rules: Rules = field(default_factory=lambda: Rules.new(server=ServerParams.new(auto_mode=True)))
    waits: Waits = field(default_factory=Waits.new)


def _value(record: Record, name: str, text: str) -> float:
    kind = record.layout[name].kind
    if kind == "b":
        if text.lower() not in TRUTHS:
            raise WallpassError(f"{name}={text}: must be true or false")
        return TRUTHS[text.lower()]
    try:
        value = int(text) if kind == "i" else float(text)
    except ValueError:
        value = math.nan
    low, high = LIMITS.get(name, (-LARGEST if name.startswith("min") else 0, LARGEST))
    if not low <= value <= high:
        raise WallpassError(f"{name}={text}: must be a {'whole ' * (kind == 'i')}number from {low:g} to {high:g}")
    return value


def parse_options(items: Iterable[str]) -> Options:
    options = Options()
    groups: tuple[ServerParams, PlayerParams, Waits] = options.rules.server, options.rules.player, options.waits
    homes = {name: group for group in groups for name in group.layout.names or ()}
    for item in items:
        name, equals, text = (part.strip() for part in item.partition("="))
        name = name.removeprefix("server::").removeprefix("player::")
        if not equals:
            raise WallpassError(f"{item!r} is not a server option of the form NAME=VALUE")
        if name in homes:
            setattr(homes[name], name, _value(homes[name], name, text))
        elif name not in MEANINGLESS_HERE:
            hint = "".join(f"; did you mean {close}?" for close in difflib.get_close_matches(name, homes, 1))
            raise WallpassError(f"the built-in server has no option {name}{hint}")
    return options
