"""The figures of one match, for each team."""

import dataclasses
from dataclasses import dataclass
from typing import Any

import numpy as np

from agent.physics.pitch import LEFT, RIGHT, TEAM_SIZE
from agent.protocol.modes import Mode
from training.gamelog.frames import GameLog
from training.gamelog.touches import Ending, Play, find_touches, loses_ball
from training.sides import forward

SET_PLAYS = (Mode.KICK_IN, Mode.FREE_KICK, Mode.INDIRECT_FREE_KICK, Mode.CORNER_KICK, Mode.GOAL_KICK)


@dataclass(frozen=True)
class LostBall:
    """The place is where the ball was last played from, with the team attacking towards +x."""

    cycle: int
    player: int  # shirt
    play: str  # pass, dribble or control
    x: float
    y: float


@dataclass(frozen=True)
class TeamSummary:
    name: str
    goals: int
    shots: int
    passes: int
    completed: int
    completion: float | None  # None without a pass
    possession: float  # share of open play in which the team touched the ball last
    territory: float  # share of open play with the ball in the other half
    set_plays: dict[str, int]  # awarded to the team; a keeper's catch counts as a free kick
    lost_balls: list[LostBall]


@dataclass(frozen=True)
class Summary:
    game: str
    cycles: int
    finished: bool
    shoot_out: tuple[int, int] | None
    teams: tuple[TeamSummary, TeamSummary]

    def as_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def rows(self) -> list[tuple[str, str, str]]:
        """Each figure's label, then its text for the left and the right team."""
        left, right = (_labelled(team) for team in self.teams)
        return [(label, left[label], right[label]) for label in left]

    def __str__(self) -> str:
        rows = [("", self.teams[LEFT].name, self.teams[RIGHT].name), *self.rows()]
        if self.shoot_out:
            rows.insert(2, ("Shoot-out", str(self.shoot_out[LEFT]), str(self.shoot_out[RIGHT])))
        return "\n".join(f"{label:<12}{left:>16}{right:>16}" for label, left, right in rows)


def _labelled(team: TeamSummary) -> dict[str, str]:
    return {
        "Goals": str(team.goals),
        "Shots": str(team.shots),
        "Passes": str(team.passes),
        "Completed": "-" if team.completion is None else f"{team.completion:.0%}",
        "Possession": f"{team.possession:.0%}",
        "Territory": f"{team.territory:.0%}",
        "Set plays": str(sum(team.set_plays.values())),
        "Lost balls": str(len(team.lost_balls)),
    }


def mode_starts(frames: Any) -> Any:
    """The indices of the frames at which the referee announces a mode."""
    return np.flatnonzero(np.diff(frames["mode"], prepend=-1) | np.diff(frames["side"], prepend=-1))


def summarise(log: GameLog) -> Summary:
    touches = find_touches(log)
    cycles = int(log.frames["cycle"].max(initial=0))
    teams = (_summarise_team(log, touches, LEFT), _summarise_team(log, touches, RIGHT))
    return Summary(log.name, cycles, log.finished, log.shoot_out, teams)


def _summarise_team(log: GameLog, touches: Any, side: int) -> TeamSummary:
    own = touches[touches["side"] == side]
    passes = own[own["play"] == Play.PASS]
    completed = int(np.sum(passes["ending"] == Ending.TEAM_MATE))
    open_play = np.flatnonzero(log.frames["mode"] == Mode.PLAY_ON)
    last_touch = np.searchsorted(touches["frame"], open_play) - 1
    calls = log.frames[mode_starts(log.frames)]
    awarded = calls["mode"][calls["side"] == side]
    return TeamSummary(
        name=log.teams[side],
        goals=log.score[side],
        shots=int(np.sum(own["play"] == Play.SHOT)),
        passes=len(passes),
        completed=completed,
        completion=completed / len(passes) if len(passes) else None,
        possession=_share(touches["side"][last_touch[last_touch >= 0]] == side),
        territory=_share(forward(side) * log.frames["ball"]["pos"][open_play].real > 0),
        set_plays={mode.name.lower(): int(np.sum(awarded == mode)) for mode in SET_PLAYS},
        lost_balls=[_lost_ball(touch) for touch in own[loses_ball(own)]],
    )


def _share(flags: Any) -> float:
    return float(flags.mean()) if len(flags) else 0.0


def _lost_ball(touch: Any) -> LostBall:
    place = complex(forward(touch.side) * touch.start)
    shirt, play = int(touch.player) % TEAM_SIZE + 1, Play(touch.play).name.lower()
    return LostBall(int(touch.cycle), shirt, play, round(place.real, 1), round(place.imag, 1))
