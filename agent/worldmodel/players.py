"""Tracking the other players: matching sightings without a number, and dropping what has gone stale."""

import math

from agent.kernel import kernel
from agent.physics.geometry import capped, direction, length, unit, wrap
from agent.physics.params import Rules
from agent.physics.pitch import GOAL, PLAYERS, TEAM_SIZE
from agent.physics.reach import FASTEST_RUN
from agent.physics.scene import NOBODY, nearest, sector_of
from agent.protocol.senses import SeenMover, Sight, Team
from agent.worldmodel.sightings import depth_in_view, fix_of, out_of_view
from agent.worldmodel.track import (
    UNKNOWN_VARIANCE,
    Fix,
    advance,
    correct,
    loosen,
    position_surprise,
    position_variance,
    restart,
)
from agent.worldmodel.world import NEVER, World, myself

PACE_KEPT = 0.9  # how much of its running pace a player keeps from one cycle to the next
PACE_VARIANCE = 0.17**2
TYPICAL_DECAY = 0.43
STALE_AGE = 40
MOST_MISSES = 3
STRANGER_COST = 22.0  # the matching cost from which a sighting is taken to be someone not yet tracked
KEEPER_RANGE = 12.0
KEEPER_DEPTH, KEEPER_VARIANCE, KEEPER_DOUBT_AGE = 4.0, 3.0**2, 3


@kernel
def age_players(world: World) -> None:
    for index in range(PLAYERS):
        figure, belief = world.scene.players[index], world.players[index]
        if figure.known and index != world.me:
            advance(belief.track, PACE_KEPT, PACE_VARIANCE)
            figure.age += 1
            figure.body_age += 1
            figure.frozen = max(0, figure.frozen - 1)
            belief.shirt_age += 1
            belief.sight_age += 1


@kernel
def _match_cost(world: World, index: int, fix: Fix) -> float:
    if not world.scene.players[index].known:
        return STRANGER_COST
    track = world.players[index].track
    return position_surprise(track, fix) + 2.0 * math.log(1.0 + position_variance(track))


@kernel
def best_match(world: World, fix: Fix, first: int, stop: int, taken: int) -> tuple[int, float]:
    """The likeliest of players[first:stop] to be at a fix, and the cost. `taken` has a bit for each ruled out."""
    best, least = NOBODY, math.inf
    for index in range(first, stop):
        cost = math.inf if taken >> index & 1 else _match_cost(world, index, fix)
        if cost < least:
            best, least = index, cost
    return best, least


@kernel
def place_player(world: World, index: int, fix: Fix) -> None:
    figure, belief = world.scene.players[index], world.players[index]
    if not figure.known or position_surprise(belief.track, fix) > STRANGER_COST:
        restart(belief.track, fix.pos, UNKNOWN_VARIANCE, 0.3**2)
        figure.body_age = belief.shirt_age = NEVER
    correct(belief.track, fix)
    figure.known, figure.age, belief.misses = True, 0, 0


@kernel
def _swap(world: World, a: int, b: int) -> None:
    """Two tracks turn out to have been following each other's player."""
    one, other = world.players[a].track, world.players[b].track
    one.pos, other.pos, one.vel, other.vel = other.pos, one.pos, other.vel, one.vel
    for index in range(16):
        one.covariance[index], other.covariance[index] = other.covariance[index], one.covariance[index]
    first, second = world.scene.players[a], world.scene.players[b]
    first.known, second.known, first.age, second.age = second.known, first.known, second.age, first.age
    first.body_age = second.body_age = world.players[a].shirt_age = world.players[b].shirt_age = NEVER
    first.frozen = second.frozen = 0


@kernel
def place_numbered(world: World, index: int, fix: Fix, taken: int) -> None:
    """Take in a fix of a player whose shirt is known."""
    first = index - index % TEAM_SIZE
    match, cost = best_match(world, fix, first, first + TEAM_SIZE, taken)
    if cost + 4.0 < _match_cost(world, index, fix) and cost < STRANGER_COST and world.players[match].shirt_age > 2:
        _swap(world, index, match)
    place_player(world, index, fix)
    world.players[index].shirt_age = 0


@kernel
def _note_details(rules: Rules, world: World, index: int, seen: SeenMover) -> None:
    figure = world.scene.players[index]
    world.players[index].sight_age = 0
    if seen.in_view:
        figure.frozen = (figure.frozen or rules.server.tackle_cycles - 2) if seen.tackling else 0
    if seen.detailed:
        figure.body, figure.body_age = wrap(world.pose.face + seen.body), 0
    if seen.goalie and index < TEAM_SIZE:
        world.keeper = index
    if seen.shirt > 0:
        figure.goalie = seen.goalie


@kernel
def _mark_missing(rules: Rules, world: World, found: int) -> None:
    """Whoever should have been in view, and was not, must be outside it."""
    for index in range(PLAYERS):
        track = world.players[index].track
        if world.scene.players[index].known and not found >> index & 1:
            if length(track.pos - myself(world).pos) < rules.server.visible_distance - 0.5:
                world.players[index].misses += 1
                loosen(track, 1.0, 0.0, 0.0)
            elif depth_in_view(rules, world, track.pos) > 0:
                spread = math.sqrt(position_variance(track))
                moved = out_of_view(rules, world, track.pos, 0.3 * spread)
                if length(moved - track.pos) > 2.0 * spread + 1.0:
                    world.players[index].misses += 1
                    loosen(track, 2.0, 0.0, 0.0)
                else:
                    track.pos = moved


@kernel
def watch_players(rules: Rules, world: World, sight: Sight) -> None:
    """Numbered players are placed first, then the others, the clearest matches before the doubtful ones."""
    found, placed = 1 << world.me, 0
    for most_cost in (-1.0, 6.0, math.inf):
        for number in range(sight.player_count):
            seen = sight.players[number]
            numbered = 0 < seen.shirt <= TEAM_SIZE and seen.team != Team.UNKNOWN
            if placed >> number & 1 or (most_cost < 0 and not numbered):
                continue
            fix = fix_of(rules, world, seen, PACE_KEPT / TYPICAL_DECAY)
            first = TEAM_SIZE if seen.team == Team.THEIRS else 0
            if numbered and not found >> (first + seen.shirt - 1) & 1:
                index = first + seen.shirt - 1
                place_numbered(world, index, fix, found)
            else:
                index, cost = best_match(
                    world, fix, first, TEAM_SIZE if seen.team == Team.OURS else PLAYERS, found
                )
                if seen.team == Team.UNKNOWN and cost >= STRANGER_COST:  # safer to take it for an opponent
                    index, cost = best_match(world, fix, TEAM_SIZE, PLAYERS, found)
                if index == NOBODY or cost > most_cost:
                    continue
                place_player(world, index, fix)
            _note_details(rules, world, index, seen)
            found |= 1 << index
            placed |= 1 << number
    _mark_missing(rules, world, found)


@kernel
def _expect_keeper(world: World) -> None:
    """Their keeper, while unseen, is most likely guarding its goal: an empty goal must be seen to be believed."""
    scene, keeper, free = world.scene, NOBODY, NOBODY
    for index in range(TEAM_SIZE, PLAYERS):
        if not scene.players[index].known:
            free = index if free == NOBODY else free
        elif scene.players[index].goalie:
            keeper = index
    post = GOAL + unit(scene.ball.pos - GOAL) * KEEPER_DEPTH
    usual = Fix(post, 1 + 0j, KEEPER_VARIANCE, KEEPER_VARIANCE, 0j, 0.3**2)
    unwatched = scene.sector_age[sector_of(direction(post - myself(world).pos))]
    if keeper == NOBODY and free != NOBODY and unwatched > KEEPER_DOUBT_AGE:
        place_player(world, free, usual)
        scene.players[free].goalie, scene.players[free].age = True, min(unwatched, STALE_AGE // 2)
    elif keeper != NOBODY and scene.players[keeper].age > KEEPER_DOUBT_AGE:
        correct(world.players[keeper].track, usual)


@kernel
def settle_players(world: World) -> None:
    """Publish the tracks in the scene."""
    scene, keeper_named = world.scene, False
    _expect_keeper(world)
    for index in range(PLAYERS):
        figure, belief = scene.players[index], world.players[index]
        if index != world.me:
            figure.known &= figure.age < STALE_AGE and belief.misses < MOST_MISSES
            belief.track.vel = capped(belief.track.vel, FASTEST_RUN)
            figure.pos, figure.vel = belief.track.pos, belief.track.vel * (TYPICAL_DECAY / PACE_KEPT)
            figure.error = math.sqrt(position_variance(belief.track))
        if index < TEAM_SIZE:
            figure.goalie = index == world.keeper
        else:
            figure.goalie &= figure.known and belief.shirt_age < NEVER
            keeper_named |= figure.goalie
    deepest, distance = nearest(scene, GOAL, TEAM_SIZE, PLAYERS, NOBODY)
    if not keeper_named and distance < KEEPER_RANGE:
        scene.players[deepest].goalie = True
