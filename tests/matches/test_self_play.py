"""Our team against itself on the built-in server: series, the demo and tuning."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent.decision.weights import Weights, load_weights
from agent.files import WallpassError
from agent.player import Player
from training.cli.main import app
from training.gamelog.reader import read_log
from training.matches.results import Played, Result
from training.matches.series import Venue
from training.matches.setup import Server, Setup
from training.matches.teams import OurTeam

TINY = ["--server", "builtin", "--half-time", "3", "--json"]


def wallpass(*arguments):
    return json.loads(CliRunner().invoke(app, [*map(str, arguments), *TINY], catch_exceptions=False).stdout)


def test_sides_swap_and_a_seed_fixes_the_games_however_many_run_at_once(tmp_path):
    logs = []
    for seed, jobs in [(1, 1), (1, 2), (2, 2)]:
        out = tmp_path / f"{seed}-{jobs}"
        wallpass("match", "--games", 2, "--seed", seed, "--jobs", jobs, "--out", out)
        logs.append([path.read_bytes() for path in sorted(out.glob("*.rcg.gz"))])
    assert logs[0] == logs[1] != logs[2]
    first, second = (read_log(path) for path in sorted(out.glob("*.rcg.gz")))
    assert first.teams == second.teams[::-1] == ("Wallpass_A", "Wallpass_B")
    kept = json.loads((out / "game-0002.json").read_text())
    assert kept["names"] == ["Wallpass_A", "Wallpass_B"]


def test_a_game_that_never_ends_is_void_at_the_time_limit(tmp_path):
    options = "--extra-time", "--set", "pen_setup_wait=1000000000", "--time-limit", 1
    with pytest.raises(WallpassError, match="Game 1 is void: not over after the time limit"):
        wallpass("match", *options, "--set", "extra_half_time=1", "--out", tmp_path)


def test_errors_are_charged_to_the_team_that_made_them_on_either_side(tmp_path, monkeypatch):
    act = Player.act

    def failing(player, senses):
        if player.tactics.weights.roam == 1.25 and senses.time == 5:
            raise ValueError("a slip")
        return act(player, senses)

    monkeypatch.setattr(Player, "act", failing)
    weights = tmp_path / "weights.json"
    weights.write_text('{"format": "wallpass-weights", "version": 1, "weights": {"roam": 1.25}}')
    summary = wallpass("match", "--right", f"wallpass:weights={weights}", "--games", 2, "--out", tmp_path)
    assert [team["errors"] for team in summary["teams"]] == [0, 22]
    assert "a slip" in (tmp_path / "game-0002.Wallpass_B.txt").read_text()


def test_the_demo_leaves_a_log_and_its_replay_page(tmp_path):
    summary = wallpass("demo", "--out", tmp_path)
    assert summary["server"] == "builtin"
    assert read_log(summary["log"]).finished
    assert list(tmp_path.glob("*/*.html")) == [Path(summary["replay"])]


def test_tuning_writes_weights_and_resumes(tmp_path):
    pytest.importorskip("cmaes")
    output = tmp_path / "tuned.json"
    command = "tune", "roam=2:4", "-o", output, "--games", 1, "--population", 4
    first = wallpass(*command, "--generations", 1)
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("game-*.json")}
    second = wallpass(*command, "--generations", 2)
    assert second["generations"][0] == first["generations"][0]
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    assert load_weights(output) == Weights.new(**second["generations"][1]["estimate"])
    with pytest.raises(WallpassError, match="different games"):
        wallpass(*command, "--games", 2)
    with pytest.raises(WallpassError, match="not a weight"):
        wallpass("tune", "no_such_weight", "-o", output)


def test_tuning_moves_towards_the_weights_that_win(tmp_path):
    pytest.importorskip("cmaes")
    from training.matches.tuning import Tuner

    start = float(Weights.new().roam)
    best, bounds = start + 3, f"roam={start - 6}:{start + 6}"

    class OneBestValue:
        cycle = 0

        def __init__(self, game):
            self.game = game

        def poll(self):
            roam = load_weights(*self.game.setup.teams[0].files()).roam
            return Played(Result(1, ["A", "B"], [{"goals": 0}, {"goals": round(10 * abs(roam - best))}]))

        def stop(self):
            pass

    tuner = Tuner(Setup((OurTeam({}), OurTeam({})), Server.BUILTIN), [bounds], 1, 6, tmp_path)
    *_, last = tuner.run(8, Venue(1, OneBestValue), lambda done: None)
    assert last.estimate["roam"] == pytest.approx(best, abs=0.7)
