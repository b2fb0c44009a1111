import pytest
from typer.testing import CliRunner

from training.cli.main import app


@pytest.fixture(scope="session")
def wallpass():
    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture(scope="session")
def series(wallpass, tmp_path_factory, pytestconfig):
    """One short recorded game, in which the left team plays the tutorial's example."""
    out, example = tmp_path_factory.mktemp("series"), pytestconfig.rootpath / "examples/own_behaviours.py"
    options = "--server", "builtin", "--half-time", 30, "--record", "--out", out
    wallpass("match", "--left", f"wallpass:behaviours={example}", *options)
    return out
