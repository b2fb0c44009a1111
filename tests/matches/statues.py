"""A team of eleven that only turn, in one process: statues.py PORT NAME [hang|crash]."""

import select
import socket
import sys
import time

port, name, *fault = sys.argv[1:]
players = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(11)]
for player in players:
    player.sendto(f"(init {name} (version 19))\0".encode(), ("127.0.0.1", int(port)))
while True:
    for player in select.select(players, [], [])[0]:
        message, server = player.recvfrom(8192)
        if message.startswith(b"(think)"):
            player.sendto(b"(turn 10)(done)\0", server)
        elif b"referee time_over" in message:
            sys.exit()
        elif b"referee play_on" in message and fault == ["hang"]:
            time.sleep(600)
        elif b"referee play_on" in message and fault == ["crash"]:
            sys.exit()
