"""Recordings on disk: packing, damage, and records that have changed since."""

import contextlib
import errno
import io
import json
import random
from enum import IntEnum
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.files import WallpassError
from agent.packing import CUT_SHORT, MOST_BYTES_PER_WORD, describe, pack, unpack, words_of
from agent.physics.params import Rules
from agent.protocol.senses import Senses
from agent.recording import RecordedPlayer, fielded
from agent.recording_files import prepare_folder
from agent.records import Array, Record
from agent.tactics import load_tactics
from training.gamelog.reader import read_log
from training.recordings.explanation import explain_step
from training.recordings.layouts import dtype_from, modernised
from training.recordings.reader import read_recording
from training.simulator.match import Match

LENGTH = 80
FLOATS = st.floats() | st.integers(-(10**5), 10**5).flatmap(lambda n: st.sampled_from([n / 100, n * 0.1, n * 1.0]))
WORDS = st.integers(-(2**63), 2**63 - 1) | FLOATS.map(lambda value: int(np.float64(value).view(np.int64)))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.dictionaries(st.sampled_from([0, 1, 2, 33, 34, 66, 79]), WORDS), max_size=5))
def test_packing_loses_no_bit(changes):
    words, last, read, start = (np.zeros(size, np.int64) for size in (LENGTH, LENGTH, LENGTH, 2))
    out = np.empty(LENGTH * MOST_BYTES_PER_WORD, np.uint8)
    for change in changes:
        words[list(change)] = list(change.values())
        data = out[: pack(3, words, last, out, 0)].tobytes()
        assert unpack(data[:-1], 1, read.copy()) == CUT_SHORT
        assert unpack(data, 1, read) == unpack(data, 1, start) == len(data)
        assert (read == words).all() and (start == words[:2]).all()


def new_match():
    match = Match(seed=4)
    for side in (0, 1):
        match.add_team(side, load_tactics(), shirts=(1, 6, 11))
    return match


def test_a_recording_holds_exactly_what_was_sensed_and_sent_and_changes_no_play(tmp_path):
    plain, recorded, sensed, sent = new_match(), new_match(), [], []
    with recorded.recording_players(tmp_path, ("A", "B")):
        for _ in range(150):
            plain.step(), recorded.step()
            sensed.append(words_of(recorded.senses[16]).tolist())
            sent.append(words_of(recorded.players[16].command).tolist())
    recording = read_recording(tmp_path / "B-06.rec")
    assert [words_of(row).tolist() for row in recording["senses"]] == sensed
    assert [words_of(row).tolist() for row in recording["command"]] == sent
    assert recorded.ball.pos == plain.ball.pos != 0
    assert not recording.cut_short


def test_a_file_cut_anywhere_gives_its_whole_steps(series, tmp_path):
    source, cut = series / "game-0001.Wallpass_A-07.rec", tmp_path / "cut.rec"
    whole, data, lengths = read_recording(source), source.read_bytes(), []
    for size in sorted(random.Random(1).sample(range(data.index(b"\n") + 1, len(data)), 12)):
        cut.write_bytes(data[:size])
        part = read_recording(cut)
        lengths.append(steps := len(part["command"]))
        assert len(part["senses"]) == steps and (part.steps["option"] < steps).all()
        assert (part["senses"]["time"] == whole["senses"]["time"][:steps]).all()
    assert lengths == sorted(lengths) and lengths[-1] > len(whole["command"]) / 2


def test_damage_gives_an_answer_or_names_the_file(series, tmp_path):
    source = max(series.glob("*.rec"), key=lambda path: len(read_recording(path, ["decision"])["decision"]))
    data, damaged, lots = source.read_bytes(), tmp_path / "damaged.rec", random.Random(2)
    step, log = read_recording(source).steps["decision"][0], read_log(series / "game-0001.rcg.gz")
    refused = 0
    for _ in range(60):
        spoilt = bytearray(data)
        for _ in range(3):
            spoilt[lots.randrange(len(data) // 4)] = lots.choice(b"0189\xff\x04\x00")
        damaged.write_bytes(spoilt)
        try:
            explain_step(read_recording(damaged), step, log)
        except WallpassError as error:
            refused += 1
            assert "damaged.rec" in str(error)
    assert 0 < refused < 60


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "not a recording"), (b'{"format":"wallpass-recording","version":9}\n', "format version 9")],
)
def test_other_files_are_refused(tmp_path, content, cause):
    (tmp_path / "x.rec").write_bytes(content)
    with pytest.raises(WallpassError, match=cause):
        read_recording(tmp_path / "x.rec")


def test_old_records_become_todays_by_name():
    class Old(Record):
        gone: float
        kind: IntEnum("Then", {"PASS": 0, "LOB": 1, "SHOT": 2})
        values: Annotated[Array[float], 2]

    class New(Record):
        values: Annotated[Array[float], 3]
        added: int = 7
        kind: IntEnum("Now", {"HOLD": 0, "SHOT": 1, "PASS": 2})

    old, layout = Old.many(3), json.loads(json.dumps(describe(Old)))
    old["kind"], old["values"] = [0, 2, 1], [1.5, 2.5]
    new, unmatched = modernised(np.frombuffer(old.tobytes(), dtype_from(layout)), layout, New)
    assert new["kind"][:2].tolist() == [2, 1]
    assert new[0].values.tolist() == [1.5, 2.5, 0] and new[0].added == 7
    assert unmatched == ["New.added", "New.kind=LOB"]


def test_no_recording_is_overwritten(tmp_path):
    for _ in range(2):  # as when a player comes back after a crash
        with fielded(0, 7, False, Rules.new(), load_tactics(), "Us", tmp_path):
            pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Us-07.2.rec", "Us-07.rec"]
    prepare_folder(tmp_path, "Them")
    with pytest.raises(WallpassError, match="already holds a recording of Us"):
        prepare_folder(tmp_path, "Us")


def test_a_full_disk_stops_only_the_recording(caplog):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    player = RecordedPlayer(0, 7, False, Rules.new(), load_tactics(), "Us", Full())
    assert player.act(Senses.new()) is player.command
    player.flush()
    assert caplog.text.count("No space left") == 1


def test_a_failed_decision_is_recorded_as_such(tmp_path):
    tactics = load_tactics()
    tactics.behaviours.clear()
    with fielded(0, 7, False, Rules.new(), tactics, "Us", tmp_path) as player, contextlib.suppress(KeyError):
        player.act(Senses.new())
    assert explain_step(read_recording(tmp_path / "Us-07.rec"), 0, None)["failed"]
