import matplotlib.image
import pytest
from matplotlib.figure import Figure
from typer.testing import CliRunner

from agent.files import WallpassError
from tests.gamelog.staging import short_match
from training.cli.main import app
from training.gamelog.reader import read_log
from training.report.picture import draw_span


@pytest.fixture
def log(tmp_path):
    return short_match(teams=("$\\broken{$", "Blues")).save(tmp_path / "game.rcg")


def picture(*words):
    return CliRunner().invoke(app, ["picture", *map(str, words)], catch_exceptions=False)


def test_a_span_shows_the_last_positions_and_the_balls_trail(log):
    axes = Figure().add_subplot()
    draw_span(axes, read_log(log), 1, 7, zoom=True)
    assert {text.get_text(): text.get_position() for text in axes.texts}["9"] == (10.5, 0.5)
    trail = axes.collections[-1].get_segments()
    assert (len(trail), trail[0][0][0], trail[-1][1][0]) == (6, 0, pytest.approx(10.34, abs=0.01))
    assert -15 < axes.get_xlim()[0] < 0 and axes.yaxis_inverted()


@pytest.mark.parametrize("cycles", ["1", "5-58"])
def test_the_command_writes_a_png_whatever_the_teams_are_called(log, tmp_path, cycles):
    picture(log, cycles, "-o", tmp_path / "out.png")
    assert matplotlib.image.imread(tmp_path / "out.png").shape[:2] == (1080, 1500)


@pytest.mark.parametrize(
    ("cycles", "name", "cause"),
    [
        ("99", "x.png", "has cycles 1 to 59"),
        ("9-5", "x.png", "forwards"),
        ("soon", "x.png", "such as"),
        ("5", "game.rcg", "must end in"),
    ],
)
def test_bad_requests(log, tmp_path, cycles, name, cause):
    with pytest.raises(WallpassError, match=cause):
        picture(log, cycles, "-o", tmp_path / name)
