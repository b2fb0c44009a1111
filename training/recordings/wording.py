"""Explanations as text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from agent.physics.pitch import HALF_LENGTH
from training.recordings.decisions import Facts

WIDTH = 112
SITUATIONS = {
    "line_up": "it lines up for a kick-off",
    "search": "it has lost track of the ball or of itself, and looks around",
    "our_restart": "the restart is ours, so it takes up a place or goes to take it",
    "their_restart": "the restart is theirs, so it keeps its distance and marks",
    "await_penalty": "it waits for a kick of the shoot-out",
    "catch": "the ball is within reach of its hands",
    "keep_goal": "it guards the goal",
    "on_ball": "it can kick the ball",
    "tackle": "a tackle is likely enough to win the ball",
    "chase": "it is the one of its team to go for the ball",
    "support": "its team has the ball, so it looks for space",
    "defend": "the opponents have the ball, so it marks or blocks",
    "frozen": "it cannot act",
}


def _table(rows: Sequence[Sequence[str]], align: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True))
        yield ("  " + "  ".join(cells)).rstrip()


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def _point(point: Sequence[float] | None, digits: int = 1) -> str:
    return "-" if point is None else f"({point[0]:.{digits}f}, {point[1]:.{digits}f})"


def _origin(facts: Facts, today: str) -> str:
    settings = ", ".join(f"{name} {value}" for name, value in facts["settings"].items())
    return f"code {facts['code']} ({'as now' if facts['code'] == today else 'changed since'}), {settings}"


def _command(facts: Facts) -> str:
    if facts["failed"]:
        return "nothing: its code raised an error, which the team's output shows"
    command = dict(facts["command"])
    action, neck = command.pop("action"), command.pop("neck_turn")
    numbers = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in command.items())
    return f"{action}{f' ({numbers})' if numbers else ''}{f', and turn the neck by {neck:g}°' if neck else ''}"


def _act(facts: Facts) -> Iterator[str]:
    situation = facts["situation"]
    yield f"Situation: {situation}: {SITUATIONS.get(situation, 'see docs/behaviours.md')}."
    if facts["own_behaviour"]:
        yield f"Behaviour: your {facts['own_behaviour']}."
    if decision := facts["decision"]:
        chosen = decision["options"][0]
        yield _paragraph(f"Choice:    {chosen['label']}: {decision['because']}.")
        if not decision["released"] and chosen["kind"] != "hold":
            yield "           This touch only sets the ball up; the player chooses again in the next cycle."
    yield f"Command:   {_command(facts)}."


def _belief(facts: Facts) -> Iterator[str]:
    has_truth = any("true" in row for row in facts["belief"])
    yield "\nWhat it believed, in metres, with its team attacking towards +x. Age is cycles since seen or heard."
    rows = [["", "believed", "age", "true", "off by", ""]]
    for row in facts["belief"]:
        digits, error = 2 if row["what"].startswith(("ball", "itself")) else 1, row.get("error")
        mistaken = row.get("really", row["what"]) != row["what"]
        rows.append(
            [
                *(row["what"], _point(row["believed"], digits), "" if row["age"] is None else str(row["age"])),
                *(_point(row.get("true"), digits), "" if error is None else f"{error:.{digits}f}"),
                f"nearest is {row['really']}" if mistaken else "" if row["believed"] else "not known to it",
            ]
        )
    columns = 6 if has_truth else 3
    yield from _table([row[:columns] for row in rows], "<>>>><"[:columns])
    names = {"itself": "itself", "team_mate": "the quickest team-mate", "opponent": "the quickest opponent"}
    race = [f"{names[who]} {cycles}" for who, cycles in facts["cycles_to_ball"].items() if cycles is not None]
    yield f"  Cycles to the ball: {', '.join(race)}."
    line = f"x = {facts['offside_x']:g}" if facts["offside_x"] <= HALF_LENGTH else "none"
    yield f"  Offside line: {line}. Stamina: {facts['stamina']}."
    if not has_truth:
        yield "  To see the truth beside it, give a log that holds this cycle with --log."


def _options(decision: Facts, trusted_from: float | None) -> Iterator[str]:
    options = decision["options"]
    merged = len(options) < decision["weighed"]
    yield f"\nWhat it weighed: {decision['weighed']} options" + (
        ", shown by the best of each sort." if merged else "."
    )
    rows = [["", "best of", "to", "speed", "chance", "worth", "score", ""]]
    rows += [
        [
            *(option["label"], str(option["alike"]), _point(option["target"]), f"{option['speed']:.2f}"),
            *(f"{option['chance']:.0%}", f"{option['worth']:.4f}", f"{option['score']:.4f}", option["why"]),
        ]
        for option in options
    ]
    yield from _table(rows if merged else [row[:1] + row[2:] for row in rows], "<>>>>>><" if merged else "<>>>>><")
    trust = f" A pass is trusted from a chance of {trusted_from:.0%}." if trusted_from is not None else ""
    yield _paragraph(
        f"Worth is in goals, if the option works. Score is the worth expected, failure included.{trust}", "  "
    )


def _passes(passes: Iterable[Facts]) -> Iterator[str]:
    for option in passes:
        yield f"\nThe {option['label']} at {_point(option['target'])}"
        yield _paragraph(f"Rule of the tree: {option['rule']}.", "  ")
        values = (
            f"{name}={'unknown' if value is None else value}" for name, value in option["attributes"].items()
        )
        yield _paragraph("Attributes: " + "  ".join(values), "  ")


def _fallback(decision: Facts) -> Iterator[str]:
    fallback = decision["fallback"]
    yield "\nThe fallback, for options that are neither shots nor trusted passes"
    yield f"  State {fallback['state']}: {fallback['description']}."
    rows = [["move", "table's value", "its best option", "score with the table's advice"]]
    for move, value in fallback["moves"].items():
        alike = [o for o in decision["options"] if o["move"] == move and o["kind"] != "shot" and not o["trusted"]]
        best = max(alike, key=lambda option: option["fallback_score"], default=None)
        rows.append(
            [move, f"{value:.4f}", *((best["label"], f"{best['fallback_score']:.4f}") if best else ("-", ""))]
        )
    yield from _table(rows, "<><>")


def _decision(facts: Facts, every_pass: bool) -> Iterator[str]:
    if decision := facts["decision"]:
        yield from _options(decision, facts["trusted_from"])
        passes = [option for option in decision["options"] if "attributes" in option]
        yield from _passes(passes if every_pass else passes[:1])
        yield from _fallback(decision)


def step_text(facts: Facts, today: str, every_pass: bool) -> str:
    lines = [
        f"{facts['team']} #{facts['player']} at cycle {facts['cycle']} ({facts['mode']})",
        f"Played by {_origin(facts, today)}.\n",
        *_act(facts),
        *_belief(facts),
        *_decision(facts, every_pass),
    ]
    if again := facts.get("again"):
        same = again["command"] == facts["command"]
        lines += [f"\n{'-' * WIDTH}\nDeciding again from the same senses\nPlayed by {_origin(again, today)}"]
        lines += [f"The command would be {'the same' if same else 'different'}.\n", *_act(again)]
        if again["unmatched"]:
            lines.append(_paragraph(f"The recording has nothing for: {', '.join(again['unmatched'])}."))
        lines += _decision(again, every_pass)
    return "\n".join(lines)


def overview_text(teams: Sequence[Facts], today: str) -> str:
    lines = []
    for team in teams:
        lines.append(f"{team['team']}, played by {_origin(team, today)}")
        rows = [
            [
                choice["what"],
                str(choice["count"]),
                ", ".join(f"{cycle} #{shirt}" for cycle, shirt in choice["examples"]),
            ]
            for choice in team["choices"]
        ]
        lines += [*_table([["chosen", "times", "such as (cycle and player)"], *rows], "<><"), ""]
    return "\n".join([*lines, "Add a cycle and a player's number to see one decision."])
