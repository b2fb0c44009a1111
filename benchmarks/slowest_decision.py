"""The CPU time of every decision of every player in one match on rcssserver."""

import mmap
import time
from collections.abc import Iterator

import numpy as np

from agent.launcher import COACH, GOALIE, launch
from agent.link import Address
from agent.physics.pitch import TEAM_SIZE
from agent.player import Player
from agent.protocol.command import Command
from agent.protocol.senses import Senses
from benchmarks.stage import NAME, PORT, match_options, staged
from benchmarks.targets import Row, report
from training.matches.network import COACH_PORT_OFFSET, HOST

TARGET_MS = 30
MAX_STEPS = 50_000


def time_decisions() -> np.ndarray:
    """Wrap Player.act. The forked players write milliseconds into the array returned, by shirt and step."""
    shared = np.frombuffer(mmap.mmap(-1, 8 * TEAM_SIZE * MAX_STEPS)).reshape(TEAM_SIZE, MAX_STEPS)
    act = Player.act

    def timed(player: Player, senses: Senses) -> Command:
        began = time.thread_time()
        command = act(player, senses)
        shared[player.world.me, senses.step] = 1000 * (time.thread_time() - began)
        return command

    Player.act = timed
    return shared


def rows(opponent: str, half_time: int) -> Iterator[Row]:
    times = time_decisions()
    with staged(f"half_time={half_time}") as stage:
        stage.start_team(opponent, "Opponent")
        launch(Address(HOST, PORT), PORT + COACH_PORT_OFFSET, NAME, [GOALIE, COACH, *range(GOALIE + 1, COACH)])
    times = times[:, 1:][times[:, 1:] > 0]  # step 0 is the rehearsal, before connecting
    measured = f"{times.max():.2f} ms; mean {times.mean():.3f} ms, 99.9% under {np.quantile(times, 0.999):.2f} ms"
    yield Row(f"Slowest of {len(times)} decisions", f"under {TARGET_MS} ms", measured, times.max() < TARGET_MS)


if __name__ == "__main__":
    asked = match_options(__doc__).parse_args()
    report(rows(asked.opponent, asked.half_time))
