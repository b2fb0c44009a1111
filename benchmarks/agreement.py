"""What the checks of the simulator against rcssserver share: their targets, their table, and loading a frame."""

import sys

import numpy as np

from training.gamelog.bits import GOALIE, STAND
from training.gamelog.frames import Frame
from training.simulator.state import Stadium

LEAST_SHARE = 0.99
LEAST_P = 0.001  # of a Kolmogorov-Smirnov test between the two servers' noise

Row = tuple[str, str, bool]  # what, the figures, and whether they meet the target


def place_as_logged(stadium: Stadium, frame: Frame) -> None:
    for name in ("kind", "pos", "vel", "body", "neck", "stamina"):
        stadium.players[name] = frame.players[name]
    stadium.players["present"] = frame.players["state"] & STAND
    stadium.players["goalie"] = frame.players["state"] & GOALIE
    stadium.ball.pos, stadium.ball.vel, stadium.time = frame.ball.pos, frame.ball.vel, frame.cycle


def shares(checks: dict[str, list[bool]]) -> list[Row]:
    return [
        (name, f"{sum(good)} of {len(good)} ({np.mean(good):.2%})", np.mean(good) >= LEAST_SHARE)
        for name, good in sorted(checks.items())
    ]


def conclude(rows: list[Row]) -> None:
    for name, text, good in rows:
        print(f"{name:<42}{text}{'' if good else '  MISSED'}")
    sys.exit(not rows or not all(good for *_, good in rows))
