"""wallpass train: a pass tree or a dribble-or-pass policy, from logs."""

import collections
import json
import re
import shlex
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from agent.files import WallpassError
from training.cli.options import AsJson, Attacks, Attributes, Bouts, PassInputs, Seed, check_ending
from training.report.saving import PICTURE_ENDINGS, save_picture

train = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Train a pass tree or a policy from logs.")

DRILL_GAME = re.compile(r"(passing|attack|self-play)\d*-\d+-\d+")  # these come in thousands, so they are counted

Out = Annotated[Path | None, typer.Option("--out", "-o", help="The JSON file to write.")]
Picture = Annotated[Path | None, typer.Option(help="Also draw it, to a .png, .svg or .pdf file.")]


def origin_of(kind: str, inputs: list[Path], options: dict[str, Any], games: Any, **sizes: int) -> dict[str, Any]:
    """How a model was made. Folders are left out of names, so the file is the same wherever it is trained."""
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None]
    command = shlex.join(["wallpass", "train", kind, *(path.resolve().name for path in inputs), *flags])
    names = [Path(game).name for game in games.unique()]
    drills = collections.Counter(found[1] for name in names if (found := DRILL_GAME.fullmatch(name)))
    logged = [name for name in names if not DRILL_GAME.fullmatch(name)]
    data = {"games": logged, **({"drill_games": drills} if drills else {}), **sizes}
    return {"command": command, "seed": options["seed"], "data": data}


def _finish(figures: dict[str, Any], text: str, as_json: bool, out: Path | None, picture: Path | None) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    print(text)
    print(f"Wrote {out}" if out else "Add -o FILE.json to save it.")
    if picture:
        print(f"Wrote {picture}")


@train.command()
def tree(
    inputs: PassInputs,
    out: Out = None,
    attributes: Attributes = None,
    algorithm: Annotated[Literal["id3", "cls", "cart", "chaid"], typer.Option(help="How to split.")] = "id3",
    cuts: Annotated[
        Literal["learned", "fixed"] | None,
        typer.Option(help="Cut continuous attributes where it gains most, or at every bin's edge."),
    ] = None,
    bins: Annotated[int | None, typer.Option(help="Bins of equal counts for each attribute.")] = None,
    cut_cost: Annotated[float | None, typer.Option(help="Bits that a learned cut must gain.")] = None,
    cut_share: Annotated[
        float | None, typer.Option(help="The share of a node's first cut's gain that a further cut must gain.")
    ] = None,
    branch_cost: Annotated[float | None, typer.Option(help="Bits charged for each further branch.")] = None,
    leaf_cost: Annotated[float | None, typer.Option(help="Pruning: bits that each leaf must save.")] = None,
    min_leaf: Annotated[int | None, typer.Option(help="The fewest passes in a leaf.")] = None,
    max_depth: Annotated[int | None, typer.Option(help="The most tests in a rule.")] = None,
    shrinkage: Annotated[
        float | None, typer.Option(help="Calibration: a split of so many passes counts half.")
    ] = None,
    significance: Annotated[float | None, typer.Option(help="The level of CHAID's tests.")] = None,
    show_rules: Annotated[bool, typer.Option("--rules", help="Print the tree as rules.")] = False,
    picture: Picture = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn which passes arrive. Settings that are left out take the algorithm's own defaults."""
    check_ending(out, ".json")
    check_ending(picture, *PICTURE_ENDINGS)
    from agent.decision.attributes import ATTRIBUTE_SETS
    from training.gamelog.inputs import load_passes
    from training.trees.classifier import CLASSIFIERS
    from training.trees.passdata import usable_sets
    from training.trees.rules import rules, save_tree

    settings: dict[str, Any] = {
        **{"bins": bins, "cut_cost": cut_cost, "cut_share": cut_share, "branch_cost": branch_cost},
        **{"min_leaf": min_leaf, "max_depth": max_depth, "shrinkage": shrinkage, "significance": significance},
        **{"leaf_cost": leaf_cost, "seed": seed},
    }
    chosen = settings | {"learn_cuts": cuts and cuts == "learned"}
    model = CLASSIFIERS[algorithm](**{name: value for name, value in chosen.items() if value is not None})
    passes = load_passes(inputs)
    name = usable_sets([passes], attributes)[-1]
    try:
        model.fit(passes[list(ATTRIBUTE_SETS[name])], passes["success"])
    except ValueError as error:
        raise WallpassError(str(error)) from error

    options = {"attributes": name, "algorithm": algorithm, "cuts": cuts, **settings}
    origin = origin_of("tree", inputs, options, passes["game"], passes=len(passes))
    if out:
        save_tree(out, model, origin)
    if picture:
        from training.report.tree_picture import draw_tree

        save_picture(draw_tree(model), picture)
    games, leaves, lines = passes["game"].nunique(), model.get_n_leaves(), list(rules(model) if show_rules else ())
    figures = {"algorithm": algorithm, "attributes": name, "games": games, "passes": len(passes), "leaves": leaves}
    text = f"{algorithm.upper()}, {name} attributes. Matches: {games}; passes: {len(passes):,}; leaves: {leaves}."
    _finish(figures | ({"rules": lines} if lines else {}), "\n".join([*lines, text]), as_json, out, picture)


@train.command()
def policy(
    inputs: Annotated[
        list[Path] | None, typer.Argument(metavar="[LOG]...", help="Logs, or folders of them.")
    ] = None,
    out: Out = None,
    bouts: Bouts = 0,
    attacks: Attacks = 0,
    rounds: Annotated[int, typer.Option(min=1, help="Times to play a share of those and learn again.")] = 3,
    tree: Annotated[str, typer.Option(help="The tree that the bouts and attacks are played with.")] = "extended",
    solver: Annotated[
        Literal["value", "value-in-place", "policy"], typer.Option(help="Which iteration solves it.")
    ] = "value",
    picture: Picture = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn what each place is worth, and whether to dribble, pass, hold or clear there."""
    check_ending(out, ".json")
    check_ending(picture, *PICTURE_ENDINGS)
    from agent.decision.policy import MOVES, Move
    from agent.decision.policy_file import save_policy
    from training.gamelog.inputs import load_steps
    from training.rl.possession import learn_policy
    from training.rl.solvers import SOLVERS

    inputs, play = inputs or [], {"bouts": bouts, "attacks": attacks, "rounds": rounds} if bouts or attacks else {}
    if not inputs and not play:
        raise WallpassError("there is nothing to learn from: give logs, --bouts or --attacks")
    steps: Any = load_steps(inputs) if inputs else None
    try:
        if play:
            from agent.tactics import load_tactics
            from training.rl.playing import learn_by_playing

            learned, steps = learn_by_playing(load_tactics(tree), steps, SOLVERS[solver], seed, **play)
        else:
            learned = learn_policy(steps, SOLVERS[solver])
    except ArithmeticError as error:
        raise WallpassError(f"{error}: try another --solver") from error
    options = {"tree": Path(tree).name, "solver": solver, **play, "seed": seed}
    if out:
        save_policy(out, learned, origin_of("policy", inputs, options, steps["game"], steps=len(steps)))
    if picture:
        from training.report.policy_picture import draw_policy

        save_picture(draw_policy(learned), picture)
    best = learned.move_values[:].reshape(-1, MOVES).argmax(axis=1)
    games, choices = steps["game"].nunique(), {move.name.lower(): int((best == move).sum()) for move in Move}
    text = f"Matches: {games}; on-ball steps: {len(steps):,}. States in which each move is best: "
    text += ", ".join(f"{move} {count}" for move, count in choices.items())
    _finish({"games": games, "steps": len(steps), "best_moves": choices}, text, as_json, out, picture)
