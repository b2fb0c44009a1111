import contextlib
import gzip
import random
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from agent.files import WallpassError
from agent.protocol.modes import Mode
from training.gamelog.reader import read_log
from training.simulator.options import parse_options
from training.simulator.udp.server import Server

HOST = "127.0.0.1"
WALLPASS = [sys.executable, "-m", "training.cli"]
ROOT = Path(__file__).parents[2]


class Caller:
    """A client of a server that the test steps by hand."""

    def __init__(self, server, port):
        self.server, self.address = server, (HOST, port)
        self.socket = server.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        self.socket.bind((HOST, 0))
        self.socket.setblocking(False)

    def heard(self):
        messages = []
        with contextlib.suppress(BlockingIOError):
            while True:
                message, self.address = self.socket.recvfrom(8192)
                assert message.endswith(b"\0")
                messages.append(message[:-1].decode())
        return messages

    def ask(self, text):
        self.heard()
        self.socket.sendto(text.encode("latin-1") + b"\0", self.address)
        self.server.listen(0)
        return self.heard()


@pytest.fixture
def server():
    with Server(parse_options(["auto_mode=false", "synch_mode=true", "done_wait=1"])) as server:
        yield server


def join(server, request="(init A (version 19))", coach=False):
    caller = Caller(server, server.coach_port if coach else server.port)
    caller.welcome = caller.ask(request)
    return caller


def next_cycle(server, caller):
    server.step()
    return "\n".join(caller.heard())


def test_players_are_welcomed_or_refused(server):
    first = join(server, "(init A (version 19) (goalie))")
    assert first.welcome[0] == "(init l 1 before_kick_off)"
    assert len(first.welcome) == 22
    assert first.address[1] != server.port
    assert join(server, "(init B (version 14))").welcome[0] == "(init r 1 before_kick_off)"
    for request, error in {
        "(init C (version 19))": "no_more_team",
        "(init A (version 19) (goalie))": "no_more_player_or_goalie_or_illegal_client_version",
        "(init A)": "illegal_client_version",
        '(init A"B (version 19))': "illegal_teamname_or_too_long_teamname",
        "(reconnect A 2)": "no_such_team_or_player",
        "(dash 100)": "unknown_command",
    }.items():
        assert join(server, request).welcome == [f"(error {error})"]


def test_a_player_who_left_can_come_back_but_not_in_open_play(server):
    join(server).ask("(bye)")
    assert not server.stadium.players[0].present
    assert join(server, "(reconnect A 1)").welcome[0] == "(reconnect l before_kick_off)"
    assert server.stadium.players[0].present
    server.stadium.game.mode = Mode.PLAY_ON
    assert join(server, "(reconnect A 1)").welcome == ["(error cannot_reconnect_while_playon)"]


def test_the_first_body_command_counts_and_an_error_loses_the_rest(server):
    player = join(server)
    replies = player.ask('(move -20 5)(turn 90)(turn_neck 0)(change_view narrow)(dash nan)(say "lost")')
    assert replies == ["(error illegal_command_form)"]
    told = next_cycle(server, player)
    assert "(turn 0) (say 0) (turn_neck 1) (catch 0) (move 1) (change_view 1)" in told
    assert re.fullmatch(r"\(sense_body .*\n\(see .*\n\(think\)", told)


def test_speech_attention_ears_and_arms(server):
    listener, mate, opponent = join(server), join(server), join(server, "(init B (version 19))")
    listener.ask("(move -20 0)(attentionto our 2)(change_view narrow)")
    mate.ask("(move -15 0)")
    server.step()
    listener.heard()
    mate.ask('(say "a)(b(")(pointto 10 0)')
    opponent.ask("(say hello)")
    told = next_cycle(server, listener)
    assert '(hear 0 0 our 2 "a)(b(")' in told
    assert 'opp "hello")' in told
    assert "(focus (target l 2) (count 1))" in told
    assert re.search(r'\(\(p "A" 2\) 5 0 0 0 0 0 -?\d\)', told)
    assert listener.ask("(ear (off opp))(clang (ver 7 8))") == ["(ok clang (ver 7 8))"]
    opponent.ask("(say hello)")
    assert "hello" not in next_cycle(server, listener)


def test_the_coach_sees_substitutes_and_advises(server):
    player, _, opponent = join(server), join(server), join(server, "(init B (version 19))")
    coach = join(server, "(init A (version 19))", coach=True)
    assert coach.ask("(change_player_type 1 5)")[-1] == "(ok change_player_type 1 5)"
    assert (player.heard(), opponent.heard()) == (["(change_player_type 1 5)"], ["(change_player_type 1)"])
    assert coach.ask("(change_player_type 2 5)") == ["(warning max_of_that_type_on_field)"]
    assert coach.ask("(change_player_type 2 18)") == ["(error out_of_range_player_type)"]
    assert coach.ask('(eye on)(say (freeform "(go)"))') == ["(ok eye on)", "(ok say)"]
    assert '(hear 0 online_coach_left (freeform "(go)"))' in next_cycle(server, player)
    assert coach.heard()[0].startswith('(see_global 0 ((g r) 52.5 0) ((g l) -52.5 0) ((b) 0 0 0 0) ((p "A" 1) ')


def test_a_monitor_watches_starts_and_drops_the_ball(server):
    player, monitor = join(server), join(server, "(dispinit version 5)")
    assert next_cycle(server, monitor).startswith("(show 0 (pm 1) (tm A null 0 0) ((b) 0 0 0 0) ((l 1) 0 0x1 ")
    monitor.ask("(dispstart)")
    assert player.heard()[-1] == "(hear 0 referee kick_off_l)"
    monitor.ask("(dispfoul 160 -80 0)")
    assert next_cycle(server, monitor).startswith("(show 1 (pm 3) (tm A null 0 0) ((b) 10 -5 0 0)")


def test_a_client_that_died_is_dropped_and_one_that_hangs_is_named(server):
    join(server).socket.close()
    join(server)
    server.ground.kick_off()
    server.run()
    assert server.late == ["A_2"]


def test_garbled_commands_never_stop_the_server(server):
    callers = [join(server), join(server, coach=True), join(server, "(dispinit version 5)")]
    names = "dash turn kick tackle catch move turn_neck change_focus change_view say pointto attentionto ear clang"
    names += " change_player_type team_graphic eye dispfoul dispplayer dispcard dispstart init reconnect"
    words = [
        "1",
        "-1",
        "1",
        "12",
        "1e999",
        "nan",
        "our",
        "(l 1 1)",
        "(",
        ")",
        '"',
        "\xff",
        "off",
        "A",
        "(ver",
        "\n",
    ]
    lots = random.Random(0)
    for turn in range(3000):
        caller = lots.choice(callers) if turn % 50 else Caller(server, server.port)
        caller.ask(f"({lots.choice(names.split())} {' '.join(lots.choices(words, k=lots.randrange(6)))})")
        if turn % 20 == 0:
            server.step()
    assert callers[0].ask("(score)")[0].startswith("(score ")
    assert all(abs(server.stadium.players["pos"]) < 90)


def test_a_port_in_use_is_named(server):
    with pytest.raises(WallpassError, match=f"port {server.port}: Address already in use"):
        Server(parse_options([]), ports=(server.port, 0))


@contextlib.contextmanager
def running(*arguments):
    with subprocess.Popen(
        [*WALLPASS, *map(str, arguments)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_two_teams_play_a_short_match(tmp_path):
    log, commands = tmp_path / "game.rcg.gz", tmp_path / "game.rcl.gz"
    options = [
        "synch_mode=true",
        "half_time=10",
        "nr_extra_halfs=0",
        "penalty_shoot_outs=false",
        "connect_wait=99999",
    ]
    with running("serve", "--port", 0, "--log", log, "--commands", commands, *options) as server:
        port, coach_port = re.findall(r"port (\d+)", server.stdout.readline())
        team = ["team", "-h", HOST, "-p", port, "-P", coach_port, "-t"]
        with running(*team, "One") as one, running(*team, "Two") as two:
            assert [process.wait(300) for process in (one, two, server)] == [0, 0, 0]
    game = read_log(log)
    assert (game.finished, sorted(game.teams)) == (True, ["One", "Two"])
    assert abs(game.frames["ball"]["pos"]).max() > 10
    assert b"Recv One_Coach: (change_player_type" in gzip.decompress(commands.read_bytes())


def test_ctrl_c_keeps_the_log(tmp_path):
    with running("serve", "--port", 0, "--log", tmp_path / "game.rcg") as server:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0
    assert (tmp_path / "game.rcg").read_text().startswith("ULG6\n(server_param")
