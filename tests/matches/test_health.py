import shlex
import sys

import psutil
import pytest

from training.gamelog.commands import command_table
from training.matches.attendance import attendance
from training.matches.processes import Family, stop_all


def command_log(tmp_path, calls, commands):
    entries = [(cycle, f"(referee {call})") for cycle, call in calls]
    entries += [(cycle, f"Recv {player}: {text}") for player, cycles, text in commands for cycle in cycles]
    path = tmp_path / "game.rcl"
    path.write_text("".join(f"{cycle},0\t{text}\n" for cycle, text in sorted(entries)))
    return command_table(path)


def test_only_open_play_without_a_command_is_missed(tmp_path):
    calls = [(10, "play_on"), (15, "yellow_card_r_2"), (21, "kick_in_l"), (30, "time_over")]
    commands = [("My_Team_7", range(11, 19), "(dash 100)(done)"), ("My_Team_7", [19], "(done)")]
    commands += [("My_Team_Coach", [12], "(eye on)")]
    assert attendance(command_log(tmp_path, calls, commands), 0, "My_Team") == (10, 2, [])


def test_a_player_who_falls_silent_is_lost_unless_sent_off(tmp_path):
    calls = [(0, "play_on"), (20, "red_card_l_2"), (200, "time_over")]
    commands = [("A_1", range(200), "(turn 1)"), ("A_2", range(20), "(turn 1)"), ("A_3", range(20), "(turn 1)")]
    assert attendance(command_log(tmp_path, calls, commands), 0, "A").lost_shirts == [3]


def test_a_traceback_is_part_of_its_error(tmp_path):
    text = "connected\nerror in a decision\nTraceback:\n  raise error\nValueError: x\n(error unknown)\n"
    family = Family(f"printf '{text}'", tmp_path / "output")
    assert family.ends_within(10)
    assert list(family.error_lines()) == ["error in a decision\n", "(error unknown)\n"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
def test_processes_that_a_start_script_leaves_behind_are_counted_and_ended(tmp_path):
    stubborn = (
        "import os, signal, time\nos.setsid()\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
        "while time.process_time() < 0.2: pass\nprint(os.getpid(), flush=True)\ntime.sleep(60)"
    )
    family = Family(shlex.join([sys.executable, "-c", stubborn]) + " &", tmp_path / "output")
    while not family.output.read_text().endswith("\n"):
        assert not family.ends_within(0.05)
    family.weigh()
    stop_all([family], patience=0.1)
    assert family.cpu_seconds >= 0.2
    assert family.peak_megabytes > 1
    assert not psutil.pid_exists(int(family.output.read_text()))
