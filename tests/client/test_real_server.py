"""What the scripted server takes on trust, tried on rcssserver."""

import multiprocessing
import shutil

import pytest

from agent.handshake import join
from agent.link import Address, Link
from benchmarks.stage import PORT, REAL_TIME, staged
from training.matches.network import HOST, can_confine

pytestmark = pytest.mark.skipif(not shutil.which("rcssserver") or not can_confine(), reason="needs rcssserver")


def lose_every_welcome():
    receive = Link.receive_answer

    def lossy(link, deadline):
        answer = receive(link, deadline)
        return receive(link, deadline) if answer and answer[0].startswith(b"(init ") else answer

    Link.receive_answer = lossy
    with staged(REAL_TIME):
        players = [join(Address(HOST, PORT), team, goalie=False) for team in ("A", "B", "A", "A")]
        assert [welcome[:2] for _, welcome in players] == [(0, 1), (1, 1), (0, 2), (0, 3)]


def test_players_whose_welcome_is_lost_find_their_side_and_shirt():
    process = multiprocessing.get_context("fork").Process(target=lose_every_welcome)  # it leaves our network
    process.start()
    process.join()
    assert process.exitcode == 0
