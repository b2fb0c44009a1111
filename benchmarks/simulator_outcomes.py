"""Step the simulator from each frame of an rcssserver log, with the commands that the server received.

    python benchmarks/simulator_outcomes.py GAME.rcg.gz [--misses]     (GAME.rcl.gz lies beside it)

Each step is played twice. Without noise, it gives the centre that the logged outcome must lie near. With noise,
it gives an outcome whose error must be spread like the logged one. Where a tackle, catch, foul or call hangs on
chance, the step is drawn again until it goes as logged. Exits with 1 if a target is missed.
"""

import argparse
import contextlib
import gzip
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats

from agent.physics.contact import kick_noise, tackle_chance, tackle_noise
from agent.physics.geometry import wrap
from agent.physics.pitch import MARGIN, PLAYERS, TEAM_SIZE, room_to_lines
from agent.physics.scene import NOBODY
from agent.protocol.command import Action, Command
from agent.protocol.modes import Mode
from benchmarks.agreement import LEAST_P, Row, conclude, place_as_logged, shares
from training.gamelog.bits import (
    ANY_CATCH,
    ANY_KICK,
    ANY_TACKLE,
    CATCH,
    FOULED,
    HIT_BALL,
    HIT_PLAYER,
    HIT_POST,
    STAND,
    TACKLE,
    TACKLE_FAULT,
)
from training.gamelog.frames import Frame, GameLog
from training.gamelog.reader import read_log
from training.simulator.cycle import play_cycle
from training.simulator.dice import seeded_dice
from training.simulator.movement import COLLISION_BOUNCE, move_all
from training.simulator.referee import has_stalled, kick_off
from training.simulator.setup import new_stadium, set_kind
from training.simulator.state import Stadium, ball_from, kind_of
from training.simulator.udp.orders import ORDERS, IllegalForm, split_commands

MOST_DRAWS = 400
ROUNDING = 1e-4  # of positions and velocities in a log
PLACE_TOLERANCE, ANGLE_TOLERANCE, STAMINA_TOLERANCE, SPOT_TOLERANCE = 0.01, 0.05, 0.02, 0.05
RECEIVED = re.compile(r"(\d+),(\d+)\tRecv (\S+)_(\d+): (.*)")
DROP_BALL = re.compile(rb"(\d+),\d+\t\(referee drop_ball")
BUMPS = HIT_BALL | HIT_PLAYER
BY_CHANCE = ANY_KICK | ANY_CATCH | ANY_TACKLE | FOULED


@dataclass
class Findings:
    checks: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    errors: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)
    misses: list[str] = field(default_factory=list)
    cycle: int = 0
    drops: set[int] = field(default_factory=set)  # the cycles of drop balls, which no frame shows

    def check(self, name: str, good: Any, detail: object = "") -> None:
        self.checks[name].append(bool(good))
        if not good:
            self.misses.append(f"cycle {self.cycle}: {name} {detail}")

    def spread(self, name: str, logged: complex, drawn: complex, bound: float, rounding: float) -> None:
        """Note two errors, as shares of their bound, unless the log's rounding would swamp them."""
        if bound > 100 * rounding:
            self.errors[name].append((abs(logged) / bound, abs(drawn) / bound))

    def rows(self) -> list[Row]:
        rows = shares(self.checks)
        for name, pairs in sorted(self.errors.items()):
            logged, drawn = np.transpose(pairs)
            p = stats.ks_2samp(logged, drawn).pvalue
            text = f"mean {logged.mean():.3f} logged, {drawn.mean():.3f} simulated; n {len(pairs)}; p {p:.2f}"
            rows.append((f"noise of {name}", text, p >= LEAST_P))
        return rows


def read_commands(path: Path, teams: tuple[str, str]) -> dict[tuple[int, int], list[tuple[int, str]]]:
    """Each player's datagrams, by cycle and count of stopped steps."""
    received = defaultdict(list)
    with gzip.open(path, "rt") as lines:
        for found in filter(None, map(RECEIVED.match, lines)):
            index = teams.index(found[3]) * TEAM_SIZE + int(found[4]) - 1
            received[int(found[1]), int(found[2])].append((index, found[5]))
    return received


def as_commands(datagrams: list[tuple[int, str]]) -> Any:
    commands = Command.many(PLAYERS)
    for index, datagram in datagrams:
        with contextlib.suppress(IllegalForm):
            for name, arguments in split_commands(datagram):
                if name in ORDERS:
                    ORDERS[name](commands[index], arguments)
    return commands


def load_frame(stadium: Stadium, frame: Frame) -> None:
    """Effort, freezes and the referee's memory are not in a frame: they are carried on from earlier steps."""
    for index in np.flatnonzero(stadium.players["kind"] != frame.players["kind"]):
        set_kind(stadium, index, frame.players[index].kind)
    place_as_logged(stadium, frame)
    stadium.game.mode, stadium.game.side = frame.mode, frame.side


def without_noise(stadium: Stadium) -> Stadium:
    quiet = stadium.clone()
    quiet.rules.server.ball_rand = quiet.rules.server.player_rand = quiet.rules.types["kick_rand"] = 0
    return quiet


def same_events(stadium: Stadium, frame: Frame, bits: int = BY_CHANCE) -> bool:
    differences = (stadium.players["events"] ^ frame.players["state"]) & bits
    return not differences[frame.players["state"] & STAND != 0].any()


def same_call(stadium: Stadium, frame: Frame) -> bool:
    placed = frame.mode != Mode.PLAY_ON and stadium.referee.mode_age <= 1
    on_spot = not placed or abs(stadium.ball.pos - frame.ball.pos) <= SPOT_TOLERANCE
    return on_spot and (stadium.game.mode, stadium.game.side) == (frame.mode, frame.side)


def draws(start: Stadium, commands: Any, seeds: np.random.SeedSequence) -> Any:
    for _ in range(MOST_DRAWS):
        stadium = start.clone()
        stadium.dice = seeded_dice(seeds.spawn(1)[0])
        play_cycle(stadium, commands)
        yield stadium


def stride(vel: complex, decay: float, bumped: Any) -> tuple[complex, float]:
    """The displacement behind a velocity, and how far the log's rounding may have moved it."""
    scale = decay * (COLLISION_BOUNCE if bumped else 1)
    return vel / scale, 2 * ROUNDING + ROUNDING / abs(scale)


def ball_stride(ball: Any, events: Any, decay: float) -> tuple[complex, float]:
    return stride(ball.vel, decay, (events & HIT_BALL).any())


def check_runner(found: Findings, name: str, index: int, steps: tuple[Stadium, ...], frame: Frame) -> None:
    start, centre, drawn = (stadium.players[index] for stadium in steps)
    logged, decay, rand = (
        frame.players[index],
        kind_of(steps[0], index).player_decay,
        steps[0].rules.server.player_rand,
    )
    if logged.state & HIT_POST or logged.kind != start.kind:
        return
    moved, rounding = stride(logged.vel, decay, logged.state & BUMPS)
    expected, _ = stride(centre.vel, decay, centre.events & BUMPS)
    turn, turn_error = abs(wrap(centre.body - start.body)), wrap(logged.body - centre.body)
    fenced = room_to_lines(logged.pos) <= -MARGIN
    good = {
        "motion": abs(moved - expected) <= rand * abs(expected) + rounding,
        "place": logged.state & BUMPS or fenced or abs(logged.pos - start.pos - moved) <= rounding,
        "body": abs(turn_error) <= rand * turn + ANGLE_TOLERANCE,
        "stamina": abs(logged.stamina - centre.stamina) <= STAMINA_TOLERANCE,
    }
    found.check(name, all(good.values()), (index, [part for part in good if not good[part]]))
    drawn_error = stride(drawn.vel, decay, drawn.events & BUMPS)[0] - expected
    found.spread("running", moved - expected, drawn_error, rand * abs(expected), rounding)
    found.spread(
        f"turning by {name}", turn_error, wrap(drawn.body - centre.body), rand * turn, ANGLE_TOLERANCE / 5
    )


def check_ball(found: Findings, commands: Any, steps: tuple[Stadium, ...], frame: Frame) -> None:
    start, centre, drawn = steps
    server, speed, name, bound = start.rules.server, abs(start.ball.vel), "rolling ball", 0.0
    for index in np.flatnonzero(frame.players["state"] & (ANY_KICK | ANY_TACKLE)):
        command, kind, ball = commands[index], kind_of(start, index), ball_from(start, index)
        counts, before = centre.players[index].counts, start.players[index].counts
        if counts.kick > before.kick:
            power = np.clip(command.power, server.minpower, server.maxpower)
            name, bound = "kick", bound + kick_noise(server, kind, ball, speed, power)
        elif counts.tackle > before.tackle and not frame.players[index].state & TACKLE_FAULT:
            chance = tackle_chance(server, ball, command.foul)
            name, bound = "tackle", bound + tackle_noise(server, kind, chance, speed)
    moved, rounding = ball_stride(frame.ball, frame.players["state"], server.ball_decay)
    expected, _ = ball_stride(centre.ball, centre.players["events"], server.ball_decay)
    bound += server.ball_rand * min(abs(expected) + bound, server.ball_speed_max * 1.05)
    found.check(name, abs(moved - expected) <= bound + 2 * rounding, f"near {start.ball.pos:.1f}")
    drawn_error = ball_stride(drawn.ball, drawn.players["events"], server.ball_decay)[0] - expected
    found.spread(name, moved - expected, drawn_error, bound, rounding)


def check_collisions(found: Findings, start: Stadium, frame: Frame) -> None:
    """The logged velocities give away the noise, but for rounding. So the places afterwards must be near exact."""
    states, quiet = frame.players["state"], without_noise(start)
    quiet.players["events"] = 0
    decays = start.rules.types["player_decay"][start.players["kind"]]
    scales = decays * np.where(states & BUMPS, COLLISION_BOUNCE, 1)
    quiet.ball.vel, _ = ball_stride(frame.ball, states, start.rules.server.ball_decay)
    for attempt in range(MOST_DRAWS):
        stadium = quiet.clone()
        unrounded = np.random.default_rng(attempt).uniform(-0.5, 0.5, 2 * PLAYERS).view(complex) if attempt else 0
        stadium.players["vel"] = (frame.players["vel"] + ROUNDING * unrounded) / scales
        move_all(stadium)
        good = abs(stadium.players["pos"] - frame.players["pos"]) <= PLACE_TOLERANCE
        good &= (states & HIT_BALL == 0) | (abs(stadium.ball.pos - frame.ball.pos) <= PLACE_TOLERANCE)
        good &= (states ^ stadium.players["events"]) & BUMPS == 0
        involved = np.flatnonzero((states | stadium.players["events"]) & BUMPS)
        if good[involved].all():
            break
    for index in involved:
        found.check("collision", good[index], (int(index), f"near {frame.players[index].pos:.1f}"))


def check_attempts(
    found: Findings, commands: Any, start: Stadium, first: Stadium, best: Stadium, frame: Frame
) -> None:
    for index in np.flatnonzero(np.isin(commands["action"], (Action.KICK, Action.TACKLE, Action.CATCH))):
        logged, player, action = frame.players[index], best.players[index], Action(commands[index].action)
        alike = not (logged.state ^ player.events) & BY_CHANCE or not logged.state & STAND
        held = logged.state & ANY_CATCH == CATCH
        if held and best.ball.holder != NOBODY:
            alike &= max(abs(logged.pos - player.pos), abs(frame.ball.pos - best.ball.pos)) <= PLACE_TOLERANCE
        found.check(
            "catch" if action == Action.CATCH else f"{action.name.lower()} reaching the ball", alike, index
        )
        if action != Action.KICK and not start.players[index].tackle_freeze:
            bits, won = (ANY_CATCH, CATCH) if action == Action.CATCH else (ANY_TACKLE, TACKLE)
            found.counts[f"{action.name.lower()} won, logged"] += logged.state & bits == won
            found.counts[f"{action.name.lower()} won, first draw"] += first.players[index].events & bits == won


def check_referee(found: Findings, start: Stadium, first: Stadium, best: Stadium, frame: Frame) -> None:
    if (frame.mode, frame.side) == (start.game.mode, start.game.side):
        found.check("no call", same_call(best, frame), Mode(best.game.mode).name)
        found.counts["calls not in the log, first draw"] += not same_call(first, frame)
        return
    name = Mode(frame.mode).name.lower()
    found.check("referee's call", same_call(best, frame), f"{name}, not {Mode(best.game.mode).name.lower()}")
    found.counts[f"calls of {name}"] += 1
    found.counts["calls made at the first draw"] += same_call(first, frame)


def check_step(found: Findings, start: Stadium, commands: Any, frame: Frame, seeds: Any) -> Stadium:
    first = drawn = best = None
    for stadium in draws(start, commands, seeds):
        first = stadium if first is None else first
        if same_events(stadium, frame):
            drawn = stadium if drawn is None else drawn
            if same_call(stadium, frame):
                best = stadium
                if frame.mode != Mode.PLAY_ON or same_events(stadium, frame, HIT_BALL):
                    break
    drawn = first if drawn is None else drawn
    best = drawn if best is None else best
    check_attempts(found, commands, start, first, best, frame)
    check_referee(found, start, first, best, frame)
    if frame.mode != Mode.PLAY_ON or frame.cycle in found.drops:
        return best  # the referee has moved the ball or the players
    centre = next(
        (quiet for quiet in draws(without_noise(start), commands, seeds) if same_events(quiet, frame)), None
    )
    if centre is None or not centre.game.mode == drawn.game.mode == Mode.PLAY_ON:
        found.counts["steps left out: a call hangs on noise"] += 1
        return best
    check_ball(found, commands, (start, centre, drawn), frame)
    if start.game.mode == Mode.PLAY_ON:
        for index, action in enumerate(commands["action"]):
            if action in (Action.DASH, Action.STRIDE, Action.TURN) and frame.players[index].state & STAND:
                name = "two-legged dash" if action == Action.STRIDE else Action(action).name.lower()
                check_runner(found, name, index, (start, centre, drawn), frame)
        check_collisions(found, start, frame)
    return best


def check_drop_balls(found: Findings, log: GameLog) -> None:
    """These hang on the ball's whole path, so the referee is shown the logged one."""
    stadium, called = new_stadium(0, log.rules), set()
    for before, frame in zip(log.frames, log.frames[1:], strict=False):
        goes_on = frame.cycle in found.drops or (frame.mode, frame.side) == (before.mode, before.side)
        stadium.game.mode, stadium.ball.pos = before.mode if goes_on else frame.mode, frame.ball.pos
        stadium.referee.mode_age = stadium.referee.mode_age + 1 if goes_on else 0
        if has_stalled(stadium):
            called.add(frame.cycle)
            stadium.referee.stuck_spot, stadium.referee.stuck_cycles = frame.ball.pos, 0
    for cycle in sorted(called | found.drops):
        found.cycle = cycle
        found.check("drop ball", cycle in called & found.drops)


def replay(log: GameLog, command_log: Path) -> Findings:
    received, found, seeds = read_commands(command_log, log.teams), Findings(), np.random.SeedSequence(0)
    found.drops = set(map(int, DROP_BALL.findall(gzip.decompress(command_log.read_bytes()))))
    check_drop_balls(found, log)
    stadium, stopped = new_stadium(0, log.rules), 0
    for frame, following in zip(log.frames, log.frames[1:], strict=False):
        if stadium.game.mode == Mode.BEFORE_KICK_OFF:
            kick_off(stadium)
            stadium.referee.mode_age = 1
        load_frame(stadium, frame)
        stadium.referee.stuck_cycles = 0
        found.cycle = frame.cycle
        commands = as_commands(received[frame.cycle, stopped])
        if following.cycle > frame.cycle + 1:  # a break, which the log leaves out
            play_cycle(stadium, commands)
            found.check("referee's call", stadium.game.mode == Mode.BEFORE_KICK_OFF, "half time")
        else:
            stadium = check_step(found, stadium, commands, following, seeds)
        stopped = stopped + 1 if following.cycle == frame.cycle else 0
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("log", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each outcome that was out of bounds")
    given = parser.parse_args()
    found = replay(read_log(given.log), given.log.with_name(given.log.name.replace(".rcg", ".rcl")))
    print(*(f"{name:<42}{count}" for name, count in sorted(found.counts.items())), sep="\n")
    print(*found.misses * given.misses, sep="\n")
    conclude(found.rows())


if __name__ == "__main__":
    main()
