"""Which step a message belongs to, and when to decide, although datagrams get lost, repeated or delayed.

Messages carry only the server's clock, which stands still in some modes, so arrival times count as well.
"""

import math

from agent.kernel import lean_kernel
from agent.physics.sensing import NORMAL
from agent.records import Record

BODY, SEE, SHOUT = 1, 2, 4  # bits for the messages that belong to one step
NEVER = -(10**9)

# In steps, from the start of one:
SHOUT_WAIT = 0.05  # speech follows sense_body at once
SEE_WAIT = 0.4  # a sight that is due and has not come by then is lost
STEP_OVER = 0.7
STEP_LOST = 1.4  # by then something of the next step should have come

MAX_GUESSES = 3  # with more silence than this, it is the server that has stalled
MAX_STALE = 12  # with more old messages in a row than this, it is our clock that is wrong


class Steps(Record):
    period: float = 0.1  # seconds
    synchronous: bool
    clock_stopped: bool
    view_width: int = NORMAL
    time: int
    step: int
    stamp: int = NEVER  # the latest time that the server gave; `time` may be a guess beyond it
    started: float = math.inf
    received: int  # BODY | SEE | SHOUT, in this step
    decided: bool = True
    must_resend: bool  # the server was late, so our command went into the step before
    see_step: int = NEVER
    guesses: int
    stale: int


@lean_kernel
def _begin(steps: Steps, time: int, count: int, now: float) -> None:
    steps.time, steps.step, steps.started = time, steps.step + count, now
    steps.received, steps.decided, steps.must_resend = 0, False, False


@lean_kernel
def admit(steps: Steps, kind: int, time: int, after_command: bool, now: float) -> bool:
    """Whether a message is news of the present step, which it may have just begun.

    `after_command` says that it reports a command which the last message of its kind did not.
    """
    if time < steps.stamp and steps.stale < MAX_STALE:
        steps.stale += 1
        return False
    over = steps.decided if steps.synchronous else now - steps.started > STEP_OVER * steps.period
    if time < steps.stamp or steps.stamp == NEVER:
        _begin(steps, time, 1, now)
    elif time > steps.time:
        _begin(steps, time, time - steps.time, now)
    elif (after_command and steps.decided) or (over and (steps.clock_stopped or time > steps.stamp)):
        _begin(steps, time, 1, now)
    elif time > steps.stamp:
        steps.time, steps.started, steps.must_resend = time, now, True
    elif time < steps.time or steps.received & kind:
        return False
    steps.stamp, steps.guesses, steps.stale = time, 0, 0
    steps.received |= kind
    if kind == SEE:
        steps.see_step = steps.step
    return True


@lean_kernel
def _see_is_due(steps: Steps) -> bool:
    return steps.step - steps.see_step >= steps.view_width


@lean_kernel
def deadline(steps: Steps) -> float:
    """When to close the step if nothing more arrives. In synchronous mode `(think)` says when."""
    if steps.synchronous or steps.guesses >= MAX_GUESSES:
        return math.inf
    if steps.decided:
        wait = 0.0 if steps.must_resend else STEP_LOST
    elif _see_is_due(steps):
        wait = SEE_WAIT
    else:
        wait = 0.0 if steps.received & BODY and steps.received != BODY else SHOUT_WAIT
    return steps.started + wait * steps.period


@lean_kernel
def close(steps: Steps) -> bool:
    """Stop waiting. Returns True if there is a step to decide, False if the last command must go again."""
    if steps.must_resend:
        steps.must_resend = False
        return False
    if steps.decided:  # every message of this step was lost
        _begin(steps, steps.time + (not steps.clock_stopped), 1, steps.started + steps.period)
        steps.guesses += 1
    if _see_is_due(steps) and steps.see_step != NEVER:
        steps.see_step = steps.step  # the server counts from the sight that we lost
    steps.decided = True
    return True
