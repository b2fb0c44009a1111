"""A match in this process: the players get their senses as records, with no text or sockets in between."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from agent.coach import assign_types
from agent.physics.params import Rules
from agent.physics.pitch import LEFT, PLAYERS, RIGHT, TEAM_SIZE
from agent.physics.scene import NOBODY, Scene
from agent.player import Player
from agent.protocol.command import Command
from agent.protocol.modes import NO_SIDE, Mode
from agent.protocol.senses import Senses
from agent.recording import fielded
from agent.tactics import Tactics
from training.simulator.calls import set_mode
from training.simulator.cycle import play_cycle
from training.simulator.recorder import Recorder, log_stream
from training.simulator.referee import kick_off
from training.simulator.sensors import sense_all
from training.simulator.setup import fill_scene, new_stadium, set_kind

KICK_OFF_WAIT = 20  # steps in which the teams line up before each half
TEAM_NAMES = ("Wallpass", "Wallpass_B")


class Actor(Protocol):
    def act(self, senses: Senses) -> Command: ...


class Match:
    """An empty pitch, to bring players on to and step through. Positions are in the server's frame.

    `stadium` is the true state, to read and to change. Players 0-10 are the left team and 11-21 the right.
    """

    def __init__(self, seed: int = 0, rules: Rules | None = None) -> None:
        self.stadium = new_stadium(seed, rules)
        self.rules, self.game, self.ball = self.stadium.rules, self.stadium.game, self.stadium.ball
        self.players: dict[int, Actor] = {}
        self.commands = Command.many(PLAYERS)
        self._all_senses = Senses.many(PLAYERS)
        self.senses: list[Senses] = list(self._all_senses)
        self._recorder: Recorder | None = None

    def add(self, side: int, shirt: int, player: Actor | None = None, goalie: bool = False, kind: int = 0) -> int:
        """Bring a player on and return its index. Without `player` it obeys `commands[index]`."""
        if side not in (LEFT, RIGHT) or not 1 <= shirt <= TEAM_SIZE:
            raise ValueError(f"there is no shirt {shirt} on side {side}")
        if not 0 <= kind < self.rules.player.player_types:
            raise ValueError(f"there is no player type {kind}")
        index = side * TEAM_SIZE + shirt - 1
        athlete = self.stadium.players[index]
        athlete.present, athlete.goalie, athlete.gaussian_see = True, goalie, True
        set_kind(self.stadium, index, kind)
        if player is not None:
            self.players[index] = player
        return index

    def add_team(self, side: int, tactics: Tactics, shirts: Sequence[int] = range(1, TEAM_SIZE + 1)) -> None:
        """Our own players, with the types that our coach gives them. Shirt 1 keeps goal."""
        kinds = assign_types(self.rules)
        for shirt in shirts:
            self.add(side, shirt, Player(side, shirt, shirt == 1, self.rules, tactics), shirt == 1, kinds[shirt])

    @contextlib.contextmanager
    def recording_players(self, folder: Path, names: Sequence[str] = TEAM_NAMES) -> Iterator[None]:
        """Record our own players inside this block, which must hold their first step."""
        with contextlib.ExitStack() as stack:
            for index, player in self.players.items():
                if isinstance(player, Player):
                    side, place = divmod(index, TEAM_SIZE)
                    goalie = bool(self.stadium.players[index].goalie)
                    recorded = fielded(side, place + 1, goalie, self.rules, player.tactics, names[side], folder)
                    self.players[index] = stack.enter_context(recorded)
            yield

    def place_ball(self, pos: complex, vel: complex = 0j) -> None:
        ball = self.ball
        ball.pos, ball.last_pos, ball.vel, ball.holder = pos, pos, vel, NOBODY

    def place_player(self, index: int, pos: complex, body: float = 0.0, vel: complex = 0j) -> None:
        athlete = self.stadium.players[index]
        athlete.pos, athlete.body, athlete.vel = pos, body, vel
        athlete.tackle_freeze = athlete.foul_freeze = 0

    def set_mode(self, mode: Mode, side: int = NO_SIDE) -> None:
        """Change the mode. The referee forgets who touched the ball and who stood offside."""
        if side not in ((LEFT, RIGHT) if mode >= Mode.KICK_OFF else (NO_SIDE,)):
            raise ValueError(f"{mode.name} cannot have side {side}")
        set_mode(self.stadium, Mode.DROP_BALL, NO_SIDE)
        set_mode(self.stadium, mode, side)

    def scene(self, side: int) -> Scene:
        """The truth, in the form and frame in which this side's players hold their beliefs."""
        scene = Scene.new()
        fill_scene(self.stadium, side, scene)
        return scene

    @property
    def over(self) -> bool:
        return int(self.game.mode) == Mode.TIME_OVER

    def step(self) -> None:
        """One cycle: every player senses and acts, then everything moves."""
        self.ask_players()
        self.play_commands()

    def ask_players(self) -> None:
        """The first half of a step. It fills `commands`."""
        stadium, commands, senses = self.stadium, self.commands, self.senses
        if int(self.game.mode) == Mode.BEFORE_KICK_OFF and stadium.referee.mode_age >= KICK_OFF_WAIT:
            kick_off(stadium)
        sense_all(stadium, self._all_senses)
        on_pitch = stadium.players["present"].tolist()  # type: ignore[call-overload]
        for index, player in self.players.items():
            if on_pitch[index]:
                commands[index] = player.act(senses[index])

    def play_commands(self) -> None:
        play_cycle(self.stadium, self.commands)
        if self._recorder:
            self._recorder.record()

    @contextlib.contextmanager
    def recording(self, log: Path, names: Sequence[str] = TEAM_NAMES) -> Iterator[None]:
        """Log the steps taken inside this block, to a .rcg or .rcg.gz file."""
        with log_stream(log) as stream:
            self._recorder = Recorder(stream, self.stadium, names)
            try:
                yield
            finally:
                self._recorder = None

    def play(
        self,
        log: Path | None = None,
        progress: Callable[[int], object] | None = None,
        names: Sequence[str] = TEAM_NAMES,
    ) -> "Result":
        """Step until time is over. `progress` is told the clock after every step."""
        with self.recording(log, names) if log else contextlib.nullcontext():
            while not self.over:
                self.step()
                if progress:
                    progress(int(self.stadium.time))
        score, shoot_out = self.game.score, self.stadium.referee.shoot_out_goals
        return Result(
            (int(score[0]), int(score[1])), (int(shoot_out[0]), int(shoot_out[1])), int(self.stadium.time)
        )


@dataclass(frozen=True)
class Result:
    score: tuple[int, int]
    shoot_out: tuple[int, int]
    cycles: int


def play_match(
    left: Tactics,
    right: Tactics,
    seed: int,
    rules: Rules | None = None,
    log: Path | None = None,
    progress: Callable[[int], object] | None = None,
    names: Sequence[str] = TEAM_NAMES,
) -> Result:
    """A whole match between two of our teams. The same arguments give the same match."""
    match = Match(seed, rules)
    match.add_team(LEFT, left)
    match.add_team(RIGHT, right)
    return match.play(log, progress, names)
