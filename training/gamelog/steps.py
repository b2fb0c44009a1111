"""Possessions as chains of on-ball steps, which the policy learns from."""

from enum import IntEnum
from typing import Any

import numpy as np

from agent.decision.policy import Move
from agent.kernel import kernel
from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE, room_to_lines
from agent.physics.reach import first_opponent, first_to_receive
from agent.physics.scene import Scene, space_at
from agent.protocol.modes import Mode
from agent.records import Array, Record
from training.gamelog.frames import Frame, GameLog, fill_scene
from training.gamelog.touches import Contact, Ending, Play, Touch, find_touches
from training.sides import forward

HOPELESS_CYCLES = 4  # a kick that an opponent reaches so much sooner than any team-mate is a clearance
WIND_UP_KICKS = 2  # so many kicks just before a pass or shot are part of it


class Outcome(IntEnum):
    KEPT = 0
    LOST = 1
    GOAL = 2
    CONCEDED = 3
    END = 4  # of the half, or of the log


class Step(Record):
    ball: complex  # with the team attacking towards +x
    space: float
    move: int  # a Move; a shot counts as a pass
    cycles: int  # until the next step or the goal
    outcome: int


@kernel
def _move(rules: Rules, scene: Scene, touch: Touch) -> int:
    if touch.play == Play.CONTROL:
        return Move.HOLD.value
    if touch.play == Play.DRIBBLE:
        return Move.DRIBBLE.value
    if touch.play == Play.SHOT:
        return Move.PASS.value
    if touch.contact == Contact.TACKLE:
        return Move.CLEAR.value
    if touch.duel:
        return Move.HOLD.value
    velocity = forward(touch.side) * touch.velocity
    reception = first_to_receive(rules, scene, touch.player % TEAM_SIZE, velocity)
    beaten = reception.cycles - first_opponent(rules, scene, velocity)[1] >= HOPELESS_CYCLES
    return Move.CLEAR.value if beaten or room_to_lines(reception.point) < 0 else Move.PASS.value


@kernel
def _outcome(frames: Array[Frame], touch: Touch, stop: int, next_side: int) -> tuple[int, int]:
    """How a step ends, and at which frame."""
    for index in range(touch.frame + 1, stop + 1):
        frame = frames[index]
        if frame.mode == Mode.GOAL:
            return Outcome.GOAL.value if frame.side == touch.side else Outcome.CONCEDED.value, index
        if frame.mode == Mode.KICK_OFF and frames[index - 1].mode != Mode.KICK_OFF:
            return Outcome.END.value, index
    if next_side < 0:
        return Outcome.END.value, stop
    return Outcome.KEPT.value if next_side == touch.side else Outcome.LOST.value, stop


@kernel
def _fill(rules: Rules, frames: Array[Frame], touches: Array[Touch], scene: Scene, steps: Array[Step]) -> None:
    for index, touch in enumerate(touches):
        fill_scene(rules, frames, touch.frame, touch.side, scene)
        step, is_last = steps[index], index + 1 == len(touches)
        step.ball, step.space = scene.ball.pos, space_at(scene, scene.ball.pos)
        step.move = _move(rules, scene, touch)
        stop = len(frames) - 1 if is_last else touches[index + 1].frame
        step.outcome, end = _outcome(frames, touch, stop, -1 if is_last else touches[index + 1].side)
        step.cycles = max(1, frames[end].cycle - touch.cycle)


def find_steps(log: GameLog) -> tuple[Any, Any]:
    """The touches that a player chose to make, and the Step of each."""
    touches = find_touches(log)
    released = (touches["play"] == Play.PASS) | (touches["play"] == Play.SHOT)
    leads_on = (touches["ending"] == Ending.KEPT) & (touches["cycles"] == 1)
    chosen = touches["contact"] != Contact.BUMP
    for _ in range(WIND_UP_KICKS):
        released = leads_on & np.roll(released, -1)
        chosen &= ~released
    touches = touches[chosen]
    steps = Step.many(len(touches))
    _fill(log.rules, log.frames, touches, Scene.new(), steps)
    return touches, steps
