"""wallpass team"""

from typing import Annotated

import typer


def team(
    host: Annotated[str, typer.Option("--host", "-h", help="The server's host.")] = "localhost",
    port: Annotated[int, typer.Option("--port", "-p", min=1, max=65533, help="Its port for players.")] = 6000,
    coach_port: Annotated[
        int | None,
        typer.Option("--coach-port", "-P", min=1, max=65535, help="Its port for coaches.  [default: port + 2]"),
    ] = None,
    name: Annotated[str, typer.Option("--name", "-t", help="The team's name.")] = "Wallpass",
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=11, help="Players, goalie included.")] = 11,
    no_coach: Annotated[bool, typer.Option("--no-coach", "-C", help="Play without the coach.")] = False,
    tree: Annotated[str, typer.Option(help="A shipped pass tree's name, or a file.")] = "default",
    policy: Annotated[str, typer.Option(help="A shipped policy's name, or a file.")] = "default",
    weights: Annotated[str | None, typer.Option(help="A file of weights that replace the tuned ones.")] = None,
) -> None:
    """Play a match on a running server, with one process for each player and the coach."""
    from agent.launcher import COACH, GOALIE, launch
    from agent.link import Address

    # The coach comes early, to have its types chosen by the time that the last player allows a kick-off.
    agents = [GOALIE, *([] if no_coach else [COACH]), *range(GOALIE + 1, count + 1)]
    models = {"tree": tree, "policy": policy} | ({"weights": weights} if weights else {})
    launch(Address(host, port), coach_port or port + 2, name, agents, **models)
