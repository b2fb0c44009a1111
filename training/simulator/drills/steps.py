"""The on-ball steps of a practice, in the table that the policy learns from."""

from typing import Any

from agent.decision.mind import Kind, Option
from agent.decision.on_ball import move_of
from agent.physics.pitch import FREE_KICK_DISTANCE
from agent.protocol.modes import NO_SIDE, Mode
from training.sides import forward
from training.simulator.calls import is_stoppage
from training.simulator.drills.practice import Decision, Practice

RESTART_CYCLES = 20  # from the whistle to the kick, where a drill does not play that out


class StepLog:
    """Places and spaces are those that the players believed."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.rows: list[dict[str, Any]] = []
        self.scorer = NO_SIDE  # the side whose goal ended the practice

    def begin(self, decision: Decision, option: Option, explored: bool) -> None:
        """Start a step, which ends the one before."""
        self.reach(decision.step, decision.side, decision.ball, decision.space)
        self.rows.append(
            {
                **{"game": self.game, "cycle": decision.step, "side": decision.side, "player": decision.shirt},
                **{"x": decision.ball.real, "y": decision.ball.imag, "space": decision.space},
                "prospect": decision.prospect,
                **{"move": move_of(option.kind), "shot": int(option.kind) == Kind.SHOT, "chance": option.chance},
                **{"set_play": decision.set_play, "explored": explored},
                **{"cycles": 0, "outcome": "end", "next_x": None, "next_y": None, "next_space": None},
            }
        )

    def reach(self, step: int, side: int, ball: complex, space: float) -> None:
        """A side has the ball at this point of its own frame."""
        self._end(step, side, ("kept", "lost"), next_x=ball.real, next_y=ball.imag, next_space=space)

    def finish(self, practice: Practice) -> None:
        """A step that time cut short keeps the outcome "end"."""
        step, side = int(practice.stadium.step), int(practice.match.game.side)
        if practice.mode == Mode.GOAL:
            self.scorer = side
            self._end(step, side, ("goal", "conceded"))
        elif practice.mode >= Mode.KICK_OFF:
            taker = 1 - side if is_stoppage(practice.mode) else side
            self.reach(step + RESTART_CYCLES, taker, practice.match.ball.pos * forward(taker), FREE_KICK_DISTANCE)

    def _end(self, step: int, side: int, outcomes: tuple[str, str], **place: float) -> None:
        if self.rows:
            row = self.rows[-1]
            row.update(cycles=step - row["cycle"], outcome=outcomes[side != row["side"]], **place)
