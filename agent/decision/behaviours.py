"""The behaviour for each situation, and the proposers of options with the ball. Users replace or add to these."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from agent.decision.chasing import chase
from agent.decision.clearing import propose_clearance
from agent.decision.defence import defend
from agent.decision.dribbling import propose_dribbles, propose_hold
from agent.decision.goalkeeping import catch, keep_goal
from agent.decision.mind import Mind
from agent.decision.on_ball import begin_choice, carry_out, choose
from agent.decision.passing import propose_passes
from agent.decision.set_plays import await_penalty, line_up, our_restart, search, their_restart
from agent.decision.shooting import propose_shots
from agent.decision.situation import Situation
from agent.decision.support import support
from agent.decision.tackling import make_tackle
from agent.kernel import unchecked
from agent.physics.params import Rules
from agent.protocol.command import Command
from agent.worldmodel.world import World

if TYPE_CHECKING:
    from agent.player import Player

Behaviour = Callable[["Player"], None]  # fills player.command
Proposer = Callable[["Player"], None]  # calls mind.propose for each option


def _behaviour(act: Callable[[Rules, World, Mind, Command], None]) -> Behaviour:
    enter = unchecked(act)
    return lambda player: enter(player.rules, player.world, player.mind, player.command)


def _proposer(propose: Callable[[Rules, World, Mind], None]) -> Proposer:
    return lambda player: propose(player.rules, player.world, player.mind)


def play_ball(player: "Player") -> None:
    begin_choice(player.rules, player.world, player.mind)
    for proposer in player.tactics.proposers.values():
        proposer(player)
    choose(player.world, player.mind)
    carry_out(player.rules, player.world, player.mind, player.command)


PROPOSERS: dict[str, Proposer] = {
    "shots": _proposer(propose_shots),
    "dribbles": _proposer(propose_dribbles),
    "hold": _proposer(propose_hold),
    "passes": lambda player: propose_passes(player.rules, player.world, player.mind, player.tactics.tree.nodes),
    "clearance": _proposer(propose_clearance),
}

BEHAVIOURS: dict[int, Behaviour] = {
    Situation.LINE_UP: _behaviour(line_up),
    Situation.SEARCH: _behaviour(search),
    Situation.OUR_RESTART: _behaviour(our_restart),
    Situation.THEIR_RESTART: _behaviour(their_restart),
    Situation.AWAIT_PENALTY: _behaviour(await_penalty),
    Situation.CATCH: _behaviour(catch),
    Situation.KEEP_GOAL: _behaviour(keep_goal),
    Situation.ON_BALL: play_ball,
    Situation.TACKLE: _behaviour(make_tackle),
    Situation.CHASE: _behaviour(chase),
    Situation.SUPPORT: _behaviour(support),
    Situation.DEFEND: _behaviour(defend),
    Situation.FROZEN: lambda player: None,
}
