"""The two sides in the server's frame, where the left team attacks +x and its players come first."""

from agent.kernel import kernel
from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE

SIDE_NAMES = ("left", "right")


@kernel
def side_of(index: int) -> int:
    return LEFT if index < TEAM_SIZE else RIGHT


@kernel
def forward(side: int) -> float:
    """The sign of x at the goal that a side attacks. It turns the server's coordinates into a team's, and back."""
    return 1.0 if side == LEFT else -1.0
