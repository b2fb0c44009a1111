import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.protocol.command import Action, Command
from agent.protocol.encode import Outbox, encode

NUMBER = rb"-?\d+(\.\d+)?"  # within what the server's lexer takes
GRAMMAR = re.compile(
    rb"(\((dash N N|dash \(l N N\) \(r N N\)|turn N|kick N N|tackle N( true)?|catch N|move N N)\))?"
    rb"(\(turn_neck N\))?(\(change_view (narrow|normal|wide)\))?(\(change_focus N N\))?"
    rb"(\(attentionto (off|our (1[01]|[1-9]))\))?".replace(b"N", NUMBER)
)


def text_of(command, done=False, **settings):
    outbox = Outbox.new(**settings)
    datagram = bytes(outbox.text[: encode(outbox, command, done)])
    assert datagram.endswith(b")\0")
    return datagram[:-1]


def saying(text, letters=None):
    command = Command.new(action=Action.TURN, angle=5)
    command.say.text[: min(len(text), 10)] = list(text[:10])
    command.say.letters = len(text) if letters is None else letters
    return command


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"action": Action.DASH, "power": 100, "angle": -90}, b"(dash 100 -90)"),
        (
            {"action": Action.STRIDE, "power": 1, "angle": 2, "right_power": 3, "right_angle": 4},
            b"(dash (l 1 2) (r 3 4))",
        ),
        ({"action": Action.KICK, "power": 33.33333, "angle": 1e-7}, b"(kick 33.333 0)"),
        ({"action": Action.TACKLE, "angle": 10, "foul": True}, b"(tackle 10 true)"),
        ({"action": Action.CATCH, "angle": -0.05}, b"(catch -0.05)"),
        ({"action": Action.MOVE, "target": -10 + 2j}, b"(move -10 2)"),
        (
            {"neck_turn": 3, "view_width": 3, "listen_to": 11},
            b"(turn_neck 3)(change_view wide)(attentionto our 11)",
        ),
        ({"focus_direction_change": -4, "listen_to": -1}, b"(turn_neck 0)(change_focus 0 -4)(attentionto off)"),
        ({"action": Action.KICK, "power": float("nan"), "neck_turn": 3}, b"(turn_neck 3)"),
    ],
)
def test_commands(fields, text):
    assert text_of(Command.new(**fields)) == text


@settings(derandomize=True, deadline=None)
@given(
    st.fixed_dictionaries(
        {name: st.floats() for name in Command.layout.names if Command.layout[name].kind == "f"}
        | {name: st.integers(-2, 13) for name in ("action", "view_width", "listen_to")}
        | {"target": st.complex_numbers(), "foul": st.booleans()}
    )
)
def test_any_command_is_in_the_servers_grammar(fields):
    assert GRAMMAR.fullmatch(text_of(Command.new(**fields)))


def test_speech_is_quoted():
    assert text_of(saying(b"a)(b( ?<>_")) == b'(turn 5)(say "a)(b( ?<>_")'


@pytest.mark.parametrize("text", [b"", b"elevenchars", b'a"b', b"a,b", b"a\0", b"\xe9"])
def test_bad_speech_is_never_sent(text):
    assert text_of(saying(text)) == b"(turn 5)"


def test_speech_keeps_to_the_servers_length():
    assert text_of(saying(b"hello"), say_length=4) == b"(turn 5)"


@settings(derandomize=True, deadline=None)
@given(st.floats(-400, 400))
def test_numbers_keep_three_decimals(angle):
    assert float(text_of(Command.new(action=Action.TURN, angle=angle))[6:-1]) == pytest.approx(angle, abs=0.00051)


def test_the_longest_datagram_fits():
    command = saying(b"0123456789")
    for name in Command.layout.names:
        if Command.layout[name].kind == "f":
            command[name] = -99998.123
    command.action, command.view_width, command.listen_to = Action.STRIDE, 1, 11
    text = text_of(command, done=True, ask_gaussian=True)
    assert text.endswith(b'(say "0123456789")(gaussian_see)(done)') and len(text) < 220
