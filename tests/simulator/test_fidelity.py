"""Against a short match that our client played on rcssserver 19.0.0 (benchmarks/record_exercise.py)."""

import gzip
import re
from pathlib import Path

from agent.protocol.senses import Body
from benchmarks.simulator_outcomes import replay
from benchmarks.simulator_sensors import compare, steps_of
from training.gamelog.reader import read_log
from training.simulator.setup import new_stadium
from training.simulator.text import Text, taken
from training.simulator.udp.telling import put_body
from training.simulator.wording import parameter_messages

RECORDED = Path(__file__).parent / "recorded"


def missed(rows):
    return [(name, text) for name, text, good in rows if not good]


def test_commands_end_as_they_did_on_rcssserver():
    found = replay(read_log(RECORDED / "game.rcg.gz"), RECORDED / "game.rcl.gz")
    assert {"dash", "two-legged dash", "turn", "kick", "tackle", "collision"} < found.checks.keys()
    assert not missed(found.rows())


def test_the_check_notices_a_wrong_rule():
    log = read_log(RECORDED / "game.rcg.gz")
    log.rules.server.side_dash_rate = 0.6
    assert "two-legged dash" in dict(missed(replay(log, RECORDED / "game.rcl.gz").rows()))


def test_senses_are_those_that_rcssserver_sent():
    comparison = compare(RECORDED)
    assert len(comparison.checks["focus point"]) > 700
    assert len(comparison.samples) == 3
    assert not missed(comparison.rows())


def test_sense_body_is_worded_as_rcssserver_words_it():
    text = Text.new()
    put_body(text, new_stadium(0), 0, Body.new(), True)
    assert taken(text) == next(steps_of(RECORDED / "left-1.txt.gz"))["sense_body"]


def test_default_parameters_are_those_of_rcssserver():
    real = gzip.decompress((RECORDED / "game.rcg.gz").read_bytes()).decode().splitlines()[1:4]
    changed = {"auto_mode", "synch_mode", "half_time", "nr_extra_halfs", "penalty_shoot_outs"}
    for theirs, ours in zip(real, parameter_messages(new_stadium(0).rules), strict=False):
        assert {
            pair.split()[0] for pair in re.findall(r"\((\w+ [^ ()]+)\)", ours) if f"({pair})" not in theirs
        } <= changed
