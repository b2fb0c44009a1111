"""The messages that come now and then: parameters, the referee's calls and the server's replies."""

import logging

from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.encode import Outbox
from agent.protocol.inbox import Inbox
from agent.protocol.messages import Call, Parameters, Reply, Score, TypeChange, Welcome, adopt, parse
from agent.protocol.modes import Mode
from agent.protocol.referee import CARDS, CLOCK_STOPPED, announce
from agent.protocol.steps import NEVER

log = logging.getLogger(__name__)


class Listener:
    """All that one player knows of its dialogue with the server."""

    def __init__(self, welcome: Welcome) -> None:
        self.rules, self.inbox, self.outbox = Rules.new(), Inbox.new(), Outbox.new(ask_gaussian=True)
        self.match_over = self.sent_off = False
        self._side, self._shirt = welcome.side, welcome.shirt
        self._game, self._steps = self.inbox.senses.game, self.inbox.steps
        self._call_time = NEVER
        self._calls: set[str] = set()  # those made at that time
        self._unknown_calls: set[str] = set()
        self._obey(welcome.mode, NEVER)

    def note(self, datagram: bytes) -> None:
        match parse(datagram):
            case Call(time, word):
                self._hear_referee(time, word)
            case Parameters() as parameters:
                adopt(self.rules, parameters)
                server = self.rules.server
                self._steps.synchronous |= server.synch_mode
                self._steps.period = max(1, server.simulator_step * server.slow_down_factor) / 1000
                self.outbox.say_length = server.say_msg_size
            case TypeChange(shirt, kind):
                self.inbox.senses.kinds[shirt - 1] = kind
            case Score(ours, theirs):
                self._game.score[self._side], self._game.score[1 - self._side] = ours, theirs
            case Reply("ok", "gaussian_see"):
                self.outbox.ask_gaussian = False
            case Reply("error" | "warning" as verdict, text):
                log.warning("the server replied (%s %s) at cycle %d", verdict, text, self._steps.time)

    def _hear_referee(self, time: int, word: str) -> None:
        overtaken = time < self._call_time <= self._steps.time + 1
        if overtaken or (time == self._call_time and word in self._calls):
            return
        if time != self._call_time:
            self._call_time, self._calls = time, set()
        self._calls.add(word)
        self._obey(word, time)

    def _obey(self, word: str, time: int) -> None:
        if not announce(self._game, word) and word not in self._unknown_calls:
            self._unknown_calls.add(word)
            log.warning("ignoring the referee's unknown word %r", word)
        mode = Mode(self._game.mode)
        self._steps.clock_stopped = mode in CLOCK_STOPPED
        self.inbox.mode_since, self.inbox.mode_lasts = time, self._longest(mode)
        self.match_over = mode == Mode.TIME_OVER
        self.sent_off = self._game.cards[self._side * TEAM_SIZE + self._shirt - 1] == CARDS["red_card"]

    def _longest(self, mode: Mode) -> int:
        if mode in CLOCK_STOPPED:
            return 1
        patience = self.rules.server.drop_ball_time
        return patience + 1 if Mode.KICK_OFF <= mode <= Mode.INDIRECT_FREE_KICK and patience > 0 else 0
