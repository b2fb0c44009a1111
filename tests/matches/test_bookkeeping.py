"""Series whose games are scripted, so that keeping, resuming and stopping can be tested quickly."""

import dataclasses
import json

import pytest

from agent.files import WallpassError
from training.matches.folder import claim_folder
from training.matches.report import report_text, summarise
from training.matches.results import Played, Result
from training.matches.series import Venue, play_series
from training.matches.setup import Server, Setup, parse_rules
from training.matches.teams import parse_team

SETUP = Setup((parse_team("a {port}"), parse_team("b {port}")), Server.BUILTIN)


def play(path, scores, setup=SETUP, **options):
    """A score of None is a void game. Returns the summary and the numbers of the games that were started."""
    started = []

    class Scripted:
        cycle = 0

        def __init__(self, game):
            self.game = game
            started.append(game.number)

        def poll(self):
            score = scores[self.game.number - 1]
            figures = [{"goals": goals, "passes": 10, "completed_passes": 8} for goals in score or (0, 0)]
            return Played(Result(self.game.number, ["A", "B"], figures, void=None if score else "it hung"))

        def stop(self):
            pass

    with claim_folder(setup, path) as folder:
        results = play_series(setup, folder, len(scores), Venue(2, Scripted), **options)
    return summarise(folder.description(), results, options.get("stop_early", False)), started


def test_a_void_game_is_reported_but_not_counted_and_is_played_again_on_resuming(tmp_path):
    summary, _ = play(tmp_path, [(2, 0), None, (1, 1)])
    assert (summary["games"], summary["wins"], summary["draws"], summary["goals"]) == (2, 1, 1, [3, 1])
    assert "Game 2 is void and not counted: it hung" in report_text(summary)
    summary, started = play(tmp_path, [(9, 9), (0, 1), (9, 9), (4, 0)])
    assert started == [2, 4]
    assert summary["goals"] == [7, 2]
    assert summary["teams"][0]["completion"] == pytest.approx(0.8)
    assert "Game 2 was void and played again" in report_text(summary)


def test_the_sequential_test_stops_a_lopsided_series_and_it_stays_stopped(tmp_path):
    scores = [(5, 0), (4, 1), (3, 1), (6, 1)] * 25
    summary, started = play(tmp_path, scores, stop_early=True)
    assert summary["verdict"] == "better"
    assert len(started) <= 12
    assert play(tmp_path, scores, stop_early=True) == (summary, [])


@pytest.mark.parametrize(
    "change",
    [
        {"teams": SETUP.teams[::-1]},
        {"rules": parse_rules(["half_time=9"])},
        {"server": Server.RCSSSERVER},
        {"seed": 1},
    ],
)
def test_different_series_do_not_mix(tmp_path, change):
    play(tmp_path, [(1, 0)])
    with pytest.raises(WallpassError, match=f"different {next(iter(change))}"):
        play(tmp_path, [(1, 0)] * 2, dataclasses.replace(SETUP, **change))


@pytest.mark.parametrize(("change", "cause"), [({"version": 2}, "version 2"), ({"figures": [{}]}, "damaged")])
def test_an_unreadable_result_is_named(tmp_path, change, cause):
    play(tmp_path, [(1, 0)])
    path = tmp_path / "game-0001.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(WallpassError, match=f"game-0001.json: .*{cause}"):
        play(tmp_path, [(1, 0)])
