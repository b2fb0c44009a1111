"""Reading what clients send: a datagram as a row of commands, and a player's commands as a Command."""

import re
from collections.abc import Iterator

from agent.protocol.command import Action, Command
from agent.protocol.encode import VIEW_NAMES
from agent.protocol.scan import LARGEST_NUMBER
from agent.protocol.senses import SAY_ALPHABET, SAY_LENGTH

PLAIN = r'"[^"]*+"|[^()"]++'
COMMAND = re.compile(rf"\s*+\(\s*+(\w++)\s*+((?:{PLAIN}|\((?:{PLAIN}|\((?:{PLAIN})*+\))*+\))*+)\)\s*+", re.ASCII)
NUMBER = re.compile(r"[-+]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?", re.ASCII)
LEG = re.compile(r"\s*\(\s*(l|left|r|right)\s([^()]*)\)\s*")
VIEWS = {name: view for view, name in VIEW_NAMES.items()}
FOUL_FLAGS = {"true": True, "on": True, "false": False, "off": False}
ALMOST_NOTHING = 1e-300  # in a Command 0 means no command, but clients check that the server counted theirs


class IllegalForm(Exception):
    """A syntax error, which loses the rest of its datagram."""


def split_commands(datagram: str) -> Iterator[tuple[str, str]]:
    """The name and the arguments of each command."""
    at = 0
    while at < len(datagram):
        if not (command := COMMAND.match(datagram, at)):
            raise IllegalForm
        at = command.end()
        yield command[1], command[2].rstrip()


def numbers(arguments: str, least: int, most: int = 0) -> list[float]:
    """From `least` to `most` numbers, padded with zeros."""
    words, most = arguments.split(), max(least, most)
    if not least <= len(words) <= most or not all(map(NUMBER.fullmatch, words)):
        raise IllegalForm
    return [max(-LARGEST_NUMBER, min(float(word), LARGEST_NUMBER)) for word in words] + [0.0] * (most - len(words))


def _act(command: Command, action: Action, **values: object) -> None:
    """Only the first body command of a cycle counts."""
    if not command.action:
        command.action = action
        for name, value in values.items():
            setattr(command, name, value)


def _dash(command: Command, arguments: str) -> None:
    if not arguments.startswith("("):
        power, angle = numbers(arguments, 1, 2)
        _act(command, Action.DASH, power=power, angle=angle)
        return
    if LEG.sub("", arguments):
        raise IllegalForm
    legs = [(leg[0], numbers(values, 2)) for leg, values in LEG.findall(arguments)]
    _act(command, Action.STRIDE)
    for leg, (power, angle) in legs if command.action == Action.STRIDE else ():
        if leg == "l" and not command.power:
            command.power, command.angle = power, angle
        elif leg == "r" and not command.right_power:
            command.right_power, command.right_angle = power, angle


def _turn(command: Command, arguments: str) -> None:
    _act(command, Action.TURN, angle=numbers(arguments, 1)[0])


def _kick(command: Command, arguments: str) -> None:
    power, angle = numbers(arguments, 2)
    _act(command, Action.KICK, power=power, angle=angle)


def _tackle(command: Command, arguments: str) -> None:
    angle, _, flag = arguments.partition(" ")
    if flag and flag.strip() not in FOUL_FLAGS:
        raise IllegalForm
    _act(command, Action.TACKLE, angle=numbers(angle, 1)[0], foul=FOUL_FLAGS.get(flag.strip(), False))


def _catch(command: Command, arguments: str) -> None:
    _act(command, Action.CATCH, angle=numbers(arguments, 1)[0])


def _move(command: Command, arguments: str) -> None:
    _act(command, Action.MOVE, target=complex(*numbers(arguments.strip("()"), 2)))


def _turn_neck(command: Command, arguments: str) -> None:
    (turn,) = numbers(arguments, 1)
    command.neck_turn = command.neck_turn or turn or ALMOST_NOTHING


def _change_view(command: Command, arguments: str) -> None:
    width, _, quality = arguments.partition(" ")
    if width not in VIEWS or quality.strip() not in ("", "high", "low"):
        raise IllegalForm
    if quality.strip() != "low":
        command.view_width = VIEWS[width]


def _change_focus(command: Command, arguments: str) -> None:
    distance, direction = numbers(arguments, 2)
    command.focus_distance_change += distance or ALMOST_NOTHING
    command.focus_direction_change += direction


def _say(command: Command, arguments: str) -> None:
    text = arguments.removeprefix('"').removesuffix('"').encode()
    if not text or text.translate(None, SAY_ALPHABET):
        raise IllegalForm
    if len(text) <= SAY_LENGTH:
        command.say.letters = len(text)
        command.say.text[: len(text)] = list(text)


# The commands that wait for the end of the cycle. Each writes its arguments into a Command.
ORDERS = {
    "dash": _dash,
    "turn": _turn,
    "kick": _kick,
    "tackle": _tackle,
    "catch": _catch,
    "move": _move,
    "turn_neck": _turn_neck,
    "change_view": _change_view,
    "change_focus": _change_focus,
    "say": _say,
}
