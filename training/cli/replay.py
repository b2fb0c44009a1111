"""wallpass replay and wallpass picture: a match as a web page, or a moment of it as an image."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.files import WallpassError
from training.cli.options import PAGE_ENDINGS, AsJson, check_ending
from training.jobs import say
from training.report.saving import PICTURE_ENDINGS, save_picture

if TYPE_CHECKING:
    from training.gamelog.frames import GameLog

LogArgument = Annotated[
    Path, typer.Argument(metavar="LOG", help="A game log (.rcg) of any format, gzipped or not.")
]


def _read(path: Path) -> "GameLog":
    from training.gamelog.reader import read_log

    log = read_log(path)
    for note in log.notes:
        say(f"{path}: {note}")
    return log


def replay(
    path: LogArgument,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="The page to write. [default: GAME.html]")
    ] = None,
    recordings: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Its recordings.  [default: those beside the log]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a match as one web page that works offline, and print its figures.

    With recordings, the page also shows each decision with the ball.
    """
    check_ending(out, *PAGE_ENDINGS)
    from training.gamelog.summary import summarise
    from training.recordings.finding import find_game, recordings_by_log
    from training.report.replay import write_replay

    log = _read(path)
    out = out or Path(f"{log.name}.html")
    recorded = find_game(recordings, None).recordings if recordings else recordings_by_log([path]).get(path, [])
    write_replay(log, out, recorded)
    summary = summarise(log)
    if as_json:
        print(json.dumps({"page": str(out), **summary.as_dict()}))
    else:
        print(f"{summary}\n\nOpen {out.resolve().as_uri()}")


def picture(
    path: LogArgument,
    cycles: Annotated[str, typer.Argument(help="A cycle such as 610, or a span such as 580-610.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A .png, .svg or .pdf file. [default: GAME-CYCLES.png]")
    ] = None,
    zoom: Annotated[bool, typer.Option("--zoom", help="Show only the part of the pitch around the ball.")] = False,
) -> None:
    """Save a cycle or a short span of a match as a picture, with trails."""
    check_ending(out, *PICTURE_ENDINGS)
    span = re.fullmatch(r"(?:(\d{1,9})-)?(\d{1,9})", cycles)
    if not span:
        raise WallpassError(f"{cycles}: give a cycle such as 610, or a span such as 580-610")

    from training.report.picture import draw_moment

    log = _read(path)
    out = out or Path(f"{log.name}-{cycles}.png")
    save_picture(draw_moment(log, int(span[2]), int(span[1]) if span[1] else None, zoom), out)
    print(f"Wrote {out}")
