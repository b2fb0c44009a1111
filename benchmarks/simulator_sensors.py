"""Compare the simulator's senses with what rcssserver told our client, from the true states in its log.

    python benchmarks/simulator_sensors.py FOLDER     (as record_exercise.py leaves it)

Our side goes through the text that `wallpass serve` sends, and both sides through the client's parser.
What is not left to chance must be equal, and the rest spread alike. Exits with 1 if a target is missed.
"""

import argparse
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import stats

from agent.physics.geometry import wrap
from agent.physics.pitch import LANDMARKS, LEFT, PLAYERS
from agent.protocol.body import read_body
from agent.protocol.command import Command
from agent.protocol.see import read_see
from agent.protocol.senses import Body, SeenMover, Senses, Sight
from benchmarks.agreement import LEAST_P, Row, conclude, place_as_logged, shares
from training.gamelog.frames import GameLog
from training.gamelog.reader import read_log
from training.simulator.commands import obey
from training.simulator.sensors import sense_all
from training.simulator.setup import new_stadium
from training.simulator.state import Stadium
from training.simulator.text import Text, taken
from training.simulator.udp.orders import ORDERS, split_commands
from training.simulator.udp.telling import put_body, put_see

FOCUS_TOLERANCE = 0.01
FELT = ("view_width", "speed", "neck", "hit_ball", "hit_player", "hit_post", "tackle_freeze")
TOLD_IN_DETAIL = ("shirt", "goalie", "body", "head", "direction_change")
RAMP = (20, 40)  # metres over which detail fades


def steps_of(transcript: Path) -> Iterator[dict[str, bytes]]:
    """For each step, its sense_body, its see if there was one, and the command that answered them."""
    step = {}
    for line in gzip.decompress(transcript.read_bytes()).splitlines():
        if line.startswith(b"> "):
            yield step | {"command": line[2:]}
            step = {}
        else:
            step[line[3:].partition(b" ")[0].decode()] = line[2:]


def load_frame(stadium: Stadium, log: GameLog, place: int) -> None:
    place_as_logged(stadium, log.frames[place])
    stadium.players["events"] = log.frames[place].players["state"]
    stadium.players["tackle_freeze"] = log.scene(place, LEFT).players["frozen"]


class Comparison:
    def __init__(self) -> None:
        self.checks: dict[str, list[bool]] = defaultdict(list)
        self.samples: dict[str, list[tuple[float, float]]] = defaultdict(list)  # rcssserver's, then ours

    def distances(self, what: str, real: float, ours: float, truth: float, gaussian: bool) -> None:
        if gaussian:
            self.samples[f"gaussian distance of {what}"].append((real - truth, ours - truth))
        else:
            self.checks[f"quantised distance of {what}"].append(abs(real - ours) < 1e-6)

    def movers(self, real: SeenMover, ours: SeenMover, truth: float, gaussian: bool) -> None:
        self.distances("ball and players", real.distance, ours.distance, truth, gaussian)
        plain = ("direction", "in_view", "team", "tackling", "kicking")
        self.checks["direction, team and action"].append(all(real[name] == ours[name] for name in plain))
        if real.in_view and RAMP[0] < truth < RAMP[1]:
            self.samples["detail between 20 and 40 m"].append((real.detailed * truth, ours.detailed * truth))
        elif not gaussian and real.distance == ours.distance and not RAMP[0] < real.distance < RAMP[1]:
            self.checks["detail near and far"].append(real.detailed == ours.detailed)
        if real.detailed and ours.detailed:
            ours_change = ours.distance_change * real.distance / max(ours.distance, 1e-9)
            alike = abs(real.distance_change - ours_change) < (0.0111 if gaussian else 1e-3)
            self.checks["changes, shirt and facing"].append(
                alike and all(abs(wrap(float(real[name]) - ours[name])) < 1e-6 for name in TOLD_IN_DETAIL)
            )

    def sights(self, real: Sight, ours: Sight, stadium: Stadium, index: int) -> None:
        viewer = stadium.players[index]
        flags = [np.sort(sight.flags[: sight.flag_count], order=["mark", "direction"]) for sight in (real, ours)]
        lines = [sight.lines[: sight.line_count].tolist() for sight in (real, ours)]
        self.checks["lines"].append(lines[0] == lines[1])
        alike = np.array_equal(flags[0]["mark"], flags[1]["mark"])
        alike &= (real.ball_seen, real.player_count) == (ours.ball_seen, ours.player_count)
        self.checks["what is in sight"].append(alike)
        if not alike:
            return
        for real_flag, our_flag in zip(*flags, strict=True):
            self.checks["direction of flags"].append(wrap(real_flag.direction - our_flag.direction) == 0)
            if real_flag.mark >= 0:
                truth = abs(LANDMARKS[real_flag.mark] - viewer.pos)
                self.distances("flags", real_flag.distance, our_flag.distance, truth, viewer.gaussian_see)
        if real.ball_seen:
            self.movers(real.ball, ours.ball, abs(stadium.ball.pos - viewer.pos), viewer.gaussian_see)
        for at in range(real.player_count):
            truth = abs(stadium.players[viewer.sighted[at]].pos - viewer.pos)
            self.movers(real.players[at], ours.players[at], truth, viewer.gaussian_see)

    def bodies(self, real: Body, ours: Body) -> None:
        # The log rounds velocities too coarsely to give the exact direction of a slow one.
        heading = real.speed < 0.05 or abs(wrap(real.speed_direction - ours.speed_direction)) <= 1
        self.checks["sense_body"].append(heading and all(real[name] == ours[name] for name in FELT))
        errors = real.focus_distance - ours.focus_distance, real.focus_direction - ours.focus_direction
        self.checks["focus point"].append(max(map(abs, errors)) <= FOCUS_TOLERANCE)

    def follow(self, log: GameLog, transcript: Path) -> None:
        """The view and the focus point are never copied: they follow from the player's commands alone."""
        index = int(transcript.name.split(".")[0].removeprefix("left-")) - 1
        stadium, senses, text = new_stadium(index, log.rules), Senses.many(PLAYERS), Text.new()
        stadium.players[index].present, stadium.players[index].gaussian_see = True, index % 2
        real, ours, names = Senses.new(), Senses.new(), [name.encode() for name in log.teams]
        repeats: Counter[int] = Counter()
        for step in steps_of(transcript):
            time = read_body(step["sense_body"], real.body)
            place = np.searchsorted(log.frames["cycle"], time) + repeats[time]
            repeats[time] += 1
            logged = place < len(log.frames) and log.frames[place].cycle == time
            if logged:
                load_frame(stadium, log, place)
            sense_all(stadium, senses)
            if logged:
                put_body(text, stadium, index, senses[index].body, True)
                read_body(taken(text), ours.body)
                self.bodies(real.body, ours.body)
                self.checks["a see is due"].append(senses[index].sight.fresh == ("see" in step))
            if logged and "see" in step and senses[index].sight.fresh:
                put_see(text, stadium, index, senses[index].sight, *names)
                read_see(taken(text), names[LEFT], ours.sight)
                read_see(step["see"], names[LEFT], real.sight)
                self.sights(real.sight, ours.sight, stadium, index)
            command = Command.new()
            for name, arguments in split_commands(step["command"].decode()):
                if name in ("change_view", "change_focus"):
                    ORDERS[name](command, arguments)
            obey(stadium, index, command)

    def rows(self) -> list[Row]:
        rows = shares(self.checks)
        for name, pairs in sorted(self.samples.items()):
            real, ours = np.transpose(pairs)
            p = stats.ks_2samp(real, ours).pvalue
            figure = "share {:.3f} real, {:.3f} simulated".format(*np.mean(np.array(pairs) > 0, axis=0))
            if name.startswith("gaussian"):
                figure = f"deviation {real.std():.3f} m real, {ours.std():.3f} m simulated"
            rows.append((name, f"{figure}; n {len(pairs)}; p {p:.2f}", p >= LEAST_P))
        return rows


def compare(folder: Path) -> Comparison:
    log, comparison = read_log(folder / "game.rcg.gz"), Comparison()
    for transcript in sorted(folder.glob("left-*.txt.gz")):
        comparison.follow(log, transcript)
    return comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    conclude(compare(parser.parse_args().folder).rows())
