"""Commands to bytes. A part that the server would reject is left out, since it would cost the whole datagram."""

import math
from typing import Annotated, Any

import numpy as np

from agent.kernel import lean_kernel
from agent.physics.pitch import TEAM_SIZE
from agent.physics.sensing import NARROW, NORMAL, WIDE
from agent.protocol.command import Action, Command
from agent.protocol.scan import END, MINUS, POINT, ZERO
from agent.protocol.senses import SAY_ALPHABET, SAY_LENGTH, Speech
from agent.records import Array, Record

VIEW_NAMES = {NARROW: "narrow", NORMAL: "normal", WIDE: "wide"}
NUMBER = ord("#")
LARGEST = 99999.0  # the server clamps every argument to far less
SCALE = 1000  # three decimals
SAYABLE = np.isin(np.arange(256), list(SAY_ALPHABET))


def _form(text: str) -> Any:
    return np.array(list(text.encode()), np.uint8)


DASH, STRIDE, TURN, KICK = map(_form, ("(dash # #)", "(dash (l # #) (r # #))", "(turn #)", "(kick # #)"))
TACKLE, FOUL, CATCH, MOVE = map(_form, ("(tackle #)", "(tackle # true)", "(catch #)", "(move # #)"))
TURN_NECK, CHANGE_FOCUS = _form("(turn_neck #)"), _form("(change_focus # #)")
VIEWS = tuple(_form(f"(change_view {name})") for name in VIEW_NAMES.values())
ATTEND, ATTEND_NO_ONE = _form("(attentionto our #)"), _form("(attentionto off)")
SAY, SAID, GAUSSIAN_SEE, DONE = map(_form, ('(say "', '")', "(gaussian_see)", "(done)"))


class Outbox(Record):
    say_length: int = SAY_LENGTH
    ask_gaussian: bool  # add (gaussian_see), which the server has yet to acknowledge
    length: int
    text: Annotated[Array[np.uint8], 256]  # the longest datagram has under 220 bytes


@lean_kernel
def _put(outbox: Outbox, letter: int) -> None:
    outbox.text[outbox.length] = letter
    outbox.length += 1


@lean_kernel
def _put_number(outbox: Outbox, number: float) -> None:
    rest, place = int(min(abs(number), LARGEST) * SCALE + 0.5), SCALE
    if number < 0.0 and rest:
        _put(outbox, MINUS)
    while rest >= 10 * place:
        place *= 10
    while rest or place >= SCALE:
        if place == SCALE // 10:
            _put(outbox, POINT)
        _put(outbox, ZERO + rest // place)
        rest, place = rest % place, place // 10


@lean_kernel
def _put_form(outbox: Outbox, form: Any, a: float = 0.0, b: float = 0.0, c: float = 0.0, d: float = 0.0) -> None:
    """Write `form` with these numbers in place of each #, unless one of them is not finite."""
    if not math.isfinite(a + b + c + d):
        return
    for letter in form:
        if letter == NUMBER:
            _put_number(outbox, a)
            a, b, c = b, c, d
        else:
            _put(outbox, letter)


@lean_kernel
def _put_action(outbox: Outbox, command: Command) -> None:
    action, power, angle = command.action, command.power, command.angle
    if action == Action.DASH or action == Action.KICK:
        _put_form(outbox, DASH if action == Action.DASH else KICK, power, angle)
    elif action == Action.TURN or action == Action.CATCH:
        _put_form(outbox, TURN if action == Action.TURN else CATCH, angle)
    elif action == Action.STRIDE:
        _put_form(outbox, STRIDE, power, angle, command.right_power, command.right_angle)
    elif action == Action.TACKLE:
        _put_form(outbox, FOUL if command.foul else TACKLE, angle)
    elif action == Action.MOVE:
        _put_form(outbox, MOVE, command.target.real, command.target.imag)


@lean_kernel
def _put_speech(outbox: Outbox, speech: Speech) -> None:
    if not 0 < speech.letters <= min(outbox.say_length, SAY_LENGTH):
        return
    for index in range(speech.letters):
        if not SAYABLE[speech.text[index]]:
            return
    _put_form(outbox, SAY)
    for index in range(speech.letters):
        _put(outbox, int(speech.text[index]))
    _put_form(outbox, SAID)


@lean_kernel
def encode(outbox: Outbox, command: Command, done: bool) -> int:
    """Write a whole datagram into `outbox.text`, and return its length."""
    outbox.length = 0
    _put_action(outbox, command)
    if command.neck_turn != 0.0 or not outbox.length:  # the server takes an empty datagram for an error
        _put_form(outbox, TURN_NECK, command.neck_turn if math.isfinite(command.neck_turn) else 0.0)
    if NARROW <= command.view_width <= WIDE:
        _put_form(outbox, VIEWS[command.view_width - NARROW])
    if command.focus_distance_change != 0.0 or command.focus_direction_change != 0.0:
        _put_form(outbox, CHANGE_FOCUS, command.focus_distance_change, command.focus_direction_change)
    if 1 <= command.listen_to <= TEAM_SIZE:
        _put_form(outbox, ATTEND, float(command.listen_to))
    elif command.listen_to == -1:
        _put_form(outbox, ATTEND_NO_ONE)
    _put_speech(outbox, command.say)
    if outbox.ask_gaussian:
        _put_form(outbox, GAUSSIAN_SEE)
    if done:
        _put_form(outbox, DONE)
    _put(outbox, END)
    return outbox.length
