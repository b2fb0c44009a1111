"""Who plays: Wallpass with settings, from this checkout or another, or any team with a start command."""

import hashlib
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from agent.files import WallpassError, find_model

OURS = "wallpass"
THIS_CHECKOUT = Path(__file__).resolve().parents[2]
# Each is an option of `wallpass team`, an argument of `load_tactics`, and names a shipped model or a file.
SETTINGS = ("tree", "policy", "weights", "behaviours")


def python_module(module: str, checkout: Path | None = None) -> list[str]:
    """The command that runs a module of one checkout, whichever folder it is started in."""
    return ["env", f"PYTHONPATH={checkout or THIS_CHECKOUT}", sys.executable, "-P", "-m", module]


@dataclass(frozen=True)
class OurTeam:
    settings: dict[str, str]
    checkout: Path | None = None  # None is the Wallpass that is running

    def __str__(self) -> str:
        settings = {"checkout": self.checkout, **self.settings}
        listed = ",".join(f"{name}={value}" for name, value in settings.items() if value)
        return f"{OURS}:{listed}" if listed else OURS

    def start_command(self, host: str, port: int, coach_port: int, name: str) -> str:
        options = [word for setting, value in self.settings.items() for word in (f"--{setting}", value)]
        team = ["team", "-h", host, "-p", str(port), "-P", str(coach_port), "-t", name, *options]
        return shlex.join([*python_module("training.cli", self.checkout), *team])

    def files(self) -> list[Path]:
        """The settings that name a file rather than a shipped model."""
        return [path for path in map(Path, self.settings.values()) if path.is_absolute()]

    def fingerprint(self) -> str:
        """Changes with the code and the models that the team plays with."""
        agent = (self.checkout or THIS_CHECKOUT) / "agent"
        digest = hashlib.sha256()
        for path in sorted([*agent.rglob("[!.]*.py"), *agent.glob("models/[!.]*.*")]):
            digest.update(path.read_bytes())
        for setting, value in sorted(self.settings.items()):
            digest.update(setting.encode() + (_read(Path(value)) if Path(value).is_absolute() else value.encode()))
        return digest.hexdigest()[:16]


@dataclass(frozen=True)
class CommandTeam:
    command: str

    def __str__(self) -> str:
        return self.command

    def start_command(self, host: str, port: int, coach_port: int, name: str) -> str:
        command = self.command  # not str.format: a shell command has braces of its own
        for field, value in {"host": host, "port": port, "coach_port": coach_port, "name": name}.items():
            command = command.replace(f"{{{field}}}", str(value))
        return command

    def files(self) -> list[Path]:
        return []

    def fingerprint(self) -> str:
        return self.command


Team = OurTeam | CommandTeam


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error


def parse_team(text: str) -> Team:
    """Read `wallpass`, `wallpass:NAME=VALUE,...` or a start command that contains {port}."""
    if "{port}" in text:
        return CommandTeam(text)
    head, _, listed = text.partition(":")
    if head.strip().lower() != OURS:
        raise WallpassError(
            f"{text!r} is not a team: give '{OURS}', '{OURS}:NAME=VALUE,...' "
            "or a start command with {host} and {port} in it"
        )
    known = (*SETTINGS, "checkout")
    settings = {}
    for item in filter(str.strip, listed.split(",")):
        name, _, value = map(str.strip, item.partition("="))
        if name not in known or not value or name in settings:
            raise WallpassError(f"{text}: {item!r} is not NAME=VALUE, once each, for one of {', '.join(known)}")
        settings[name] = value
    checkout = Path(settings.pop("checkout")).expanduser().resolve() if "checkout" in settings else None
    if checkout and not (checkout / "training/cli/__main__.py").is_file():
        raise WallpassError(f"{checkout}: not a checkout of Wallpass")
    chosen = {name: _locate(name, value, checkout) for name, value in settings.items() if value != "default"}
    return OurTeam(chosen, checkout)


def _locate(setting: str, value: str, checkout: Path | None) -> str:
    """A shipped model keeps its name; a file gets its full path."""
    if ((checkout or THIS_CHECKOUT) / "agent/models" / f"{setting}-{value}.json").is_file():
        return value
    if setting == "behaviours":
        _read(path := Path(value).expanduser())
        return str(path.resolve())
    return str(find_model(str(Path(value).expanduser()), setting).resolve())


def team_names(first: Team, second: Team) -> tuple[str, str]:
    """What the teams are asked to call themselves."""
    names = ["Wallpass" if isinstance(team, OurTeam) else "Opponent" for team in (first, second)]
    return (f"{names[0]}_A", f"{names[1]}_B") if names[0] == names[1] else (names[0], names[1])
