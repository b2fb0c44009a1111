"""A game between two of our teams on the built-in server, in this process."""

import contextlib
import time
import traceback
from pathlib import Path

from agent.physics.pitch import TEAM_SIZE
from agent.protocol.command import Command
from agent.protocol.senses import Senses
from agent.tactics import Tactics, load_tactics
from training.matches.results import GAME_LOG, OnCycle, Result, Void
from training.matches.setup import Game
from training.matches.teams import OurTeam, Team
from training.simulator.match import Actor, Match
from training.simulator.options import parse_options

SECONDS_BETWEEN_REPORTS = 0.25


class Forgiven:
    """As over UDP, an error in a decision is noted and costs only that decision."""

    def __init__(self, player: Actor, errors: list[str]) -> None:
        self.player, self.errors = player, errors

    def act(self, senses: Senses) -> Command:
        try:
            return self.player.act(senses)
        except Exception as failure:
            details = "" if self.errors else traceback.format_exc()
            self.errors.append(f"error in the decision at cycle {senses.time}: {failure!r}\n{details}")
            return Command.new()


def _tactics(team: Team) -> Tactics:
    assert isinstance(team, OurTeam)
    return load_tactics(**team.settings)


def play_in_process(game: Game, folder: Path, on_cycle: OnCycle, result: Result) -> None:
    setup, began, reported = game.setup, time.monotonic(), 0.0
    match = Match(game.seed, parse_options(f"{name}={value}" for name, value in setup.rules.items()).rules)
    errors: list[list[str]] = [[], []]
    for side, index in enumerate(game.order):
        match.add_team(side, _tactics(setup.teams[index]))

    def watch(cycle: int) -> None:
        nonlocal reported
        seconds = time.monotonic() - began
        if seconds > setup.seconds_allowed:
            raise Void(f"not over after the time limit of {setup.seconds_allowed:g} s")
        if seconds - reported > SECONDS_BETWEEN_REPORTS:
            reported = seconds
            on_cycle(cycle)

    names = [setup.names[index] for index in game.order]
    with match.recording_players(folder, names) if setup.record else contextlib.nullcontext():
        for place, player in match.players.items():
            match.players[place] = Forgiven(player, errors[game.order[place // TEAM_SIZE]])
        match.play(folder / GAME_LOG, watch, names)
    result.cpu_seconds = time.process_time()  # this process began with the game
    for name, figures, lines in zip(setup.names, result.figures, errors, strict=True):
        figures["errors"] = len(lines)
        if lines:
            (folder / f"{name}.txt").write_text("".join(lines))
