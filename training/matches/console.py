"""What the commands that play games show while they run. All of it goes to standard error."""

import contextlib
import importlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

from training.jobs import all_cores, say
from training.matches.network import FIRST_PORT, can_confine
from training.matches.processes import STOP_SIGNALS
from training.matches.series import Venue
from training.matches.setup import Server, Setup

INTERRUPTED = 130
SECONDS_TO_LOAD = 8
SECONDS_BETWEEN_REDRAWS = 0.25


@contextlib.contextmanager
def venue(setup: Setup, jobs: int | None, scheduler: str | None) -> Iterator[Venue]:
    """This machine, or the cluster of a Dask scheduler."""
    if scheduler:
        from training.matches.cluster import connected

        with connected(scheduler) as cluster:
            _announce_network(setup, cluster.can_confine)
            yield Venue(jobs or cluster.slots, cluster.start)
    else:
        _announce_network(setup, can_confine)
        if setup.in_process:
            _load_kernels()
        yield Venue(jobs or all_cores())


def _load_kernels() -> None:
    """Once, here, so that every game's process starts with them."""
    notice = threading.Timer(SECONDS_TO_LOAD, say, ["Still loading: a first run compiles for a minute or two."])
    notice.start()
    try:
        for module in ("builtin", "scoring"):
            importlib.import_module(f"training.matches.{module}")
    finally:
        notice.cancel()
        notice.join()


def _announce_network(setup: Setup, confinable: Callable[[], bool]) -> None:
    if not setup.confine:
        say(f"A monitor can watch on the first free port from {FIRST_PORT}.")
    if setup.server is Server.RCSSSERVER and not (setup.confine and confinable()):
        cause = "This system does not let us give it a private network, so " if setup.confine else ""
        say(
            f"Warning: {cause}rcssserver listens on every network interface, and anyone who can reach "
            "this machine can join the game. --server builtin listens on loopback only."
        )


@contextlib.contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float], None]]:
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    # No refreshing thread, because games are forked from this process.
    with Progress(
        *columns, console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    ) as bar:
        task, drawn = bar.add_task("", total=total), 0.0

        def show(done: float) -> None:
            nonlocal drawn
            if bar.get_time() - drawn > SECONDS_BETWEEN_REDRAWS:
                drawn = bar.get_time()
                bar.update(task, completed=done, refresh=True)

        yield show


@contextlib.contextmanager
def interruptible(farewell: str) -> Iterator[None]:
    """Treat being told to end like Ctrl-C, so that games are stopped in good order."""
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # see nohup
    before = {number: signal.signal(number, signal.default_int_handler) for number in {signal.SIGINT, *heeded}}
    try:
        yield
    except KeyboardInterrupt:
        say(farewell)
        sys.exit(INTERRUPTED)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
