"""Starts a team: load everything once, connect the agents one by one, and stay until the match ends."""

import contextlib
import gc
import logging
import multiprocessing
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from agent.files import WallpassError
from agent.link import Address, knock
from agent.recording_files import prepare_folder

if TYPE_CHECKING:
    from agent.squad import Squad

log = logging.getLogger(__name__)

GOALIE, COACH = 1, 12  # the league's numbers for agents; those between are field players
TEAM_NAME = re.compile(r"[A-Za-z0-9_-]{1,15}")
LOADING_CPU_SECONDS = 3.0  # more than this means compiling; wall time would depend on the load
PROGRESS_SECONDS = 10.0


def launch(
    address: Address,
    coach_port: int,
    team: str,
    agents: Sequence[int],
    record: Path | None = None,
    /,
    **models: str,
) -> None:
    """Play one match with these agents, taking over the process. `models` go to `load_tactics`."""
    check_team_name(team)
    _prepare_process(team)
    knock(address)
    if record:
        prepare_folder(record, team)
    squad = load(address, team, models, record)
    try:
        mode = ""
        for agent in agents:
            if agent == COACH:
                squad.add_coach(coach_port)
            else:
                mode = squad.add_player(goalie=agent == GOALIE)
        log.info("%d connected to %s", len(agents), address)
        if mode == "before_kick_off":
            log.info(
                "waiting for kick-off. Unless the server runs with server::auto_mode=true, "
                "start each half from the monitor (Ctrl-K in rcssmonitor)"
            )
        squad.watch()
    finally:
        squad.dismiss()


def check_team_name(team: str) -> None:
    if not TEAM_NAME.fullmatch(team):
        raise WallpassError(f"{team!r}: a team's name is 1 to 15 letters, digits, - or _")


def load(address: Address, team: str, models: dict[str, str], record: Path | None = None) -> "Squad":
    """Compile or load every kernel and model. Nothing is left to do during the match."""
    with _progress():
        from agent.squad import Squad
        from agent.tactics import load_tactics

        return Squad(address, team, load_tactics(**models), record)


def _prepare_process(team: str) -> None:
    multiprocessing.current_process().name = team
    logging.basicConfig(format="%(processName)s: %(message)s")
    logging.getLogger("agent").setLevel(logging.INFO)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]  # numba would load it, for nothing
    gc.disable()  # loading makes little garbage, and searching for it would take a fifth of the time


@contextlib.contextmanager
def _progress() -> Iterator[None]:
    started, cpu_before, loaded = time.monotonic(), time.process_time(), threading.Event()

    def report() -> None:
        while time.process_time() - cpu_before < LOADING_CPU_SECONDS and not loaded.wait(0.25):
            pass
        while not loaded.is_set():
            gc.enable()  # compiling does make garbage
            log.info("compiling, which only the first run needs (%.0f s so far)", time.monotonic() - started)
            loaded.wait(PROGRESS_SECONDS)

    reporter = threading.Thread(target=report)
    reporter.start()
    try:
        yield
    finally:
        loaded.set()
        reporter.join()
