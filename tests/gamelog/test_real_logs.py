"""Logs that rcssserver itself wrote. They are not part of the project, so these tests skip without them."""

import gzip
import re
from pathlib import Path

import numpy as np
import pytest

from agent.protocol.modes import Mode
from training.gamelog.commands import command_table
from training.gamelog.reader import read_log
from training.gamelog.tables import event_table, pass_table
from training.gamelog.touches import Contact, find_touches

LOGS = Path(__file__).parents[3] / "shared" / "logs"
pytestmark = pytest.mark.skipif(not LOGS.is_dir(), reason="needs ../shared/logs")


@pytest.mark.parametrize("path", sorted(LOGS.glob("formats/*")), ids=lambda path: path.name)
def test_a_rolling_ball_obeys_the_physics_and_kicks_are_within_reach(path):
    log = read_log(path)
    assert log.finished and log.teams == ("HELIOS_base", "Helios_B") and len(pass_table(log)) >= 5
    touches, ball = find_touches(log), log.frames["ball"]
    kicks = touches[touches["contact"] == Contact.KICK]
    assert np.abs(log.frames["players"]["pos"][kicks["frame"], kicks["player"]] - kicks["start"]).max() < 1.25
    rolling = np.setdiff1d(np.flatnonzero(log.frames["mode"][1:] == Mode.PLAY_ON), touches["frame"])
    assert np.median(np.abs(ball["pos"][rolling] + ball["vel"][rolling] - ball["pos"][rolling + 1])) < 0.08


@pytest.mark.parametrize("path", sorted(LOGS.glob("public/*.gz")), ids=lambda path: path.name)
def test_logs_as_people_left_them_give_every_whole_frame(path):
    log = read_log(path)
    assert len(log.frames) == len(
        re.findall(rb"^\(show .*\(r 11\).*\)\)\)\r?$", gzip.decompress(path.read_bytes()), re.M)
    )
    assert not log.finished and len(log.notes) == 1


def test_a_shoot_out_is_scored_apart_and_holds_no_touches():
    log = read_log(LOGS / "formats/extra-time-and-shoot-out.rcg.gz")
    assert (log.score, log.shoot_out) == ((0, 0), (2, 4))
    assert find_touches(log)["frame"].max() < np.argmax(log.frames["mode"] == Mode.PENALTY_SETUP)


def test_every_kick_and_tackle_found_was_commanded_in_that_cycle():
    [commands_path] = LOGS.glob("matches/*.rcl.gz")
    log = read_log(str(commands_path).replace(".rcl", ".rcg"))
    touches = event_table(log).query("contact in ('kick', 'tackle', 'catch')")
    touches["team"] = np.array(log.teams)[touches["side"].cat.codes]
    sent = command_table(commands_path).groupby(["cycle", "team", "player"], observed=True)["text"].sum()
    assert len(touches) > 1000
    assert all(f"({t.contact} " in sent[t.cycle, t.team, t.player] for t in touches.itertuples())
