"""The ball and the players move, bounce off posts and push each other apart."""

import math

import numpy as np

from agent.kernel import kernel
from agent.physics.geometry import dot, length, polar, unit
from agent.physics.motion import accelerated
from agent.physics.pitch import HALF_LENGTH, PLAYERS
from agent.physics.scene import NOBODY
from agent.protocol.modes import Mode
from training.gamelog.bits import HIT_BALL, HIT_PLAYER, HIT_POST
from training.simulator.dice import noise, spread
from training.simulator.state import Stadium, kind_of

POST_RADIUS = 0.06
COLLISION_ROUNDS = 10
COLLISION_BOUNCE = -0.1
GAP = 1e-9  # left between bodies that were pushed apart
BALL = PLAYERS  # its place among the bodies that collide


@kernel
def _reflected(vector: complex, normal: complex) -> complex:
    return vector - 2.0 * dot(vector, normal) * normal


@kernel
def _travel(stadium: Stadium, pos: complex, vel: complex, size: float) -> tuple[complex, complex, bool]:
    """The position and velocity after one cycle, and whether a post was in the way."""
    if abs(pos.real) + abs(vel.real) + size + 2 * POST_RADIUS < HALF_LENGTH:
        return pos + vel, vel, False
    post_y = stadium.rules.server.goal_width / 2 + POST_RADIUS
    post = complex(math.copysign(HALF_LENGTH - POST_RADIUS, pos.real), math.copysign(post_y, pos.imag))
    radius, offset, speed = POST_RADIUS + size, pos - post, length(vel)
    if length(offset) < radius:
        vel = _reflected(vel, unit(offset))
        return post + unit(offset) * (radius + GAP) + vel, vel, True
    nearest = -dot(offset, unit(vel))
    half_chord_squared = radius * radius - dot(offset, offset) + nearest * nearest
    if nearest <= 0 or half_chord_squared <= 0 or nearest - math.sqrt(half_chord_squared) > speed:
        return pos + vel, vel, False
    before = nearest - math.sqrt(half_chord_squared)
    contact = offset + unit(vel) * before
    vel = _reflected(vel, unit(contact))
    return post + contact + unit(vel) * (speed - before), vel, True


@kernel
def _overlap(stadium: Stadium, offset: complex, reach: float) -> complex:
    """The shift that takes a body at `offset` from another just out of its reach."""
    away = unit(offset) if offset != 0 else polar(1.0, spread(stadium.dice, 180.0))
    return away * (reach + GAP) - offset


@kernel
def collide(stadium: Stadium) -> None:
    """Spread overlapping bodies about their midpoints. Only end positions count: a ball can pass through."""
    players, ball = stadium.players, stadium.ball
    shifts, hits = np.zeros(PLAYERS + 1, np.complex128), np.zeros(PLAYERS + 1, np.int64)
    bounced = 0  # a bit for each body
    ball_share = 0.5 if stadium.game.mode == Mode.PLAY_ON else 0.0
    for _ in range(COLLISION_ROUNDS):
        touching = False
        for one in range(PLAYERS):
            if not players[one].present:
                continue
            pos, size = players[one].pos, kind_of(stadium, one).player_size
            for other in range(one + 1, PLAYERS + 1):
                if other == BALL:
                    offset, reach = ball.pos - pos, size + stadium.rules.server.ball_size
                else:
                    offset, reach = players[other].pos - pos, size + kind_of(stadium, other).player_size
                if dot(offset, offset) >= reach * reach:
                    continue
                if other == BALL and one != ball.holder:
                    share = ball_share
                    players[one].events |= HIT_BALL
                elif other != BALL and players[other].present:
                    share = 0.5
                    players[one].events |= HIT_PLAYER
                    players[other].events |= HIT_PLAYER
                else:
                    continue
                shift = _overlap(stadium, offset, reach)
                shifts[one] -= shift * (1.0 - share)
                shifts[other] += shift * share
                hits[one] += 1
                hits[other] += 1
                touching = True
        if not touching:
            break
        for body in range(PLAYERS + 1):
            if hits[body]:
                shift = shifts[body] * (1.0 / hits[body])
                bounce = 1.0 if bounced >> body & 1 else COLLISION_BOUNCE
                if body == BALL:
                    ball.pos += shift
                    ball.vel *= bounce
                else:
                    players[body].pos += shift
                    players[body].vel *= bounce
                bounced |= 1 << body
                shifts[body], hits[body] = 0j, 0


@kernel
def move_all(stadium: Stadium) -> None:
    server, ball = stadium.rules.server, stadium.ball
    for index in range(PLAYERS):
        player, kind = stadium.players[index], kind_of(stadium, index)
        if player.present:
            vel = accelerated(player.vel, player.push, server.player_accel_max, kind.player_speed_max)
            vel += noise(stadium.dice, server.player_rand * length(vel))
            player.pos, vel, hit_post = _travel(stadium, player.pos, vel, kind.player_size)
            player.vel, player.push = vel * kind.player_decay, 0j
            if hit_post:
                player.events |= HIT_POST
    vel = accelerated(ball.vel, ball.push, server.ball_accel_max, server.ball_speed_max)
    vel += noise(stadium.dice, server.ball_rand * length(vel))
    ball.last_pos = ball.pos
    ball.pos, vel, _ = _travel(stadium, ball.pos, vel, server.ball_size)
    ball.vel, ball.push, ball.reached = vel * server.ball_decay, 0j, ball.pos
    collide(stadium)
    if ball.holder != NOBODY:
        holder = stadium.players[ball.holder]
        ball.pos = holder.pos + polar(kind_of(stadium, ball.holder).player_size + server.ball_size, holder.body)
