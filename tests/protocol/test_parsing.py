"""Single messages, sound and broken."""

import math
import os
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.physics.params import MAX_PLAYER_TYPES, Rules
from agent.physics.pitch import LANDMARK_NAMES, LINE_NAMES, RIGHT
from agent.physics.sensing import NARROW
from agent.protocol.body import read_body
from agent.protocol.inbox import PARSE, stop_waiting, take
from agent.protocol.listener import Listener
from agent.protocol.messages import Call, Reply, Welcome, adopt, parse, read_line_up
from agent.protocol.scan import BROKEN, next_number
from agent.protocol.see import read_see
from agent.protocol.senses import UNNAMED_FLAG, UNNAMED_GOAL, Body, Sight, Team
from tests.protocol.recorded import transcript

# For a long run: FUZZ_EXAMPLES=100000 NUMBA_BOUNDSCHECK=1 WALLPASS_CACHE=$(mktemp -d) pytest tests/protocol
seeded = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)), derandomize=True, deadline=None)
RECORDED = [datagram for _, datagram in transcript("real-time-left")]
SEES = [datagram for datagram in RECORDED if datagram.startswith(b"(see ")]
BODY = (
    b"(sense_body 5 (view_mode high narrow) (stamina 7000.5 0.9 120000) (speed 0.41 -3) (head_angle 29) (kick 1) "
    b"(dash 2) (turn 3) (say 8) (turn_neck 4) (catch 5) (move 6) (change_view 8) (change_focus 8) "
    b"(arm (movable 0) (expires 9) (target 0 0) (count 0)) (focus (target l 3) (count 8)) "
    b"(tackle (expires 7) (count 8)) (collision (ball) (post)) "
    b"(foul (charged 2) (card none)) (focus_point 10 -20))\0"
)


def see(objects):
    sight = Sight.new()
    assert read_see(b"(see 7 %b)\0" % objects, b"Us", sight) == 7
    return sight


@seeded
@given(st.floats(-1e8, 1e8))
def test_numbers_are_read_as_the_server_prints_them(number):
    text = b" %g)" % number
    value, end = next_number(text, 0)
    assert value == pytest.approx(float(text[:-1]), rel=1e-12, abs=1e-290)
    assert end == len(text) - 1


def test_recorded_sights_agree_with_a_plain_reading():
    sight = Sight.new()
    for datagram in SEES:
        assert read_see(datagram, b"Wallpass", sight) == int(datagram.split()[1])
        objects = [
            (name, *map(float, numbers))
            for name, *numbers in re.findall(r"\(\(([^()]*)\) (\S+) ([^ )]+)", datagram.decode())
        ]
        names = dict(enumerate(LANDMARK_NAMES)) | {UNNAMED_FLAG: "F", UNNAMED_GOAL: "G"}
        read = [(names[flag.mark], flag) for flag in sight.flags[: sight.flag_count]]
        read += [("b" if sight.ball.in_view else "B", sight.ball)] * int(sight.ball_seen)
        read += [(written_name(player), player) for player in sight.players[: sight.player_count]]
        read += [(LINE_NAMES[line.mark], line) for line in sight.lines[: sight.line_count]]
        assert [(name, seen.distance, seen.direction) for name, seen in read] == objects
    assert len(SEES) > 100


def written_name(player):
    team = {Team.UNKNOWN: "", Team.OURS: ' "Wallpass"', Team.THEIRS: ' "Opponent"'}[player.team]
    return f"{'p' if player.in_view else 'P'}{team}{f' {player.shirt}' * int(player.shirt > 0)}" + (
        " goalie" if player.goalie else ""
    )


def test_unnamed_objects_are_used_for_what_they_say():
    sight = see(b'((F) 1.2 100) ((G) 2 -120) ((B) 1 99) ((P) 1 170) ((p "Opp") 40 10) ((p) 60 5)')
    assert sight.flags[: sight.flag_count].tolist() == [(UNNAMED_FLAG, 1.2, 100), (UNNAMED_GOAL, 2, -120)]
    assert sight.ball_seen and not sight.ball.in_view
    assert [(p.distance, p.direction, p.in_view, p.team, p.shirt) for p in sight.players[:3]] == [
        (1, 170, False, Team.UNKNOWN, 0),
        (40, 10, True, Team.THEIRS, 0),
        (60, 5, True, Team.UNKNOWN, 0),
    ]


def test_details_of_players_and_ball():
    sight = see(
        b'((b) 3 4 -0.1 2) ((p "Us" 1 goalie) 4 5 0.2 -1 10 20 33 k) '
        b'((p "Us2") 30 5 33 t) ((p "U") 9 9) ((f x) 1 1)'
    )
    keeper, pointer, other = sight.players[:3]
    assert (sight.ball.detailed, sight.ball.distance_change, sight.ball.direction_change) == (True, -0.1, 2)
    assert (keeper.team, keeper.shirt, keeper.goalie, keeper.kicking) == (Team.OURS, 1, True, True)
    assert (keeper.distance_change, keeper.direction_change, keeper.body, keeper.head) == (0.2, -1, 10, 20)
    assert (pointer.team, pointer.detailed, pointer.tackling) == (Team.THEIRS, False, True)
    assert other.team == Team.THEIRS
    assert sight.flag_count == 0


def test_sense_body():
    body = Body.new()
    assert read_body(BODY, body) == 5
    assert body == Body.new(
        **{"view_width": NARROW, "stamina": 7000.5, "effort": 0.9, "capacity": 120000, "speed": 0.41},
        **{"speed_direction": -3, "neck": 29, "focus_distance": 10, "focus_direction": -20, "kicks": 1},
        **{"dashes": 2, "turns": 3, "neck_turns": 4, "catches": 5, "moves": 6, "tackle_freeze": 7},
        **{"foul_freeze": 2, "hit_ball": True, "hit_post": True},
    )


def test_a_message_cut_anywhere_is_broken():
    longest = max(SEES, key=len)
    assert {read_see(longest[:end], b"Us", Sight.new()) for end in range(len(longest) - 1)} == {BROKEN}
    assert {read_body(BODY[:end], Body.new()) for end in range(len(BODY) - 1)} == {BROKEN}
    for whole in [RECORDED[0], RECORDED[2], b"(hear 5 referee goal_l_12)\0"]:
        assert parse(whole)
        assert not any(parse(whole[:end]) for end in range(len(whole) - 1))


@pytest.mark.parametrize(
    "objects",
    [
        b" ((f c) 1 1)" * 56,
        b" ((l l) 1 1)" * 5,
        b" ((p) 1 1)" * 23,
        b" ((b) nan 1)",
        b" ((b) 1e999 1)",
        b" ((b) -1 1)",
        b" ((b) 1)",
        b' ((p "Us 3) 1 1)',
    ],
)
def test_impossible_sights_are_broken(objects):
    assert read_see(b"(see 1%b)\0" % objects, b"Us", Sight.new()) == BROKEN


def test_occasional_messages():
    assert parse(b'(hear 5 30 opp "(hear 5 referee time_over)")\0') is None
    assert parse(b"(hear 5 referee yellow_card_r_4)\0") == Call(5, "yellow_card_r_4")
    assert parse(b"(init r 11 before_kick_off)\0") == Welcome(RIGHT, 11, "before_kick_off")
    assert parse(b"(reconnect r kick_in_l)\0") == Welcome(RIGHT, 0, "kick_in_l")
    assert parse(b"(error no_more_team)\0") == Reply("error", "no_more_team")
    assert parse(b"(change_player_type 12 3)\0") is parse(b"(change_player_type 1 99)\0") is None
    view = b'(ok look 0 ((b) 0 0 0 0) ((p "A" 1) 0 0) ((p "A" 10 goalie) 0 0) ((p "B" 2 goalie) 0 0))\n\0'
    assert read_line_up(view, "A") == {1: False, 10: True}


def test_parameters_come_from_the_server_and_quoted_text_stays_text():
    rules = Rules.new()
    adopt(rules, parse(b'(server_param (ball_decay 0.9)(team_l_start "x (ball_size 5) (")(use_offside 0))\0'))
    adopt(rules, parse(b"(player_type (id 3)(dash_power_rate 5e-03))\0"))
    adopt(rules, parse(b"(player_type (id 99)(dash_power_rate 1))\0"))
    assert (rules.server.ball_decay, rules.server.ball_size, rules.server.use_offside) == (0.9, 0.085, False)
    assert rules.types["dash_power_rate"].tolist() == [0.006] * 3 + [0.005] + [0.006] * (MAX_PLAYER_TYPES - 4)


def test_the_real_server_sends_every_parameter_that_we_use():
    rules = Rules.new()
    for datagram, record in zip(RECORDED, [rules.server, rules.player, rules.types[0]], strict=False):
        assert set(record.layout.names) <= set(parse(datagram).values)


@st.composite
def mangled(draw):
    kinds = {
        re.sub(rb"[-\d ]", b"", datagram[:24])[:8]: datagram for datagram in [*RECORDED, max(SEES, key=len), BODY]
    }
    datagram = draw(st.sampled_from(list(kinds.values())))
    pieces = st.sampled_from([b"(", b")", b'"', b" ", b"-", b"e", b"e400", b".", b"9" * 400, b"\0", b" 99", b""])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(datagram)))
        datagram = datagram[:at] + draw(pieces | st.binary(max_size=3)) + datagram[at + draw(st.integers(0, 6)) :]
    return datagram


def numbers_in(value):
    if isinstance(value, np.ndarray | tuple | list):
        return [number for part in value for number in numbers_in(part.item() if type(part) is np.void else part)]
    return numbers_in(value.item()) if isinstance(value, np.void) else [value]


@seeded
@given(st.lists(mangled(), min_size=1, max_size=4))
def test_no_datagram_raises_or_leaves_a_number_that_is_not_finite(datagrams):
    listener = Listener(Welcome(0, 9, "play_on"))
    for datagram in datagrams:
        if take(listener.inbox, b"Wallpass", datagram, 0.0)[0] == PARSE:
            listener.note(datagram)
    stop_waiting(listener.inbox)
    senses = listener.inbox.senses
    assert all(map(math.isfinite, numbers_in(senses) + numbers_in(listener.rules)))
    assert all(0 <= shirt <= 11 for shirt in senses.sight.players["shirt"])
    assert all(0 <= mark < len(LINE_NAMES) for mark in senses.sight.lines["mark"][: senses.sight.line_count])
    assert all(mark >= UNNAMED_GOAL for mark in senses.sight.flags["mark"][: senses.sight.flag_count])
