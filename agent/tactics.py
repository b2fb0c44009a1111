"""All that a team plays with, loaded once before its players start."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tactics:
    pass


def load_tactics(tree: str = "default", policy: str = "default", weights: str | None = None) -> Tactics:
    """Each argument is the name of a shipped model or the path of a file."""
    return Tactics()
