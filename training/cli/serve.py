"""wallpass serve: the built-in server on UDP."""

import secrets
import signal
from pathlib import Path
from typing import Annotated

import typer

from agent.files import WallpassError
from training.matches.network import COACH_PORT_OFFSET


def serve(
    options: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME=VALUE]...", help="rcssserver's options, such as synch_mode=true half_time=60."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65533, help="For players and monitors; 0 picks a free one.")
    ] = 6000,
    coach_port: Annotated[int | None, typer.Option(min=0, max=65535, help="[default: the port plus 2]")] = None,
    seed: Annotated[
        int | None, typer.Option(help="For noise and player types. [default: drawn and printed]")
    ] = None,
    log: Annotated[Path | None, typer.Option(dir_okay=False, help="Write the game log (.rcg or .rcg.gz).")] = None,
    commands: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the command log (.rcl or .rcl.gz).")
    ] = None,
) -> None:
    """Run the built-in server on UDP, for teams and monitors to connect to as they would to rcssserver."""
    from training.simulator.options import parse_options

    settings = parse_options(options or [])
    if log and commands and log.resolve() == commands.resolve():
        raise WallpassError(f"{log}: the game log and the command log need a file each")
    from training.simulator.udp.server import Server

    seed = secrets.randbelow(2**31) if seed is None else seed
    ports = port, port and port + COACH_PORT_OFFSET if coach_port is None else coach_port
    with Server(settings, host, ports, seed, log, commands) as server:
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: setattr(server, "stopping", True))
        print(f"Listening on {host}, port {server.port}, coach port {server.coach_port}", flush=True)
        print(f"Seed {seed}", flush=True)
        server.run()
        late = server.late
    if late:
        raise WallpassError(f"gave up at cycle {server.stadium.time}: no (done) from {', '.join(late)}")
    print(f"Ended at cycle {server.stadium.time}: {server.result}")
