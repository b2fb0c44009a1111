"""To fuzz at length, with indices checked:

NUMBA_BOUNDSCHECK=1 WALLPASS_CACHE=$(mktemp -d) FUZZ_ROUNDS=5000 pytest tests/gamelog -k mangled
"""

import gzip
import os
import random
import tracemalloc

import pytest

from agent.files import WallpassError
from tests.gamelog.staging import FORMS, mangled, short_match
from training.gamelog import draft, source
from training.gamelog.reader import read_log
from training.gamelog.tables import event_table, pass_table, step_table
from training.report.replay import write_replay

LOGS = {form: write(short_match()) for form, write in FORMS.items()}
TEXT = LOGS["text6"]


def read(tmp_path, data):
    path = tmp_path / "bad.rcg"
    path.write_bytes(data)
    return read_log(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a game log"),
        (b"ULG7\n", "not a game log"),
        (TEXT.replace(b"(show 3 ((b) ", b"(show 3 ((b) x"), "line 8 is damaged"),
        (TEXT.replace(b"((l 11)", b"((l 12)", 1), "line 6 is damaged"),
        (TEXT.replace(b"-50 0 0 -0 90 -45", b"-50 0", 1), "line 6 is damaged"),
        (TEXT.replace(b"Blues 0 0", b"Blues 0 " + b"9" * 30), "line 5 is damaged"),
        (TEXT.replace(b"ball_decay 0.94", b"ball_decay 0"), "ball_decay is 0"),
        (TEXT + b"(server_param (a 1))\n" * 200, "limit of 200 records"),
        (LOGS["json19"].replace(b'"vx":1.88,', b""), "line 6 is damaged"),
        (LOGS["binary3"][:4] + b"\x7f\x7f" + LOGS["binary3"][4:], "unknown type"),
        (gzip.compress(TEXT)[:-8] + bytes(8), "damaged gzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_log_is_refused_with_its_name_and_the_cause(tmp_path, data, cause):
    with pytest.raises(WallpassError, match=rf"bad\.rcg: .*{cause}"):
        read(tmp_path, data)


def test_an_unknown_player_type_is_the_default_one(tmp_path):
    log = read(tmp_path, TEXT.replace(b"((l 7) 1 ", b"((l 7) 4000 "))
    assert set(log.frames["players"]["kind"][:, 6]) == {0}


@pytest.mark.parametrize(
    ("filler", "cause"),
    [(b"a", "longer than the limit"), (b"\n", "limit of 2,000,000 lines"), (b"\0", "larger than the limit")],
)
def test_an_oversized_gzip_is_refused_in_little_memory(tmp_path, monkeypatch, filler, cause):
    monkeypatch.setattr(source, "MAX_BYTES", 64 * 2**20)
    monkeypatch.setattr("training.gamelog.textual._read_records", lambda lines, *_: len(lines))  # slow when traced
    bomb = gzip.compress(b"ULG6\n") + gzip.compress(filler * 2**22) * 1000
    tracemalloc.start()
    with pytest.raises(WallpassError, match=cause):
        read(tmp_path, bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 2**20


@pytest.mark.parametrize("form", ["text6", "json19", "binary3"])
def test_too_many_frames_are_refused(tmp_path, monkeypatch, form):
    monkeypatch.setattr(draft, "MAX_FRAMES", 20)
    with pytest.raises(WallpassError, match="limit of 20 frames"):
        read(tmp_path, LOGS[form])


@pytest.mark.parametrize("form", ["text6", "json17", "json19", "binary1", "binary2", "binary3"])
def test_a_mangled_log_is_read_or_refused_and_never_crashes(tmp_path, form):
    lots, outcomes = random.Random(form), set()
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 30))):
        try:
            log = read(tmp_path, mangled(LOGS[form], lots))
            assert len(pass_table(log)) <= len(step_table(log)) <= len(event_table(log))
            write_replay(log, tmp_path / "page.html")
            outcomes.add("read")
        except WallpassError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
