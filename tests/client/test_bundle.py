"""The bundle's folder and scripts. Compiling takes a minute, so playing is left to benchmarks/tournament.py."""

import shutil
import subprocess
import sys

import pytest

from agent.files import WallpassError
from training import bundle

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bundles are made on Linux")
NO_PYTHON = {"PATH": "/nowhere"}


def write(folder, name="Us", **models):
    bundle.write_bundle(folder, name, 'Côte "d\'Ivoire"', (6000, 6002), models, print)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("bundle")
    (scratch / "my tree.json").write_text("{}")
    (scratch / "mine.py").write_text("# mine")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bundle, "_compile", lambda *_: None)
        write(
            scratch / "made",
            tree=str(scratch / "my tree.json"),
            policy="default",
            behaviours=str(scratch / "mine.py"),
        )
    yield (scratch / "made").rename(scratch / "moved $HOME")
    shutil.rmtree(scratch)


def test_it_carries_its_models_and_description(folder):
    assert (folder / "tree.json").read_text() == "{}"
    assert (folder / "behaviours.py").read_text() == "# mine"
    options = "--model tree tree.json --model policy default --model behaviours behaviours.py"
    assert options in (folder / "start").read_text()
    assert (folder / "team.yml").read_text() == 'name: "Us"\ncountry: "C\\u00f4te \\"d\'Ivoire\\""\n'


def test_start_runs_without_python_on_the_path_and_checks_its_arguments(folder):
    for arguments, complaint in [([], "usage: start HOST"), (["127.0.0.1", folder, "13"], "invalid choice")]:
        start = subprocess.run([folder / "start", *arguments], env=NO_PYTHON, capture_output=True, text=True)
        assert start.returncode == 2 and complaint in start.stderr


def test_kill_ends_this_team_alone(folder, server, start_team):
    other = start_team(server.port, "-n", "1", "-C")
    server.await_that(lambda: server.seats)
    command = [folder / "run", "start", "--host=127.0.0.1", f"--port={server.port}", "--name=Us", "--agent=1"]
    with subprocess.Popen(command, env=NO_PYTHON, stderr=subprocess.PIPE) as agent:
        server.await_that(lambda: server.knocks == 2)
        subprocess.run([folder / "kill"], env=NO_PYTHON, check=True)
        assert agent.wait(timeout=30) != 0
    assert other.poll() is None


def test_a_folder_with_files_is_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(WallpassError, match="not empty"):
        write(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]


def test_a_failure_leaves_nothing_behind(tmp_path):
    with pytest.raises(WallpassError, match="no such file"):
        write(tmp_path / "team", tree="missing.json")
    assert not any(tmp_path.iterdir())
