"""Time every command and the manual's Python calls, start-up included, and print a Markdown table.

The usual input is one full match, which the script plays. Ten times that is ten such logs, or one log and its
recordings of ten times the length, one a side. What plays games runs briefly and then ten times as long; --full
makes that ten times the command's default, which takes about an hour.

With --cold the small inputs run in turn on one empty cache, so each compiles what those above it have not. Add
--only for one command's cost alone. Targets are in wall time, which needs a quiet machine. Exits with 1 on a miss.
"""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from agent.files import WallpassError
from benchmarks.targets import WALLPASS, Cost, cost_of
from training.matches.teams import THIS_CHECKOUT

HELP_SECONDS, LOG_SECONDS, EXPLAIN_SECONDS = 0.3, 2, 3
ONE, TEN, LONG = "one/game-0001.rcg.gz", "ten", "long/game.rcg.gz"
PLAYING = "--server builtin --jobs 1"
OVER_UDP = shlex.join(["--right", f"wallpass:checkout={THIS_CHECKOUT}"])

# This runs in a process of its own, since a command's peak memory starts from that of its parent.
LONG_MATCH = f"""
from pathlib import Path
from agent.tactics import load_tactics
from training.simulator.match import Match
from training.simulator.options import parse_options
match = Match(0, parse_options(["half_time=-1"]).rules)
for side in (0, 1):
    match.add_team(side, load_tactics(), shirts=[7])
with match.recording(Path("{LONG}")), match.recording_players(Path("long")):
    while match.stadium.time < 60_000:
        match.step()
"""
WARM_UP = f"""
import compileall, agent.squad, training.recordings.again, training.simulator.udp.server, training.rl.possession
from training import ID3Classifier
ID3Classifier.textbook().fit([[0.0, 1.0], [1.0, 0.0]], [0, 1]).predict([[0.0, 1.0], [1.0, 0.0]])
for package in ("agent", "training"):
    compileall.compile_dir({str(THIS_CHECKOUT)!r} + "/" + package, quiet=2)
"""


class Size(NamedTuple):
    label: str
    value: object = None


class Job(NamedTuple):
    name: str
    text: str  # a command's arguments, or lines of Python; {} stands for a size's value
    sizes: tuple[Size, ...]  # small, large, and large with --full
    target: float | None = None  # seconds, warm, on the small input
    always_compiles: bool = False

    def run(self, size: Size, folder: Path) -> Cost:
        text = self.text.replace("{}", str(size.value))
        command = [sys.executable, "-c", text] if "import " in text else [*WALLPASS, *shlex.split(text)]
        return cost_of(*command, folder=folder)


def counts(unit: str, *numbers: int) -> tuple[Size, ...]:
    return tuple(Size(f"{number:,} {unit}", number) for number in numbers)


NO_INPUT = (Size(""),)
LOGS = Size("1 log", ONE), Size("10 logs", TEN)
LENGTHS = Size("6,000 cycles", ONE), Size("60,000 cycles", LONG)
UNRECORDED = Size("6,000 cycles", "bare/one.rcg.gz"), Size("60,000 cycles", "bare/long.rcg.gz")
LAST_CYCLES = Size("cycle 5,990", f"{ONE} 5990"), Size("cycle 59,990", f"{LONG} 59990")
HALVES = counts("s halves", 10, 100, 3000)

COMMANDS = [
    Job("--help", "--help", NO_INPUT, HELP_SECONDS),
    Job("passes", "passes {} -o passes.csv", LOGS, LOG_SECONDS),
    Job("train tree", "train tree {} -o tree.json", LOGS, LOG_SECONDS),
    Job("train policy", "train policy {} -o policy.json", LOGS, LOG_SECONDS),
    Job("compare", "compare {}", LOGS, LOG_SECONDS),
    Job("replay", "replay {}", UNRECORDED, LOG_SECONDS),
    Job("replay, recorded", "replay {}", LENGTHS, LOG_SECONDS),
    Job("picture", "picture {}", LAST_CYCLES, LOG_SECONDS),
    Job("explain", "explain {} 7 -t left", LAST_CYCLES, EXPLAIN_SECONDS),
    Job("explain --again", "explain {} 7 -t left --again", LAST_CYCLES, EXPLAIN_SECONDS),
    Job("train baseline", "train baseline always-pass -o baseline.json", NO_INPUT),
    Job("match", f"match {PLAYING} --half-time {{}} --out series-{{}}", HALVES),
    Job("demo", "demo --server builtin --seed 0 --half-time {}", HALVES),
    Job(
        "serve and team twice, by match",
        f"match {PLAYING} {OVER_UDP} --half-time {{}} --out udp-{{}}",
        counts("s halves", 1, 10, 3000),
    ),
    Job(
        "tune",
        f"tune roam {PLAYING} --generations 1 --games 1 --half-time {{}} -o tuned-{{}}.json",
        counts("s halves", 2, 20, 3000),
    ),
    Job("screen", "screen roam --games 12 --half-time {}", counts("s halves", 2, 20, 300)),
    Job("drill passing", "drill passing -n {}", counts("passes", 30, 300, 20_000)),
    Job("drill shooting", "drill shooting -n {}", counts("shots", 10, 100, 5000)),
    Job("drill dribble-or-pass", "drill dribble-or-pass -n {}", counts("attacks", 2, 20, 2000)),
    Job("drill experiment", "drill experiment -n {}", counts("passes", 400)),
    Job("train all", "train all {} -o models --passes 30 --bouts 1 --attacks 3", LOGS),
    Job("bundle", "bundle team", NO_INPUT, always_compiles=True),
]
PYTHON_CALLS = [
    Job(
        "read_log, player_table, event_table, summarise",
        """from training.gamelog.reader import read_log
from training.gamelog.summary import summarise
from training.gamelog.tables import event_table, player_table
log = read_log("{}"); player_table(log); event_table(log); summarise(log)""",
        LENGTHS,
        LOG_SECONDS,
    ),
    Job(
        "load_passes, ID3Classifier, rules",
        """from agent.decision.attributes import PAPER
from training import ID3Classifier
from training.gamelog.inputs import load_passes
from training.trees.rules import rules
passes = load_passes("{}")
model = ID3Classifier().fit(passes[list(PAPER)], passes["success"])
model.predict_proba(passes); list(rules(model))""",
        LOGS,
        LOG_SECONDS,
    ),
    Job(
        "load_steps, learn_policy",
        """from training.gamelog.inputs import load_steps
from training.rl.possession import learn_policy
learn_policy(load_steps("{}"))""",
        LOGS,
        LOG_SECONDS,
    ),
    Job(
        "read_recording",
        """from pathlib import Path
from training.recordings.reader import read_recording
read_recording(min(Path("{}").parent.glob("*07.rec")))""",
        LENGTHS,
        LOG_SECONDS,
    ),
    Job(
        "play_match",
        """from agent.tactics import load_tactics
from training.simulator.match import play_match
from training.simulator.options import parse_options
rules = parse_options(["half_time={}", "nr_extra_halfs=0", "penalty_shoot_outs=false"]).rules
play_match(load_tactics(), load_tactics(), 1, rules)""",
        HALVES,
    ),
    Job(
        "gymnasium.make, reset, step",
        """import gymnasium
env = gymnasium.make("training.simulator.drills.environment:wallpass/DribbleOrPass-v0")
for seed in range({}):
    env.reset(seed=seed)
    while not any(env.step(1)[2:4]): pass""",
        counts("episodes", 5, 50, 2000),
    ),
]


def make_inputs(folder: Path, with_large: bool) -> None:
    cost_of(*WALLPASS, "match", *PLAYING.split(), "--record", "--out=one", folder=folder)
    links = {"bare/one.rcg.gz": ONE}
    if with_large:
        cost_of(sys.executable, "-c", LONG_MATCH, folder=folder)
        links |= {"bare/long.rcg.gz": LONG} | {f"{TEN}/{number}.rcg.gz": ONE for number in range(10)}
    for name, original in links.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).hardlink_to(folder / original)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def cells(size: Size, cost: Cost) -> tuple[str, str, str]:
    return size.label, f"{cost.wall:.2f} ({cost.cpu:.2f})", f"{cost.megabytes:.0f}"


def time_warm(jobs: list[Job], folder: Path, full: bool) -> bool:
    cost_of(sys.executable, "-c", WARM_UP)
    print_row("Warm", "Small input", "Seconds (CPU)", "MB", "Target", "Large input", "Seconds (CPU)", "MB")
    print_row(*["---"] * 8)
    all_met = True
    for job in (job for job in jobs if not job.always_compiles):
        small, *larger = job.sizes
        cost = job.run(small, folder)
        met = job.target is None or cost.wall <= job.target
        verdict = f"{job.target:g} s: {'met' if met else '**missed**'}" if job.target else ""
        large = larger[-1 if full else 0] if larger else None
        print_row(
            job.name, *cells(small, cost), verdict, *(cells(large, job.run(large, folder)) if large else [""] * 3)
        )
        all_met &= met
    return all_met


def time_cold(jobs: list[Job], folder: Path) -> None:
    os.environ["WALLPASS_CACHE"] = str(folder / "cache")
    print_row("In turn, from an empty cache", "Input", "Seconds (CPU)", "MB")
    print_row(*["---"] * 4)
    for job in jobs:
        print_row(job.name, *cells(job.sizes[0], job.run(job.sizes[0], folder)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--only", nargs="+", default=[""], metavar="START", help="the rows whose names start so")
    asked = parser.parse_args()
    jobs = [job for job in COMMANDS + PYTHON_CALLS if job.name.startswith(tuple(asked.only))]
    os.environ["PYTHONPATH"] = str(THIS_CHECKOUT)
    with tempfile.TemporaryDirectory(prefix="wallpass-") as name:
        make_inputs(Path(name), with_large=not asked.cold)
        if asked.cold:
            time_cold(jobs, Path(name))
        elif not time_warm(jobs, Path(name), asked.full):
            sys.exit(1)


if __name__ == "__main__":
    try:
        main()
    except WallpassError as error:
        sys.exit(str(error))
