import gzip
import zlib

import pandas as pd
import pytest

from agent.files import WallpassError
from agent.physics.pitch import RIGHT
from tests.gamelog.staging import FORMS, TYPE_1_MARGIN, short_match
from training.gamelog.commands import command_table
from training.gamelog.reader import read_log
from training.gamelog.tables import event_table, frame_table, pass_table, player_table

MATCH = short_match()
WITH_VELOCITIES = sorted(FORMS.keys() - {"binary1", "binary2"})


@pytest.fixture
def log(tmp_path):
    return read_log(MATCH.save(tmp_path / "plain" / "game.rcg"))


@pytest.mark.parametrize("name", ["game.rcg", "game.rcg.gz"])
@pytest.mark.parametrize("form", WITH_VELOCITIES)
def test_every_format_gives_the_same_match(tmp_path, log, form, name):
    other = read_log(MATCH.save(tmp_path / name, form))
    assert (other.teams, other.score, other.finished, other.notes) == (("Reds_2", "Blues"), (0, 1), True, ())
    assert other.rules.types[1].kickable_margin == TYPE_1_MARGIN
    assert len(pass_table(other)) == 3
    for table in (pass_table, frame_table, player_table, event_table):
        pd.testing.assert_frame_equal(table(other), table(log), atol=0.01)


@pytest.mark.parametrize("form", ["binary1", "binary2"])
def test_old_binary_logs_get_velocities_from_positions(tmp_path, log, form):
    old = read_log(MATCH.save(tmp_path / "game.rcg", form))
    columns = ["cycle", "team", "passer", "receiver", "Espeed", "success"]
    pd.testing.assert_frame_equal(pass_table(old)[columns], pass_table(log)[columns], atol=0.1)
    assert "no velocities" in old.notes[0]
    assert old.frames[-2].ball.vel == 0, "putting the ball on the centre spot is no movement"


def test_tables_hold_what_was_logged(log):
    player = player_table(log).query("cycle == 2 and side == 'left' and player == 7").iloc[0]
    assert list(player[["x", "y", "body", "neck", "stamina", "type", "state"]]) == [-0.5, 0, 90, -45, 7945.5, 1, 3]
    assert len(player_table(log)) == 6 * len(MATCH.frames)
    assert list(frame_table(log).loc[1, ["cycle", "mode", "ball_x", "ball_vx"]]) == [2, "play_on", 2, 1.88]
    events = ["play_on", "pass", "pass", "pass", "shot", "goal", "kick_off", "time_over"]
    assert list(event_table(log)["event"]) == events


def test_the_right_team_has_the_scene_turned_round(log):
    scene = log.scene(1, RIGHT)
    assert (scene.ball.pos, scene.ball.vel) == (-2, -1.88)
    keeper, opponent = scene.players[0], scene.players[11 + 8]
    assert (keeper.goalie, keeper.pos, keeper.body, opponent.pos) == (True, -50, -90, -10.5 - 0.5j)
    assert not scene.players[1].known


@pytest.mark.parametrize("form", FORMS)
def test_a_log_cut_short_gives_its_whole_frames_and_says_so(tmp_path, form):
    data, path = FORMS[form](MATCH), tmp_path / "cut.rcg"
    path.write_bytes(data[: len(data) // 2 + 100])
    log = read_log(path)
    assert len(log.frames) == pytest.approx(len(MATCH.frames) / 2, abs=1.5)
    assert log.frames[-1].ball.pos == pytest.approx(MATCH.frames[len(log.frames) - 1].ball, abs=0.05)
    assert not log.finished
    assert f"cut short at cycle {len(log.frames)}" in log.notes[0]


def test_a_gzip_cut_short_loses_no_whole_frame(tmp_path):
    packed, path = gzip.compress(FORMS["text6"](MATCH)), tmp_path / "cut.rcg.gz"
    path.write_bytes(packed[: len(packed) * 3 // 4])
    whole_lines = zlib.decompressobj(31).decompress(path.read_bytes()).split(b"\n")[:-1]
    assert len(read_log(path).frames) == sum(line.startswith(b"(show") for line in whole_lines) > 10


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: data + bytes(3_000_000),
        lambda data: data.replace(b" 1.88 ", b" 1880e-03 "),
        lambda data: gzip.compress(data[:5000]) + gzip.compress(data[5000:]) + bytes(9),
    ],
    ids=["windows", "blank lines", "trailing NULs", "exponent", "two gzip members"],
)
def test_harmless_differences(tmp_path, log, resave):
    path = tmp_path / "game.rcg"
    path.write_bytes(resave(FORMS["text6"](MATCH)))
    pd.testing.assert_frame_equal(frame_table(read_log(path)), frame_table(log))


def test_commands_belong_to_the_team_before_the_last_underscore(tmp_path):
    path = tmp_path / "game.rcl"
    path.write_text(
        "5,0\tRecv HELIOS_base_7: (dash 100)(say a_1: b)\n5,0\tRecv HELIOS_base_Coach: (eye on)\r\n"
        "5,1\tRecv Coach: (start)\n5,1\tNew time: 0.1\n6,0\t(referee goal_l_1)\n"
    )
    assert command_table(path).to_csv(index=False, header=False).splitlines() == [
        "5,0,player,HELIOS_base,7,(dash 100)(say a_1: b)",
        "5,0,coach,HELIOS_base,,(eye on)",
        "5,1,trainer,,,(start)",
        "6,0,referee,,,goal_l_1",
    ]
    with pytest.raises(WallpassError, match=r"give the \.rcg"):
        read_log(path)
