"""One behaviour and one kind of action of your own. docs/behaviours.md walks through them.

wallpass match --left wallpass:behaviours=examples/own_behaviours.py --record
"""

from agent.custom import action, behaviour, offer, usual
from agent.player import Player
from agent.skills.run import go_to
from agent.worldmodel.world import myself

STRIKER = 11
FLIGHT = 14  # cycles


@behaviour("defend")
def lurk(player: Player) -> None:
    """While the others defend, the striker waits at the offside line for a break."""
    rules, world = player.rules, player.world
    if world.me != STRIKER - 1:
        usual(player)
        return
    place = complex(world.offside_x - 2, world.scene.ball.pos.imag / 3)
    go_to(rules, world, player.command, place, 60.0, 1.0, world.scene.ball.pos)


@action
def long_ball(player: Player) -> None:
    """From our own half, send the ball just ahead of the striker."""
    world = player.world
    me, striker = myself(world), world.scene.players[STRIKER - 1]
    if me.pos.real < 0 and striker.known and 12 < abs(striker.pos - me.pos) < 28:
        offer(player, target=striker.pos + 2, cycles=FLIGHT, chance=0.9, receiver=STRIKER)
