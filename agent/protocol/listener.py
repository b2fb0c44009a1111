"""Datagrams in, one player's Senses and Rules out."""

import logging

import numpy as np

from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.body import read_body
from agent.protocol.messages import Call, Parameters, Reply, Score, Shout, TypeChange, Welcome, adopt, parse
from agent.protocol.modes import Mode
from agent.protocol.referee import CARDS, CLOCK_STOPPED, announce
from agent.protocol.scan import BROKEN
from agent.protocol.see import read_see
from agent.protocol.senses import SAY_LENGTH, Senses
from agent.protocol.steps import BODY, SEE, SHOUT, Steps

log = logging.getLogger(__name__)


class Listener:
    def __init__(self, team: str, welcome: Welcome) -> None:
        self.rules = Rules.new()
        self.steps = Steps()
        self.gaussian = False  # the server has acknowledged (gaussian_see)
        self.match_over = self.sent_off = False
        self._team, self._side, self._shirt = team.encode(), welcome.side, welcome.shirt

        # Messages are parsed into a draft, so that a broken or stale one changes nothing.
        both = Senses.many(2)
        self.senses, draft = both
        self._sight, self._draft_sight, self._draft_body = self.senses.sight, draft.sight, draft.body
        self._sight_bytes, self._draft_sight_bytes = _bytes_of(both, "sight")
        self._body_bytes, self._draft_body_bytes = _bytes_of(both, "body")

        self._call_time = -1
        self._calls: set[str] = set()  # those made at that time
        self._unknown_calls: set[str] = set()
        self._obey(welcome.mode, time=0)
        self._mode_expires: int | None = None  # the welcome does not say what time it is

    def receive(self, datagram: bytes, now: float) -> None:
        if datagram.startswith(b"(sense_body "):
            time = read_body(datagram, self._draft_body)
            if time != BROKEN and self.steps.admit(BODY, time, datagram, now):
                self._body_bytes[:] = self._draft_body_bytes
                self.steps.view = int(self._draft_body.view_width)
        elif datagram.startswith(b"(see "):
            time = read_see(datagram, self._team, self._draft_sight)
            if time != BROKEN and self.steps.admit(SEE, time, datagram, now):
                self._sight_bytes[:] = self._draft_sight_bytes
        else:
            self._receive_other(datagram, now)

    def finish_step(self) -> Senses:
        """The senses to decide the present step with."""
        senses, steps = self.senses, self.steps
        senses.time, senses.step, senses.body_fresh = steps.time, steps.step, steps.received & BODY
        if not steps.received & SEE:
            self._sight.fresh = False
        if not steps.received & SHOUT:
            senses.speaker = senses.heard.letters = 0
        if self._mode_expires is None:
            self._mode_expires = self._last_time_of(senses.game.mode, steps.time)
        elif 0 < self._mode_expires < steps.time:  # the word that ended this mode was lost
            self._obey("play_on", steps.time)
        return senses

    def _receive_other(self, datagram: bytes, now: float) -> None:
        match parse(datagram):
            case Shout(time, shirt, text):
                if 0 < len(text) <= SAY_LENGTH and self.steps.admit(SHOUT, time, datagram, now):
                    heard = self.senses.heard
                    self.senses.speaker, heard.letters = shirt, len(text)
                    heard.text[: len(text)] = memoryview(text)
            case Call(time, word):
                self._hear_referee(time, word)
            case Parameters() as parameters:
                adopt(self.rules, parameters)
                server = self.rules.server
                self.steps.synchronous |= bool(server.synch_mode)
                self.steps.period = max(1, int(server.simulator_step) * int(server.slow_down_factor)) / 1000
            case TypeChange(shirt, kind):
                self.senses.kinds[shirt - 1] = kind
            case Score(ours, theirs):
                self.senses.game.score[self._side], self.senses.game.score[1 - self._side] = ours, theirs
            case Reply("ok", "gaussian_see"):
                self.gaussian = True
            case Reply("error" | "warning" as verdict, text):
                log.warning("the server replied (%s %s) at cycle %d", verdict, text, self.steps.time)

    def _hear_referee(self, time: int, word: str) -> None:
        overtaken = time < self._call_time <= self.steps.time + 1
        if overtaken or (time == self._call_time and word in self._calls):
            return
        if time != self._call_time:
            self._call_time, self._calls = time, set()
        self._calls.add(word)
        self._obey(word, time)

    def _obey(self, word: str, time: int) -> None:
        game = self.senses.game
        if not announce(game, word) and word not in self._unknown_calls:
            self._unknown_calls.add(word)
            log.warning("ignoring the referee's unknown word %r", word)
        self.steps.clock_stopped = game.mode in CLOCK_STOPPED
        self.match_over = game.mode == Mode.TIME_OVER
        self.sent_off = game.cards[self._side * TEAM_SIZE + self._shirt - 1] == CARDS["red_card"]
        self._mode_expires = self._last_time_of(game.mode, time)

    def _last_time_of(self, mode: Mode, since: int) -> int:
        """The latest that the clock can read while this mode lasts; 0 if there is no limit."""
        if mode in CLOCK_STOPPED and mode != Mode.TIME_OVER:
            return since + 1
        patience = int(self.rules.server.drop_ball_time)
        return since + patience + 1 if Mode.KICK_OFF <= mode <= Mode.INDIRECT_FREE_KICK and patience > 0 else 0


def _bytes_of(records: np.ndarray, field: str) -> list[memoryview]:
    """Copying a field's bytes is many times faster than NumPy's assignment of a nested record."""
    layout, start = Senses.layout[field], Senses.layout.fields[field][1]  # type: ignore[index]
    return [row[start : start + layout.itemsize].data for row in records.view(np.uint8).reshape(len(records), -1)]
