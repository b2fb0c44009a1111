"""The coach: it fits player types to roles."""

from agent.physics.params import Rules
from agent.physics.pitch import TEAM_SIZE


def assign_types(rules: Rules, goalie_shirt: int = 1) -> dict[int, int]:
    """A player type for each shirt."""
    return {shirt: shirt - 1 for shirt in range(1, TEAM_SIZE + 1)}
