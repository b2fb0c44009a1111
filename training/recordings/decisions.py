"""On-ball decisions as plain data, with the reason for each option's fate. All of it comes from the recording."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from agent.decision.tree import Node, PassTree, leaf_of
from training.recordings.layouts import modernised
from training.recordings.reader import Recording

DECISION_TRACKS = ("senses.time", "belief", "decision", "option", "weights", "policy", "tree")
WORTH_DIGITS = 4
NOTABLY_RISKIER = 0.005
REASONS = {
    "good_shot": "the shot is likely enough, or scores above all else",
    "trusted_pass": "it is the best pass that the tree trusts, and scores above the fallback",
    "policy": "no shot or trusted pass beats the fallback, and the policy ranks this first",
}
KINDS = {"carry": "run on with the ball", "clear": "clearance"}
PRESSURES = ("tight", "some", "no")

Facts = dict[str, Any]


def point(place: complex, digits: int = 2) -> list[float]:
    return [round(place.real, digits) + 0.0, round(place.imag, digits) + 0.0]


class RecordedTree:
    """The tree that played, which may since have been trained again."""

    def __init__(self, recording: Recording) -> None:
        names = recording.header["attributes"]
        nodes = np.ascontiguousarray(modernised(recording["tree"], recording.header["tracks"]["tree"], Node)[0])
        inner = np.flatnonzero(nodes["branches"])
        first, missing, column = (nodes[name][inner] for name in ("first_child", "if_missing", "attribute"))
        last = first + nodes["branches"][inner] - 1
        in_order = (inner < first) & (first <= missing) & (missing <= last) & (nodes["ceiling"][last] == math.inf)
        width = recording["option"]["option"]["attributes"].shape[1]
        if not (len(nodes) and (in_order & (column >= 0) & (column < width)).all()):  # compiled code trusts it
            raise ValueError("its tree is not a tree")
        self._tree = PassTree(nodes, names)
        self._rules: dict[tuple[int, bytes], str] = {}

    def rule(self, attributes: Any) -> str:
        key = leaf_of(self._tree.nodes, attributes), np.isnan(attributes).tobytes()
        if key not in self._rules:
            self._rules[key] = self._tree.rule(attributes)
        return self._rules[key]


def _why_lost(loser: Facts, winner: Facts, best_fallback: Facts | None, reason: str) -> str:
    """Said from the recorded numbers, so that it holds whichever rule chose."""
    if loser["score"] > winner["score"]:
        if reason == "good_shot":
            return "a shot as likely as that is taken at once"
        if best_fallback and best_fallback is not loser and _is_fallback(loser):
            doubt = "not trusted, and " if loser["kind"] == "pass" else ""
            return f"{doubt}the policy ranks it below '{best_fallback['label']}'"
        if _is_fallback(loser) and loser["fallback_score"] < loser["score"]:
            return "the policy marks that move down here"
        return "not trusted" if loser["kind"] == "pass" and not loser["trusted"] else "set aside by the rule"
    poorer = loser["worth"] < winner["worth"]
    if loser["chance"] < winner["chance"] - NOTABLY_RISKIER:
        return "less likely to work, and gains less" if poorer else "gains more, but is too risky"
    if loser["score"] == winner["score"]:
        return "ties, and a tie goes to the other"
    return "gains less" if poorer else "a failure costs more, or setting it up is risky"


def _is_fallback(option: Facts) -> bool:
    return option["kind"] != "shot" and not option["trusted"]


def _label(option: Facts) -> str:
    kind: str = option["kind"]
    name = f"your {option['proposer']}" if option["own"] else KINDS.get(kind, kind)
    return f"{name} to #{option['receiver']}" if option["receiver"] else name


def _options(recording: Recording, rows: Any) -> list[Facts]:
    header, weighed = recording.header, recording["option"][rows]
    kinds, moves, option = (
        recording.names("option", "option", "kind"),
        recording.names("option", "move"),
        weighed["option"],
    )
    proposers = [header["proposers"][number] for number in weighed["proposer"].tolist()]
    columns = {
        "proposer": proposers,
        "own": [f"action {name}" in header["own"] for name in proposers],
        "kind": [kinds[kind] for kind in option["kind"].tolist()],
        "move": [moves[move] for move in weighed["move"].tolist()],
        "receiver": [shirt or None for shirt in (option["receiver"] + 1).tolist()],
        "target": np.column_stack([option["target"].real, option["target"].imag]).round(1).tolist(),
        "speed": abs(option["velocity"]).round(2).tolist(),
        **{name: option[name].tolist() for name in ("cycles", "chance", "worth", "score")},
        **{name: weighed[name].tolist() for name in ("fallback_score", "trusted", "alike", "chosen")},
        "attributes": list(np.ascontiguousarray(option["attributes"], float)),
    }
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def _fallback(recording: Recording, state: int) -> Facts:
    grid, policy, moves = recording.header["states"], recording["policy"][0], recording.names("option", "move")
    cell, prospect = divmod(state, len(grid["prospects"]))
    place, level = divmod(cell, len(grid["spaces"]) + 1)
    column, lane = divmod(place, grid["lanes"])
    values = policy["move_values"].reshape(-1, len(moves))[state].round(WORTH_DIGITS).tolist()
    along, across = f"column {column + 1} of {grid['columns']}", f"lane {lane + 1} of {grid['lanes']}"
    return {
        "state": state,
        "description": f"{along} from our goal, {across} from the middle, {PRESSURES[level]} pressure, "
        f"the scores say '{grid['prospects'][prospect]}'",
        "value": round(float(policy["values"][cell]), WORTH_DIGITS),
        "moves": {moves[move]: value for move, value in enumerate(values)},
    }


def decisions(
    recording: Recording, steps: Any, most_passes: int | None = None, most_options: int | None = None
) -> Iterator[Facts]:
    """The decisions of these steps, each with its chosen option first and the others by score.

    Only the first `most_passes` passes of a decision are given their attributes.
    """
    tree, reasons, names = (
        RecordedTree(recording),
        recording.names("decision", "reason"),
        recording.header["attributes"],
    )
    rows = np.isin(recording.steps["option"], steps)
    by_step: dict[int, list[Facts]] = {}
    for step, option in zip(recording.steps["option"][rows].tolist(), _options(recording, rows), strict=True):
        by_step.setdefault(step, []).append(option)
    for step, options in by_step.items():
        decision = recording.at("decision", step)[-1]
        reason = reasons[decision["reason"]]
        options.sort(key=lambda option: (not option["chosen"], -option["score"]))
        for option in options:
            option["label"] = _label(option)
        best_fallback = max(
            filter(_is_fallback, options), key=lambda option: option["fallback_score"], default=None
        )
        passes = 0
        del options[most_options or len(options) :]
        for option in options:
            attributes = option.pop("attributes")
            option["why"] = "chosen" if option["chosen"] else _why_lost(option, options[0], best_fallback, reason)
            if option["kind"] == "pass" and not option["own"]:
                option["rule"], passes = tree.rule(attributes), passes + 1
                if most_passes is None or passes <= most_passes:
                    values = (None if math.isnan(value) else value for value in attributes.round(2).tolist())
                    option["attributes"] = dict(zip(names, values, strict=True))
        yield {
            "step": step,
            "weighed": int(decision["count"]),
            "reason": reason,
            "because": REASONS.get(reason, f"by the rule '{reason}'"),
            "released": bool(decision["released"]),
            "options": options,
            "fallback": _fallback(recording, int(decision["state"])),
        }
