"""One player: senses in, a command out. It has no I/O, clock or globals."""

from agent.physics.params import Rules
from agent.protocol.command import Action, Command
from agent.protocol.senses import Senses
from agent.tactics import Tactics


class Player:
    def __init__(self, side: int, shirt: int, goalie: bool, rules: Rules, tactics: Tactics) -> None:
        """`rules` is kept, not copied: parameters that arrive late take effect."""
        self.rules, self.tactics = rules, tactics
        self.command = Command.new()

    def act(self, senses: Senses) -> Command:
        """Call once a step. The same Command is filled again by the next call."""
        self.command.action = Action.TURN
        return self.command
