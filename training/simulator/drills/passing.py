"""The passing drill: at moments of self-play, several of the passes that the holder proposes are played out."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from agent.decision.attributes import EXTENDED
from agent.decision.mind import Kind, Option
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from agent.tactics import Tactics
from training.simulator.drills.practice import Decision, Practice
from training.simulator.drills.running import table_of
from training.simulator.drills.scenes import bout
from training.simulator.match import TEAM_NAMES

DRAWN, TEMPTING = 4, 9  # passes from one scene, besides the favourite
SCENE_SPACING = 6  # cycles, at least
RESTART_SPACING = 40  # nothing much moves while a taker waits
FAILURES = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK, Mode.OFFSIDE)

Draw = Callable[[Decision, np.random.Generator], Any]  # gives an array of Option


def _passes(practice: Practice, draw: Draw, random: np.random.Generator) -> Iterator[dict[str, Any]]:
    next_scene = 0
    while decision := practice.next_decision():
        if decision.step >= next_scene and (favourite := decision.best(Kind.PASS)) is not None:
            next_scene = decision.step + (RESTART_SPACING if decision.set_play else SCENE_SPACING)
            options = [favourite, *draw(decision, random)]
            for option in practice.trying(options):
                if row := _play_out(practice, decision, option):
                    yield {"cycle": decision.step, **row, "explored": int(option is not favourite)}
        practice.play(decision)


def to_any_receiver(decision: Decision, random: np.random.Generator) -> Any:
    """Receivers in random order, round after round, with any pass to each that is not yet drawn."""
    passes = decision.of_kind(Kind.PASS)
    passes = passes[random.permutation(len(passes))]
    receivers = passes["receiver"]
    rounds = np.tril(receivers[:, None] == receivers).sum(axis=1)
    return passes[np.lexsort((random.permutation(TEAM_SIZE)[receivers], rounds))][:DRAWN]


def tempting(decision: Decision, random: np.random.Generator) -> Any:
    """Passes that would be the best option if they were sure to arrive. These are the ones that a tree decides."""
    passes = decision.of_kind(Kind.PASS)
    passes = passes[passes["worth"] > decision.chosen.score]
    return passes[random.permutation(len(passes))[:TEMPTING]]


def _play_out(practice: Practice, decision: Decision, option: Option) -> dict[str, Any] | None:
    """As in a log, a pass arrives if a team-mate touches it next. Some kicks turn out to be no pass at all."""
    released = practice.strike(decision, option)
    if released is None:
        return None
    taker = practice.follow_ball()
    if taker == decision.holder or (taker == NOBODY and practice.mode not in FAILURES):
        return None
    return {
        "team": TEAM_NAMES[decision.side],
        "passer": decision.shirt,
        "receiver": int(released.receiver) + 1,
        **dict(zip(EXTENDED, released.attributes[:].tolist(), strict=True)),
        "success": taker != NOBODY and taker // TEAM_SIZE == decision.side,
        "chance": float(released.chance),
    }


def pass_table(
    tactics: Tactics, count: int, seed: int, name: str = "passing", draw: Draw = to_any_receiver
) -> pd.DataFrame:
    """Each bout is a `game`, and each `cycle` of it a scene. The attributes are those believed on release."""
    return table_of(count, name, seed, lambda random: _passes(bout(tactics, random), draw, random))
