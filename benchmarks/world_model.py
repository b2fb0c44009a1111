"""The world model, the skills and the pass tree against the truth, from a recorded series.

    wallpass match --server rcssserver --right "START COMMAND" --record --out SERIES
    python benchmarks/world_model.py SERIES

The recorded senses and commands are fed to today's world model, so it can be changed and measured again without
playing. Kicks, interceptions and the tree are those of the code that played. Exits with 1 if a target is missed.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from agent.files import WallpassError
from agent.packing import words_of
from agent.physics.contact import kick_range
from agent.physics.pitch import TEAM_SIZE
from agent.physics.scene import NOBODY, Scene
from agent.protocol.modes import Mode
from agent.tactics import Tactics, load_tactics
from agent.worldmodel.update import perceive
from training.gamelog.bits import STAND
from training.gamelog.frames import GameLog
from training.gamelog.reader import read_log
from training.gamelog.touches import find_touches
from training.recordings.again import rerun
from training.recordings.finding import recorded_games
from training.recordings.passes import believed_passes, releases, with_outcomes
from training.recordings.reader import Recording, read_recording
from training.recordings.truth import NO_FRAME, frames_of, pair_nearest
from training.sides import forward

NEAR, CAP = 20.0, 10.0
TARGETS = {"own position": 0.03, "ball within 20 m": 0.30, "ball's velocity": None, "opponents within 20 m": 1.0}
HORIZONS = [0, 3, 8, 15, np.inf]
BINS, CALIBRATION_TARGET = 10, 0.05


def belief_errors(recording: Recording, log: GameLog, tactics: Tactics) -> dict[str, np.ndarray]:
    """Every error of one player in open play. An opponent left without a partner counts as the cap."""
    run, side = rerun(recording, tactics), recording.header["side"]
    world, rules, scenes = run.player.world, run.player.rules, Scene.many(len(run.senses))
    scene = words_of(world.scene)
    for senses, last, kept in zip(
        run.senses, run.last_commands, words_of(scenes).reshape(-1, len(scene)), strict=True
    ):
        perceive(rules, world, senses, last)
        kept[:] = scene

    frames = frames_of(recording, log)
    in_play = (frames != NO_FRAME) & (log.frames["mode"][frames] == Mode.PLAY_ON)
    scenes, truth, sign = scenes[in_play], log.frames[frames[in_play]], forward(side)
    players = np.roll(truth["players"], -side * TEAM_SIZE, axis=1)
    me, ball = players["pos"][:, world.me] * sign, truth["ball"]["pos"] * sign
    opponents, believed = players[:, TEAM_SIZE:], scenes["players"][:, TEAM_SIZE:]
    near = (abs(opponents["pos"] * sign - me[:, None]) <= NEAR) & (opponents["state"] & STAND != 0)
    real = np.where(near, opponents["pos"] * sign, np.nan)
    partners = pair_nearest(np.where(believed["known"], believed["pos"], np.nan), real)
    gaps = np.where(partners == NOBODY, CAP, abs(np.take_along_axis(believed["pos"], partners, axis=1) - real))
    ball_near = abs(ball - me) <= NEAR
    errors = (
        abs(scenes["players"]["pos"][:, world.me] - me),
        abs(scenes["ball"]["pos"] - ball)[ball_near],
        abs(scenes["ball"]["vel"] - truth["ball"]["vel"] * sign)[ball_near],
        np.minimum(gaps[near], CAP),
    )
    return dict(zip(TARGETS, errors, strict=True))


def interceptions(recording: Recording, log: GameLog, touches: np.ndarray) -> pd.DataFrame:
    """Each forecast of a chasing player who was then the next to touch the ball, beside when it came in reach."""
    player = recording.header["side"] * TEAM_SIZE + recording.header["shirt"] - 1
    frames, belief, logged = frames_of(recording, log), recording["belief"], log.frames["players"][:, player]
    reach = kick_range(log.rules.server, log.rules.types[logged["kind"][-1]])
    in_reach = np.flatnonzero(abs(logged["pos"] - log.frames["ball"]["pos"]) <= reach)
    chase = recording.header["tracks"]["belief"]["fields"]["situation"]["names"]["CHASE"]
    rows = []
    for step in np.flatnonzero((belief["situation"] == chase) & (frames != NO_FRAME)):
        frame = frames[step]
        touch, arrival = np.searchsorted(touches["frame"], frame), np.searchsorted(in_reach, frame)
        if touch < len(touches) and touches["player"][touch] == player and arrival < len(in_reach):
            until = in_reach[arrival]
            if (
                frame < until <= touches["frame"][touch]
                and (log.frames["mode"][frame:until] == Mode.PLAY_ON).all()
            ):
                rows.append((belief["chase_cycles"][step], until - frame))
    return pd.DataFrame(rows, columns=["predicted", "real"], dtype=int)


def kick_table(kicks: pd.DataFrame) -> pd.DataFrame:
    kicks = kicks[~kicks["duel"]]
    planned, real = kicks["velocity"].to_numpy(), kicks["real_velocity"].to_numpy()
    kicks = kicks.assign(planned=abs(planned), real=abs(real), miss=abs(abs(real) - abs(planned)))
    kicks = kicks.assign(degrees=abs(np.angle(real * planned.conj(), deg=True)))
    return kicks.groupby("kind").agg(
        kicks=("real", "size"),
        planned_speed=("planned", "mean"),
        real_speed=("real", "mean"),
        speed_error=("miss", "mean"),
        degrees_off=("degrees", "mean"),
    )


def interception_table(forecasts: pd.DataFrame) -> pd.DataFrame:
    late = forecasts["real"] - forecasts["predicted"]
    forecasts = forecasts.assign(late=late, close=abs(late) <= 1)
    return forecasts.groupby(pd.cut(forecasts["predicted"], HORIZONS), observed=True).agg(
        forecasts=("late", "size"), mean_cycles_late=("late", "mean"), within_one_cycle=("close", "mean")
    )


def calibration_table(passes: pd.DataFrame) -> pd.DataFrame:
    """Bins of about equal counts. Passes of one chance stay together."""
    bins = (passes["chance"].rank(pct=True) * BINS).clip(upper=BINS - 1).astype(int).rename("bin")
    return passes.groupby(bins).agg(
        passes=("chance", "size"), predicted=("chance", "mean"), real=("success", "mean")
    )


def measure(series: Path, most_games: int) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    games = [game for game in recorded_games(series).values() if game.log]
    if not games:
        raise WallpassError(f"{series}: no recorded game with its log")
    tactics, errors, forecasts, kicks, passes = load_tactics(), [], [], [], []
    for number, game in enumerate(games):
        log = read_log(game.log)
        passes.append(believed_passes(log, game.recordings))
        touches = find_touches(log)
        for recording in map(read_recording, game.recordings if number < most_games else ()):
            errors.append(belief_errors(recording, log, tactics))
            forecasts.append(interceptions(recording, log, touches))
            kicks.append(with_outcomes(log, releases(recording)))
    calibration = calibration_table(pd.concat(passes))
    rows = {}
    for name, target in TARGETS.items():
        values = np.concatenate([player[name] for player in errors])
        rows[name] = values.mean(), target, len(values)
    gap = abs(calibration["predicted"] - calibration["real"]).mean()
    rows["completion, over bins"] = gap, CALIBRATION_TARGET, calibration["passes"].sum()
    means = pd.DataFrame.from_dict(rows, orient="index", columns=["mean_error", "target", "samples"])
    return means, {
        "kicks": kick_table(pd.concat(kicks)),
        "interceptions": interception_table(pd.concat(forecasts, ignore_index=True)),
        "calibration": calibration,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("series", type=Path)
    parser.add_argument("--games", type=int, default=4, help="for all but the calibration, which takes every game")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    means, tables = measure(arguments.series, max(1, arguments.games))
    missed = means["target"].notna() & ~(means["mean_error"] <= means["target"])
    tables = {"errors": means.assign(missed=missed), **tables}
    if arguments.json:
        print(
            json.dumps(
                {
                    name: json.loads(table.rename(index=str).to_json(orient="index"))
                    for name, table in tables.items()
                }
            )
        )
    else:
        print("\n\n".join(f"{name.capitalize()}\n{table.round(3).to_string()}" for name, table in tables.items()))
    sys.exit(bool(missed.any()))


if __name__ == "__main__":
    try:
        main()
    except WallpassError as error:
        sys.exit(str(error))
