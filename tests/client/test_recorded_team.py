"""wallpass team with --record and --behaviours."""

from training.recordings.reader import read_recording


def test_a_stopped_team_leaves_whole_recordings_and_never_overwrites_them(server, start_team, tmp_path):
    options = "-n", "2", "-C", "--record", str(tmp_path / "game")
    team = start_team(server.port, *options)
    server.await_that(lambda: len(server.seats) == 2 and all(len(seat.heard) > 3 for seat in server.seats))
    team.terminate()
    team.communicate(timeout=30)
    recordings = [read_recording(path) for path in sorted((tmp_path / "game").iterdir())]
    assert [recording.path.name for recording in recordings] == ["Us-01.rec", "Us-02.rec"]
    assert all(len(recording["command"]) >= 2 and not recording.cut_short for recording in recordings)

    assert "already holds a recording of Us" in start_team(server.port, *options).communicate(timeout=30)[1]
    assert len(server.seats) == 2


def test_a_bad_behaviours_file_stops_the_team_before_it_connects(server, start_team, tmp_path):
    (tmp_path / "mine.py").write_text("def broken(:")
    team = start_team(server.port, "--behaviours", str(tmp_path / "mine.py"))
    assert "mine.py, line 1" in team.communicate(timeout=120)[1]
    assert team.returncode == 1 and not server.seats
