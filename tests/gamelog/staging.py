"""Short scripted matches, and writers of every log format that owe nothing to the readers."""

import gzip
import json
import math
import re
import struct
from types import SimpleNamespace

from agent.protocol.referee import NUMBERED_MODES

DECAY = 0.94
KICK, CATCH, BUMP, TACKLE = 0x2, 0x10, 0x400, 0x1000
TYPE_1_MARGIN = 0.75
SPLINTERS = [
    *(bytes([byte]) for byte in b'(){}":,\n \0\xff-.ex'),
    b"",
    b"1e999",
    b"-1",
    b"0",
    b"99",
    b"9" * 30,
    b"nan",
]


class Stage:
    """Players stand where they are put, named l1 to r11; the ball rolls."""

    def __init__(self, ball=0j, teams=("Reds_2", "Blues"), **places):
        self.teams, self.ball, self.velocity, self.places = teams, complex(ball), 0j, places
        self.mode, self.score, self.cycle, self.frames = "play_on", [0, 0], 0, []
        self.step()

    def step(self, **states):
        self.cycle += 1
        self.ball += self.velocity
        self.velocity *= DECAY
        players = [
            SimpleNamespace(
                side=side,
                shirt=shirt,
                pos=complex(self.places.get(f"{side}{shirt}", -37j)),
                state=(f"{side}{shirt}" in self.places) * (9 if shirt == 1 else 1)
                | states.get(f"{side}{shirt}", 0),
            )
            for side in "lr"
            for shirt in range(1, 12)
        ]
        now = {name: getattr(self, name) for name in ("cycle", "mode", "ball", "velocity")}
        self.frames.append(SimpleNamespace(**now, score=tuple(self.score), players=players))
        return self

    def kick(self, who, velocity, then=0, how=KICK):
        """Touch the ball, and let it roll for `then` more cycles."""
        self.velocity, self.mode = complex(velocity), "play_on"
        self.step(**{who: how})
        return self.wait(then)

    def wait(self, cycles):
        for _ in range(cycles):
            self.step()
        return self

    def call(self, mode, ball=None, **states):
        self.mode, self.velocity = mode, 0j
        self.ball = self.ball if ball is None else complex(ball)
        if mode in ("goal_l", "goal_r"):
            self.score["lr".index(mode[-1])] += 1
        return self.step(**states)

    def save(self, path, form="text6"):
        data = FORMS[form](self)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data, 1) if path.suffix == ".gz" else data)
        return path


def short_match(**options):
    """The left team completes a pass and loses one; the right team completes one and scores."""
    stage = Stage(l1=-50, l7=-0.5, l9=10.5 + 0.5j, r1=50, r4=10.5 + 11j, r8=-35.5 + 4j, **options)
    stage.kick("l7", 2, then=5).kick("l9", 2j, then=5).kick("r4", -2.96 - 0.45j, then=35)
    return stage.kick("r8", -2.5, then=6).call("goal_r").call("kick_off_l", 0).call("time_over")


def mangled(data, lots):
    """A file with a few bytes or numbers changed, and perhaps cut short."""
    for _ in range(lots.randint(1, 3)):
        at = lots.randint(0, lots.choice([min(300, len(data)), len(data)]))
        number = re.compile(rb"[-\d.]+").search(data, at)
        start, stop = number.span() if number and lots.random() < 0.5 else (at, at + lots.choice([0, 1, 1, 40]))
        splinter = lots.choice([*SPLINTERS, *[lots.randbytes(stop - start)] * 10])
        data = data[:start] + splinter + data[stop:]
    return data[: lots.choice([len(data), lots.randint(0, len(data))])]


def _records(stage):
    """Modes and scores come before the frame that they apply to."""
    before = SimpleNamespace(mode=None, score=None)
    for frame in stage.frames:
        yield from [("playmode", frame)] * (frame.mode != before.mode)
        yield from [("team", frame)] * (frame.score != before.score)
        yield "show", frame
        before = frame


def _motion(frame):
    return [round(v, 4) for v in (frame.ball.real, frame.ball.imag, frame.velocity.real, frame.velocity.imag)]


def text(stage, version):
    lines = [f"ULG{version}", '(server_param (ball_decay 0.94)(team_l_start "a (b"))']
    lines.append(f"(player_type (id 1)(kickable_margin {TYPE_1_MARGIN}))")
    extras = f"(v h 120) {'(fp 0 0) ' * (version == 6)}(s 7945.5 1 1{' 130600' * (version > 4)}) (f l 3) (c 0 0 0)"
    for kind, frame in _records(stage):
        players = " ".join(
            f"(({p.side} {p.shirt}) 1 {p.state:#x} {p.pos.real:g} {p.pos.imag:g} 0 -0 90 -45 "
            f"{'3 4 ' * (p.shirt == 7)}{extras})"
            for p in frame.players
        )
        body = {
            "playmode": frame.mode,
            "team": "{} {} {} {}".format(*stage.teams, *frame.score),
            "show": "((b) {:g} {:g} {:g} {:g}) ".format(*_motion(frame)) + players,
        }
        lines.append(f"({kind} {frame.cycle} {body[kind]})")
    return "\n".join([*lines, '(msg 9 1 "(result "x")")', ""]).encode()


def as_json(stage, server):
    margin = {"kickable_margin": TYPE_1_MARGIN}
    records = [("player_type", {"id": 1, **(margin if server == 19 else {"params": margin})})]
    for kind, frame in _records(stage):
        teams = [{"name": name, "score": score} for name, score in zip(stage.teams, frame.score, strict=True)]
        players = [
            {"side": p.side, "unum": p.shirt, "type": 1, "state": p.state, "x": p.pos.real, "y": p.pos.imag}
            | {"vx": 0, "vy": 0, "body": 90, "neck": -45, "px": 3, "vq": "h", "stamina": 7945.5, "fside": "l"}
            | ({"kick": 0} if server == 19 else {"count": {"kick": 0}})
            for p in frame.players
        ]
        body = {
            "playmode": {"mode": frame.mode},
            "team": dict(zip("lr", teams, strict=True)) if server == 19 else {"teams": teams},
            "show": {"ball": dict(zip(("x", "y", "vx", "vy"), _motion(frame), strict=True)), "players": players},
        }
        records.append((kind, {"time": frame.cycle, "stime": 3, **body[kind]}))
    objects = [{kind: body} if server == 19 else {"type": kind, **body} for kind, body in records]
    lines = ",\n".join(json.dumps(record, separators=(",", ":")) for record in objects)
    return ({17: "ULG6\n", 18: "JSON\n", 19: ""}[server] + f"[\n{lines}\n]\n").encode()


def _fixed(*values, scale=65536):
    return [round(value * scale) for value in values]


def _teams(stage, frame):
    return b"".join(struct.pack(">16sh", n.encode(), s) for n, s in zip(stage.teams, frame.score, strict=True))


def binary3(stage):
    data = b"ULG\3" + struct.pack(">hhh5s", 2, 1, 5, b"hello")
    data += struct.pack(">hh26xi56x", 7, 1, *_fixed(TYPE_1_MARGIN))
    for kind, frame in _records(stage):
        if kind == "playmode":
            data += struct.pack(">hb", 5, NUMBERED_MODES.index(frame.mode))
        elif kind == "team":
            data += b"\0\6" + _teams(stage, frame)
        else:
            data += struct.pack(">h4i", 1, *_fixed(*_motion(frame)))
            for p in frame.players:
                values = _fixed(p.pos.real, p.pos.imag, 0, 0, math.pi / 2, -math.pi / 4, 7945.5)
                data += struct.pack(">Hh6i8xi24x", p.state, 1, *values)
            data += struct.pack(">h2x", frame.cycle)
    return data


def old_binary(stage, version):
    data = b"ULG\2" if version == 2 else b""
    for frame in stage.frames:
        show = struct.pack(">hbx", 1, NUMBERED_MODES.index(frame.mode)) + _teams(stage, frame)
        for state, pos in [(1, frame.ball), *((p.state, p.pos) for p in frame.players)]:
            show += struct.pack(">H4x3h", state, 90, *_fixed(pos.real, pos.imag, scale=16))
        data += (show + struct.pack(">h", frame.cycle)).ljust(2052 * (version == 1), b"\0")
    return data


FORMS = {
    **{f"text{n}": lambda stage, n=n: text(stage, n) for n in (4, 5, 6)},
    **{f"json{n}": lambda stage, n=n: as_json(stage, n) for n in (17, 18, 19)},
    **{f"binary{n}": lambda stage, n=n: old_binary(stage, n) for n in (1, 2)},
    "binary3": binary3,
}
