"""What recording costs, and how soon `wallpass explain` and a page with decisions answer.

One seeded match is played on the built-in server, without and with recording, step by step in turn, so that both
meet the same load. Exits with 1 on a missed target.
"""

import argparse
import tempfile
import time
from pathlib import Path

from agent.physics.pitch import LEFT, RIGHT
from agent.tactics import load_tactics
from benchmarks.targets import WALLPASS, Row, cost_of, report
from training.simulator.match import Match
from training.simulator.options import parse_options

STEPS_IN_TURN = 50


def new_match(seed: int, half_time: int) -> Match:
    match = Match(
        seed, parse_options([f"half_time={half_time}", "nr_extra_halfs=0", "penalty_shoot_outs=false"]).rules
    )
    for side in (LEFT, RIGHT):
        match.add_team(side, load_tactics())
    return match


def play_both(folder: Path, seed: int, half_time: int) -> tuple[list[float], int]:
    """The CPU seconds of each, and the steps taken. Both write the game's log, as `wallpass match` does."""
    plain, recorded, seconds, steps = new_match(seed, half_time), new_match(seed, half_time), [0.0, 0.0], 0
    with (
        plain.recording(folder / "plain.rcg.gz"),
        recorded.recording(folder / "game/game.rcg.gz"),
        recorded.recording_players(folder / "game"),
    ):
        while not plain.over:
            for index, match in enumerate((plain, recorded)):
                began = time.process_time()
                for _ in range(STEPS_IN_TURN):
                    if not match.over:
                        match.step()
                        steps += index
                seconds[index] += time.process_time() - began
    return seconds, steps


def cpu_seconds(*arguments: object) -> float:
    """Of a whole command, start-up included: the least of three runs."""
    return min(cost_of(*WALLPASS, *arguments).cpu for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--half-time", type=int, default=300)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        game, page = Path(name, "game"), Path(name, "page.html")
        (plain, recorded), steps = play_both(Path(name), arguments.seed, arguments.half_time)
        sizes = [path.stat().st_size for path in game.glob("*.rec")]
        microseconds = (recorded - plain) / steps / len(sizes) * 1e6
        print(f"CPU: {plain:.1f} s, and {recorded:.1f} s recorded: {microseconds:.1f} µs a player and step")
        print(f"Disk: {sum(sizes) / len(sizes) / 1e6:.1f} MB a player")
        explain = ("explain", game, 20 * arguments.half_time - 2, 7, "--team", "left")
        rows = [
            ("Recording, % more CPU", 100 * (recorded / plain - 1), 10),
            ("explain, CPU seconds", cpu_seconds(*explain), 3),
            ("explain --again, CPU seconds", cpu_seconds(*explain, "--again"), 3),
            ("Page with decisions, CPU seconds", cpu_seconds("replay", game / "game.rcg.gz", "-o", page), 2),
            ("Page with decisions, MB", page.stat().st_size / 1e6, 5),
        ]
    report(Row(what, f"under {target}", f"{figure:.2f}", figure < target) for what, figure, target in rows)


if __name__ == "__main__":
    main()
