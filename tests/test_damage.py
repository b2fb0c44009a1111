"""A full disk or Ctrl-C never damages an earlier model or result."""

import contextlib
import os
import resource
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.files import WallpassError
from training.cli.main import app

LOG = Path(__file__).parent / "simulator/recorded/game.rcg.gz"
WRITERS = {
    "passes game.rcg.gz -o": "passes.csv",
    "train tree game.rcg.gz -o": "tree.json",
    "train policy game.rcg.gz -o": "policy.json",
    "train baseline always-pass -o": "policy.json",
    "drill shooting -n 3 -o": "shots.csv",
    "replay game.rcg.gz -o": "page.html",
    "picture game.rcg.gz 20 -o": "picture.png",
}


def wallpass(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).exit_code


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@contextlib.contextmanager
def full_disk():
    """The system refuses each file's 101st byte, so that a write fails half way."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def press_ctrl_c(_):
    raise KeyboardInterrupt


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(LOG, tmp_path)


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_an_earlier_file_outlives_a_full_disk_and_ctrl_c(monkeypatch, command, name):
    assert wallpass(f"{command} {name}") == 0
    Path(name).write_text("the earlier one")
    before = files()
    with pytest.raises(WallpassError, match=f"{name}: cannot write"), full_disk():
        wallpass(f"{command} {name}")
    assert files() == before
    monkeypatch.setattr(os, "fsync", press_ctrl_c)
    assert wallpass(f"{command} {name}") != 0
    assert files() == before


def test_a_set_of_models_is_not_replaced_in_part(monkeypatch):
    command, copy = "train all game.rcg.gz -o models --passes 0 --bouts 0 --attacks 0", shutil.copyfile

    def fill_the_disk_at_the_policy(model, draft):
        with full_disk() if "policy" in model.name else contextlib.nullcontext():
            copy(model, draft)

    assert wallpass(command) == 0
    before = files()
    monkeypatch.setattr(shutil, "copyfile", fill_the_disk_at_the_policy)
    with pytest.raises(WallpassError, match="cannot write"):
        wallpass(f"{command} --seed 1")
    assert files() == before


def test_a_series_keeps_its_games_on_a_full_disk_and_then_resumes():
    command = "match --server builtin --half-time 2 --out series --games"
    assert wallpass(f"{command} 1") == 0
    before = files()
    with pytest.raises(WallpassError, match="cannot write"), full_disk():
        wallpass(f"{command} 2")
    assert files() == before
    assert wallpass(f"{command} 2") == 0
    assert before.items() < files().items()
