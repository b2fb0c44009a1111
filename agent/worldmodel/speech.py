"""What team-mates tell each other in ten characters of six bits each.

Every message holds the speaker's position, and then either the ball, with the receiver of a pass, or three
opponents. All is as the speaker expects it in the next cycle, when the message is heard.
"""

import numpy as np

from agent.kernel import kernel
from agent.physics.geometry import clamp, length, unit
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.senses import SAY_ALPHABET, SAY_LENGTH, Senses, Speech
from agent.worldmodel.ball import place_ball
from agent.worldmodel.players import best_match, place_numbered, place_player
from agent.worldmodel.track import UNKNOWN_VARIANCE, Fix, position_surprise
from agent.worldmodel.world import Kicker, World

LETTERS = np.frombuffer(SAY_ALPHABET[:62] + b"+-", np.uint8)
LETTER_VALUES = np.array([LETTERS.tobytes().find(code) for code in range(256)])

# Each field is a vector: its bits for x and for y, and metres for each step.
SPEAKER = (8, 8, 0.42)
BALL = (10, 9, 0.14)
BALL_VELOCITY = (7, 7, 0.047)
OPPONENT = (7, 7, 0.4)  # from the speaker; zero for nobody
OPPONENT_RANGE = 25.0
OPPONENTS_TOLD = 3
CONTRADICTION = 6.0  # squared deviations between what is heard and what is seen


@kernel
def _write(message: int, vector: complex, x_bits: int, y_bits: int, step: float) -> int:
    for value, bits in ((vector.real, x_bits), (vector.imag, y_bits)):
        message = message << bits | int(clamp(round(value / step) + (1 << bits - 1), 0, (1 << bits) - 1))
    return message


@kernel
def _read(message: int, x_bits: int, y_bits: int, step: float) -> tuple[complex, int]:
    """The vector written last, and the rest of the message."""
    y = message % (1 << y_bits) - (1 << y_bits - 1)
    x = (message >> y_bits) % (1 << x_bits) - (1 << x_bits - 1)
    return complex(x, y) * step, message >> x_bits + y_bits


@kernel
def _spell(speech: Speech, news: int, about_ball: bool, speaker: complex) -> None:
    message = _write(news, speaker, *SPEAKER) << 1 | about_ball
    speech.letters = SAY_LENGTH
    for index in range(SAY_LENGTH):
        speech.text[index] = LETTERS[message >> 6 * index & 63]


@kernel
def tell_ball(speech: Speech, speaker: complex, ball: complex, velocity: complex, receiver: int) -> None:
    news = _write(_write(receiver + 1, velocity, *BALL_VELOCITY), ball, *BALL)
    _spell(speech, news, True, speaker)


@kernel
def tell_opponents(speech: Speech, world: World, speaker: complex) -> None:
    """Tell of the opponents just seen who are nearest to the way from the ball to the speaker."""
    news, told = 0, 0
    middle = (2 * speaker + world.scene.ball.pos) / 3
    for _ in range(OPPONENTS_TOLD):
        chosen, offset, least = 0, 0j, 1e9
        for index in range(TEAM_SIZE, PLAYERS):
            belief = world.players[index]
            place = belief.track.pos + belief.track.vel
            cost = length(place - middle) + 4.0 * belief.sight_age
            if (
                belief.sight_age <= 1
                and not told >> index & 1
                and length(place - speaker) < OPPONENT_RANGE
                and cost < least
            ):
                chosen, offset, least = index, place - speaker, cost
        told |= 1 << chosen
        news = _write(news, offset, *OPPONENT)
    _spell(speech, news, False, speaker)


@kernel
def _hear_ball(world: World, speaker: complex, news: int, kicked: bool) -> None:
    ball, news = _read(news, *BALL)
    velocity, receiver = _read(news, *BALL_VELOCITY)
    if 0 < receiver <= TEAM_SIZE:
        world.pass_receiver, world.pass_age, world.ball.kicker = receiver - 1, 0, Kicker.US
    variance = (0.1 + 0.015 * length(ball - speaker)) ** 2
    fix = Fix(ball, unit(ball - speaker), variance, variance, velocity, 0.07**2)
    # The speaker could not know of a touch in the same cycle, so the player's own senses come first.
    outdated = world.ball.sight_age == 0 and position_surprise(world.ball.track, fix) > CONTRADICTION
    if world.ball.speed_age > 0 and not outdated and not kicked:
        place_ball(world, fix)


@kernel
def _hear_opponents(world: World, speaker: complex, news: int) -> None:
    found = 0
    for _ in range(OPPONENTS_TOLD):
        offset, news = _read(news, *OPPONENT)
        if offset != 0:
            radial = (0.35 + 0.02 * length(offset)) ** 2
            fix = Fix(speaker + offset, unit(offset), radial, 0.35**2, 0j, UNKNOWN_VARIANCE)
            index = best_match(world, fix, TEAM_SIZE, PLAYERS, found)[0]
            place_player(world, index, fix)
            found |= 1 << index


@kernel
def listen(world: World, senses: Senses, kicked: bool) -> None:
    who = senses.speaker - 1
    if senses.heard.letters != SAY_LENGTH or not NOBODY < who < TEAM_SIZE or who == world.me:
        return
    message = 0
    for index in range(SAY_LENGTH):
        value = LETTER_VALUES[senses.heard.text[index]]
        if value < 0:
            return
        message |= value << 6 * index
    speaker, news = _read(message >> 1, *SPEAKER)
    place_numbered(world, who, Fix(speaker, 1 + 0j, 0.14**2, 0.14**2, 0j, UNKNOWN_VARIANCE), 1 << world.me)
    if message & 1:
        _hear_ball(world, speaker, news, kicked)
    else:
        _hear_opponents(world, speaker, news)
