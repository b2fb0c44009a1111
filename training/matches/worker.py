"""Plays one game for a Dask worker: the file named holds the game, and then what came of it."""

import pickle
import signal
import sys
import time
from pathlib import Path

from agent.files import WallpassError
from training.matches.game import RunningGame
from training.matches.processes import POLL_SECONDS


def answer(letter: Path) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    running = RunningGame(pickle.loads(letter.read_bytes()))
    try:
        while not (played := running.poll()):
            time.sleep(POLL_SECONDS)
        letter.write_bytes(pickle.dumps(played))
    except WallpassError as error:
        letter.write_bytes(pickle.dumps(error))
    finally:
        running.stop()


if __name__ == "__main__":
    answer(Path(sys.argv[1]))
