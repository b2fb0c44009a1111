"""Writes a match as the server's own text log, ULG6."""

import contextlib
import gzip
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from agent.files import replacing
from agent.kernel import lean_kernel
from agent.physics.pitch import LEFT, PLAYERS, TEAM_SIZE
from agent.physics.scene import NOBODY
from agent.physics.sensing import view_angle
from agent.protocol.modes import NO_SIDE, Mode
from training.gamelog.bits import DISCARDED, GOALIE, RED_CARD, STAND, YELLOW_CARD
from training.sides import side_of
from training.simulator.state import Counts, Stadium
from training.simulator.text import Text, put, put_letter, put_number, put_pair, taken
from training.simulator.wording import mode_name, parameter_messages

HEX_DIGITS = b"0123456789abcdef"
COMPRESSION = 1  # at the usual 6, gzip would cost more than the whole simulator


@lean_kernel
def _put_state(text: Text, stadium: Stadium, index: int) -> None:
    player, cards = stadium.players[index], stadium.game.cards[index]
    state = player.events | STAND | GOALIE * player.goalie if player.present else 0
    state |= RED_CARD | DISCARDED if cards > 1 else YELLOW_CARD * cards
    put(text, b" 0x" if state else b" 0")
    for shift in range(20, -1, -4):
        if state >> shift:
            put_letter(text, HEX_DIGITS[state >> shift & 15])


@lean_kernel
def _put_counts(text: Text, counts: Counts, with_focus: bool) -> None:
    put(text, b" (c")
    body = (counts.kick, counts.dash, counts.turn, counts.catch, counts.move, counts.turn_neck)
    rest = (counts.change_view, counts.say, counts.tackle, counts.pointto, counts.attentionto)
    for count in body + rest:
        put_number(text, b" ", count, 0)
    if with_focus:
        put_number(text, b" ", counts.change_focus, 0)
    put(text, b")")


@lean_kernel
def put_frame(text: Text, stadium: Stadium, with_focus: bool) -> None:
    """The ball and the players, as a show line has them. Focus points came with ULG6."""
    put_pair(text, b" ((b) ", stadium.ball.pos, 4)
    put_pair(text, b" ", stadium.ball.vel, 4)
    for index in range(PLAYERS):
        player = stadium.players[index]
        put_number(text, b") ((l " if side_of(index) == LEFT else b") ((r ", index % TEAM_SIZE + 1, 0)
        put_number(text, b") ", player.kind, 0)
        _put_state(text, stadium, index)
        put_pair(text, b" ", player.pos, 4)
        put_pair(text, b" ", player.vel, 4)
        put_pair(text, b" ", complex(player.body, player.neck), 3)
        if player.arm_expires:
            put_pair(text, b" ", player.arm_target, 4)
        put_number(text, b" (v h ", view_angle(stadium.rules.server, player.view_width), 3)
        if with_focus:
            put_pair(text, b") (fp ", complex(player.focus_distance, player.focus_direction), 3)
        put_number(text, b") (s ", player.stamina, 2)
        put_pair(text, b" ", complex(player.effort, player.recovery), 6)
        put_number(text, b" ", player.capacity, 0)
        if player.attention != NOBODY:
            side = b") (f l " if side_of(player.attention) == LEFT else b") (f r "
            put_number(text, side, player.attention % TEAM_SIZE + 1, 0)
        put(text, b")")
        _put_counts(text, player.counts, with_focus)
    put(text, b"))")


def scoreboard(stadium: Stadium, names: Sequence[str]) -> str:
    """The names and goals and, in a shoot-out, each side's hits and misses."""
    figures = list(stadium.game.score)
    if stadium.game.shoot_out_goal != NO_SIDE:
        for goals, kicks in zip(stadium.referee.shoot_out_goals, stadium.game.shoot_out_kicks, strict=True):
            figures += [goals, kicks - goals]
    return " ".join([*(name or "null" for name in names), *map(str, figures)])


class Recorder:
    def __init__(self, stream: io.BufferedIOBase, stadium: Stadium, names: Sequence[str]) -> None:
        """`names` is kept, not copied: teams that arrive late are named."""
        self.stream, self.stadium, self.names = stream, stadium, names
        self.game, self.text = stadium.game, Text.new()
        self.mode: tuple[int, int] = (Mode.BEFORE_KICK_OFF, NO_SIDE)
        self.board = ""
        self._write("ULG6", *parameter_messages(stadium.rules))

    def record(self) -> None:
        """Call after each cycle. Like the server, it leaves out breaks and all but one frame of time_over."""
        mode, time = (int(self.game.mode), int(self.game.side)), self.stadium.time
        if mode[0] == Mode.BEFORE_KICK_OFF or mode[0] == self.mode[0] == Mode.TIME_OVER:
            return
        if mode != self.mode:
            self.mode = mode
            self._write(f"(playmode {time} {mode_name(self.game)})")
            if (board := scoreboard(self.stadium, self.names)) != self.board:
                self.board = board
                self._write(f"(team {time} {board})")
        put_frame(self.text, self.stadium, True)
        self.stream.write(b"(show %d%b\n" % (time, taken(self.text)))

    def _write(self, *lines: str) -> None:
        self.stream.write("".join(f"{line}\n" for line in lines).encode())


@contextlib.contextmanager
def log_stream(path: Path) -> Iterator[io.BufferedIOBase]:
    """A file that appears when it is complete; gzipped if its name says so, and the same bytes every time."""
    with replacing(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() != ".gz":
            yield file
            return
        with gzip.GzipFile("", "wb", COMPRESSION, file, mtime=0) as packed:
            yield packed
