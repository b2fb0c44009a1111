"""The entry point. Subcommand modules import their heavy dependencies inside the command, so --help is quick."""

import atexit
import gc
import sys

import typer

from agent.files import WallpassError
from training.cli.compare import COMPARE_SETTINGS, compare
from training.cli.demo import demo
from training.cli.drill import drill
from training.cli.explain import explain
from training.cli.match import match
from training.cli.models import baseline, train_all
from training.cli.passes import passes
from training.cli.replay import picture, replay
from training.cli.screen import screen
from training.cli.serve import serve
from training.cli.team import bundle, team
from training.cli.train import train
from training.cli.tune import tune

ALLOCATIONS_PER_COLLECTION = 50_000

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


@app.callback()
def wallpass() -> None:
    """A RoboCup 2D soccer team that learns its passing from game logs."""


app.command()(demo)
app.command()(team)
app.command()(bundle)
app.command()(match)
app.command()(tune)
app.command()(screen)
app.command()(passes)
app.command()(replay)
app.command()(picture)
app.command()(explain)
app.command()(serve)
train.command("all")(train_all)
train.command()(baseline)
app.add_typer(train, name="train")
app.add_typer(drill, name="drill")
app.command(context_settings=COMPARE_SETTINGS)(compare)


def main() -> None:
    # Importing numba and pandas makes many objects and little garbage: collecting took a third of a short run.
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    try:
        app(prog_name="wallpass")
    except WallpassError as error:
        sys.exit(f"wallpass: {error}")
