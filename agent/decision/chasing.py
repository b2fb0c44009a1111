"""When to run for a loose or contested ball."""

from agent.decision.mind import Mind
from agent.kernel import kernel
from agent.physics.geometry import length
from agent.physics.params import Rules
from agent.physics.pitch import GOAL
from agent.physics.reach import HORIZON
from agent.physics.scene import NOBODY
from agent.protocol.command import Command
from agent.skills.intercept import cycles_to_intercept, intercept
from agent.worldmodel.world import World, myself

PASS_MEMORY = 30  # cycles for which an announced pass holds
RECEIVER_CLAIM = 3  # cycles by which a team-mate must be quicker to take a pass meant for another


@kernel
def _is_quickest(world: World, named: int) -> bool:
    """All judge this by the same race, so that they agree."""
    race, mine = world.race, world.race.cycles[world.me]
    if named != NOBODY and race.cycles[named] < min(mine + RECEIVER_CLAIM + 1, race.opponent_cycles):
        return False
    if mine == race.mate_cycles and race.mate != NOBODY:
        return (
            length(myself(world).pos - race.point) <= length(world.scene.players[race.mate].pos - race.point) + 0.5
        )
    return mine < race.mate_cycles or race.mate == NOBODY


@kernel
def should_chase(rules: Rules, world: World, mind: Mind) -> bool:
    """Also notes in the mind how soon the player can have the ball."""
    race = world.race
    named = world.pass_receiver if world.pass_age < PASS_MEMORY else NOBODY
    if world.step < mind.barred_until or (named != world.me and not _is_quickest(world, named)):
        return False
    cycles = mind.chase_cycles = cycles_to_intercept(rules, world)
    if named == world.me and world.pass_age > 1 and cycles > race.mate_cycles + RECEIVER_CLAIM:
        return False
    expected = named == world.me or world.step <= mind.dribble_end
    slack = mind.weights.chase_slack + (RECEIVER_CLAIM if expected else 0)
    return race.opponent_cycles == HORIZON or (
        (race.opponent_cycles > 0 or expected) and race.opponent_cycles >= cycles - slack
    )


@kernel
def chase(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    intercept(rules, world, command, mind.chase_cycles, GOAL)
