"""Recorded senses, given to today's code."""

import dataclasses
from typing import Any

import numpy as np

from agent.packing import words_of
from agent.physics.params import Rules
from agent.protocol.command import Command
from agent.protocol.senses import Senses
from agent.recording import Belief, Decision, WatchedPlayer, Weighed, note_belief, note_decision
from agent.tactics import Tactics
from training.recordings.layouts import modernised
from training.recordings.reader import Recording, blaming


@dataclasses.dataclass(frozen=True)
class Rerun:
    """A new player in a recorded one's place, and what that one was given."""

    player: WatchedPlayer
    senses: Any
    last_commands: Any  # for each step, the command that was sent before it
    unmatched: list[str]  # today's fields that the recording lacks; they keep their defaults


def rerun(recording: Recording, tactics: Tactics) -> Rerun:
    header = recording.header
    (rules, senses, commands), unmatched = zip(
        *(
            modernised(recording[name], header["tracks"][name], record)
            for name, record in (("rules", Rules), ("senses", Senses), ("command", Command))
        ),
        strict=True,
    )
    with blaming(recording.path):
        _check_indices(senses)
    last_commands = Command.many(len(commands))
    last_commands[1:] = commands[:-1]
    player = WatchedPlayer(header["side"], header["shirt"], header["goalie"], rules[-1], tactics)
    return Rerun(player, senses, last_commands, [name for names in unmatched for name in names])


def _check_indices(senses: Any) -> None:
    """Compiled code trusts these, and a damaged file could hold anything."""
    sight = senses["sight"]
    flags, lines, players = (sight[name].shape[1] for name in ("flags", "lines", "players"))
    shirts, kinds = senses["kinds"].shape[1], len(Rules.new().types)
    limits = [
        *((sight["flag_count"], 0, flags), (sight["flags"]["mark"], -2, flags - 1)),
        *((sight["line_count"], 0, lines), (sight["lines"]["mark"], 0, lines - 1)),
        *((sight["player_count"], 0, players), (sight["players"]["shirt"], 0, shirts)),
        *((senses["heard"]["letters"], 0, senses["heard"]["text"].shape[1]), (senses["speaker"], 0, shirts)),
        *((senses["kinds"], 0, kinds - 1), (senses["game"]["side"], -1, 1)),
    ]
    if any(((values < low) | (values > high)).any() for values, low, high in limits):
        raise ValueError("its senses hold impossible values")


def decide_again(recording: Recording, step: int, tactics: Tactics) -> tuple[Recording, list[str]]:
    """Today's decision, as a recording of that one step with all its options; and the unmatched fields.

    The player lives through every earlier step, and is told each time that the recorded command was sent.
    """
    run = rerun(recording, tactics)
    player, sent = run.player, words_of(run.last_commands).reshape(len(run.last_commands), -1)
    command = words_of(player.command)
    for index in range(step + 1):
        command[:], player.has_proposed = sent[index], False
        try:
            player.act(run.senses[index])
        except Exception:
            if index == step:  # an earlier one costs only its own decision, as in a match
                raise

    belief, decision, options = Belief.many(1), Decision.many(1), Weighed.many(len(player.proposer_of) + 1)
    note_belief(player.world, player.mind, player.situation, belief[0])
    count = note_decision(player.mind, player.proposer_of, False, decision[0], options) * player.has_proposed
    tracks = {
        **{"senses": run.senses[step : step + 1], "belief": belief},
        **{"decision": decision[: bool(count)], "option": options[:count], "tree": tactics.tree.nodes},
        **{
            name: np.asarray(record).reshape(1)
            for name, record in (
                ("command", player.command),
                ("policy", tactics.policy),
                ("weights", tactics.weights),
            )
        },
    }
    steps = {name: np.zeros(len(rows), int) for name, rows in tracks.items()}
    return Recording(recording.path, recording.header | player.description(), tracks, steps, False), run.unmatched
