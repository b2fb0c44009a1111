"""Commands to bytes. A part that the server would reject is left out, since it would cost the whole datagram."""

import math

from agent.physics.pitch import TEAM_SIZE
from agent.physics.sensing import NARROW, NORMAL, WIDE
from agent.protocol.command import Action, Command
from agent.protocol.senses import SAY_ALPHABET, SAY_LENGTH, Speech

VIEW_NAMES = {NARROW: "narrow", NORMAL: "normal", WIDE: "wide"}
VIEW_COMMANDS = {view: b"(change_view %b)" % name.encode() for view, name in VIEW_NAMES.items()}
ATTENTION_COMMANDS = {-1: b"(attentionto off)"} | {
    shirt: b"(attentionto our %d)" % shirt for shirt in range(1, TEAM_SIZE + 1)
}


def encode(command: Command, say_length: int = SAY_LENGTH) -> bytes:
    """The text of a command, without the final NUL."""
    text = _action(command)
    if neck_turn := command.neck_turn:
        text += _numeric(b"(turn_neck %.5g)", neck_turn)
    text += VIEW_COMMANDS.get(command.view_width, b"")
    focus_change = command.focus_distance_change, command.focus_direction_change
    if any(focus_change):
        text += _numeric(b"(change_focus %.5g %.5g)", *focus_change)
    return text + ATTENTION_COMMANDS.get(command.listen_to, b"") + _say(command.say, say_length)


def _numeric(form: bytes, *numbers: float) -> bytes:
    return form % numbers if all(map(math.isfinite, numbers)) else b""


def _action(command: Command) -> bytes:
    match int(command.action):
        case Action.DASH:
            return _numeric(b"(dash %.5g %.5g)", command.power, command.angle)
        case Action.TURN:
            return _numeric(b"(turn %.5g)", command.angle)
        case Action.STRIDE:
            legs = command.power, command.angle, command.right_power, command.right_angle
            return _numeric(b"(dash (l %.5g %.5g) (r %.5g %.5g))", *legs)
        case Action.KICK:
            return _numeric(b"(kick %.5g %.5g)", command.power, command.angle)
        case Action.TACKLE:
            return _numeric(b"(tackle %.5g true)" if command.foul else b"(tackle %.5g)", command.angle)
        case Action.CATCH:
            return _numeric(b"(catch %.5g)", command.angle)
        case Action.MOVE:
            return _numeric(b"(move %.5g %.5g)", command.target.real, command.target.imag)
    return b""


def _say(speech: Speech, say_length: int) -> bytes:
    letters = speech.letters
    if not 0 < letters <= min(say_length, SAY_LENGTH):
        return b""
    text = bytes(speech.text[:letters])
    return b"" if text.translate(None, SAY_ALPHABET) else b'(say "%b")' % text
