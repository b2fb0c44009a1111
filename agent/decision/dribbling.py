"""Proposing ways to keep the ball: dribbles, and holding it."""

from agent.decision.mind import Kind, Mind, propose
from agent.decision.on_ball import PROGRESS
from agent.decision.worth import likelihood, worth_kept, worth_lost
from agent.kernel import kernel
from agent.physics.geometry import length, polar, unit
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, room_to_lines
from agent.physics.reach import lane_gap
from agent.protocol.modes import Mode
from agent.skills.dribble import place_after_run, velocity_to
from agent.skills.kick import best_spot, clears_body, one_touch_speed
from agent.skills.run import affordable, best_start, way_to
from agent.worldmodel.race import ball_after
from agent.worldmodel.world import World, myself

HEADINGS = 18
LENGTHS = (3, 5, 9, 14)  # cycles from one touch to the next
BALL_AHEAD = 0.6
BALL_ANGLES = (0.0, 70.0, -70.0)  # ahead of the runner, or on either foot
LINE_ROOM, LINE_ROOM_PER_CYCLE = 1.0, 0.1
SAFE_TO_CARRY, CARRY_LINE_ROOM, CARRY_REACH = 0.55, 0.3, 0.9
LOST_GAP = -2.0  # metres by which an opponent wins, past which the race need not be run out
RUN_DASHES, LEAST_POWER = 3, 45.0  # a dribbler plans with the power that it can afford for so many dashes
CLEARLY_SAFER = 0.01
HOLD_CYCLES = 3
HOPELESS = 0.3
RESTART_PATIENCE = 45  # cycles that a taker waits for a trusted pass


@kernel
def _chance(rules: Rules, world: World, mind: Mind, velocity: complex, cycles: int) -> float:
    gap = lane_gap(rules, world.scene, velocity, cycles, LOST_GAP)
    return likelihood(gap - mind.weights.dribble_gap, mind.weights.dribble_softness)


@kernel
def _propose_run(
    rules: Rules, world: World, mind: Mind, kind: Kind, velocity: complex, cycles: int, chance: float
) -> None:
    target = world.scene.ball.pos + velocity * travel(rules.server.ball_decay, cycles)
    worth = worth_kept(rules, world, mind, target, cycles) + mind.weights.dribble_bonus
    if length(GOAL - target) > mind.nearest_to_goal - PROGRESS:
        worth -= mind.weights.impatience * mind.stalled_cycles
    propose(mind, kind, velocity, target, cycles, chance, worth, worth_lost(mind, target))


@kernel
def _carries_on(rules: Rules, world: World, mind: Mind, power: float) -> bool:
    """Propose to run on with a dribble that is still good: a fresh touch would cost a cycle."""
    cycles = mind.dribble_end - world.step
    if cycles < 1 or room_to_lines(ball_after(rules, world, cycles + 1)) < CARRY_LINE_ROOM:
        return False
    way = way_to(rules, world, ball_after(rules, world, cycles), cycles)
    chance = _chance(rules, world, mind, world.scene.ball.vel, cycles)
    if chance < SAFE_TO_CARRY or best_start(rules, world, way, cycles, power)[1] > CARRY_REACH:
        return False
    _propose_run(rules, world, mind, Kind.CARRY, world.scene.ball.vel, cycles, chance)
    return True


@kernel
def propose_dribbles(rules: Rules, world: World, mind: Mind) -> None:
    penalty = world.mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    if not penalty and (world.mode != Mode.PLAY_ON or myself(world).goalie or world.step < mind.barred_until):
        return
    power = max(LEAST_POWER, affordable(rules, world, RUN_DASHES * rules.server.max_dash_power) / RUN_DASHES)
    if _carries_on(rules, world, mind, power):
        return
    for index in range(HEADINGS):
        heading = index * 360.0 / HEADINGS
        for cycles in LENGTHS:
            runner = place_after_run(rules, world, heading, cycles, power)
            best, best_chance = 0j, HOPELESS
            for angle in BALL_ANGLES:
                target = runner + polar(BALL_AHEAD, heading + angle)
                velocity = velocity_to(rules, world, target, cycles)
                if (
                    room_to_lines(target) > LINE_ROOM + LINE_ROOM_PER_CYCLE * cycles
                    and clears_body(world, velocity)
                    and length(velocity) <= one_touch_speed(rules, world, unit(velocity))
                ):
                    chance = _chance(rules, world, mind, velocity, cycles)
                    if chance > best_chance + CLEARLY_SAFER:
                        best, best_chance = velocity, chance
            if best != 0:
                _propose_run(rules, world, mind, Kind.DRIBBLE, best, cycles, best_chance)


@kernel
def propose_hold(rules: Rules, world: World, mind: Mind) -> None:
    ball, chance, waited = world.scene.ball.pos, 1.0, world.mode_age
    if world.mode in (Mode.PLAY_ON, Mode.PENALTY_TAKEN):
        waited = mind.stalled_cycles
        chance = (1.0 - best_spot(rules, world, 0j)[2]) * mind.weights.second_touch
    elif world.mode_age > RESTART_PATIENCE or world.mode == Mode.PENALTY_READY:
        return
    worth = worth_kept(rules, world, mind, ball, HOLD_CYCLES) - mind.weights.impatience * waited
    propose(mind, Kind.HOLD, 0j, ball, 1, chance, worth, worth_lost(mind, ball))
