"""wallpass match as users run it, with real servers and processes."""

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import psutil
import pytest

from training.matches.network import can_confine
from training.matches.teams import python_module

STATUES = shlex.join([sys.executable, str(Path(__file__).with_name("statues.py"))]) + " {port} {name}"
SHORT = ["--half-time", "8", "--set", "drop_ball_time=5", "--set", "kick_off_wait=10"]
FAILING_BEHAVIOUR = 'from agent.custom import behaviour\nfail = behaviour("line_up")(lambda player: 1 / 0)'
needs_rcssserver = pytest.mark.skipif(not shutil.which("rcssserver"), reason="rcssserver is not on PATH")
SERVER = "rcssserver" if shutil.which("rcssserver") else "builtin"


class Commands:
    """Runs commands in one folder, and knows every process that came from them by a mark in the environment."""

    def __init__(self, folder):
        self.folder, self.mark = folder, str(uuid.uuid4())

    def start(self, *arguments):
        return subprocess.Popen(
            [*python_module("training.cli"), *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"TEST_MARK": self.mark},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def match(self, *options, right=STATUES, server=SERVER):
        return self.start(
            "match", "--left", STATUES, "--right", right, "--server", server, "--json", *SHORT, *options
        )

    def processes(self):
        found = psutil.process_iter(["environ"], ad_value={})
        return [process for process in found if (process.info["environ"] or {}).get("TEST_MARK") == self.mark]


@pytest.fixture
def commands(tmp_path):
    commands = Commands(tmp_path)
    yield commands
    left_behind = commands.processes()
    for process in left_behind:
        with contextlib.suppress(psutil.Error):
            process.kill()
    assert not left_behind


def summary_of(process):
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return json.loads(output)


def refusal_of(process):
    output, errors = process.communicate()
    assert (process.returncode, output) == (1, "")
    assert "Traceback" not in errors
    return errors


def wait_for(condition, process):
    while not (found := condition()):
        assert process.poll() is None, process.communicate()
        time.sleep(0.05)
    return found


def test_a_wrong_start_command_is_an_error_and_never_a_result(commands, tmp_path):
    errors = refusal_of(commands.match("--out", "out", right="./no-such-team -p {port}"))
    assert "only 0 of 11 players connected" in errors
    assert "no-such-team" in errors.splitlines()[-1]
    assert not list(tmp_path.glob("out/game*"))


def test_an_opponent_that_hangs_makes_the_game_void(commands):
    assert "time limit" in refusal_of(commands.match("--time-limit", 2, right=STATUES + " hang"))


def test_an_opponent_that_crashes_makes_the_game_void(commands):
    assert "Opponent_B lost players" in refusal_of(commands.match(right=STATUES + " crash"))


def test_ctrl_c_leaves_no_process_and_the_same_command_resumes(commands, tmp_path):
    options = "--games", 2, "--jobs", 1, "--out", "out"
    first_game = tmp_path / "out/game-0001.json"
    series = commands.match(*options)
    wait_for(first_game.exists, series)
    wait_for(lambda: len(commands.processes()) > 4, series)
    os.killpg(series.pid, signal.SIGINT)
    assert "Finished games are kept" in series.communicate()[1]
    assert not commands.processes()

    kept = first_game.read_bytes()
    summary = summary_of(commands.match(*options))
    assert (summary["games"], first_game.read_bytes()) == (2, kept)
    assert [team["name"] for team in summary["teams"]] == ["Opponent_A", "Opponent_B"]
    assert summary["teams"][0]["missed_cycles"] == 0 < summary["teams"][0]["player_cycles"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process that its parent has died")
def test_even_a_series_that_is_killed_outright_leaves_no_process(commands):
    series = commands.match(right="sleep 600 # {port}")
    wait_for(lambda: [process for process in commands.processes() if process.name() == "sleep"], series)
    started = commands.processes()
    os.killpg(series.pid, signal.SIGKILL)
    series.communicate(timeout=10)
    psutil.wait_procs(started, timeout=10)


def test_two_series_at_once_share_no_folder_port_or_seed(commands, tmp_path):
    options = ["--open-network"] * (SERVER == "builtin")  # where that is safe, they compete for ports
    summaries = [summary_of(series) for series in [commands.match(*options), commands.match(*options)]]
    assert len({summary["folder"] for summary in summaries}) == 2
    if SERVER == "rcssserver":
        outputs = [path.read_text() for path in tmp_path.glob("logs/*/*.server.txt")]
        assert len({re.search(r"Simulator Random Seed: (\d+)", output)[1] for output in outputs}) == 2


@needs_rcssserver
@pytest.mark.skipif(not can_confine(), reason="this system has no private networks")
def test_rcssserver_is_not_on_the_machines_network(commands):
    series = commands.match()
    (server,) = wait_for(lambda: [p for p in commands.processes() if p.name() == "rcssserver"], series)
    assert Path(f"/proc/{server.pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()
    series.terminate()
    series.communicate()


@needs_rcssserver
def test_an_option_that_rcssserver_does_not_know_is_an_error(commands):
    assert "no_such_rule" in refusal_of(commands.match("--set", "no_such_rule=1"))


def test_a_series_on_a_cluster_takes_its_files_along_and_brings_its_logs_home(commands, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, processes=False, protocol="tcp", **local
    ) as cluster:
        (tmp_path / "own.json").write_text('{"format": "wallpass-weights", "version": 1, "weights": {}}')
        (tmp_path / "mine.py").write_text(FAILING_BEHAVIOUR)
        team = "wallpass:weights=own.json,behaviours=mine.py"
        options = "--left", team, "--right", "wallpass", "--half-time", 1, "--out", "out"
        summary = summary_of(commands.match(*options, "--dask", cluster.scheduler_address, server="builtin"))
    assert summary["games"] == len(list(tmp_path.glob("out/*.rcg.gz"))) == 1
    assert summary["teams"][0]["errors"] > 0 == summary["teams"][1]["errors"]
    traceback = (tmp_path / "out/game-0001.Wallpass_A.txt").read_text()
    assert "mine.py" in traceback and str(tmp_path / "mine.py") not in traceback  # the worker ran its own copy
