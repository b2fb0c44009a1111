import os
import subprocess
import sys
from pathlib import Path

from agent.physics.scene import Scene
from agent.protocol.senses import Senses

ROOT = Path(__file__).parents[2]
KERNEL = "from agent.kernel import kernel\n{imports}\n@kernel\ndef {name}(x: int) -> int:\n    return {body}\n"


def test_editing_a_callee_two_files_away_recompiles_its_callers(tmp_path):
    package = tmp_path / "agent"
    package.mkdir()
    for name in ("kernel.py", "records.py"):
        (package / name).write_bytes((ROOT / "agent" / name).read_bytes())
    (package / "__init__.py").touch()
    (package / "top.py").write_text(KERNEL.format(imports="from agent.mid import mid", name="top", body="mid(x)"))
    (package / "mid.py").write_text(KERNEL.format(imports="from agent.low import low", name="mid", body="low(x)"))

    def result_and_cache_hits(body):
        (package / "low.py").write_text(KERNEL.format(imports="", name="low", body=body))
        program = "from agent.top import top; print(top(1), len(top.stats.cache_hits))"
        env = os.environ | {"WALLPASS_CACHE": str(tmp_path / "cache"), "PYTHONPATH": "", "NUMBA_DISABLE_JIT": "0"}
        return subprocess.check_output([sys.executable, "-B", "-c", program], cwd=tmp_path, env=env).split()

    assert result_and_cache_hits("x + 1") == [b"2", b"0"]
    assert result_and_cache_hits("x + 1") == [b"2", b"1"]
    assert result_and_cache_hits("x + 5") == [b"6", b"0"]


def test_the_same_players_run_without_compiling():
    program = (
        "from tests.agent.pitchside import *\n"
        "match = stage({9: 30 + 0j, 11: 40 + 5j}, {1: 50 + 0j}, ball=30.6 + 0j)\n"
        "print(steps_until(match, lambda: match.ball.pos.real > 33, 20) is not None)"
    )
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=env).strip() == b"True"


def test_records_have_their_defaults_and_a_clone_is_independent():
    assert Senses.new().body.stamina == 8000
    scene = Scene.new()
    clone = scene.clone()
    clone.players[3].pos = 1 + 2j
    assert (scene.players[3].pos, clone.players[3].pos) == (0, 1 + 2j)
