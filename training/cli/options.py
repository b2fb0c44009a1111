"""Options that several commands take, and the check of an output's name."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from agent.files import WallpassError
from training.matches.setup import Server, parse_rules
from training.matches.teams import OURS, SETTINGS

MAX_GAMES = 1_000_000
TEAM_HELP = (
    f"'{OURS}'; '{OURS}:NAME=VALUE,...' with {', '.join(SETTINGS)} or checkout; "
    "or a start command with {host} and {port}, and if needed {coach_port} and {name}."
)
PAGE_ENDINGS = (".html", ".htm")

AsJson = Annotated[bool, Option("--json", help="Print the figures as JSON.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same seed and data give the same result.")]
Table = Annotated[Path | None, Option("--out", "-o", help="The CSV file to write.")]

# What a team plays with.
Tree = Annotated[str, Option(help="A shipped pass tree's name, or a file.")]
Policy = Annotated[str, Option(help="A shipped policy's name, or a file.")]
Weights = Annotated[str | None, Option(help="A file of weights that replace the tuned ones.")]
Behaviours = Annotated[str | None, Option(metavar="FILE.py", help="Your own behaviours and actions.")]

# Playing games.
ServerOption = Annotated[Server, Option(help="auto is rcssserver if it is installed.")]
HalfTime = Annotated[int | None, Option(min=1, help="Seconds of play in each half.  [default: 300]")]
Overrides = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change a server option. May be repeated.")
]
Jobs = Annotated[int | None, Option(min=1, help="Games at once.  [default: one for each core]")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the cluster of this Dask scheduler.")]

# Training.
PassInputs = Annotated[
    list[Path], Argument(metavar="INPUT...", help="Logs, folders of logs, recorded series or pass tables.")
]
Attributes = Annotated[
    Literal["paper", "extended"] | None, Option(help="The attribute set.  [default: as many as the inputs hold]")
]
Bouts = Annotated[int, Option(min=0, help="Play so many bouts of exploratory self-play, of 300 cycles.")]
Attacks = Annotated[int, Option(min=0, help="Play so many attacks of the dribble-or-pass drill.")]


def chosen_models(tree: str, policy: str, weights: str | None, behaviours: str | None) -> dict[str, str]:
    chosen = {"tree": tree, "policy": policy, "weights": weights, "behaviours": behaviours}
    return {name: value for name, value in chosen.items() if value}


def chosen_rules(half_time: int | None, overrides: list[str] | None = None) -> dict[str, str]:
    return parse_rules([*(overrides or []), *([f"half_time={half_time}"] if half_time else [])])


def check_ending(path: Path | None, *endings: str) -> None:
    """Called before the work starts. It also keeps a slip from overwriting a log or a table."""
    if path and path.suffix.lower() not in endings:
        raise WallpassError(f"{path}: this file's name must end in {' or '.join(endings)}")
