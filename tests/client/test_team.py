"""wallpass team as users run it."""

import os
import re
import signal
import socket
import threading

import pytest

from agent.client import Ending, run_coach
from agent.coach import assign_types
from agent.handshake import join, join_as_coach
from agent.link import Address
from agent.physics.params import Rules
from agent.protocol.messages import adopt, parse
from tests.protocol.recorded import transcript

HOST = "127.0.0.1"


@pytest.fixture
def playing(server, start_team):
    team = start_team(server.port, "-n", "3", "-C")
    server.await_that(lambda: len(server.seats) == 3 and all(len(seat.heard) > 1 for seat in server.seats))
    return team


def output_of(team):
    """Returns only when every process of the team has gone, since they all share this pipe."""
    return team.communicate(timeout=30)[1]


def test_a_match_from_start_to_end(server, playing):
    assert server.requests == [b"(init Us (version 19) (goalie))\0", *[b"(init Us (version 19))\0"] * 2]
    assert [child.num_threads() for child in playing.children()] == [1, 1, 1]
    assert not any(re.search("pandas|scipy/", part.path) for part in playing.children()[0].memory_maps())
    server.seats[1].send(b"(hear 0 referee time_over)")  # the others miss it
    output = output_of(playing)
    assert playing.returncode == 0
    assert "waiting for kick-off" in output and "auto_mode" in output and "error" not in output


@pytest.mark.parametrize("stop", [lambda team: os.killpg(team.pid, signal.SIGINT), lambda team: team.terminate()])
def test_everyone_says_goodbye_when_stopped(server, playing, stop):
    stop(playing)
    assert "Traceback" not in output_of(playing)
    server.await_that(lambda: all(seat.heard[-1] == b"(bye)\0" for seat in server.seats))
    assert all(datagram.endswith(b")\0") for seat in server.seats for datagram in seat.heard)


def test_a_killed_player_returns_at_the_next_stoppage(server, playing):
    server.announce(b"play_on")
    max(playing.children(), key=lambda child: child.pid).kill()
    server.await_that(lambda: server.requests.count(b"(reconnect Us 3)\0") >= 2)
    commands = len(server.seats[0].heard)
    server.await_that(lambda: len(server.seats[0].heard) > commands)
    server.announce(b"kick_in_l")
    server.await_that(lambda: len(server.seats) == 4 and len(server.seats[3].heard) > 1)


def test_a_silent_server_ends_the_team_with_one_message(server, playing):
    server.silent = True
    last_words = output_of(playing).splitlines()[2:]
    assert last_words == [f"wallpass: lost the server at {HOST}:{server.port} before the match was over"]
    assert playing.returncode == 1


def test_datagrams_from_another_sender_are_ignored(server):
    link, _ = join(Address(HOST, server.port), "Us", goalie=False)
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        stranger.sendto(b"(hear 0 referee time_over)\0", server.seats[0].address)
    server.seats[0].send(b"(think)")
    assert not any(b"time_over" in datagram for datagram in iter(link.receive, b"(think)\0"))
    link.close()


def test_no_server(start_team):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((HOST, 0))
        port = probe.getsockname()[1]
    team = start_team(port)
    assert output_of(team).startswith(f"wallpass: no server answers at {HOST}:{port}")
    assert team.returncode == 1


def test_a_refusal_is_explained(server, start_team):
    server.refusal = b"no_more_team"
    team = start_team(server.port)
    assert "two other teams are playing (no_more_team)" in output_of(team)
    assert team.returncode == 1


@pytest.mark.parametrize(("flags", "cause"), [(["-t", "a b"], "1 to 15 letters"), (["--tree", __file__], "JSON")])
def test_bad_options_are_refused_before_connecting(server, start_team, flags, cause):
    team = start_team(server.port, *flags)
    assert cause in output_of(team)
    assert (team.returncode, server.requests) == (1, [])


@pytest.mark.parametrize("shirt", [1, 3])
def test_a_lost_welcome_does_not_cost_a_shirt(server, shirt):
    for expected in range(1, shirt + 1):
        server.lose_welcomes = int(expected == shirt)
        link, welcome = join(Address(HOST, server.port), "Us", goalie=False)
        link.close()
        assert welcome.shirt == expected
    assert len(server.players()) == shirt


def test_the_coach_waits_for_a_late_goalie_and_fits_types_to_the_shirts(server):
    address = Address(HOST, server.port)
    links = [join(address, "Us", goalie=False)[0] for _ in range(2)]
    link = join_as_coach(Address(HOST, server.coach_port), "Us")
    coach = server.seats[-1]
    endings = []
    thread = threading.Thread(target=lambda: endings.append(run_coach(link, "Us")), daemon=True)
    thread.start()
    server.await_that(lambda: len(coach.heard) > 2)
    assert set(coach.heard) == {b"(look)\0"}

    links.append(join(address, "Us", goalie=True)[0])
    rules = Rules.new()
    for _, datagram in transcript("real-time-left")[:20]:
        adopt(rules, parse(datagram))
    wanted = {b"(change_player_type %d %d)\0" % (shirt, assign_types(rules, 3)[shirt]) for shirt in (1, 2, 3)}
    server.await_that(lambda: set(coach.heard) == {b"(look)\0", *wanted})
    server.announce(b"time_over")
    thread.join(30)
    assert endings == [Ending.MATCH_OVER]
    for opened in [link, *links]:
        opened.close()
