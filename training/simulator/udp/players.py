"""A connected player."""

from typing import Any

from agent.physics.geometry import direction, length, polar, wrap
from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.protocol.senses import Speech
from training.sides import side_of
from training.simulator.sensors import feel, speaker_heard
from training.simulator.state import bench
from training.simulator.text import taken
from training.simulator.udp.ground import Ground, TeamMember
from training.simulator.udp.orders import ORDERS, IllegalForm, numbers
from training.simulator.udp.telling import put_body, put_see
from training.simulator.wording import FIXED_RULES

FIRST_VERSION_WITH_FOCUS = 18
POINTING_CYCLES, POINTING_BAN = FIXED_RULES["point_to_duration"], FIXED_RULES["point_to_ban"]
EAR_MODES = {"complete": "complete", "c": "complete", "partial": "partial", "p": "partial"}


def _words(speech: Speech) -> str:
    return bytes(speech.text[: speech.letters]).decode()


class PlayerClient(TeamMember):
    def __init__(self, ground: Ground, address: Any, index: int) -> None:
        super().__init__(ground, address, side_of(index), str(index % TEAM_SIZE + 1))
        self.index, self.athlete = index, ground.stadium.players[index]
        self.command, self.senses = ground.commands[index], ground.senses[index]
        self.with_focus = ground.versions[index] >= FIRST_VERSION_WITH_FOCUS
        self.ears = {(LEFT, "complete"), (RIGHT, "complete")}
        self.athlete.present = True

    def leave(self) -> None:
        if self in self.ground.clients:
            bench(self.stadium, self.index)
        super().leave()

    def obey(self, name: str, arguments: str) -> None:
        if name in ORDERS:
            ORDERS[name](self.command, arguments)
        elif name == "attentionto":
            self._attend(arguments)
        elif name == "pointto":
            self._point(arguments)
        elif name == "ear":
            self._set_ears(arguments.strip("()").split())
        elif name in ("synch_see", "gaussian_see"):
            self.athlete.gaussian_see |= name == "gaussian_see"
            self.send(f"(ok {name})")
        elif name == "clang":
            oldest, newest = numbers(arguments.strip("()").removeprefix("ver"), 2)
            self.send(f"(ok clang (ver {oldest:g} {newest:g}))")
        elif name == "score":
            score = self.ground.game.score
            self.send(f"(score {self.stadium.time} {score[self.side]} {score[1 - self.side]})")
        elif name == "sense_body":
            feel(self.athlete, self.senses.body)
            self._tell_body()
        else:
            super().obey(name, arguments)

    def _side_called(self, word: str) -> int | None:
        names = dict(zip(self.ground.names, (LEFT, RIGHT), strict=True))
        sides = {"our": self.side, "opp": 1 - self.side, "l": LEFT, "left": LEFT, "r": RIGHT, "right": RIGHT}
        return (names | sides).get(word)

    def _attend(self, arguments: str) -> None:
        speaker = NOBODY
        if arguments != "off":
            team, _, shirt = arguments.partition(" ")
            side, place = self._side_called(team), int(numbers(shirt, 1)[0]) - 1
            if side is None or not 0 <= place < self.ground.team_sizes[side]:
                return
            speaker = side * TEAM_SIZE + place
        if speaker != self.index:
            self.athlete.attention = speaker
            self.athlete.counts.attentionto += 1

    def _point(self, arguments: str) -> None:
        athlete, lowering = self.athlete, arguments in ("off", "false")
        distance, angle = (0.0, 0.0) if lowering else numbers(arguments, 2)
        if not athlete.arm_movable:
            athlete.arm_target = athlete.pos + polar(distance, athlete.body + athlete.neck + angle)
            athlete.arm_expires, athlete.arm_movable = (0, 0) if lowering else (POINTING_CYCLES, POINTING_BAN)
            athlete.counts.pointto += 1

    def _set_ears(self, words: list[str]) -> None:
        if not words or words[0] not in ("on", "off"):
            raise IllegalForm
        modes = [EAR_MODES[word] for word in words[1:] if word in EAR_MODES] or ["complete", "partial"]
        sides = [self._side_called(word) for word in words[1:] if word not in EAR_MODES] or [LEFT, RIGHT]
        named = {(side, mode) for side in sides for mode in modes if side is not None}
        if not named:
            self.send("(error no team with name)")
        self.ears = self.ears | named if words[0] == "on" else self.ears - named

    def _tell_body(self) -> None:
        put_body(self.ground.text, self.stadium, self.index, self.senses.body, self.with_focus)
        self.send(taken(self.ground.text))

    def _tell_speech(self, side: int) -> None:
        stadium, listener, ours = self.stadium, self.athlete, side == self.side
        heard = speaker_heard(stadium, self.index, side) if (side, "complete") in self.ears else NOBODY
        if heard != NOBODY:
            speaker = stadium.players[heard]
            bearing = int(wrap(direction(speaker.pos - listener.pos) - listener.body))
            who = f"our {heard % TEAM_SIZE + 1}" if ours else "opp"
            self.send(f'(hear {stadium.time} {bearing} {who} "{_words(speaker.said)}")')
        for other in self.ground.squad(side) if (side, "partial") in self.ears else ():
            speaker = stadium.players[other]
            near = length(speaker.pos - listener.pos) <= stadium.rules.server.audio_cut_dist
            if speaker.said.letters and near and other not in (heard, self.index):
                self.send(f"(hear {stadium.time} {f'our {other % TEAM_SIZE + 1}' if ours else 'opp'})")

    def tell_cycle(self) -> None:
        if not self.athlete.present:  # sent off
            self.leave()
            return
        self._tell_body()
        if self.athlete.said.letters:
            self.send(f'(hear {self.stadium.time} self "{_words(self.athlete.said)}")')
        self._tell_speech(LEFT)
        self._tell_speech(RIGHT)
        if self.senses.sight.fresh:
            left, right = self.ground.names
            put_see(self.ground.text, self.stadium, self.index, self.senses.sight, left.encode(), right.encode())
            self.send(taken(self.ground.text))
        self.ask_to_think()
