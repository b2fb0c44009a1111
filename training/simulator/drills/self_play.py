"""Exploratory self-play: unless it can shoot, the holder now and then makes another move than its own."""

from collections.abc import Iterator

import numpy as np

from agent.decision.mind import Kind, Option
from agent.tactics import Tactics
from training.simulator.drills.practice import Decision, Practice
from training.simulator.drills.running import games
from training.simulator.drills.scenes import bout
from training.simulator.drills.steps import StepLog

EXPLORATION = 0.3
PLAUSIBLE = 0.03  # goals by which a move may seem worse than the best; the table is never asked about wilder ones
MOVE_KINDS = ((Kind.DRIBBLE,), (Kind.PASS,), (Kind.HOLD,), (Kind.CLEAR,))


def _plausible_move(decision: Decision, random: np.random.Generator) -> Option:
    bests = [best for kinds in MOVE_KINDS if (best := decision.best(*kinds)) is not None]
    plausible = [best for best in bests if best.score >= decision.chosen.score - PLAUSIBLE]
    return plausible[random.integers(len(plausible))]


def _explore(practice: Practice, game: str, random: np.random.Generator) -> StepLog:
    steps, setting_up = StepLog(game), None
    while decision := practice.next_decision():
        option, kind = decision.chosen, int(decision.chosen.kind)
        goes_on = kind == Kind.CARRY or setting_up == (decision.holder, decision.step, kind)
        waits = decision.set_play and kind == Kind.HOLD
        explores = not (goes_on or kind == Kind.SHOT or decision.set_play) and random.random() < EXPLORATION
        if explores:
            option = _plausible_move(decision, random)
        if not goes_on and not waits:
            steps.begin(decision, option, explores)
        if explores and option.kind == Kind.PASS:
            practice.strike(decision, option)
        elif not practice.play(decision, option if explores else None) and option.kind != Kind.HOLD:
            setting_up = (decision.holder, decision.step + 1, int(option.kind))
    steps.finish(practice)
    return steps


def explore_bouts(tactics: Tactics, seed: int, stream: str = "self-play") -> Iterator[StepLog]:
    """The steps of one bout after another, without end."""
    return games(lambda game, random: _explore(bout(tactics, random), game, random), seed, stream)
