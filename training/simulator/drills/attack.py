"""The dribble-or-pass drill: in a small attack a chooser names the move, and the holder makes its best one."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from agent.decision.mind import Kind
from agent.decision.policy import MOVES, Move, Policy
from agent.physics.pitch import LEFT
from agent.tactics import Tactics
from training.simulator.drills.practice import Decision
from training.simulator.drills.running import games
from training.simulator.drills.scenes import small_attack
from training.simulator.drills.steps import StepLog

KINDS = {Move.DRIBBLE: (Kind.DRIBBLE, Kind.CARRY), Move.PASS: (Kind.PASS,)}

Chooser = Callable[[Decision, np.random.Generator], Move]


class Attack:
    """One attack. `decision` awaits a move, or is None once the attack is over.

    The holder needs no telling to shoot, to run on with a dribble, or to make do when it lacks one of the moves.
    """

    def __init__(self, tactics: Tactics, random: np.random.Generator, name: str = "attack") -> None:
        self.practice, self.steps = small_attack(tactics, random), StepLog(name)
        self.decision: Decision | None = None
        self.latest: Decision  # of any attacker, whether or not it had a choice
        self.lost = False
        self._advance()

    @property
    def timed_out(self) -> bool:
        return not (self.decision or self.lost or self.practice.whistled)

    def make(self, move: Move) -> None:
        if self.decision is None:
            raise RuntimeError("the attack is over")
        self._strike(self.decision, self.decision.best(*KINDS[move]), told=True)
        self._advance()

    def _strike(self, decision: Decision, option: Any, told: bool) -> None:
        self.steps.begin(decision, option, explored=told)
        if option.kind in (Kind.PASS, Kind.SHOT):
            self.practice.strike(decision, option)
        else:
            self.practice.play(decision, option)

    def _advance(self) -> None:
        self.decision = None
        while decision := self.practice.next_decision():
            if decision.side != LEFT:
                self.steps.reach(decision.step, decision.side, decision.ball, decision.space)
                self.lost = True
                return
            self.latest = decision
            if decision.chosen.kind == Kind.SHOT:
                self._strike(decision, decision.chosen, told=False)
            elif (carry := decision.best(Kind.CARRY)) is not None:
                self.practice.play(decision, carry)
            elif all(len(decision.of_kind(*kinds)) for kinds in KINDS.values()):
                self.decision = decision
                return
            else:
                self._strike(decision, decision.chosen, told=False)
        self.steps.finish(self.practice)


def by_table(policy: Policy, exploration: float = 0.0) -> Chooser:
    """The move that the table values more, or with the chance `exploration` either."""

    def choose(decision: Decision, random: np.random.Generator) -> Move:
        if random.random() < exploration:
            return at_random(decision, random)
        return max(KINDS, key=lambda move: policy.move_values[decision.state * MOVES + move])

    return choose


def as_in_a_match(decision: Decision, random: np.random.Generator) -> Move:
    """The player's own choice, for which the table values and advises on the options that are really there."""
    for move, kinds in KINDS.items():
        if decision.chosen.kind in kinds:
            return move
    return max(KINDS, key=lambda move: decision.of_kind(*KINDS[move])["score"].max())


def at_random(decision: Decision, random: np.random.Generator) -> Move:
    return Move.DRIBBLE if random.random() < 0.5 else Move.PASS


BASELINES: dict[str, Chooser] = {
    "dribble": lambda decision, random: Move.DRIBBLE,
    "pass": lambda decision, random: Move.PASS,
    "random": at_random,
}


def drill_attacks(tactics: Tactics, choose: Chooser, seed: int, stream: str = "attack") -> Iterator[StepLog]:
    """The steps of one attack after another, without end. A seed gives every chooser the same starts."""

    def play(game: str, random: np.random.Generator) -> StepLog:
        attack = Attack(tactics, random, game)
        while attack.decision:
            attack.make(choose(attack.decision, random))
        return attack.steps

    return games(play, seed, stream)
