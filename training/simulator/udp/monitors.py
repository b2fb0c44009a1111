"""A connected monitor, through which a person can also act as referee."""

from typing import Any

from agent.physics.geometry import wrap
from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE, onto_pitch
from agent.protocol.modes import Mode
from agent.protocol.referee import NUMBERED_MODES
from training.simulator.calls import award, is_restart
from training.simulator.offences import book
from training.simulator.recorder import put_frame, scoreboard
from training.simulator.referee import drop_ball
from training.simulator.state import bench
from training.simulator.text import taken
from training.simulator.udp.ground import Client, Ground
from training.simulator.udp.orders import IllegalForm, numbers
from training.simulator.wording import mode_name

MONITOR_VERSIONS = (4, 5)  # the texts of ULG5 and ULG6
UNITS_PER_METRE = 16
SIDE_CODES = {1: LEFT, -1: RIGHT}


class MonitorClient(Client):
    def __init__(self, ground: Ground, address: Any, version: int) -> None:
        super().__init__(ground, address)
        self.with_focus = version == MONITOR_VERSIONS[-1]
        self.send_parameters()

    def obey(self, name: str, arguments: str) -> None:
        if name == "dispbye":
            self.leave()
        elif name == "dispstart":
            self.ground.kick_off()
        elif name == "dispfoul":
            x, y, side = numbers(arguments, 3)
            self._restart(complex(x, y) / UNITS_PER_METRE, SIDE_CODES.get(int(side)))
        elif name == "dispplayer":
            side, shirt, x, y, angle = numbers(arguments, 5)
            athlete = self.stadium.players[self._player(side, shirt)]
            athlete.pos, athlete.body = complex(x, y) / UNITS_PER_METRE, wrap(angle)
        elif name == "dispdiscard":
            bench(self.stadium, self._player(*numbers(arguments, 2)))
        elif name == "dispcard":
            who, _, colour = arguments.rpartition(" ")
            index = self._player(*numbers(who, 2))
            book(self.stadium, index)
            if colour == "red" and self.stadium.players[index].present:
                book(self.stadium, index)
        else:
            raise IllegalForm
        self.ground.send_calls()

    def _player(self, side: float, shirt: float) -> int:
        if side not in SIDE_CODES or not 1 <= shirt <= TEAM_SIZE:
            raise IllegalForm
        index = SIDE_CODES[int(side)] * TEAM_SIZE + int(shirt) - 1
        if not self.stadium.players[index].present:
            raise IllegalForm
        return index

    def _restart(self, spot: complex, side: int | None) -> None:
        if self.ground.game.mode != Mode.PLAY_ON and not is_restart(self.ground.game.mode):
            return
        if side is None:
            drop_ball(self.stadium, spot)
        else:
            award(self.stadium, Mode.FREE_KICK, side, onto_pitch(spot, 0.0))

    def tell_cycle(self) -> None:
        ground, mode = self.ground, NUMBERED_MODES.index(mode_name(self.ground.game))
        put_frame(ground.text, self.stadium, self.with_focus)
        heading = f"(show {self.stadium.time} (pm {mode}) (tm {scoreboard(self.stadium, ground.names)})"
        self.send(heading.encode() + taken(ground.text))
