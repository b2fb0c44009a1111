"""The messages that come every step, handled in one compiled call each.

A player wakes with cold caches, when each line of Python costs as much as a whole parser here.
"""

import math

from agent.kernel import lean_kernel
from agent.physics.pitch import TEAM_SIZE
from agent.protocol.body import read_body
from agent.protocol.modes import NO_SIDE, Mode
from agent.protocol.scan import (
    BROKEN,
    CLOSE,
    END,
    OPEN,
    QUOTE,
    SPACE,
    byte_at,
    key_of,
    next_key,
    next_number,
    next_time,
)
from agent.protocol.see import read_see
from agent.protocol.senses import SAY_LENGTH, Body, Senses, Sight
from agent.protocol.steps import BODY, NEVER, SEE, SHOUT, Steps, admit, close, deadline
from agent.records import Record

# What the caller must do next. These are not an enum, which is slow to hand to Python.
WAIT, DECIDE, RESEND, PARSE = range(4)

SENSE_BODY, SIGHT, HEAR, THINK = map(key_of, ("sense_body", "see", "hear", "think"))
REFEREE, OUR = key_of("referee"), key_of("our")


class Inbox(Record):
    steps: Steps
    body_time: int = NEVER
    mode_since: int = NEVER  # until we know the time
    mode_lasts: int  # the most that the clock can advance in this mode; 0 is no limit
    senses: Senses
    # Messages are parsed into these first, so that a broken or stale one changes nothing.
    draft_body: Body
    draft_sight: Sight


@lean_kernel
def _commands_in(body: Body) -> int:
    return body.kicks + body.dashes + body.turns + body.neck_turns + body.catches + body.moves


@lean_kernel
def _take_body(inbox: Inbox, message: bytes, now: float) -> None:
    time = read_body(message, inbox.draft_body)
    after_command = time == inbox.body_time and _commands_in(inbox.draft_body) > _commands_in(inbox.senses.body)
    if time != BROKEN and admit(inbox.steps, BODY, time, after_command, now):
        inbox.senses.body = inbox.draft_body
        inbox.body_time, inbox.steps.view_width = time, inbox.draft_body.view_width


@lean_kernel
def _take_sight(inbox: Inbox, team: bytes, message: bytes, now: float) -> None:
    draft, sight = inbox.draft_sight, inbox.senses.sight
    time = read_see(message, team, draft)
    if time == BROKEN or not admit(inbox.steps, SEE, time, False, now):
        return
    sight.flag_count, sight.line_count, sight.player_count = draft.flag_count, draft.line_count, draft.player_count
    sight.ball_seen, sight.ball = draft.ball_seen, draft.ball
    for index in range(draft.flag_count):
        sight.flags[index] = draft.flags[index]
    for index in range(draft.line_count):
        sight.lines[index] = draft.lines[index]
    for index in range(draft.player_count):
        sight.players[index] = draft.players[index]


@lean_kernel
def _take_speech(inbox: Inbox, message: bytes, now: float) -> int:
    """(hear TIME DIRECTION our SHIRT "TEXT") is kept. Our own words and the opponents' are of no use."""
    time, at = next_time(message)
    direction, at = next_number(message, at)
    speaker, at = next_key(message, at + 1, SPACE)
    if speaker == REFEREE:
        return PARSE
    shirt, at = next_number(message, at)
    start = end = at + 2
    while byte_at(message, end) not in (QUOTE, END):
        end += 1
    whole = byte_at(message, start - 1) == byte_at(message, end) == QUOTE and byte_at(message, end + 1) == CLOSE
    sound = time != BROKEN and not math.isnan(direction) and speaker == OUR and 1 <= shirt <= TEAM_SIZE
    if whole and sound and 0 < end - start <= SAY_LENGTH and admit(inbox.steps, SHOUT, time, False, now):
        inbox.senses.speaker, inbox.senses.heard.letters = int(shirt), end - start
        for index in range(end - start):
            inbox.senses.heard.text[index] = message[start + index]
    return WAIT


@lean_kernel
def stop_waiting(inbox: Inbox) -> tuple[int, float]:
    """Call at the deadline. Returns what to do, and the next deadline."""
    steps, senses = inbox.steps, inbox.senses
    if not close(steps):
        return RESEND, deadline(steps)
    senses.time, senses.step = steps.time, steps.step
    senses.body_fresh, senses.sight.fresh = steps.received & BODY != 0, steps.received & SEE != 0
    if not steps.received & SHOUT:
        senses.speaker = senses.heard.letters = 0
    if inbox.mode_since == NEVER:
        inbox.mode_since = steps.stamp
    elif 0 < inbox.mode_lasts < steps.stamp - inbox.mode_since:  # the word that ended this mode was lost
        senses.game.mode, senses.game.side, senses.game.caught = Mode.PLAY_ON, NO_SIDE, False
        steps.clock_stopped, inbox.mode_lasts = False, 0
    return DECIDE, deadline(steps)


@lean_kernel
def take(inbox: Inbox, team: bytes, datagram: bytes, now: float) -> tuple[int, float]:
    """Returns what to do, and until when to wait for the next datagram."""
    name, at = next_key(datagram, 1, SPACE)
    cue = WAIT
    if byte_at(datagram, 0) != OPEN:
        pass
    elif name == SENSE_BODY:
        _take_body(inbox, datagram, now)
    elif name == SIGHT:
        _take_sight(inbox, team, datagram, now)
    elif name == HEAR:
        cue = _take_speech(inbox, datagram, now)
    elif name == THINK and byte_at(datagram, at) == CLOSE:
        inbox.steps.synchronous = True
        return stop_waiting(inbox)
    else:
        cue = PARSE
    return cue, deadline(inbox.steps)
