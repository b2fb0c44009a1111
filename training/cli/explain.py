"""wallpass explain: why a recorded player did what it did."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from agent.files import WallpassError
from training.cli.options import AsJson, Behaviours, Policy, Tree, Weights, chosen_models
from training.jobs import say

if TYPE_CHECKING:
    from training.recordings.reader import Recording


def explain(
    path: Annotated[Path, Argument(metavar="GAME", help="A folder with recordings, or a file of a game in it.")],
    cycle: Annotated[
        int | None, Argument(min=0, max=10**9, help="Without it, a list of what was chosen when.")
    ] = None,
    player: Annotated[int | None, Argument(min=1, max=11, help="A shirt.  [default: who had the ball]")] = None,
    team: Annotated[
        str | None, Option("--team", "-t", help="A name, left or right, if both were recorded.")
    ] = None,
    game: Annotated[int | None, Option(help="Its number, in a series' folder.")] = None,
    log: Annotated[Path | None, Option(help="For the truth.  [default: the log beside the recordings]")] = None,
    passes: Annotated[bool, Option("--passes", help="Give the attributes and rule of every pass shown.")] = False,
    again: Annotated[
        bool, Option("--again", help="Also decide again, by today's code and the models chosen below.")
    ] = False,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    behaviours: Behaviours = None,
    as_json: AsJson = False,
) -> None:
    """Show what a recorded player believed, what it weighed and why it chose as it did."""
    from agent.recording_files import code_fingerprint
    from training.gamelog.reader import read_log
    from training.recordings.explanation import explain_step
    from training.recordings.finding import find_game
    from training.recordings.picking import find_step, of_players
    from training.recordings.truth import check_same_match
    from training.recordings.wording import overview_text, step_text

    models = chosen_models(tree, policy, weights, behaviours)
    again |= models != chosen_models("default", "default", None, None)
    files = find_game(path, game)
    paths = of_players(files.recordings, team, player)
    if cycle is None:
        if again:
            raise WallpassError("give the cycle to decide again")
        teams = _overviews(paths)
        print(json.dumps({"teams": teams}) if as_json else overview_text(teams, code_fingerprint()))
        return

    recording, step = find_step(paths, cycle)
    if recording.cut_short:
        say(f"{recording.path}: cut short, so only its whole steps were read")
    log = log or files.log
    truth = read_log(log) if log else None
    if truth:
        check_same_match(recording, truth)
    facts = explain_step(recording, step, truth)
    if again:
        facts["again"] = _again(recording, step, models)
    print(json.dumps(facts) if as_json else step_text(facts, code_fingerprint(), passes))


def _overviews(paths: list[Path]) -> list[dict[str, Any]]:
    from training.recordings.decisions import DECISION_TRACKS
    from training.recordings.explanation import overview
    from training.recordings.reader import read_recording

    teams: dict[str, list[Recording]] = {}
    for path in paths:
        recording = read_recording(path, DECISION_TRACKS)
        teams.setdefault(recording.header["team"], []).append(recording)
    return [overview(recordings) for recordings in teams.values()]


def _again(recording: "Recording", step: int, models: dict[str, str]) -> dict[str, Any]:
    from agent.tactics import load_tactics
    from training.recordings.again import decide_again
    from training.recordings.explanation import explain_step

    fresh, unmatched = decide_again(recording, step, load_tactics(**models))
    return explain_step(fresh, 0, None) | {"unmatched": unmatched}
