"""What rcssserver sent to one of our players. `python -m tests.protocol.recorded` records it anew."""

import gzip
import multiprocessing
import time
from pathlib import Path

FOLDER = Path(__file__).with_name("transcripts")
SHIRT = 9


def transcript(name):
    """(seconds, datagram) for every datagram after the welcome."""
    lines = gzip.decompress((FOLDER / f"{name}.txt.gz").read_bytes()).splitlines()
    return [(float(seconds), text + b"\0") for seconds, text in (line.split(b"\t") for line in lines)]


def record(name, side, *rules):
    from agent.launcher import COACH, GOALIE, launch
    from agent.link import Address, Link
    from benchmarks.stage import NAME, PORT, staged

    receive, began = Link.receive, time.monotonic()
    draft = FOLDER / f"{name}.txt"

    def receive_and_note(link, *arguments):
        datagram = receive(link, *arguments)
        if datagram and multiprocessing.current_process().name == f"{NAME} {SHIRT}":
            with draft.open("ab") as file:
                file.write(b"%.4f\t%b\n" % (time.monotonic() - began, datagram.rstrip(b"\0")))
        return datagram

    Link.receive = receive_and_note
    with staged(*rules) as stage:
        opponent = stage.start_team("wallpass", "Opponent")
        if side == "right":
            stage.await_words(opponent, " connected")
        launch(Address("127.0.0.1", PORT), PORT + 2, NAME, [GOALIE, COACH, *range(GOALIE + 1, COACH)])
    (FOLDER / f"{name}.txt.gz").write_bytes(gzip.compress(draft.read_bytes(), mtime=0))
    draft.unlink()


if __name__ == "__main__":
    for arguments in [
        ("real-time-left", "left", "half_time=10", "synch_mode=false"),
        ("synchronous-right", "right", "half_time=10"),
    ]:
        process = multiprocessing.get_context("fork").Process(target=record, args=arguments)
        process.start()
        process.join()
