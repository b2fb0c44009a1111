"""A bundle as a league runs it: moved, read-only, as another user, with nothing on PATH. Run it as root."""

import shlex
import shutil
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from agent.launcher import COACH, GOALIE
from agent.physics.pitch import LEFT
from benchmarks.stage import NAME, REAL_TIME, Stage, match_options, staged
from benchmarks.targets import WALLPASS, Row, report
from training.matches.attendance import attendance
from training.matches.network import HOST
from training.matches.processes import Family

TARGET_SECONDS = 3
WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
AS_NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups env -i PATH=/nowhere HOME=/nowhere"


def install(bundle: Path, target: Path) -> Path:
    """Copy as a careless organiser would, without the files' dates."""
    shutil.copytree(bundle, target, copy_function=shutil.copy)
    for path in [target, *target.rglob("*")]:
        path.chmod(path.stat().st_mode & ~WRITABLE)
    return target


def start_agents(stage: Stage, folder: Path) -> tuple[list[Family], list[float]]:
    agents, seconds = [], []
    for number in range(GOALIE, COACH + 1):
        command = shlex.join([str(folder / "start"), HOST, str(folder), str(number)])
        began = time.monotonic()
        agents.append(stage.start(f"{AS_NOBODY} {command}", f"agent-{number}"))
        stage.await_words(agents[-1], " connected")
        seconds.append(time.monotonic() - began)
    return agents, seconds


def rows(bundle: Path | None, opponent: str, half_time: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="wallpass-") as name:
        scratch = Path(name)
        scratch.chmod(0o755)
        if not bundle:
            subprocess.run([*WALLPASS, "bundle", bundle := scratch / "made"], check=True)
        folder = install(bundle, scratch / "our team")
        yield from play(folder, opponent, half_time)
        yield kill(folder, install(bundle, scratch / "another team"))


def play(folder: Path, opponent: str, half_time: int) -> Iterator[Row]:
    with staged(REAL_TIME, f"half_time={half_time}") as stage:
        agents, seconds = start_agents(stage, folder)
        measured = f"slowest {max(seconds):.1f} s, quickest {min(seconds):.1f} s"
        yield Row("Each agent connects", f"{TARGET_SECONDS} s", measured, max(seconds) <= TARGET_SECONDS)
        stage.start_team(opponent, "Opponent")
        ours = attendance(stage.await_end(), LEFT, NAME)
        missed = ours.missed / ours.cycles
        errors = sum(len(list(agent.error_lines())) for agent in agents)
        left = sum(agent.ends_within(5) for agent in agents)
    measured = (
        f"{missed:.3%} of cycles without a command, {errors} errors, {left} of {len(agents)} left at the end"
    )
    yield Row("It plays", "under 0.1%, no error", measured, missed < 0.001 and not errors and left == len(agents))


def kill(folder: Path, other_folder: Path) -> Row:
    with staged(REAL_TIME) as stage:
        agents, _ = start_agents(stage, folder)
        other_start = [
            str(other_folder / "run"),
            "start",
            f"--host={HOST}",
            "--port=6000",
            "--name=Other",
            "--agent=1",
        ]
        other = stage.start(f"{AS_NOBODY} {shlex.join(other_start)}", "other")
        stage.await_words(other, " connected")
        subprocess.run([*AS_NOBODY.split(), folder / "kill"], check=True)
        ended, spared = sum(agent.ends_within(0.5) for agent in agents), not other.ends_within(1)
    measured = (
        f"{ended} of {len(agents)} ended; the same user's other bundle {'plays on' if spared else 'ended too'}"
    )
    return Row("kill", "ends this team alone", measured, ended == len(agents) and spared)


if __name__ == "__main__":
    parser = match_options(__doc__)
    parser.add_argument("--bundle", type=Path, help="one made earlier, with the default name and ports")
    asked = parser.parse_args()
    report(rows(asked.bundle, asked.opponent, asked.half_time))
