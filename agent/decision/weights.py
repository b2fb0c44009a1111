"""The tuned numbers of the team's play. Worth is in goals, lengths in metres and times in cycles.

Most were set in self-play on the built-in server; `wallpass screen` and `wallpass tune` find better ones.
"""

import math
from pathlib import Path

from agent.files import WallpassError, read_document, write_document
from agent.records import Record

WEIGHTS_VERSION = 1


class Weights(Record):
    # What a place is worth: the learned table, and the shaping added to it.
    table: float = 0.88
    progress: float = 0.0007  # for each metre upfield
    wing_cost: float = 0.15  # metres upfield that a metre from the middle costs
    goal_pull: float = 0.26  # at the goal, fading out over goal_pull_range
    goal_pull_range: float = 40.0
    goal: float = 1.55  # a goal, on the scale to which the shaping has raised all else
    opening: float = 0.85  # times the chance of a shot from there
    space: float = 0.029  # share of the worth for each metre of room
    helper: float = 0.04  # the same for each team-mate around,
    crowd: float = 0.03  # and less for each opponent
    penetration: float = 0.085  # share gained behind the offside line, and lost in front of it
    closing: float = 0.58  # the share of the ball's time on its way for which opponents close in
    run_on: float = 0.42  # times the gain from running on towards goal unchallenged
    pass_on: float = 0.38  # times the gain from passing on to a team-mate who is better placed
    outlet_lead: float = 2.6  # that team-mate is met so far nearer to goal
    loss: float = 0.43  # times the worth of the ball to the opponents
    haste: float = 0.0015  # share of the worth lost each cycle

    # Choosing with the ball.
    good_shot: float = 0.66
    shot_gap: float = -0.05  # by which opponents must miss a shot for an even chance
    trusted_pass: float = 0.9
    least_pass_gap: float = -1.6  # a pass that an opponent reaches with more to spare is dropped
    pass_window: float = 0.0  # a pass is considered if, at best, it comes this near to the best trusted one
    pass_slack: float = 0.18  # that a receiver lets the ball run to have to spare,
    slack_per_metre: float = 0.012  # and more for a longer pass
    fastest_reception: float = 2.45
    pass_bonus: float = 0.04  # share of the worth, since a pass makes the opponents start afresh
    second_touch: float = 0.98  # chance that setting up a kick goes as planned
    dribble_gap: float = -0.17  # for an even chance
    dribble_softness: float = 0.45
    dribble_bonus: float = -0.002
    impatience: float = 0.001  # cost of keeping the ball, for each cycle since it last came nearer to goal
    advice: float = 0.9  # times what the table says that a move loses against its best

    # Winning the ball.
    chase_slack: float = 1.8  # cycles later than an opponent at which a ball is still chased
    tackle_chance: float = 0.64
    desperate_tackle_chance: float = 0.55
    foul_chance: float = 0.63
    dribbler_speed: float = 0.71
    block_distance: float = 0.0  # goal-side of the ball

    # Defending.
    line_drop: float = 0.7  # farther back when the holder has time, and farther up when it has none
    line_cost: float = 3.0  # cycles that a defender must save before it leaves its line to block
    mark_radius: float = 15.0
    mark_goal_side: float = 2.7
    mark_ball_side: float = 1.35
    mark_far_side: float = 0.105  # more on the ball's side for each metre that a pass would travel
    line_give: float = 1.8  # how far behind its line a defender follows a runner
    line_step: float = 2.0  # and how far in front of it
    keeper_depth: float = 2.3
    sweeper_from: float = 19.0  # with the ball farther from goal than this, the keeper comes out
    sweeper_pace: float = 0.7  # so far for each metre,
    sweeper_depth: float = 17.0  # and at most so far
    keeper_alert: float = 28.0  # farther from the ball, it saves its stamina,
    keeper_slackness: float = 0.07  # and rests this far from its place for each metre
    keeper_stance: float = 52.0  # degrees from the ball: dashes along the body cross the goal fastest
    keeper_offset: float = 0.42  # it covers less behind its back, so it stands that way
    keeper_rush: float = 3.0  # more depth against a dribbler close to goal

    # Supporting.
    coming_short: float = 0.14  # metres that a forward drops for each metre between its home and the offside line,
    front_pull: float = 0.13  # and the share of the way to the ball that it comes
    overlap: float = 1.5  # farther forward, just after passing: the one-two
    roam: float = 7.0
    support_range: float = 19.0  # farther from the ball, a player just goes home
    open_lane: float = 1.0
    open_space: float = 0.6
    run_forward: float = 0.29
    stay_home: float = 0.25
    run_up: float = 0.9  # farther from the offside line until a pass is due, to cross it at speed
    onside_margin: float = 0.72

    # Score and clock: the share by which a lost ball weighs more at the final whistle, with a lead of one.
    caution: float = 0.3

    # Stamina.
    fresh_stamina: float = 8300.0
    tired_stamina: float = 4400.0
    jog: float = 0.22  # the share of full power that a tired player uses
    stamina_budget: float = 42.5  # that a player should still have for each cycle of the half
    least_slack: float = 0.55  # how far from its place a player rests,
    slackness: float = 0.26  # more for each metre from the ball,
    most_slack: float = 7.3  # and at most
    line_slide: float = 0.65  # the share of the way across the pitch to its place that a defender goes
    all_out_x: float = 14.0  # behind this, a blocker spends its reserve
    reserve: float = 3370.0  # kept for the ball itself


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
