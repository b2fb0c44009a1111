"""The coach: it fits player types to roles."""

from agent.decision.formation import role_number
from agent.physics.motion import top_speed
from agent.physics.params import PlayerType, Rules

KEEPER = 0
# The roles that gain most from speed choose first: wingers, centre backs, the striker, full backs, midfield.
ROLES_BY_NEED = (8, 9, 1, 2, 10, 3, 4, 6, 7, 5, KEEPER)


def _outfield_merit(kind: PlayerType) -> float:
    """Roughly the metres reached in a short sprint, and something for lasting."""
    push = 100.0 * kind.dash_power_rate * kind.effort_max
    return 9.0 * top_speed(kind) + 3.0 * push + kind.kickable_margin + 0.01 * kind.stamina_inc_max


def _keeper_merit(kind: PlayerType) -> float:
    """A save takes a few dashes, and a stretched catch is an unsure one."""
    push = 100.0 * kind.dash_power_rate * kind.effort_max
    return top_speed(kind) + 3.0 * push + kind.kickable_margin - 0.5 * kind.catchable_area_l_stretch


def assign_types(rules: Rules, goalie_shirt: int = 1) -> dict[int, int]:
    """A player type for each shirt."""
    free = list(range(min(rules.player.player_types, len(rules.types)))) * max(1, rules.player.pt_max)
    types = {}
    for role in ROLES_BY_NEED:
        merit = _keeper_merit if role == KEEPER else _outfield_merit
        if free:
            best = max(free, key=lambda index: merit(rules.types[index]))
            types[role_number(role, goalie_shirt - 1) + 1] = best
            free.remove(best)
    return types
