"""The passes of a match, described by the function that a player uses on the passes it weighs."""

from typing import Any

import numpy as np

from agent.decision.attributes import EXTENDED, describe_pass
from agent.kernel import kernel
from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE
from agent.physics.reach import first_to_receive
from agent.physics.scene import NOBODY, Scene
from agent.records import Array
from training.gamelog.frames import Frame, GameLog, fill_scene
from training.gamelog.touches import Play, Touch, find_touches
from training.sides import forward


@kernel
def _describe(rules: Rules, frames: Array[Frame], touch: Touch, scene: Scene, row: Array[float]) -> int:
    """Fill `row`, and give the receiver. It is inferred from the kick alone, or it would leak the outcome."""
    fill_scene(rules, frames, touch.frame, touch.side, scene)
    passer, velocity = touch.player % TEAM_SIZE, forward(touch.side) * touch.velocity
    reception = first_to_receive(rules, scene, passer, velocity)
    if reception.receiver != NOBODY:
        describe_pass(rules, scene, passer, velocity, reception, row)
    return reception.receiver


def find_passes(log: GameLog) -> tuple[Any, Any, Any]:
    """The touches that are passes, each one's receiver within its team, and a row of EXTENDED for each."""
    touches, scene = find_touches(log), Scene.new()
    passes = touches[touches["play"] == Play.PASS]
    rows = np.empty((len(passes), len(EXTENDED)))
    receivers = np.array(
        [_describe(log.rules, log.frames, passes[i], scene, row) for i, row in enumerate(rows)], int
    )
    has_receiver = receivers != NOBODY
    return passes[has_receiver], receivers[has_receiver], rows[has_receiver]
