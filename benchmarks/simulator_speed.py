"""CPU time of a full self-play match on the built-in simulator, and of its parts.

    python benchmarks/simulator_speed.py

The parts replay that match's own commands, so they do the same work. Exits with 1 if a target is missed.
"""

import tempfile
import time
from pathlib import Path

from agent.physics.pitch import LEFT, RIGHT
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from benchmarks.targets import Row, report
from training.simulator.cycle import play_cycle
from training.simulator.match import Match
from training.simulator.options import parse_options
from training.simulator.referee import kick_off

MATCH_SECONDS, SIMULATOR_SECONDS, CYCLES_PER_SECOND = 15, 3, 100_000


def lined_up() -> Match:
    match, tactics = (
        Match(1, parse_options(["nr_extra_halfs=0", "penalty_shoot_outs=false"]).rules),
        load_tactics(),
    )
    match.add_team(LEFT, tactics)
    match.add_team(RIGHT, tactics)
    return match


def main() -> None:
    played, replayed, bare = lined_up(), lined_up(), lined_up().stadium
    script, kick_offs = [], set()

    def keep(_: int) -> None:
        script.append(played.commands.copy())
        if played.game.mode == Mode.BEFORE_KICK_OFF:
            kick_offs.discard(len(script) - 1)
            kick_offs.add(len(script))

    with tempfile.TemporaryDirectory() as folder:
        logs = Path(folder, "played.rcg.gz"), Path(folder, "replayed.rcg.gz")
        began = time.process_time()
        result = played.play(logs[0], keep)
        whole = time.process_time() - began

        replayed.players.clear()
        began = time.process_time()
        with replayed.recording(logs[1]):
            for replayed.commands in script:
                replayed.step()
        simulator = time.process_time() - began
        assert logs[0].read_bytes() == logs[1].read_bytes()

    began = time.process_time()
    for step, commands in enumerate(script):
        if step in kick_offs:
            kick_off(bare)
        play_cycle(bare, commands)
    rate = len(script) / (time.process_time() - began)
    assert bare.ball.pos == played.ball.pos

    print(f"{len(script)} steps, score {result.score[LEFT]}:{result.score[RIGHT]}")
    report(
        [
            Row("Whole match", f"{MATCH_SECONDS} s", f"{whole:.1f} s", whole <= MATCH_SECONDS),
            Row("Without players", f"{SIMULATOR_SECONDS} s", f"{simulator:.2f} s", simulator <= SIMULATOR_SECONDS),
            Row(
                "Physics and referee", f"{CYCLES_PER_SECOND:,}", f"{rate:,.0f} cycles/s", rate >= CYCLES_PER_SECOND
            ),
        ]
    )


if __name__ == "__main__":
    main()
