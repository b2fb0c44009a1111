import json
import os
import random

import pandas as pd
import pytest
from typer.testing import CliRunner

from agent.decision.attributes import EXTENDED
from agent.files import WallpassError
from tests.gamelog.staging import Stage, mangled, short_match
from training.cli.main import app
from training.gamelog.inputs import load_passes, load_steps
from training.gamelog.passfile import read_passes, write_passes

TABLE = "game,team,distAB,AngAC,success\n007,NA,5.5,,1\n007,NA,12.25,90,0\n"


def wallpass(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    for name in ("a/one.rcg", "a/one.rcg.gz", "a/two.rcg.gz", "b/one.rcg"):
        short_match().save(tmp_path / "logs" / name)
    (tmp_path / "logs/a/bad.rcg").write_text("rubbish")
    (tmp_path / "logs/a/notes.md").write_text("not a log")
    return tmp_path / "logs"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_log_in_a_folder_is_named_and_each_other_match_is_read_once(folder, capsys, jobs):
    passes = load_passes([folder, folder / "b/one.rcg"], jobs)
    assert list(passes["game"].unique()) == [str(folder / "a/one.rcg"), "two", str(folder / "b/one.rcg")]
    assert len(passes) == 9
    assert "bad.rcg: not a game log" in capsys.readouterr().err


def test_inputs_that_give_nothing_are_errors(folder, tmp_path):
    (tmp_path / "empty").mkdir()
    for path, cause in (
        (folder / "a/bad.rcg", "not a game log"),
        (tmp_path / "x", "no such"),
        (tmp_path / "empty", "no logs"),
    ):
        with pytest.raises(WallpassError, match=cause):
            load_passes([folder / "b", path])
    with pytest.raises(WallpassError, match="holds no possessions"):
        load_steps(tmp_path / "passes.csv")


def test_the_command_writes_a_table_that_reads_back(folder, tmp_path):
    figures = json.loads(wallpass("passes", folder, "-o", tmp_path / "out.csv", "--json", "--jobs", 1).stdout)
    assert figures == {"games": 3, "passes": 9, "completed": 6, "skipped": [str(folder / "a/bad.rcg")]}
    table = load_passes(tmp_path / "out.csv")
    assert list(table) == ["game", "cycle", "team", "passer", "receiver", *EXTENDED, "success"]
    pd.testing.assert_frame_equal(table, load_passes(folder, 1), atol=1e-4)


def test_the_command_does_not_write_over_a_log(folder):
    with pytest.raises(WallpassError, match=r"must end in \.csv"):
        wallpass("passes", "-o", folder / "a/one.rcg", folder / "b")


def test_a_match_without_passes_gives_an_empty_table_and_a_plain_message(tmp_path):
    log = Stage(l7=0).wait(3).call("time_over").save(tmp_path / "dull.rcg")
    assert "No passes were found." in wallpass("passes", log, "-o", tmp_path / "out.csv").stdout
    assert read_passes(tmp_path / "out.csv").shape == (0, 6 + len(EXTENDED))


def test_a_name_that_looks_like_a_formula_stays_text(tmp_path):
    passes = load_passes(short_match(teams=("=1+1", "'-2")).save(tmp_path / "@game.rcg"))
    write_passes(passes, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("'@game,1,'=1+1,")
    assert read_passes(tmp_path / "out.csv")[["game", "team"]].equals(passes[["game", "team"]])


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace(",", "\t"),
        "My passes, with success\n\n" + TABLE.replace("1\n", "1\n\n,,,,\n"),
        TABLE.replace("distAB", " Dist AB").replace(",1\n", ",TRUE\n").replace("\n", ",\n"),
    ],
    ids=["clean", "windows", "decimal commas", "tabs", "title and empty rows", "retyped"],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode())
    rows = read_passes(tmp_path / "t.csv").fillna(-1).to_numpy().tolist()
    assert rows == [["007", "NA", 5.5, -1, True], ["007", "NA", 12.25, 90, False]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE.replace("12.25", "far"), "line 3: distAB is 'far'"),
        (TABLE.replace("12.25", "inf"), "line 3: distAB is 'inf'"),
        (TABLE.replace("90,0", "90"), "line 3: success is empty"),
        (TABLE.replace("5.5", "5,5"), "line 2 has more cells"),
        (TABLE.replace("AngAC", "DISTAB"), "distAB twice"),
        (TABLE.replace("success", "result"), "not a pass table"),
        (TABLE.replace("NA", "é"), "not UTF-8"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_bad_table_is_refused_with_the_line_and_the_cause(tmp_path, text, cause):
    (tmp_path / "t.csv").write_bytes(text.encode("latin-1"))
    with pytest.raises(WallpassError, match=rf"t\.csv: .*{cause}"):
        read_passes(tmp_path / "t.csv")


def test_a_mangled_table_is_read_or_refused_and_never_crashes(tmp_path):
    lots, outcomes = random.Random(1), set()
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", 100))):
        (tmp_path / "t.csv").write_bytes(mangled(TABLE.replace(",", lots.choice(",;")).encode(), lots))
        try:
            outcomes.add(read_passes(tmp_path / "t.csv")["success"].dtype.name)
        except WallpassError:
            outcomes.add("refused")
    assert outcomes == {"bool", "refused"}
