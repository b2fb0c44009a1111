"""A match that pauses at each decision with the ball, so that a drill can overrule it, or try several in turn."""

import dataclasses
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from agent.decision.mind import Kind, Option
from agent.decision.on_ball import begin_choice, carry_out
from agent.decision.policy import PROSPECTS
from agent.decision.situation import Situation
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY, space_at
from agent.player import Player
from agent.protocol.modes import Mode
from training.simulator.match import Match
from training.simulator.state import can_kick

NEAR_BALL = 2.0  # metres; farther than any player can kick
MOST_SET_UP_TOUCHES = 3
LONGEST_FLIGHT = 50  # cycles


class Decision(NamedTuple):
    """What the holder of the ball believes, in its team's frame, and what it would do."""

    holder: int  # its index in the match
    step: int
    ball: complex
    space: float
    state: int  # in the policy's table
    set_play: bool
    options: Any  # an array of Option
    chosen: Option

    @property
    def side(self) -> int:
        return self.holder // TEAM_SIZE

    @property
    def prospect(self) -> int:
        return self.state % PROSPECTS

    @property
    def shirt(self) -> int:
        return self.holder % TEAM_SIZE + 1

    def of_kind(self, *kinds: Kind) -> Any:
        return self.options[(self.options["kind"][:, None] == np.array(kinds)).any(axis=1)]

    def best(self, *kinds: Kind) -> Option | None:
        options = self.of_kind(*kinds)
        return options[options["score"].argmax()] if len(options) else None


class Memory:
    """A copy of some records, to go back to. One that lies in an array stands for the whole array."""

    def __init__(self, *records: Any) -> None:
        self._live = [record.base.view(np.uint8) for record in records]
        self._kept = [live.copy() for live in self._live]

    def restore(self) -> None:
        for live, kept in zip(self._live, self._kept, strict=True):
            live[:] = kept


def _records_of(player: Player) -> tuple[Any, ...]:
    return player.world, player.mind, player.command


class Practice:
    """Call `next_decision`, then one of `play` and `strike`, and so on in turn."""

    def __init__(self, match: Match, cycles: int, open_play_only: bool = False) -> None:
        """It ends after so many cycles or at a goal, and if `open_play_only` at any whistle."""
        self.match, self.stadium = match, match.stadium
        self.players = {index: actor for index, actor in match.players.items() if isinstance(actor, Player)}
        self._last_step, self._open_play_only = self.stadium.step + cycles, open_play_only
        self._before_acting: dict[int, Memory] = {}
        self._side_on_ball = 0

    @property
    def mode(self) -> int:
        return int(self.match.game.mode)

    @property
    def whistled(self) -> bool:
        return self.mode != Mode.PLAY_ON if self._open_play_only else self.mode == Mode.GOAL

    def next_decision(self) -> Decision | None:
        """Play on until somebody has the ball, and pause within that cycle. None if the practice is over."""
        while not self.whistled and self.stadium.step < self._last_step:
            if decision := self._begin_cycle():
                return decision
            self.match.play_commands()
        return None

    def _begin_cycle(self) -> Decision | None:
        distances = np.abs(self.stadium.players[:]["pos"] - self.match.ball.pos)
        near = [index for index in np.flatnonzero(distances < NEAR_BALL).tolist() if can_kick(self.stadium, index)]
        self._before_acting = {index: Memory(*_records_of(self.players[index])) for index in near}
        self.match.ask_players()
        holders = [index for index in near if self.players[index].situation == Situation.ON_BALL]
        if not holders:
            return None
        holder = min(holders, key=lambda index: index // TEAM_SIZE != self._side_on_ball)  # a duel changes nothing
        self._side_on_ball = holder // TEAM_SIZE
        scene, choice = self.players[holder].world.scene, self.players[holder].mind.choice
        options = choice.options[: choice.count].copy()
        return Decision(
            holder=holder,
            step=int(self.stadium.step),
            ball=complex(scene.ball.pos),
            space=space_at(scene, scene.ball.pos),
            state=int(choice.state),
            set_play=self.mode != Mode.PLAY_ON,
            options=options,
            chosen=options[choice.chosen],
        )

    def play(self, decision: Decision, option: Option | None = None) -> bool:
        """Finish the cycle with this option, or else the player's own. True if that released the ball."""
        holder = decision.holder
        player = self.players[holder]

        def obey(player: Player) -> None:
            begin_choice(player.rules, player.world, player.mind)
            choice = player.mind.choice
            choice.options[0], choice.count, choice.chosen, choice.state = option, 1, 0, decision.state
            carry_out(player.rules, player.world, player.mind, player.command)

        if option is not None:  # it lives this cycle again, so that it also looks and calls to suit the option
            self._before_acting[holder].restore()
            tactics = player.tactics
            player.tactics = dataclasses.replace(tactics, behaviours={Situation.ON_BALL: obey})
            self.match.commands[holder] = player.act(self.match.senses[holder])
            player.tactics = tactics
        self.match.play_commands()
        return bool(player.mind.choice.released)

    def strike(self, decision: Decision, option: Option) -> Option | None:
        """See a pass or shot through its set-up touches. Gives it as believed on release; None if it never was."""
        for _ in range(MOST_SET_UP_TOUCHES):
            if self.play(decision, option):
                return option
            again = self._begin_cycle()
            if not again or again.holder != decision.holder or not len(alike := again.of_kind(option.kind)):
                self.match.play_commands()
                return None
            decision, option = again, alike[np.abs(alike["velocity"] - option.velocity).argmin()]
        return option if self.play(decision, option) else None

    def follow_ball(self) -> int:
        """Play on after a kick until the next touch or whistle. Gives who touched the ball, or NOBODY."""
        referee = self.stadium.referee
        kick_step, mode = self.stadium.step - 1, self.mode  # a goal kick lasts until the ball leaves the area
        for _ in range(LONGEST_FLIGHT):
            if self.mode != Mode.PLAY_ON and not self.mode == mode == Mode.GOAL_KICK:
                break
            if referee.touch_step > kick_step:
                return int(referee.toucher)
            self.match.step()
        return NOBODY

    def trying(self, options: Any) -> Iterator[Option]:
        """Yield each option, and after each wind the match back to the present decision."""
        records = [record for player in self.players.values() for record in _records_of(player)]
        present = Memory(self.stadium, self.match.commands[0], self.match.senses[0], *records)
        before_acting, side = self._before_acting, self._side_on_ball
        for option in options:
            yield option
            present.restore()
            self._before_acting, self._side_on_ball = before_acting, side
