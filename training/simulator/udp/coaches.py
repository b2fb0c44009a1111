"""A connected online coach."""

import re
from collections import deque
from typing import Any

from agent.physics.pitch import LEFT, TEAM_SIZE
from agent.protocol.modes import Mode
from agent.protocol.referee import SIDE_LETTERS
from training.simulator.calls import ball_is_out, is_shoot_out
from training.simulator.text import taken
from training.simulator.udp.ground import Ground, TeamMember
from training.simulator.udp.orders import IllegalForm, numbers
from training.simulator.udp.players import PlayerClient
from training.simulator.udp.telling import put_overview
from training.simulator.wording import FIXED_RULES

ADVICE = re.compile(r'\((?:freeform\s+"[ -!#-~]{1,128}"|(?:define|rule|delete|info|advice|meta)\b[ -~]*)\)')
ADVICE_DELAY = FIXED_RULES["clang_mess_delay"]  # cycles, in open play
MOST_WAITING_ADVICE = 128
# In open play, free text may be sent only briefly after each long wait.
FREEFORM_WAIT, FREEFORM_WINDOW = FIXED_RULES["freeform_wait_period"], FIXED_RULES["freeform_send_period"]


class CoachClient(TeamMember):
    def __init__(self, ground: Ground, address: Any, side: int) -> None:
        super().__init__(ground, address, side, "Coach")
        self.watching = False
        self.advice: deque[tuple[int, str]] = deque()

    def obey(self, name: str, arguments: str) -> None:
        if name == "eye" and arguments in ("on", "off"):
            self.watching = arguments == "on"
            self.send(f"(ok eye {arguments})")
        elif name == "look":
            self._show(b"(ok look ")
        elif name == "team_names":
            teams = [f" (team {SIDE_LETTERS[side]} {team})" for side, team in enumerate(self.ground.names) if team]
            self.send(f"(ok team_names{''.join(teams)})")
        elif name == "check_ball":
            self.send(f"(ok check_ball {self.stadium.time} {self._ball_place()})")
        elif name == "change_player_type":
            shirt, kind = map(int, numbers(arguments, 2))
            self.send(self._substitute(shirt, kind))
        elif name == "say":
            self.send(self._queue(arguments))
        elif name == "team_graphic":
            column, row = numbers(arguments.lstrip("(").partition('"')[0], 2)
            self.send(f"(ok team_graphic {column:g} {row:g})")
        else:
            try:
                super().obey(name, arguments)
            except IllegalForm:
                self.send("(error unknown_command)")

    def _ball_place(self) -> str:
        if self.ground.game.mode == Mode.GOAL:
            return f"goal_{SIDE_LETTERS[1 - self.ground.game.side]}"
        return "out_of_field" if ball_is_out(self.stadium) else "in_field"

    def _show(self, opening: bytes) -> None:
        left, right = self.ground.names
        put_overview(self.ground.text, self.stadium, opening, left.encode(), right.encode())
        self.send(taken(self.ground.text))

    def _substitute(self, shirt: int, kind: int) -> str:
        ground, rules, index = self.ground, self.stadium.rules.player, self.side * TEAM_SIZE + shirt - 1
        mates = [ground.chosen_kinds.get(mate) for mate in ground.squad(self.side) if mate != index]
        limited = kind != 0 or not rules.allow_mult_default_type
        if ground.game.mode == Mode.PLAY_ON:
            return "(warning cannot_sub_while_playon)"
        if is_shoot_out(ground.game.mode) or ground.game.mode == Mode.TIME_OVER:
            return "(warning cannot_sub_while_penalty_shootouts)"
        if ground.substitutions[self.side] >= rules.subs_max and self.stadium.time > 0:
            return "(warning no_subs_left)"
        if not 0 <= kind < rules.player_types:
            return "(error out_of_range_player_type)"
        if limited and ground.kinds_used[self.side].count(kind) >= rules.pt_max:
            return "(warning no_left_of_that_type)"
        if index not in ground.squad(self.side) or ground.game.cards[index] > 1:
            return "(warning no_such_player)"
        if limited and mates.count(kind) >= rules.pt_max:
            return "(warning max_of_that_type_on_field)"
        if self.stadium.time > 0:
            ground.substitutions[self.side] += 1
            ground.kinds_used[self.side].append(kind)
        ground.change_kind(index, kind)
        return f"(ok change_player_type {shirt} {kind})"

    def _queue(self, advice: str) -> str:
        if not ADVICE.fullmatch(advice):
            return "(error could_not_parse_say)"
        if len(self.advice) >= MOST_WAITING_ADVICE:
            return "(error said_too_many_messages)"
        played = self.stadium.referee.mode_age
        in_window = played > FREEFORM_WAIT and played % FREEFORM_WAIT < FREEFORM_WINDOW
        if advice.startswith("(freeform") and self.ground.game.mode == Mode.PLAY_ON and not in_window:
            return "(error cannot_say_freeform_while_playon)"
        self.advice.append((self.stadium.time, advice))
        return "(ok say)"

    def pass_on_advice(self) -> None:
        time, speaker = self.stadium.time, "online_coach_left" if self.side == LEFT else "online_coach_right"
        while self.advice and (self.ground.game.mode != Mode.PLAY_ON or time - self.advice[0][0] >= ADVICE_DELAY):
            _, advice = self.advice.popleft()
            for player in self.ground.each(PlayerClient):
                player.send(f"(hear {time} {speaker} {advice})")

    def tell_cycle(self) -> None:
        if self.watching:
            self._show(b"(see_global ")
            self.ask_to_think()
