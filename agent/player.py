"""One player: senses in, a command out. It has no I/O, clock or globals."""

from agent.decision.mind import Mind
from agent.decision.situation import Situation, assess
from agent.kernel import kernel, unchecked
from agent.physics.params import Rules
from agent.physics.scene import NOBODY
from agent.protocol.command import Action, Command
from agent.protocol.senses import Senses
from agent.skills.look import look
from agent.skills.talk import talk
from agent.tactics import Tactics
from agent.worldmodel.update import perceive
from agent.worldmodel.world import World


@kernel
def _take_stock(rules: Rules, world: World, mind: Mind, senses: Senses, command: Command) -> int:
    """Update the world from the senses and the last command, clear that command, and name the Situation."""
    perceive(rules, world, senses, command)
    mind.aim, mind.receiver = 0j, NOBODY
    command.action, command.power, command.angle, command.foul = Action.TURN, 0.0, 0.0, False
    command.neck_turn = command.focus_distance_change = command.focus_direction_change = 0.0
    command.view_width = command.listen_to = command.say.letters = 0
    return assess(rules, world, mind).value  # an enum is slow to hand back to Python


@unchecked  # _take_stock has checked the same arguments
@kernel
def _use_head(rules: Rules, world: World, mind: Mind, command: Command) -> None:
    look(rules, world, mind.gaze, command, mind.aim)
    talk(rules, world, command, mind.receiver)


class Player:
    def __init__(self, side: int, shirt: int, goalie: bool, rules: Rules, tactics: Tactics) -> None:
        """`rules` is kept, not copied: parameters that arrive late take effect."""
        self.rules: Rules = rules
        self.tactics: Tactics = tactics
        keeper = shirt - 1 if goalie else 0 if shirt > 1 else 1  # a guess, until the goalie is seen
        self.world: World = World.new(side=side, me=shirt - 1, keeper=keeper)
        self.world.scene.players[shirt - 1].known = True
        self.mind: Mind = Mind.new(weights=tactics.weights, policy=tactics.policy, formation=tactics.formation)
        self.command = Command.new()
        self.situation: int = Situation.LINE_UP

    def act(self, senses: Senses) -> Command:
        """Call once a step. The same Command is filled again by the next call."""
        rules, world, mind, command = self.rules, self.world, self.mind, self.command
        self.situation = _take_stock(rules, world, mind, senses, command)
        self.tactics.behaviours[self.situation](self)
        _use_head(rules, world, mind, command)
        return command
