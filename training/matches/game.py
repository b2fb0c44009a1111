"""One game from start to result, in a process of its own."""

import contextlib
import gzip
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

from agent.files import WallpassError
from training.matches.hosting import Host
from training.matches.processes import POLL_SECONDS, STOP_SIGNALS
from training.matches.results import COMMAND_LOG, OnCycle, Played, Result, Void
from training.matches.setup import Game


def _play(game: Game, on_cycle: OnCycle) -> Played:
    for team, fingerprint in zip(game.setup.teams, game.fingerprints, strict=True):
        if team.fingerprint() != fingerprint:
            raise WallpassError(
                f"{team}: its code or models differ from those that began the series. "
                "To edit while it runs, play a copy: wallpass:checkout=FOLDER"
            )
    result, began = Result(game.number, list(game.setup.names)), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="wallpass-") as name:
        folder = Path(name)
        try:
            if game.setup.in_process:
                from training.matches.builtin import play_in_process

                play_in_process(game, folder, on_cycle, result)
            else:
                Host(game, folder, on_cycle).play(result)
            # Not imported sooner: libraries shared with this process would make a team's memory look smaller.
            from training.matches.scoring import score

            score(game, folder, result)
        except Void as reason:
            result.void = str(reason)
        result.seconds = time.monotonic() - began
        files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    if COMMAND_LOG in files:
        files[f"{COMMAND_LOG}.gz"] = gzip.compress(files.pop(COMMAND_LOG), compresslevel=1)
    return Played(result, files)


def _leave(*_: object) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    sys.exit(1)


def _play_and_send(game: Game, pipe: Connection, parent: int) -> None:
    def on_cycle(cycle: int) -> None:
        asked_to_leave = signal.getsignal(signal.SIGTERM) == signal.SIG_IGN  # and the exit was swallowed
        if asked_to_leave or os.getppid() != parent:
            _leave()
        pipe.send(cycle)

    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # see nohup
            signal.signal(number, _leave)
    try:
        pipe.send(_play(game, on_cycle))
    except WallpassError as error:
        pipe.send(error)


class RunningGame:
    """A fork, so that compiled code is loaded once for a whole series and a crash costs only one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.cycle = game, 0
        context = multiprocessing.get_context("fork")
        self._pipe, far_end = context.Pipe(duplex=False)
        self._process = context.Process(target=_play_and_send, args=(game, far_end, os.getpid()))
        self._process.start()
        far_end.close()

    def poll(self) -> Played | None:
        """The game, once it is over."""
        alive = self._process.is_alive()
        try:
            while self._pipe.poll():
                message = self._pipe.recv()
                if isinstance(message, WallpassError):
                    raise message
                if isinstance(message, Played):
                    return message
                self.cycle = message
        except (EOFError, OSError):
            alive = False
        if alive:
            return None
        self.stop()
        reason = f"its process ended with code {self._process.exitcode}"
        return Played(Result(self.game.number, list(self.game.setup.names), void=reason))

    def stop(self) -> None:
        self._process.terminate()
        with contextlib.suppress(EOFError, OSError):  # it cannot end while it waits to send
            while self._process.is_alive():
                if self._pipe.poll(POLL_SECONDS):
                    self._pipe.recv_bytes()
        self._process.join()
