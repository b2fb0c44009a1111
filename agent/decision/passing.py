"""Proposing passes. Kicks are tried all round and at each team-mate; the ball race names the receiver.

That one search finds passes to feet, leading passes, through balls and crosses.
"""

from agent.decision.attributes import describe_pass
from agent.decision.mind import Kind, Mind, propose
from agent.decision.on_ball import is_trusted
from agent.decision.tree import Node, pass_chance
from agent.decision.worth import worth_kept, worth_lost
from agent.kernel import kernel
from agent.physics.geometry import length, polar, unit
from agent.physics.motion import travel
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, PLAYERS, TEAM_SIZE, in_penalty_area, room_to_lines
from agent.physics.reach import Reception, lane_gap, opponents_gap, reception_within, with_slack
from agent.physics.scene import NOBODY, Scene
from agent.protocol.modes import Mode
from agent.records import Array
from agent.skills.kick import SPEED_SHORTFALL, best_spot, clears_body, one_touch_speed
from agent.worldmodel.world import World, myself

SPEEDS = (1.0, 1.4, 1.8, 2.15, 2.5, 2.75)
FORWARD_STEP, BACKWARD_STEP = 5.0, 12.0  # degrees between the kicks tried
CUT_BACK_X = 36.0  # beyond this, backward kicks are tried as closely as forward ones
SPEED_GRAIN = 0.1  # kicks nearer in speed than this count as one
DOUBT = 0.5  # the share of the error in a receiver's place that is allowed for
SHORTEST_PASS = 3.5
LONGEST_WAIT = 28
LINE_ROOM = 1.2
STALEST_RECEIVER = 12
OWN_GOAL_ROOM = 14.0


@kernel
def _forecast(world: World, scene: Scene, delay: int) -> None:
    """The scene at the moment of release. A receiver learns of the pass a cycle late."""
    scene.ball.pos = myself(world).pos + myself(world).vel if delay else world.scene.ball.pos
    scene.ball.vel = myself(world).vel if delay else world.scene.ball.vel
    for index in range(PLAYERS):
        now, then = world.scene.players[index], scene.players[index]
        then.known, then.goalie, then.kind = now.known, now.goalie, now.kind
        then.vel, then.body = now.vel, now.body
        then.age, then.body_age, then.error, then.frozen = now.age, now.body_age, now.error, now.frozen
        then.pos = now.pos + delay * (now.vel if index == world.me else world.players[index].track.vel)
        if index < TEAM_SIZE:
            then.frozen += 1
    for sector in range(len(scene.sector_age)):
        scene.sector_age[sector] = world.scene.sector_age[sector]


@kernel
def _is_playable(world: World, mind: Mind, reception: Reception) -> bool:
    if reception.receiver in (NOBODY, world.keeper):
        return False
    receiver, point = world.scene.players[reception.receiver], reception.point
    return (
        receiver.pos.real + DOUBT * receiver.error <= world.offside_x
        and receiver.age <= STALEST_RECEIVER
        and reception.speed <= mind.weights.fastest_reception
        and length(point - world.scene.ball.pos) >= SHORTEST_PASS
        and length(point + GOAL) >= OWN_GOAL_ROOM
        and not (world.mode == Mode.GOAL_KICK and in_penalty_area(-point, 1.0))
    )


@kernel
def _try_kick(
    rules: Rules, world: World, mind: Mind, tree: Array[Node], velocity: complex, delay: int, set_up: float
) -> None:
    scene, weights = mind.forecast, mind.weights
    reception = reception_within(rules, scene, world.me, velocity, LONGEST_WAIT)
    point, cycles, floor = reception.point, reception.cycles, weights.least_pass_gap
    if not _is_playable(world, mind, reception) or opponents_gap(rules, scene, point, cycles, floor) < floor:
        return
    needed = weights.pass_slack + weights.slack_per_metre * length(point - scene.ball.pos)
    needed += DOUBT * scene.players[reception.receiver].error
    cycles = with_slack(rules, scene, velocity, reception, needed)[1]
    point = scene.ball.pos + velocity * travel(rules.server.ball_decay, cycles)
    if room_to_lines(point) < LINE_ROOM + reception.speed:
        return
    if lane_gap(rules, scene, velocity, cycles, floor) < floor:
        return
    worth = worth_kept(rules, world, mind, point, cycles + delay)
    worth += weights.pass_bonus * abs(worth)
    lost = worth_lost(mind, (scene.ball.pos + point) / 2)
    if set_up * worth + (1.0 - set_up) * lost < mind.choice.best_trusted - weights.pass_window:
        return
    describe_pass(rules, scene, world.me, velocity, reception, mind.attributes[:])
    chance = pass_chance(tree, mind.attributes[:])
    option = propose(mind, Kind.PASS, velocity, point, cycles + delay, chance * set_up, worth, lost)
    option.receiver, option.chance = reception.receiver, chance
    if is_trusted(mind, option):
        mind.choice.best_trusted = max(mind.choice.best_trusted, option.score)
    for index in range(len(mind.attributes)):
        option.attributes[index] = mind.attributes[index]


@kernel
def _try_heading(
    rules: Rules, world: World, mind: Mind, tree: Array[Node], heading: complex, delay: int, set_up: float
) -> None:
    at_once, slower = one_touch_speed(rules, world, heading), 0.0
    for speed in SPEEDS:
        if delay == 0 and at_once > slower + SPEED_GRAIN and clears_body(world, heading * min(speed, at_once)):
            _try_kick(rules, world, mind, tree, heading * min(speed, at_once), delay, set_up)
        elif delay == 1 and SPEED_SHORTFALL * speed > at_once + SPEED_GRAIN:
            _try_kick(rules, world, mind, tree, heading * speed, delay, set_up)
        slower = speed


@kernel
def propose_passes(rules: Rules, world: World, mind: Mind, tree: Array[Node]) -> None:
    if world.mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN):
        return
    for delay in range(2 if world.mode == Mode.PLAY_ON else 1):  # the taker of a restart has one touch
        set_up, weights = 1.0, mind.weights
        if delay:
            set_up = weights.second_touch * (1.0 - best_spot(rules, world, 0j)[2])
            set_up -= weights.impatience * mind.stalled_cycles
        _forecast(world, mind.forecast, delay)
        for index in range(TEAM_SIZE):
            mate = mind.forecast.players[index]
            if mate.known and index != world.me:
                heading = unit(mate.pos + mate.vel - mind.forecast.ball.pos)
                _try_heading(rules, world, mind, tree, heading, delay, set_up)
        angle = 0.5 * FORWARD_STEP
        while angle < 180.0:
            _try_heading(rules, world, mind, tree, polar(1.0, angle), delay, set_up)
            _try_heading(rules, world, mind, tree, polar(1.0, -angle), delay, set_up)
            angle += FORWARD_STEP if angle < 90.0 or world.scene.ball.pos.real > CUT_BACK_X else BACKWARD_STEP
