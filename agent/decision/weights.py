"""The tuned numbers of the team's play. Worth is in goals, lengths in metres and times in cycles.

Most were set in self-play on the built-in server; `wallpass tune` searches for better ones.
"""

import math
from pathlib import Path

from agent.files import WallpassError, read_document, write_document
from agent.records import Record

WEIGHTS_VERSION = 1


class Weights(Record):
    # What a place is worth: the learned table, and the shaping added to it.
    table: float = 1.1
    progress: float = 0.001  # for each metre upfield
    goal_pull: float = 0.21  # at the goal, fading out over goal_pull_range
    goal_pull_range: float = 40.0
    opening: float = 0.6  # times the chance of a shot from there
    space: float = 0.06  # share of the worth for each metre of room
    run_on: float = 0.8  # times the gain from running on towards goal unchallenged
    pass_on: float = 0.2  # times the gain from passing on to a team-mate who is better placed
    loss: float = 0.38  # times the worth of the ball to the opponents
    haste: float = 0.002  # share of the worth lost each cycle

    # Choosing with the ball.
    good_shot: float = 0.7
    goal: float = 1.0
    hot_ball: float = 0.0
    least_slack: float = 0.1
    run_up: float = 1.0
    look_round: float = 4.0
    shot_gap: float = 0.25  # by which opponents must miss a shot for an even chance
    trusted_pass: float = 0.85
    least_pass_gap: float = -1.6  # a pass that an opponent reaches with more to spare is dropped
    pass_window: float = 0.0  # a pass is considered if, at best, it comes this near to the best trusted one
    pass_gap_bonus: float = 0.0  # chance for each metre of gap, to rank the passes of one leaf
    pass_slack: float = 0.25  # that the receiver must have to spare,
    slack_per_metre: float = 0.025  # and more for a longer pass
    fastest_reception: float = 2.45
    second_touch: float = 0.97  # chance that setting up a kick goes as planned
    dribble_gap: float = -0.3  # for an even chance
    dribble_softness: float = 0.3
    dribble_bonus: float = -0.004
    impatience: float = 0.001  # cost of keeping the ball, for each cycle since it last came nearer to goal
    clearance_kept: float = 0.27
    advice: float = 0.7  # times what the table says that a move loses against its best

    # Winning the ball.
    chase_slack: float = 2.1  # cycles later than an opponent at which a ball is still chased
    tackle_chance: float = 0.74
    desperate_tackle_chance: float = 0.55
    foul_chance: float = 0.76
    dribbler_speed: float = 0.7
    block_distance: float = 0.3  # goal-side of the ball
    second_blocker_x: float = -44.0  # nearer to our goal, two players go for the dribbler

    # Defending.
    back_retreat: float = -3.5  # behind the formation
    midfield_retreat: float = 0.0
    front_retreat: float = 12.0
    narrowness: float = 0.92  # times the formation's width
    line_cost: float = 3.0  # cycles that a defender must save before it leaves its line to block
    mark_radius: float = 17.0
    mark_goal_side: float = 1.8
    mark_ball_side: float = 1.8
    line_give: float = 2.0  # how far behind its line a defender follows a runner
    line_step: float = 6.0  # and how far in front of it
    keeper_depth: float = 3.0
    keeper_stance: float = 65.0  # degrees from the ball: dashes along the body cross the goal fastest
    keeper_offset: float = 0.55  # it covers less behind its back, so it stands that way
    keeper_rush: float = 3.0  # more depth against a dribbler close to goal

    # Supporting.
    width: float = 1.0  # times the formation's
    midfield_advance: float = 1.0  # ahead of the formation
    back_advance: float = 2.0
    overlap: float = 3.0  # farther forward, just after passing: the one-two
    roam: float = 9.5
    open_lane: float = 1.2
    open_space: float = 0.6
    run_forward: float = 0.45
    stay_home: float = 0.2
    onside_margin: float = 0.8

    # Score and clock: the share by which a lost ball weighs more at the final whistle, with a lead of one.
    caution: float = 0.3

    # Stamina.
    fresh_stamina: float = 7900.0
    tired_stamina: float = 4800.0
    jog: float = 0.18  # the share of full power that a tired player uses
    stamina_budget: float = 43.5  # that a player should still have for each cycle of the half
    slackness: float = 0.115  # how far from its place a player rests, for each metre from the ball
    all_out_x: float = 14.0  # behind this, a blocker spends its reserve
    reserve: float = 4000.0  # kept for the ball itself


def load_weights(path: Path) -> Weights:
    """A weight that the file does not name keeps its default."""
    named = read_document(path, "weights", WEIGHTS_VERSION).get("weights")
    if not isinstance(named, dict):
        raise WallpassError(f'{path}: "weights" must map names to numbers')
    for name, value in named.items():
        if name not in Weights.__annotations__:
            raise WallpassError(f"{path}: there is no weight called {name!r}")
        if not isinstance(value, int | float) or not -math.inf < value < 1e9:
            raise WallpassError(f"{path}: weight {name!r} must be a number, not {value!r}")
    return Weights.new(**named)


def save_weights(path: Path, weights: Weights) -> None:
    named = {name: float(getattr(weights, name)) for name in Weights.__annotations__}
    write_document(path, "weights", WEIGHTS_VERSION, {"weights": named})
