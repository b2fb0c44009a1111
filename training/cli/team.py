"""wallpass team and wallpass bundle: join a running server, or make a folder that does so in a tournament."""

from pathlib import Path
from typing import Annotated

import typer

from training.cli.options import Behaviours, Policy, Tree, Weights, chosen_models
from training.jobs import say
from training.matches.network import COACH_PORT_OFFSET

Port = Annotated[int, typer.Option("--port", "-p", min=1, max=65533, help="The server's port for players.")]
CoachPort = Annotated[
    int | None,
    typer.Option("--coach-port", "-P", min=1, max=65535, help="Its port for coaches.  [default: port + 2]"),
]
Name = Annotated[str, typer.Option("--name", "-t", help="The team's name.")]


def team(
    host: Annotated[str, typer.Option("--host", "-h", help="The server's host.")] = "localhost",
    port: Port = 6000,
    coach_port: CoachPort = None,
    name: Name = "Wallpass",
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=11, help="Players, goalie included.")] = 11,
    no_coach: Annotated[bool, typer.Option("--no-coach", "-C", help="Play without the coach.")] = False,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    behaviours: Behaviours = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record each player there, for `wallpass explain`.")
    ] = None,
) -> None:
    """Play a match on a running server, with one process for each player and the coach."""
    from agent.launcher import COACH, GOALIE, launch
    from agent.link import Address

    # The coach comes early, to have its types chosen by the time that the last player allows a kick-off.
    agents = [GOALIE, *([] if no_coach else [COACH]), *range(GOALIE + 1, count + 1)]
    coach_port = coach_port or port + COACH_PORT_OFFSET
    launch(
        Address(host, port), coach_port, name, agents, record, **chosen_models(tree, policy, weights, behaviours)
    )


def bundle(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    name: Name = "Wallpass",
    country: Annotated[str, typer.Option(help="For team.yml.")] = "",
    port: Port = 6000,
    coach_port: CoachPort = None,
    tree: Tree = "default",
    policy: Policy = "default",
    weights: Weights = None,
    behaviours: Behaviours = None,
) -> None:
    """Write a tournament folder, with start, kill and team.yml, that runs without Python installed."""
    from training.bundle import write_bundle

    ports = port, coach_port or port + COACH_PORT_OFFSET
    write_bundle(folder, name, country, ports, chosen_models(tree, policy, weights, behaviours), say)
    print(f"Wrote {folder}. Each agent starts with: {folder / 'start'} HOST BASEDIR NUM")
