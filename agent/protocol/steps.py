"""Which step a message belongs to, and when to decide, although datagrams get lost, repeated or delayed.

Messages carry only the server's clock, which stands still in some modes, so arrival times count as well.
"""

import math

BODY, SEE, SHOUT = 1, 2, 4  # bits for the messages that belong to one step

# In steps, from the start of one:
SHOUT_WAIT = 0.05  # speech follows sense_body at once
SEE_WAIT = 0.4  # a sight that is due and has not come by then is lost
STEP_OVER = 0.7
STEP_LOST = 1.4  # by then something of the next step should have come

MAX_GUESSES = 3  # with more silence than this, it is the server that has stalled
MAX_STALE = 12  # with more old messages in a row than this, it is our clock that is wrong


class Steps:
    def __init__(self) -> None:
        self.period = 0.1  # seconds
        self.synchronous = False
        self.clock_stopped = True
        self.view = 2
        self.time = self.step = 0
        self.received = 0  # BODY | SEE | SHOUT, in this step
        self.decided = True
        self.must_resend = False  # the server was late, so our command went into the step before
        self._stamp = -1  # the latest time that the server gave; `time` may be a guess beyond it
        self._started = math.inf
        self._guesses = self._stale = 0
        self._body = b""
        self._body_stamp = -1
        self._see_step = -math.inf

    def admit(self, kind: int, time: int, message: bytes, now: float) -> bool:
        """Whether a message is news of the present step, which it may have just begun."""
        if time < self._stamp and self._stale < MAX_STALE:
            self._stale += 1
            return False
        if self._stamp < 0 or time < self._stamp:
            self._begin(time, 1, now)
        elif time > self.time:
            self._begin(time, time - self.time, now)
        elif self._is_next_step(kind, time, message, now):
            self._begin(time, 1, now)
        elif time > self._stamp:
            self.time, self._started, self.must_resend = time, now, True
        elif time < self.time or self.received & kind:
            return False
        self._stamp, self._guesses, self._stale = time, 0, 0
        self.received |= kind
        if kind == BODY:
            self._body, self._body_stamp = message, time
        elif kind == SEE:
            self._see_step = self.step
        return True

    def _is_next_step(self, kind: int, time: int, message: bytes, now: float) -> bool:
        """For a message whose time is not ahead of ours."""
        if kind == BODY and time == self._body_stamp and message != self._body and self.decided:
            return True
        over = self.decided if self.synchronous else now - self._started > STEP_OVER * self.period
        return over and (self.clock_stopped or time > self._stamp)

    def _begin(self, time: int, steps: int, now: float) -> None:
        self.time, self.step, self._started = time, self.step + steps, now
        self.received, self.decided, self.must_resend = 0, False, False

    def deadline(self) -> float:
        """When to call `close` if nothing more arrives. In synchronous mode `(think)` says when."""
        if self.synchronous or self._guesses >= MAX_GUESSES:
            return math.inf
        if self.decided:
            wait = 0.0 if self.must_resend else STEP_LOST
        elif self._see_is_due():
            wait = SEE_WAIT
        else:
            wait = 0.0 if self.received & BODY and self.received != BODY else SHOUT_WAIT
        return self._started + wait * self.period

    def _see_is_due(self) -> bool:
        return self.step - self._see_step >= self.view

    def close(self) -> bool:
        """Stop waiting. Returns True if there is a step to decide, False if the last command must go again."""
        if self.must_resend:
            self.must_resend = False
            return False
        if self.decided:  # every message of this step was lost
            self._begin(self.time + (not self.clock_stopped), 1, self._started + self.period)
            self._guesses += 1
        if self._see_is_due() and self._see_step > 0:
            self._see_step = self.step  # the server counts from the sight that we lost
        self.decided = True
        return True
