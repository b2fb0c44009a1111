"""The shooting drill: whenever a shot is on in a small attack, it is played out, and then the attack goes on."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from agent.decision.mind import Kind, Option
from agent.physics.pitch import LEFT
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from agent.tactics import Tactics
from training.simulator.drills.practice import Decision, Practice
from training.simulator.drills.running import table_of
from training.simulator.drills.scenes import small_attack

SCENE_SPACING = 3  # cycles, at least


def shot_table(tactics: Tactics, count: int, seed: int) -> pd.DataFrame:
    """A row for the likeliest shot of each scene, and one for an aim drawn by lot."""
    return table_of(count, "shooting", seed, lambda random: _shots(small_attack(tactics, random), random))


def _shots(practice: Practice, random: np.random.Generator) -> Iterator[dict[str, Any]]:
    next_scene = 0
    while (decision := practice.next_decision()) and decision.side == LEFT:
        shoots = decision.chosen.kind == Kind.SHOT
        if (shoots or decision.step >= next_scene) and len(shots := decision.of_kind(Kind.SHOT)):
            next_scene = decision.step + SCENE_SPACING
            aims = dict.fromkeys([shots["score"].argmax(), random.integers(len(shots))])
            for explored, shot in enumerate(practice.trying(shots[list(aims)])):
                yield {"cycle": decision.step, **_play_out(practice, decision, shot), "explored": explored}
        if shoots:
            return
        practice.play(decision)


def _play_out(practice: Practice, decision: Decision, shot: Option) -> dict[str, Any]:
    outcome = "abandoned"
    if practice.strike(decision, shot) is not None:
        taker, game = practice.follow_ball(), practice.match.game
        if taker != NOBODY:
            outcome = "saved" if practice.stadium.players[taker].goalie else "blocked"
        else:
            outcome = "goal" if practice.mode == Mode.GOAL else "saved" if game.caught else "wide"
    return {
        "player": decision.shirt,
        "x": decision.ball.real,
        "y": decision.ball.imag,
        "space": decision.space,
        "aim": shot.target.imag,
        "speed": abs(shot.velocity),
        "chance": float(shot.chance),
        "outcome": outcome,
        "success": int(outcome == "goal"),
    }
