"""wallpass compare: our trees beside scikit-learn's, on held-out matches."""

import json
from pathlib import Path
from typing import Annotated

import typer

from agent.files import WallpassError, replacing
from training.cli.options import PAGE_ENDINGS, AsJson, Attributes, Seed, check_ending

# `--test` takes all the paths after it, as a shell pattern gives them, which a declared option cannot do.
COMPARE_SETTINGS = {"ignore_unknown_options": True}
UPPER_COLUMNS = 4


def _split_at_test(words: list[str]) -> tuple[list[Path], list[Path]]:
    inputs: list[Path] = []
    test: list[Path] | None = None
    for word in words:
        flag, _, attached = word.partition("=")
        if flag == "--test":
            test = (test or []) + ([Path(attached)] if attached else [])
        elif word.startswith("-"):
            raise WallpassError(f"no such option: {word}")
        else:
            (inputs if test is None else test).append(Path(word))
    if not inputs or test == []:
        raise WallpassError("name the training inputs before --test, and the test inputs after it")
    return inputs, test or []


def _aligned(cells: list[list[str]]) -> str:
    """The table in two parts, one above the other, so that it fits a terminal."""
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    rows = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in cells]
    parts = [row[:UPPER_COLUMNS] for row in rows] + [[]] + [row[:1] + row[UPPER_COLUMNS:] for row in rows]
    return "\n".join("  ".join(row) for row in parts)


def compare(
    words: Annotated[
        list[str],
        typer.Argument(metavar="INPUT... [--test INPUT...]", help="Logs, folders of logs or pass tables."),
    ],
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Also write an HTML report with plots.")] = None,
    attributes: Attributes = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Set our four trees beside scikit-learn's, on held-out matches.

    They are tested on the inputs after --test, or without it on each fifth of the matches in turn.
    """
    check_ending(out, *PAGE_ENDINGS)
    inputs, test = _split_at_test(words)
    from rich.console import Console

    from training.gamelog.inputs import load_passes
    from training.trees.comparison import compare_contenders, describe, learning_curves, score_cells, verdict
    from training.trees.holdout import hold_out
    from training.trees.passdata import usable_sets

    passes, fresh = load_passes(inputs), load_passes(test) if test else None
    sets = usable_sets([passes] if fresh is None else [passes, fresh], attributes)
    holdout = hold_out(passes, fresh, seed)
    with Console(stderr=True).status("Training and testing"):
        scores = {name: compare_contenders(holdout, name, seed) for name in sets}
        if out:
            from training.report.comparison import comparison_page

            curves = {name: learning_curves(holdout, name, scores[name], seed) for name in sets}
            with replacing(out) as draft:
                draft.write_text(comparison_page(holdout, scores, curves), encoding="utf-8")
    if as_json:
        figures = {name: {model: score.as_dict() for model, score in scores[name].items()} for name in sets}
        print(json.dumps({"data": holdout.description, "tested": len(holdout.tested), "attributes": figures}))
        return
    print(describe(holdout))
    for name in sets:
        print(f"\nThe {name} attributes\n{_aligned(score_cells(scores[name]))}\n{verdict(scores[name])}")
    if out:
        print(f"\nWrote {out}")
