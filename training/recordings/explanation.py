"""One player's step, or a whole recorded game, as plain data."""

import collections
from collections.abc import Sequence
from typing import Any

import numpy as np

from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY
from training.gamelog.frames import GameLog
from training.recordings.decisions import Facts, decisions, point
from training.recordings.reader import Recording, blaming
from training.recordings.truth import NO_FRAME, frames_of, pair_nearest
from training.sides import forward

EXAMPLES = 4
COMMAND_FIELDS = {
    **{"dash": ("power", "angle"), "kick": ("power", "angle")},
    **{"turn": ("angle",), "tackle": ("angle",), "catch": ("angle",)},
    "stride": ("power", "angle", "right_power", "right_angle"),
}


def origin(recording: Recording) -> Facts:
    return {name: recording.header[name] for name in ("team", "code", "settings", "own")}


def _command(recording: Recording, step: int) -> Facts:
    command = recording["command"][step]
    action = recording.names("command", "action")[command["action"]]
    numbers = {name: round(float(command[name]), 1) for name in (*COMMAND_FIELDS.get(action, ()), "neck_turn")}
    return {
        "action": action,
        **({"target": point(complex(command["target"]))} if action == "move" else {}),
        **numbers,
    }


def _belief(recording: Recording, step: int, log: GameLog | None) -> list[Facts]:
    """A row for the ball's place and velocity and for each player, whether believed in, real or both."""
    belief, now = recording["belief"][step], recording["senses"]["step"][step]
    side, me = recording.header["side"], recording.header["shirt"] - 1
    frame = frames_of(recording, log)[step] if log else NO_FRAME
    truth: Any = log.scene(frame, side) if log and frame != NO_FRAME else None
    turn = belief["flip"] * forward(side)  # in a shoot-out, a team may face the other way

    def row(name: str, place: Any, seen: Any, true_name: str | None, true_place: Any) -> Facts:
        facts: Facts = {"what": name, "believed": None, "age": None if seen is None else int(now - seen)}
        if place is not None:
            facts["believed"] = point(complex(place))
        if true_name:
            facts |= {"really": true_name, "true": point(complex(true_place))}
            facts["error"] = None if place is None else round(float(abs(place - true_place)), 2)
        return facts

    rows, ball = [], belief["ball"]
    for name, place, field in (("ball", ball["pos"], "pos"), ("ball's velocity", belief["ball_vel"], "vel")):
        believed = (place, ball["seen"]) if ball["known"] else (None, None)
        rows.append(
            row(name, *believed, *((name, truth["ball"][field] * turn) if truth is not None else (None, None)))
        )

    for first, team in ((0, "team-mate"), (TEAM_SIZE, "opponent")):
        names = ["itself" if first + index == me else f"{team} #{index + 1}" for index in range(TEAM_SIZE)]
        noted = belief["players"][first : first + TEAM_SIZE]
        places, real = np.where(noted["known"], noted["pos"], np.nan), np.full(TEAM_SIZE, np.nan, complex)
        if truth is not None:
            figures = truth["players"][first : first + TEAM_SIZE]
            real = np.where(figures["known"], figures["pos"] * turn, np.nan)
        partners = pair_nearest(places[None], real[None])[0].tolist()
        for index in sorted(np.flatnonzero(noted["known"]), key=lambda index: first + index != me):
            partner = partners.index(index) if index in partners else None
            true = (None, None) if partner is None else (names[partner], real[partner])
            rows.append(
                row(names[index], places[index], None if first + index == me else noted["seen"][index], *true)
            )
        unknown = [
            index for index, partner in enumerate(partners) if partner == NOBODY and np.isfinite(real[index])
        ]
        rows += [row(names[index], None, None, names[index], real[index]) for index in unknown]
    return rows


def explain_step(recording: Recording, step: int, log: GameLog | None) -> Facts:
    """Places are as the player has them: its team attacks towards +x."""
    with blaming(recording.path):
        senses, belief, weights = recording["senses"][step], recording["belief"][step], recording["weights"][0]
        situation = recording.names("belief", "situation")[belief["situation"]]
        return {
            **origin(recording),
            "player": recording.header["shirt"],
            "cycle": int(senses["time"]),
            "mode": recording.names("senses", "game", "mode")[senses["game"]["mode"]],
            "situation": situation,
            "own_behaviour": recording.header["own"].get(f"behaviour {situation}"),
            "failed": bool(belief["failed"]),
            "command": _command(recording, step),
            "stamina": round(float(senses["body"]["stamina"])),
            "offside_x": float(belief["offside_x"]),
            "cycles_to_ball": {
                "itself": int(belief["chase_cycles"]) if situation == "chase" else None,
                "team_mate": int(belief["mate_cycles"]),
                "opponent": int(belief["opponent_cycles"]),
            },
            "belief": _belief(recording, step, log),
            "trusted_from": float(weights["trusted_pass"]) if "trusted_pass" in weights.dtype.names else None,
            "decision": next(decisions(recording, [step]), None),
        }


def overview(recordings: Sequence[Recording]) -> Facts:
    """For one team: what it chose how often, and when first, with the user's own behaviours among it."""
    moments = collections.defaultdict(list)
    for recording in recordings:
        with blaming(recording.path):
            header, times = recording.header, recording["senses"]["time"]
            for decision in decisions(recording, recording.steps["decision"], most_passes=0):
                name = decision["options"][0]["label"].partition(" to #")[0]
                moments[name].append((int(times[decision["step"]]), header["shirt"]))
            for number, situation in recording.names("belief", "situation").items():
                if function := header["own"].get(f"behaviour {situation}"):
                    cycles = times[recording["belief"]["situation"] == number].tolist()
                    moments[f"your {function} ({situation})"] += [(cycle, header["shirt"]) for cycle in cycles]
    choices = [
        {
            "what": name,
            "count": len(found),
            "examples": sorted(found)[:: max(1, len(found) // EXAMPLES)][:EXAMPLES],
        }
        for name, found in sorted(moments.items(), key=lambda item: -len(item[1]))
    ]
    return {**origin(recordings[0]), "choices": choices}
