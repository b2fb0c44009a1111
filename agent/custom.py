"""Your own behaviours and actions, from a file of your own. docs/behaviours.md is the tutorial."""

import cmath
import hashlib
import inspect
import math
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from agent.decision.behaviours import BEHAVIOURS, Behaviour, Proposer
from agent.decision.mind import Kind, Option, propose
from agent.decision.situation import Situation
from agent.decision.worth import worth_kept, worth_lost
from agent.files import WallpassError
from agent.physics.pitch import TEAM_SIZE
from agent.physics.reach import HORIZON
from agent.skills.dribble import velocity_to

if TYPE_CHECKING:
    from agent.player import Player

SITUATIONS = {situation.name.lower(): situation for situation in Situation}


def behaviour(situation: str) -> Callable[[Behaviour], Behaviour]:
    """Mark a function as what a player does in this situation. It fills `player.command`."""
    if situation not in SITUATIONS:
        asked = f"there is no situation {situation!r}" if isinstance(situation, str) else "name a situation"
        raise WallpassError(f'{asked}: write @behaviour("NAME") with one of {", ".join(SITUATIONS)}')
    return lambda function: _marked(function, f"behaviour {situation}")


def action(function: Proposer) -> Proposer:
    """Mark a function as a kind of action with the ball. It calls `offer` for each option that it sees."""
    return _marked(function, f"action {getattr(function, '__name__', '')}")


def usual(player: "Player") -> None:
    """Do what Wallpass itself does in the player's situation."""
    BEHAVIOURS[player.situation](player)


def offer(
    player: "Player",
    target: complex,
    cycles: int,
    chance: float,
    worth: float | None = None,
    receiver: int | None = None,
    kind: Kind = Kind.PASS,
) -> Option:
    """Offer a kick that rolls the ball to `target` in so many cycles, and works with this chance.

    `worth` is in goals; by default it is that of having the ball there. `receiver` is a team-mate's shirt,
    who is told. `kind` says as what the option is ranked and carried out.
    """
    if not (cmath.isfinite(target) and 1 <= cycles <= HORIZON and 0 <= chance <= 1 and math.isfinite(worth or 0)):
        raise ValueError(f"an offer needs finite numbers, 1 to {HORIZON} cycles and a chance from 0 to 1")
    if receiver is not None and receiver not in range(1, TEAM_SIZE + 1):
        raise ValueError(f"a receiver is a shirt from 1 to {TEAM_SIZE}, not {receiver!r}")
    rules, world, mind, target, cycles = player.rules, player.world, player.mind, complex(target), int(cycles)
    worth = worth_kept(rules, world, mind, target, cycles) if worth is None else worth
    velocity = velocity_to(rules, world, target, cycles)
    propose(mind, Kind(kind), velocity, target, cycles, chance, worth, worth_lost(mind, target))
    option = mind.choice.options[mind.choice.count - 1]
    option.attributes[:] = math.nan
    if receiver is not None:
        option.receiver = receiver - 1
    return option


def _marked(function: Behaviour, role: str) -> Behaviour:
    try:
        inspect.signature(function).bind("player")
    except TypeError:
        name = getattr(function, "__name__", function)
        raise WallpassError(f"{name!r} must be a function that takes one argument, the player") from None
    vars(function).setdefault("wallpass_roles", []).append(role)
    return function


def _run(path: Path, source: bytes, name: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        raise WallpassError(f"{error.filename or path}, line {error.lineno or 1}: {error.msg}") from error
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        cause = error if isinstance(error, WallpassError) else f"{type(error).__name__}: {error}"
        raise WallpassError(f"{path}, line {lines[-1] if lines else 1}: {cause}") from error
    return module


def install(
    path: Path, behaviours: dict[int, Behaviour], proposers: dict[str, Proposer], own: dict[str, str]
) -> None:
    """Run a user's file, put its marked functions in their places, and list them in `own`."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error
    fingerprint = hashlib.sha256(source).hexdigest()[:16]
    functions = filter(inspect.isfunction, vars(_run(path, source, f"behaviours_{fingerprint}")).values())
    for function in dict.fromkeys(functions):
        for role in getattr(function, "wallpass_roles", ()):
            if role in own:
                raise WallpassError(f"{path}: both {own[role]} and {function.__name__} are marked as {role}")
            own[role] = function.__name__
            sort, name = role.split()
            if sort == "behaviour":
                behaviours[SITUATIONS[name]] = function
            else:
                proposers[name] = function
    if not own:
        raise WallpassError(f'{path}: no function in it is marked with @behaviour("NAME") or @action')
    own["file"] = fingerprint
