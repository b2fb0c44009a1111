import io
import json
import time

import matplotlib.image
import pytest
from typer.testing import CliRunner

from agent.files import WallpassError
from tests.gamelog.staging import Stage, short_match
from tests.report.browser import CHROMIUM, chromium
from training.cli.main import app
from training.gamelog.reader import read_log
from training.report.replay import write_replay

HOSTILE_NAMES = ("</script><script>document.title='run'</script>", "<!--<img/src=x>$style&amp;")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(stage, address=""):
        write_replay(read_log(stage.save(tmp_path / "game.rcg")), tmp_path / "game.html")
        browser.open((tmp_path / "game.html").as_uri() + address)
        return browser

    yield show
    assert not browser.seen("Runtime.exceptionThrown")
    assert len(browser.seen("Network.requestWillBeSent")) == 1, "the page loads nothing but itself"


def cycle(page):
    return int(page.run("document.getElementById('cycle').value"))


def test_the_page_lists_moments_figures_and_maps(show):
    page = show(short_match())
    assert page.texts("#events button") == ["7Lost pass#9 cut out by #4", "57Goal, 0 : 1Blues #8"]
    assert "50%Completed100%" in page.texts(".figure")
    assert page.texts("#pass-map title") == ["Cycle 1: #7 to #9", "Cycle 7: #9 cut out by #4"]
    page.click("#pass-sides .side-1")
    assert page.texts("#pass-map title") == ["Cycle 13: #4 to #8"]
    assert page.texts("#shot-map title") == ["Cycle 49: #8 goal"]


def test_keys_step_and_the_bar_scrubs(show):
    page = show(short_match(), "#5")
    visited = [cycle(page)]
    for key, shift in (("ArrowRight", False), ("ArrowRight", True), ("ArrowLeft", False), ("End", False)):
        page.press(key, shift)
        visited.append(cycle(page))
    assert visited == [5, 6, 56, 55, 59]
    assert page.texts("#score, #mode") == ["0 : 1", "time over"]
    page.click("#scrub", across=0.5)
    assert (cycle(page), page.texts("#score")) == (30, ["0 : 0"])


def test_a_moment_plays_from_just_before_and_space_pauses(show):
    page = show(short_match())
    page.click("#events .goal button")
    assert page.run("document.getElementById('play').ariaPressed") == "true"
    deadline = time.monotonic() + 20
    while cycle(page) <= 32 and time.monotonic() < deadline:
        time.sleep(0.02)
    page.press(" ")
    paused_at = cycle(page)
    time.sleep(0.2)
    assert 32 < paused_at == cycle(page)


def test_the_ball_and_players_are_drawn_where_they_are(show):
    page = show(Stage(ball=20 - 10j, l7=0, r1=-30 + 20j).wait(1))
    box = page.run("document.getElementById('pitch').getBoundingClientRect().toJSON()")
    scale, pixels = (
        min(box["width"] / 115, box["height"] / 78),
        matplotlib.image.imread(io.BytesIO(page.screenshot())),
    )

    def colour_at(x, y):
        row, column = box["y"] + box["height"] / 2 + y * scale, box["x"] + box["width"] / 2 + x * scale
        return matplotlib.colors.to_hex(pixels[int(row), int(column)])

    assert (colour_at(20, -10), colour_at(0.9, 0), colour_at(20, 10)) == ("#ffffff", "#ffc53d", "#17573c")
    page.click("#pitch")
    assert page.texts("#selected") == ["Reds_2 #7 · at 0.0, 0.0 · stamina 7946"]


def test_text_from_a_log_stays_text(show):
    page = show(short_match(teams=HOSTILE_NAMES))
    assert page.texts(".team") == list(HOSTILE_NAMES)
    assert page.run("[document.title, document.scripts.length, document.images.length]") == [
        "{} 0 : 1 {}".format(*HOSTILE_NAMES),
        2,
        0,
    ]


def test_a_log_of_one_frame_shows_and_says_that_it_was_cut_short(show):
    assert "cut short" in show(Stage(l7=0)).texts("#notes")[0]


def test_the_command_writes_the_page_and_gives_the_figures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    log = short_match(teams=HOSTILE_NAMES).save(tmp_path / "final.rcg.gz")
    figures = json.loads(CliRunner().invoke(app, ["replay", str(log), "--json"]).stdout)
    assert (figures["page"], [team["goals"] for team in figures["teams"]]) == ("final.html", [0, 1])
    assert (tmp_path / "final.html").read_text(encoding="utf-8").count("</script>") == 2


def test_a_log_without_frames_has_no_page(tmp_path):
    (tmp_path / "header.rcg").write_text("ULG6\n")
    with pytest.raises(WallpassError, match="no frames"):
        write_replay(read_log(tmp_path / "header.rcg"), tmp_path / "page.html")
