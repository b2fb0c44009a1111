"""wallpass demo: one match of Wallpass against itself, its summary and its replay page."""

import json
import secrets
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from agent.files import WallpassError, replacing
from agent.recording_files import RECORDING_ENDING
from training.cli.options import AsJson, HalfTime, ServerOption, chosen_rules
from training.jobs import say
from training.matches.setup import Server, Setup
from training.matches.teams import OurTeam


def demo(
    server: ServerOption = Server.AUTO,
    seed: Annotated[int | None, Option(help="Fixes a built-in match.  [default: drawn and printed]")] = None,
    half_time: HalfTime = None,
    out: Annotated[Path, Option(help="Where to make the folder for its log, recordings and page.")] = Path("logs"),
    as_json: AsJson = False,
) -> None:
    """Play a match against ourselves, sum it up and write its replay page."""
    import tempfile

    from training.matches.console import interruptible, progress_bar, venue
    from training.matches.folder import claim_folder
    from training.matches.results import GAME_LOG
    from training.matches.series import play_series

    seed = secrets.randbelow(10**6) if seed is None else seed
    setup = Setup((OurTeam({}), OurTeam({})), server.chosen(), chosen_rules(half_time), seed, record=True)
    say(f"Wallpass plays itself on {setup.server.label} (seed {seed}). A first run compiles for a minute or two.")
    name = f"demo-{time.strftime('%Y%m%d-%H%M%S')}-{seed}"
    log_path = out / name / f"{name}.rcg.gz"
    with (
        interruptible("Stopped."),
        replacing(log_path) as draft,
        tempfile.TemporaryDirectory(prefix="wallpass-") as scratch,
        claim_folder(setup, Path(scratch)) as folder,
        venue(setup, jobs=1, scheduler=None) as place,
        progress_bar(1) as show,
    ):
        (result,) = play_series(setup, folder, 1, place, on_progress=show)
        if result.void:
            raise WallpassError(f"the match is void: {result.void}")
        draft.write_bytes(folder.file(1, GAME_LOG).read_bytes())
        for recording in folder.path.glob(f"*{RECORDING_ENDING}"):
            with replacing(log_path.with_name(recording.name.partition(".")[2])) as copy:
                copy.write_bytes(recording.read_bytes())

    from training.gamelog.reader import read_log
    from training.gamelog.summary import summarise
    from training.report.replay import write_replay

    log = read_log(log_path)
    summary, page = summarise(log), log_path.with_name(f"{name}.html")
    write_replay(log, page, sorted(page.parent.glob(f"*{RECORDING_ENDING}")))
    if as_json:
        facts = {"server": setup.server.value, "seed": seed, "log": str(log_path), "replay": str(page)}
        print(json.dumps(summary.as_dict() | facts, indent=1))
    else:
        print(f"{summary}\n\nLog: {log_path}\nAsk the players why: wallpass explain {log_path.parent}")
        print(f"Watch it in a browser: {page.resolve()}")
