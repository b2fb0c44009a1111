"""The referee's words: the names of play modes, and what each announcement does to the game."""

import re

from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE
from agent.protocol.modes import NO_SIDE, Game, Mode

SIDE_LETTERS = {LEFT: "l", RIGHT: "r"}
SIDES = {letter: side for side, letter in SIDE_LETTERS.items()}

MODE_NAMES = {(mode, NO_SIDE): mode.name.lower() for mode in Mode if mode < Mode.KICK_OFF} | {
    (mode, side): f"{mode.name.lower()}_{letter}"
    for mode in Mode
    if mode >= Mode.KICK_OFF
    for side, letter in SIDE_LETTERS.items()
}
MODES = {name: mode_and_side for mode_and_side, name in MODE_NAMES.items()}

# Monitors and binary logs give a mode as its index here. MODES lacks the ones that the referee never sets.
NUMBERED_MODES = tuple(
    name.replace("*", letter)
    for name in (
        *("", "before_kick_off", "time_over", "play_on", "kick_off_*", "kick_in_*", "free_kick_*"),
        *("corner_kick_*", "goal_kick_*", "goal_*", "drop_ball", "offside_*", "penalty_kick_*"),
        *("first_half_over", "pause", "human_judge", "foul_charge_*", "foul_push_*", "foul_multiple_attack_*"),
        *("foul_ballout_*", "back_pass_*", "free_kick_fault_*", "catch_fault_*", "indirect_free_kick_*"),
        *("penalty_setup_*", "penalty_ready_*", "penalty_taken_*", "penalty_miss_*", "penalty_score_*"),
        "illegal_defense_*",
    )
    for letter in ("lr" if "*" in name else "-")
)

CLOCK_STOPPED = frozenset(
    {Mode.BEFORE_KICK_OFF, Mode.TIME_OVER, *(mode for mode in Mode if Mode.GOAL <= mode <= Mode.ILLEGAL_DEFENSE)}
)

# The server follows each of these words with a mode at once. Acting on either lets the other be lost.
HERALDS = {
    "drop_ball": "play_on",
    "half_time": "before_kick_off",
    "time_extended": "before_kick_off",
    "time_up": "time_over",
    "time_up_without_a_team": "time_over",
    "penalty_winner_l": "time_over",
    "penalty_winner_r": "time_over",
    "penalty_draw": "time_over",
}
CARDS = {"yellow_card": 1, "red_card": 2}
SIDED_WORD = re.compile(r"([a-z_]+)_([lr])(?:_([0-9]{1,4}))?")


def announce(game: Game, word: str) -> bool:
    """Apply one of the referee's words to `game`. Returns whether the word is known."""
    word = HERALDS.get(word, word)
    if word in MODES:
        _enter(game, *MODES[word])
        return True
    parts = SIDED_WORD.fullmatch(word)
    if not parts:
        return False
    event, side, number = parts[1], SIDES[parts[2]], int(parts[3] or 0)
    if event == "goal":
        _enter(game, Mode.GOAL, side)
        game.score[side] = number
    elif event == "goalie_catch_ball":
        _enter(game, Mode.FREE_KICK, side)
        game.caught = True
    elif event in CARDS and 1 <= number <= TEAM_SIZE:
        game.cards[side * TEAM_SIZE + number - 1] = CARDS[event]
    elif event == "penalty_onfield":
        game.shoot_out_goal = side
    else:
        return event in ("foul", "penalty_foul")  # the mode that follows says what they lead to
    return True


def _enter(game: Game, mode: Mode, side: int) -> None:
    if (game.mode, game.side) == (mode, side):
        return
    game.mode, game.side, game.caught = mode, side, False
    if mode in (Mode.PENALTY_MISS, Mode.PENALTY_SCORE):
        game.shoot_out_kicks[side] += 1
