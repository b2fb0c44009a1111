"""Keeping a game to itself: a private network, free ports, and a second of its own to start in."""

import contextlib
import ctypes
import fcntl
import functools
import os
import socket
import struct
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from agent.files import WallpassError

HOST = "127.0.0.1"
FIRST_PORT, LAST_PORT = 6100, 9000
PORTS_PER_SERVER = 3  # players and monitors, trainer, coaches
COACH_PORT_OFFSET = 2
CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
CLOCK_LAG = 0.02  # C's time() may be a tick behind ours


def confine() -> None:
    """Move this single-threaded process, and all that it starts, to a network that has only loopback."""
    unshare = ctypes.CDLL(None, use_errno=True).unshare
    user, group = os.geteuid(), os.getegid()
    if unshare(CLONE_NEWNET):
        if unshare(CLONE_NEWUSER | CLONE_NEWNET):  # the way for those who are not root
            raise OSError(ctypes.get_errno(), "unshare")
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


@functools.cache
def can_confine() -> bool:
    if sys.platform != "linux":
        return False
    if child := os.fork():  # a child tries it, since there is no way back
        return os.waitpid(child, 0)[1] == 0
    try:
        confine()
        os._exit(0)
    finally:
        os._exit(1)


def free_port() -> int:
    """The first of a server's ports. Call it within `turn_to_start`, so that no other game picks the same."""
    for port in range(FIRST_PORT, LAST_PORT, PORTS_PER_SERVER):
        with contextlib.suppress(OSError):
            for offset in range(PORTS_PER_SERVER):
                with socket.socket(type=socket.SOCK_DGRAM) as probe:
                    probe.bind((HOST, port + offset))
            return port
    raise WallpassError(f"no free UDP ports between {FIRST_PORT} and {LAST_PORT}")


@contextlib.contextmanager
def turn_to_start() -> Iterator[None]:
    """Let this user's servers start one at a time and in different seconds: rcssserver's seed is the second."""
    path = Path(tempfile.gettempdir()) / f"wallpass-{os.getuid()}.lock"
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600), "r+") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)  # unlike flock, not inherited by the server's keeper
        last_second = int(lock.read() or 0)
        time.sleep(min(max(last_second + 1 - time.time(), 0), 1) + CLOCK_LAG)
        yield
        lock.seek(0)
        lock.write(str(int(time.time())))
