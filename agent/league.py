"""What a bundle's scripts run: `python -m agent.league start|kill|prepare`."""

import argparse
import contextlib
import os
import signal
import sys
import time
from pathlib import Path

from agent.files import WallpassError
from agent.launcher import COACH, GOALIE, launch, load
from agent.link import Address

SECONDS_TO_OBEY = 2.0
POLL_SECONDS = 0.05


def bundle_processes() -> list[int]:
    """The agents that this bundle's own interpreter runs. A read-only folder cannot keep a list of them."""
    interpreter = Path("/proc/self/cmdline").read_bytes().rpartition(b"\0kill\0")[0]
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cmdline").read_bytes().startswith(interpreter + b"\0start\0"):
                found.append(int(process.name))
    return found


def kill() -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        for process in bundle_processes():
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(process, number)
        deadline = time.monotonic() + SECONDS_TO_OBEY
        while bundle_processes() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
    if survivors := bundle_processes():
        raise WallpassError(f"cannot end processes {survivors}; run kill as the user who started them")


def main() -> None:
    parser = argparse.ArgumentParser(prog="wallpass")
    parser.add_argument("job", choices=["start", "kill", "prepare"])
    parser.add_argument("--host")
    parser.add_argument("--port", type=int)
    parser.add_argument("--coach-port", type=int)
    parser.add_argument("--name")
    parser.add_argument("--agent", type=int, choices=range(GOALIE, COACH + 1))
    parser.add_argument("--model", nargs=2, action="append", default=[], metavar=("KIND", "NAME"))
    asked = parser.parse_args()
    models = dict(asked.model)
    try:
        if asked.job == "start":
            launch(Address(asked.host, asked.port), asked.coach_port, asked.name, [asked.agent], **models)
        elif asked.job == "kill":
            kill()
        else:
            load(Address("", 0), "", models)
    except WallpassError as error:
        sys.exit(f"wallpass: {error}")


if __name__ == "__main__":
    main()
