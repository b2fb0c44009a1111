"""wallpass match: a series between two teams, with a verdict."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from training.cli.options import (
    MAX_GAMES,
    TEAM_HELP,
    AsJson,
    HalfTime,
    Jobs,
    Overrides,
    Scheduler,
    ServerOption,
    chosen_rules,
)
from training.jobs import say
from training.matches.setup import Server, Setup
from training.matches.teams import OURS, parse_team


def match(
    left: Annotated[str, Option(metavar="TEAM", help=f"The team to judge: {TEAM_HELP}")] = OURS,
    right: Annotated[str, Option(metavar="TEAM", help="Its opponent. Sides swap after each game.")] = OURS,
    server: ServerOption = Server.AUTO,
    games: Annotated[int, Option(min=1, max=MAX_GAMES, help="How many, those already played included.")] = 1,
    out: Annotated[Path | None, Option(help="Folder for results and logs.  [default: under logs/]")] = None,
    jobs: Jobs = None,
    dask: Scheduler = None,
    seed: Annotated[int, Option(help="Fixes built-in games; on rcssserver, only the player types.")] = 0,
    stop_early: Annotated[bool, Option("--stop-early", help="Stop when a sequential test has a verdict.")] = False,
    half_time: HalfTime = None,
    real_time: Annotated[bool, Option("--real-time", help="Ten cycles a second, waiting for no one.")] = False,
    extra_time: Annotated[bool, Option("--extra-time", help="Settle draws by extra time and shoot-out.")] = False,
    overrides: Overrides = None,
    time_limit: Annotated[float | None, Option(min=1, help="Seconds after which a game is void.")] = None,
    open_network: Annotated[
        bool, Option("--open-network", help="Play on the machine's own network, so that a monitor can watch.")
    ] = False,
    record: Annotated[
        bool, Option("--record", help="Record our players, for `wallpass explain` and for training.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play a series between two teams and say which is better."""
    from training.matches.console import interruptible, progress_bar, venue
    from training.matches.folder import claim_folder
    from training.matches.report import report_text, result_line, summarise
    from training.matches.series import play_series

    shortcuts = ["synch_mode=false"] * real_time + ["nr_extra_halfs=2", "penalty_shoot_outs=true"] * extra_time
    rules = chosen_rules(half_time, shortcuts + (overrides or []))
    setup = Setup(
        (parse_team(left), parse_team(right)), server.chosen(), rules, seed, time_limit, not open_network, record
    )
    farewell = "Stopped. Finished games are kept, and the same command resumes the series."
    with interruptible(farewell), claim_folder(setup, out) as folder:
        kept = sum(number <= games and not result.void for number, result in folder.results().items())
        say(f"Playing on {setup.server.label}. Results and logs: {folder.path} ({kept} of {games} games so far)")
        with venue(setup, jobs, dask) as place, progress_bar(games) as show:
            results = play_series(
                setup,
                folder,
                games,
                place,
                stop_early=stop_early,
                on_result=lambda result: say(result_line(result)),
                on_progress=show,
            )
    summary = summarise(folder.description(), results, stop_early)
    print(json.dumps({**summary, "folder": str(folder.path)}, indent=1) if as_json else report_text(summary))
