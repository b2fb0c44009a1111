"""One process for each agent, forked from one that has loaded everything, and the watch kept over them."""

import functools
import gc
import logging
import multiprocessing
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from agent.client import Ending, rehearse, run_coach, run_player
from agent.files import WallpassError
from agent.handshake import RefusedError, join, join_as_coach, rejoin
from agent.link import Address, Link, ServerLostError
from agent.tactics import Tactics

log = logging.getLogger(__name__)

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
STOP_SECONDS = 1.0
MAX_RETURNS = 10


@dataclass
class Member:
    shirt: int  # 0 is the coach
    goalie: bool
    process: BaseProcess
    returns: int = 0


class Squad:
    def __init__(self, address: Address, team: str, tactics: Tactics, record: Path | None = None) -> None:
        self.address, self.team, self.tactics, self.record = address, team, tactics, record
        self.members: list[Member] = []
        rehearse(tactics)

    def add_player(self, goalie: bool) -> str:
        """Connect one more player, and return the play mode that it found."""
        link, welcome = join(self.address, self.team, goalie)
        play = functools.partial(run_player, link, self.team, welcome, goalie, self.tactics, self.record)
        self._fork(welcome.shirt, goalie, lambda: _attend(link, play))
        link.close()
        return welcome.mode

    def add_coach(self, port: int) -> None:
        link = join_as_coach(Address(self.address.host, port), self.team)
        self._fork(0, False, lambda: _attend(link, lambda: run_coach(link, self.team)))
        link.close()

    def watch(self) -> None:
        """Return when the match is over. Meanwhile bring back any player whose process dies."""
        server_lost = False
        coach_only = not any(member.shirt for member in self.members)
        while any(member.shirt or coach_only for member in self.members):
            ended = wait([member.process.sentinel for member in self.members])
            for member in [member for member in self.members if member.process.sentinel in ended]:
                member.process.join()
                self.members.remove(member)
                status = member.process.exitcode
                if status == Ending.MATCH_OVER:
                    return
                server_lost |= status == Ending.SERVER_LOST
                if status not in (Ending.SENT_OFF, Ending.SERVER_LOST) and member.shirt:
                    self._bring_back(member)
        if server_lost:
            raise WallpassError(f"lost the server at {self.address} before the match was over")

    def dismiss(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        for member in self.members:
            member.process.terminate()
        for member in self.members:
            member.process.join(STOP_SECONDS)
            member.process.kill()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _bring_back(self, member: Member) -> None:
        if member.returns == MAX_RETURNS:
            raise WallpassError(f"player {member.shirt} has died {MAX_RETURNS + 1} times")
        log.warning("player %d died; it will reconnect at the next stoppage", member.shirt)
        self._fork(member.shirt, member.goalie, lambda: self._return(member), member.returns + 1)

    def _return(self, member: Member) -> Ending:
        try:
            link, welcome = rejoin(self.address, self.team, member.shirt)
        except RefusedError as refusal:
            log.warning("%s", refusal)
            return Ending.SENT_OFF
        except WallpassError:
            return Ending.SERVER_LOST
        log.info("reconnected")
        return _attend(
            link, lambda: run_player(link, self.team, welcome, member.goalie, self.tactics, self.record)
        )

    def _fork(self, shirt: int, goalie: bool, work: Callable[[], Ending], returns: int = 0) -> None:
        gc.freeze()  # the collector would otherwise write to every shared page, and so copy it
        name = f"{self.team} {shirt or 'coach'}"
        process = multiprocessing.get_context("fork").Process(target=_live, args=(work,), name=name)
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)  # until the new process can be found and stopped
        process.start()
        self.members.append(Member(shirt, goalie, process, returns))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _live(work: Callable[[], Ending]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the launcher too, which dismisses everyone
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    gc.enable()
    sys.exit(int(work()))


def _attend(link: Link, loop: Callable[[], Ending]) -> Ending:
    try:
        return loop()
    except ServerLostError:
        return Ending.SERVER_LOST
    finally:
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        link.leave()
