"""wallpass passes: logs in, a table of passes out."""

import json
from pathlib import Path
from typing import Annotated

import typer

from agent.files import WallpassError
from training.cli.options import AsJson, Table, check_ending


def passes(
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Game logs, or folders of them.")],
    out: Table = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Logs to read at once. [default: one a core]")] = None,
    as_json: AsJson = False,
) -> None:
    """Find the passes in game logs, and write a row for each with its attributes."""
    check_ending(out, ".csv")
    if out and out.resolve() in map(Path.resolve, logs):
        raise WallpassError(f"{out}: this is also an input: write the table to another file")
    from training.gamelog.inputs import load_passes
    from training.gamelog.passfile import write_passes

    table = load_passes(logs, jobs)
    if out:
        write_passes(table, out)
    completed, games = int(table["success"].sum()), table["game"].nunique()
    if as_json:
        skipped = table.attrs.get("skipped", [])
        print(json.dumps({"games": games, "passes": len(table), "completed": completed, "skipped": skipped}))
        return
    matches = "1 match" if games == 1 else f"{games:,} matches"
    print(
        f"{len(table):,} passes in {matches}; {completed / len(table):.1%} arrived."
        if len(table)
        else "No passes were found."
    )
    print(f"Wrote {out}" if out else "Add -o FILE.csv to save the table.")
