"""Games on a Dask cluster. Each machine needs the same Wallpass; models are sent and logs come back."""

import contextlib
import dataclasses
import pickle
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from agent.files import WallpassError
from training.matches.network import can_confine
from training.matches.results import Played
from training.matches.setup import Game, Server
from training.matches.teams import OurTeam, Team, python_module

try:
    import distributed
except ImportError as error:
    raise WallpassError("a series on a cluster needs Dask: pip install 'wallpass[cluster]'") from error

SECONDS_TO_CONNECT = 10
SECONDS_TO_STOP = 15
SECONDS_BETWEEN_CHECKS = 0.2


class RemoteGame:
    cycle = 0  # workers do not report it

    def __init__(self, client: distributed.Client, game: Game) -> None:
        self.game = game
        key = f"wallpass-game-{uuid.uuid4()}"
        self._stop = distributed.Event(key, client)
        models = {str(path): path.read_bytes() for team in game.setup.teams for path in team.files()}
        self._future = client.submit(_run_task, game, models, self._stop, key=key)

    def poll(self) -> Played | None:
        return self._future.result() if self._future.done() else None

    def stop(self) -> None:
        if not self._future.done():  # Dask cannot cancel a task that has begun
            self._stop.set()
            with contextlib.suppress(TimeoutError):
                distributed.wait(self._future, SECONDS_TO_STOP)


class Cluster:
    def __init__(self, client: distributed.Client) -> None:
        self._client = client
        self.slots = sum(client.nthreads().values())

    def can_confine(self) -> bool:
        return all(self._client.run(_can_confine).values())

    def start(self, game: Game) -> RemoteGame:
        if game.setup.server is Server.RCSSSERVER:
            time.sleep(1)  # machines cannot take turns among themselves, and the second is the noise seed
        return RemoteGame(self._client, game)


@contextlib.contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        client = distributed.Client(address, timeout=SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise WallpassError(f"{address}: no Dask scheduler there: {error}") from error
    with client:
        cluster = Cluster(client)
        if not cluster.slots:
            raise WallpassError(f"{address}: the cluster has no workers")
        yield cluster


def _can_confine() -> bool:
    return can_confine()  # Dask inspects the function that it is given, and the cached one is an object


def _run_task(game: Game, models: dict[str, bytes], stop: distributed.Event) -> Played | None:
    """A worker has threads and may not fork, so a fresh interpreter plays the game."""
    with tempfile.TemporaryDirectory(prefix="wallpass-") as folder:
        copies = {
            original: Path(folder, f"{index}-{Path(original).name}") for index, original in enumerate(models)
        }
        for original, copy in copies.items():
            copy.write_bytes(models[original])

        def relocated(team: Team) -> Team:
            if not isinstance(team, OurTeam):
                return team
            return OurTeam(
                {name: str(copies.get(value, value)) for name, value in team.settings.items()}, team.checkout
            )

        first, second = map(relocated, game.setup.teams)
        letter = Path(folder, "letter")
        letter.write_bytes(
            pickle.dumps(dataclasses.replace(game, setup=dataclasses.replace(game.setup, teams=(first, second))))
        )
        with subprocess.Popen([*python_module("training.matches.worker"), letter]) as process:
            while process.poll() is None:
                if stop.wait(SECONDS_BETWEEN_CHECKS):
                    process.terminate()
                    return None
        if process.returncode:
            raise WallpassError(f"game {game.number} failed on its worker; the worker's output says why")
        answer = pickle.loads(letter.read_bytes())
    if isinstance(answer, WallpassError):
        raise answer
    return answer
