"""wallpass tune: search for better values of named weights by playing series."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from agent.files import WallpassError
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

MAX_POPULATION = 1000


def tune(
    weights: Annotated[list[str], Argument(metavar="NAME[=LOW:HIGH]...", help="Weights, and where to search.")],
    output: Annotated[Path, Option("-o", "--output", help="The weights file to write after each generation.")],
    team: Annotated[
        str, Option("--team", metavar="TEAM", help="Our team, with the weights to start from.")
    ] = OURS,
    against: Annotated[str, Option(metavar="TEAM", help=f"The opponent: {TEAM_HELP}")] = OURS,
    server: ServerOption = Server.AUTO,
    generations: Annotated[int, Option(min=1, help="How many, those already played included.")] = 20,
    population: Annotated[
        int | None,
        Option(min=4, max=MAX_POPULATION, help="Candidates in a generation.  [default: 4 + 3 ln weights]"),
    ] = None,
    games: Annotated[int, Option(min=1, max=MAX_GAMES, help="Games for each candidate.")] = 4,
    out: Annotated[Path | None, Option(help="Folder for the results.  [default: OUTPUT.tuning]")] = None,
    jobs: Jobs = None,
    dask: Scheduler = None,
    seed: int = 0,
    half_time: HalfTime = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
) -> None:
    """Tune named weights against an opponent. The same command resumes."""
    from training.matches.console import interruptible, progress_bar, venue
    from training.matches.tuning import Tuner

    setup = Setup(
        (parse_team(team), parse_team(against)), server.chosen(), chosen_rules(half_time, overrides), seed
    )
    folder = out or output.with_suffix(".tuning")
    if any(output.resolve() in side.files() for side in setup.teams):
        raise WallpassError(f"{output}: a team plays with this file; write to another")
    tuner = Tuner(setup, weights, games, population, folder)
    total = generations * tuner.optimiser.population_size * games
    say(f"Playing {total} games on {setup.server.label}. Results: {folder}")
    history = []
    farewell = "Stopped. Finished games are kept, and the same command resumes the tuning."
    with interruptible(farewell), venue(setup, jobs, dask) as place, progress_bar(total) as show:
        for generation in tuner.run(generations, place, show):
            tuner.save(generation.estimate, output)
            history.append(dataclasses.asdict(generation))
            values = ", ".join(f"{name}={value:g}" for name, value in generation.estimate.items())
            say(f"Generation {generation.number}: {generation.goal_difference:+.2f} goals a game; now {values}")
    if as_json:
        print(json.dumps({"output": str(output), "folder": str(folder), "generations": history}, indent=1))
    else:
        print(f"Wrote {output}. A search also follows luck, so confirm it with `wallpass match` and another seed.")
