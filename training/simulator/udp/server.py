"""The server's loop: wait for commands, play a cycle, tell everyone."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from agent.physics.pitch import PLAYERS
from agent.protocol.command import Command
from agent.protocol.modes import Mode
from training.simulator.cycle import play_cycle
from training.simulator.options import Options
from training.simulator.recorder import Recorder, log_stream, scoreboard
from training.simulator.sensors import sense_all
from training.simulator.setup import new_stadium
from training.simulator.udp.coaches import CoachClient
from training.simulator.udp.doors import admit_coach, admit_player_or_monitor, open_door
from training.simulator.udp.ground import Client, Ground, TeamMember
from training.simulator.udp.players import PlayerClient

STEP_BEFORE_START = 0.05  # seconds, in synch_mode, so that waits counted in steps leave time to connect
MOST_LATE_STEPS = 20  # in a row
NO_COMMANDS = Command.many(PLAYERS)
IDLE = (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER)


class Server(contextlib.ExitStack):
    """Listens from the moment it is made. Leave its `with` block to close the ports and finish the logs."""

    def __init__(
        self,
        options: Options,
        host: str = "127.0.0.1",
        ports: tuple[int, int] = (0, 0),
        seed: int = 0,
        log: Path | None = None,
        command_log: Path | None = None,
    ) -> None:
        super().__init__()
        self.stadium, self.waits = new_stadium(seed, options.rules), options.waits
        self.stopping, self.late_steps, self.waited, self.waited_in_full = False, 0, 0, 0
        with contextlib.ExitStack() as stack:
            self.ground = ground = Ground(self.stadium, host)
            stack.enter_context(ground.selector)
            admits = admit_player_or_monitor, admit_coach
            doors = [stack.enter_context(open_door(ground, *door)) for door in zip(ports, admits, strict=True)]
            self.port, self.coach_port = (door.getsockname()[1] for door in doors)
            ground.journal = stack.enter_context(log_stream(command_log)) if command_log else None
            self.recorder = (
                Recorder(stack.enter_context(log_stream(log)), self.stadium, ground.names) if log else None
            )
            stack.callback(self._send_everyone_away)
            self.push(stack.pop_all())

    def _send_everyone_away(self) -> None:
        for client in self.ground.each(Client):
            client.leave()

    @property
    def late(self) -> list[str]:
        """The clients that held the match up until the server gave up; none if it did not."""
        stalled = self.late_steps > MOST_LATE_STEPS
        return [client.label for client in self.ground.each(TeamMember) if stalled and client.thinking]

    @property
    def result(self) -> str:
        return scoreboard(self.stadium, self.ground.names)

    def listen(self, until: float, enough: Callable[[], bool] = lambda: False) -> bool:
        """Answer datagrams until a moment of time.monotonic(), or sooner `enough`, and say if it was that."""
        while not (enough() or self.stopping):
            left = until - time.monotonic()
            for key, _ in self.ground.selector.select(max(0.0, left)):
                if key.fd in self.ground.selector.get_map():  # an earlier datagram may have sent it away
                    key.data()
            if left <= 0:
                return enough()
        return True

    def step(self) -> None:
        ground, stadium, clock, mode = self.ground, self.stadium, self.stadium.time, self.ground.game.mode
        play_cycle(stadium, ground.commands)
        ground.commands[:] = NO_COMMANDS
        ground.stopped_steps = ground.stopped_steps + 1 if stadium.time == clock else 0
        if self.recorder:
            self.recorder.record()
        ground.send_calls()
        for coach in ground.each(CoachClient):
            coach.pass_on_advice()
        if ground.game.mode != mode:
            self.waited = self.waited_in_full = 0
        elif stadium.rules.server.auto_mode:
            self._run_unattended()
        sense_all(stadium, ground.senses)
        for client in ground.each(Client):
            client.tell_cycle()

    def _run_unattended(self) -> None:
        self.waited += 1
        if self.ground.game.mode == Mode.TIME_OVER:
            self.stopping |= self.waited >= self.waits.game_over_wait
        elif self.ground.game.mode == Mode.BEFORE_KICK_OFF:
            self.waited_in_full += self.stadium.time > 0 or len(list(self.ground.each(PlayerClient))) == PLAYERS
            if not any(self.ground.names):
                self.waited = 0  # the wait begins with the first player
            elif self.waited_in_full > self.waits.kick_off_wait or self.waited > self.waits.connect_wait:
                self.ground.kick_off()

    def run(self) -> None:
        """Until the match is over (with auto_mode), `stopping` is set, or clients are `late`."""
        server, clients, due = self.stadium.rules.server, self.ground.clients, time.monotonic()
        while not self.stopping and not self.late:
            self.step()
            now = time.monotonic()
            if server.synch_mode:
                prompt = self.listen(
                    now + self.waits.done_wait / 1000, lambda: not any(c.thinking for c in clients)
                )
                self.late_steps = 0 if prompt or self.stadium.time == 0 else self.late_steps + 1
                idle = self.stadium.time == 0 or (self.ground.game.mode in IDLE and not server.auto_mode)
                self.listen(now + STEP_BEFORE_START * idle)
            else:
                period = server.simulator_step * server.slow_down_factor / 1000
                due = max(due + period, now + period / 2)  # after a stall, leave the players time to answer
                self.listen(due)
