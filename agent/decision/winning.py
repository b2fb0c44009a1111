"""Winning a loose or contested ball: when to run for it, and when to tackle."""

from agent.decision.mind import Mind
from agent.kernel import kernel
from agent.physics.contact import tackle_chance
from agent.physics.geometry import length
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, GOAL_HALF_WIDTH, HALF_LENGTH, in_penalty_area
from agent.physics.reach import HORIZON
from agent.physics.scene import NOBODY
from agent.protocol.command import Command
from agent.skills.intercept import cycles_to_intercept, intercept
from agent.skills.tackle import goal_line_y, tackle
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, ball_from_body, myself

PASS_MEMORY = 30  # cycles for which an announced pass holds
RECEIVER_CLAIM = 3  # cycles by which a team-mate must be quicker to take a pass meant for another
DANGER_RANGE = 22.0


@kernel
def rolls_into_our_goal(world: World, roll: float) -> bool:
    ball = world.scene.ball
    return abs(goal_line_y(ball.pos, ball.vel, -HALF_LENGTH, roll)) < GOAL_HALF_WIDTH + 1.0


@kernel
def _fouling_pays(rules: Rules, world: World, mind: Mind) -> bool:
    """A tackle with the foul flag reaches farther, but may give away a free kick and a card."""
    allowed = (
        world.race.opponent_cycles == 0 and not world.booked and not in_penalty_area(-world.scene.ball.pos, 0.0)
    )
    return allowed and tackle_chance(rules.server, ball_from_body(world), True) >= mind.weights.foul_chance


@kernel
def _least_tackle_chance(world: World, mind: Mind) -> float:
    danger = length(world.scene.ball.pos + GOAL) < DANGER_RANGE and world.race.opponent_cycles == 0
    return mind.weights.desperate_tackle_chance if danger else mind.weights.tackle_chance


@kernel
def should_tackle(rules: Rules, world: World, mind: Mind) -> bool:
    race = world.race
    chance = tackle_chance(rules.server, ball_from_body(world), False)
    if chance == 0 or world.ball.age > 1 or world.step < mind.barred_until:
        return False
    mine = cycles_to_intercept(rules, world)
    if (
        rolls_into_our_goal(world, 10.0)
        and ball_after(rules, world, min(mine, race.cycles[world.keeper])).real < -HALF_LENGTH
    ):
        return chance > 0.2
    contested = race.opponent_cycles < min(mine, race.mate_cycles) or race.opponent_cycles == mine == 1
    contested &= race.mate_cycles > 0
    return contested and (chance >= _least_tackle_chance(world, mind) or _fouling_pays(rules, world, mind))


@kernel
def make_tackle(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    fair = tackle_chance(rules.server, ball_from_body(world), False) >= _least_tackle_chance(world, mind)
    tackle(rules, world, command, not fair and _fouling_pays(rules, world, mind))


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
