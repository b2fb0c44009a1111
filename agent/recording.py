"""A player that writes down what it sensed, believed, weighed and did, in a file of its own."""

import contextlib
import dataclasses
import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import numpy as np

from agent.decision.attributes import EXTENDED
from agent.decision.behaviours import Proposer
from agent.decision.formation import Formation
from agent.decision.mind import MAX_OPTIONS, Kind, Mind, Option, Reason
from agent.decision.on_ball import fallback_score, is_trusted, move_of
from agent.decision.policy import COLUMNS, LANES, LOOSE_SPACE, TIGHT_SPACE, Move, Policy, Prospect
from agent.decision.situation import Situation
from agent.decision.tree import Node
from agent.decision.weights import Weights
from agent.kernel import lean_kernel, unchecked
from agent.packing import MOST_BYTES_PER_WORD, describe, pack, words_of
from agent.physics.params import Rules
from agent.physics.pitch import PLAYERS
from agent.physics.scene import Scene
from agent.player import Player
from agent.protocol.command import Command
from agent.protocol.senses import Senses
from agent.recording_files import RECORDING_VERSION, code_fingerprint, new_file
from agent.records import Array, Record
from agent.tactics import Tactics
from agent.worldmodel.world import World

log = logging.getLogger(__name__)

CODE = code_fingerprint()  # now, since the files may be edited while a match runs
WRITE_BYTES = 16_000  # some four seconds of play, which is all that a killed process loses
SETTLING_STEPS = 50  # within which the server has sent all its parameters
MOST_KEPT = 32  # options of one decision


class Whereabouts(Record):
    known: bool
    pos: complex
    seen: int  # the step at which it was last seen or heard of


class Belief(Record):
    """The gist of a step: the ball and the player itself to a centimetre, and the others to a decimetre."""

    situation: Situation
    failed: bool  # the decision raised an error, so the command was not sent
    flip: float  # server coordinates times this are the player's
    body: float
    ball: Whereabouts
    ball_vel: complex
    offside_x: float
    chase_cycles: int
    mate_cycles: int
    opponent_cycles: int
    players: Annotated[Array[Whereabouts], PLAYERS]


class Decision(Record):
    count: int  # of options weighed
    reason: Reason
    state: int
    released: bool


class Weighed(Record):
    """The best of the options that share a proposer, kind, receiver and trust, or the chosen one."""

    option: Option
    proposer: int
    alike: int  # how many options it stands for
    chosen: bool
    trusted: bool
    move: Move
    fallback_score: float


# A step's command comes last, and so shows that the step is whole.
TRACKS: dict[str, type[Record]] = {
    **{"command": Command, "senses": Senses, "belief": Belief},
    **{"decision": Decision, "scene": Scene, "option": Weighed},
    **{"rules": Rules, "weights": Weights, "policy": Policy, "formation": Formation, "tree": Node},
}
NUMBERS = {name: number for number, name in enumerate(TRACKS)}
COMMAND, SENSES, BELIEF, OPTION = (NUMBERS[name] for name in ("command", "senses", "belief", "option"))
LAYOUTS = {name: describe(record) for name, record in TRACKS.items()}
BUFFER_BYTES = WRITE_BYTES + MOST_BYTES_PER_WORD * (
    (sum(layout["size"] for layout in LAYOUTS.values()) + MOST_KEPT * Weighed.layout.itemsize) // 8
)


@lean_kernel
def _rounded(point: complex, scale: float) -> complex:
    return complex(np.rint(point.real * scale) / scale + 0.0, np.rint(point.imag * scale) / scale + 0.0)


@lean_kernel
def note_belief(world: World, mind: Mind, situation: int, belief: Belief) -> None:
    ball, race = world.scene.ball, world.race
    belief.situation = situation  # type: ignore[assignment]
    belief.flip, belief.body = world.flip, np.rint(world.scene.players[world.me].body)
    belief.ball.known, belief.ball.seen = world.ball.age <= world.step, world.step - world.ball.age
    belief.ball.pos, belief.ball_vel = _rounded(ball.pos, 100.0), _rounded(ball.vel, 100.0)
    belief.offside_x = np.rint(world.offside_x * 10.0) / 10.0
    belief.chase_cycles, belief.mate_cycles = mind.chase_cycles, race.mate_cycles
    belief.opponent_cycles = race.opponent_cycles
    for index in range(PLAYERS):
        figure, noted = world.scene.players[index], belief.players[index]
        noted.known = figure.known
        if figure.known:
            noted.pos = _rounded(figure.pos, 100.0 if index == world.me else 10.0)
            noted.seen = world.step - figure.age


@unchecked
@lean_kernel
def _pack_step(
    world: World,
    mind: Mind,
    situation: int,
    belief: Belief,
    sensed: Array[int],
    believed: Array[int],
    commanded: Array[int],
    last: Array[int],
    out: Array[np.uint8],
    at: int,
) -> int:
    note_belief(world, mind, situation, belief)
    at = pack(SENSES, sensed, last, out, at)
    at = pack(BELIEF, believed, last[len(sensed) :], out, at)
    return pack(COMMAND, commanded, last[len(sensed) + len(believed) :], out, at)


@lean_kernel
def _keep(mind: Mind, index: int, proposer: int, kept: Weighed) -> None:
    option = mind.choice.options[index]
    kept.option, kept.proposer, kept.chosen = option, proposer, index == mind.choice.chosen
    kept.trusted, kept.fallback_score = is_trusted(mind, option), fallback_score(mind, option)
    kept.move = move_of(option.kind)  # type: ignore[assignment]
    if option.kind != Kind.PASS:  # they are left over from an earlier pass
        for column in range(len(option.attributes)):
            kept.option.attributes[column] = np.nan


@lean_kernel
def note_decision(mind: Mind, proposers: Array[int], merge: bool, decision: Decision, kept: Array[Weighed]) -> int:
    """Fill `kept` and say how far. The last place is saved for the chosen option."""
    choice, count = mind.choice, 0
    decision.count, decision.reason = choice.count, choice.reason
    decision.state, decision.released = choice.state, choice.released
    for index in range(choice.count):
        option, place = choice.options[index], 0 if merge else count
        while place < count and not (
            kept[place].option.receiver == option.receiver
            and kept[place].option.kind == option.kind
            and kept[place].proposer == proposers[index]
            and kept[place].trusted == is_trusted(mind, option)
        ):
            place += 1
        if place == count:
            if count >= len(kept) - 1 and index != choice.chosen:
                continue
            count, kept[place].alike = count + 1, 0
        kept[place].alike += 1
        is_better = option.score > kept[place].option.score and not kept[place].chosen
        if kept[place].alike == 1 or index == choice.chosen or is_better:
            _keep(mind, index, proposers[index], kept[place])
    return count


@lean_kernel
def _pack_options(words: Array[int], count: int, last: Array[int], out: Array[np.uint8], at: int) -> int:
    for index in range(count):
        at = pack(OPTION, words[index * len(last) : (index + 1) * len(last)], last, out, at)
    return at


class WatchedPlayer(Player):
    """A player that knows which proposer offered each option."""

    def __init__(self, side: int, shirt: int, goalie: bool, rules: Rules, tactics: Tactics) -> None:
        self.proposer_of: Any = np.zeros(MAX_OPTIONS, int)
        self.has_proposed = False
        proposers = {name: self._watch(n, propose) for n, (name, propose) in enumerate(tactics.proposers.items())}
        super().__init__(side, shirt, goalie, rules, dataclasses.replace(tactics, proposers=proposers))
        self._choice = self.mind.choice

    def _watch(self, number: int, propose: Proposer) -> Proposer:
        def watched(player: Player) -> None:
            self.proposer_of[self._choice.count :] = number
            self.has_proposed = True
            propose(player)

        return watched

    def description(self) -> dict[str, Any]:
        """All that a reader needs to know of the code that played."""
        return {
            "side": int(self.world.side),
            "shirt": int(self.world.me) + 1,
            "code": CODE,
            "settings": self.tactics.settings,
            "proposers": list(self.tactics.proposers),
            "own": self.tactics.own,
            "attributes": EXTENDED,
            "states": {
                "columns": COLUMNS,
                "lanes": LANES,
                "spaces": [TIGHT_SPACE, LOOSE_SPACE],
                "prospects": [prospect.words for prospect in Prospect],
            },
            "tracks": LAYOUTS,
        }


class RecordedPlayer(WatchedPlayer):
    def __init__(
        self, side: int, shirt: int, goalie: bool, rules: Rules, tactics: Tactics, team: str, file: BinaryIO
    ) -> None:
        super().__init__(side, shirt, goalie, rules, tactics)
        self._file: BinaryIO | None = file
        self._out: Any = np.empty(BUFFER_BYTES, np.uint8)
        self._at = self._steps = 0
        self._last: Any = {name: np.zeros(record.layout.itemsize // 8, int) for name, record in TRACKS.items()}
        self._senses: Senses | None = None
        self._belief, self._decision, self._kept = Belief.new(), Decision.new(), Weighed.many(MOST_KEPT)
        last_step = np.concatenate([self._last[name] for name in ("senses", "belief", "command")])
        self._step_arrays = words_of(self._belief), words_of(self.command), last_step, self._out
        self._words = {"decision": words_of(self._decision), "scene": words_of(self.world.scene)}
        self._kept_words = words_of(self._kept)

        header = {"format": "wallpass-recording", "version": RECORDING_VERSION, "team": team, "goalie": goalie}
        self._write(json.dumps(header | self.description(), separators=(",", ":")).encode() + b"\n")
        for name in ("weights", "policy", "formation"):
            self._pack(name, words_of(getattr(tactics, name)))
        for node in words_of(tactics.tree.nodes).reshape(len(tactics.tree.nodes), -1):
            self._pack("tree", node)

    def act(self, senses: Senses) -> Command:
        try:
            Player.act(self, senses)
        except Exception:
            self._belief.failed, self.has_proposed = True, False
            self._record(senses)
            self._belief.failed = False
            raise
        self._record(senses)
        return self.command

    def flush(self) -> None:
        at, self._at = self._at, 0
        self._write(self._out[:at])

    def _record(self, senses: Senses) -> None:
        if senses is not self._senses:
            self._senses, self._sensed = senses, words_of(senses)
        if self._steps < SETTLING_STEPS:
            self._steps += 1
            self._pack("rules", words_of(self.rules))
        if self.has_proposed:
            self.has_proposed = False
            count = note_decision(self.mind, self.proposer_of, True, self._decision, self._kept)
            self._at = _pack_options(self._kept_words, count, self._last["option"], self._out, self._at)
            for name, words in self._words.items():
                self._pack(name, words)
        self._at = _pack_step(
            self.world, self.mind, self.situation, self._belief, self._sensed, *self._step_arrays, self._at
        )
        if self._at > WRITE_BYTES:
            self.flush()

    def _pack(self, track: str, words: Array[int]) -> None:
        self._at = pack(NUMBERS[track], words, self._last[track], self._out, self._at)
        if self._at > WRITE_BYTES:
            self.flush()

    def _write(self, data: Any) -> None:
        try:
            if self._file:
                self._file.write(data)
                self._file.flush()
        except OSError as error:
            log.warning("error in recording, which stops here while the player plays on: %s", error)
            self._file = None


@contextlib.contextmanager
def fielded(
    side: int, shirt: int, goalie: bool, rules: Rules, tactics: Tactics, team: str, folder: Path | None
) -> Iterator[Player]:
    """A player, who is recorded if a folder is given."""
    if folder is None:
        yield Player(side, shirt, goalie, rules, tactics)
        return
    file = new_file(folder, team, shirt)
    player = RecordedPlayer(side, shirt, goalie, rules, tactics, team, file)
    try:
        yield player
    finally:
        player.flush()
        with contextlib.suppress(OSError):  # a failure to write has been reported
            file.close()
