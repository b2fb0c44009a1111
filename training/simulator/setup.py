"""A new stadium with its player types drawn by lot, and the truth in it as a Scene."""

import numpy as np

from agent.kernel import kernel
from agent.physics.geometry import wrap
from agent.physics.params import PlayerType, Rules
from agent.physics.pitch import PLAYERS, TEAM_SIZE
from agent.physics.scene import Scene
from training.sides import forward
from training.simulator.dice import seeded_dice
from training.simulator.state import Stadium, bench, refresh

# rcssserver's player parameters: how far a type may differ from the default, and what each gain costs.
TYPE_PARAMETERS = {
    "player_decay_delta_min": -0.1,
    "player_decay_delta_max": 0.1,
    "inertia_moment_delta_factor": 25.0,
    "new_dash_power_rate_delta_min": -0.0012,
    "new_dash_power_rate_delta_max": 0.0008,
    "new_stamina_inc_max_delta_factor": -6000.0,
    "kickable_margin_delta_min": -0.1,
    "kickable_margin_delta_max": 0.1,
    "kick_rand_delta_factor": 1.0,
    "extra_stamina_delta_min": 0.0,
    "extra_stamina_delta_max": 50.0,
    "effort_max_delta_factor": -0.004,
    "effort_min_delta_factor": -0.004,
    "catchable_area_l_stretch_min": 1.0,
    "catchable_area_l_stretch_max": 1.3,
}
TRADE_OFFS = {
    "player_decay": ["inertia_moment"],
    "new_dash_power_rate": ["new_stamina_inc_max"],
    "kickable_margin": ["kick_rand"],
    "extra_stamina": ["effort_max", "effort_min"],
}
SLOWEST_TOP_SPEED = 0.75


def draw_type(random: np.random.Generator) -> PlayerType:
    def draw(name: str) -> float:
        return random.uniform(TYPE_PARAMETERS[f"{name}_min"], TYPE_PARAMETERS[f"{name}_max"])

    while True:
        changes = {}
        for gain, costs in TRADE_OFFS.items():
            changes[gain] = draw(f"{gain}_delta")
            changes |= {cost: changes[gain] * TYPE_PARAMETERS[f"{cost}_delta_factor"] for cost in costs}
        kind = PlayerType.new(catchable_area_l_stretch=draw("catchable_area_l_stretch"))
        for name, change in changes.items():
            field = name.removeprefix("new_")
            setattr(kind, field, getattr(kind, field) + change)
        sprint = 100.0 * kind.dash_power_rate * kind.effort_max / (1.0 - kind.player_decay)
        if SLOWEST_TOP_SPEED < sprint < kind.player_speed_max:
            return kind


def new_stadium(seed: int, rules: Rules | None = None) -> Stadium:
    """An empty pitch, with a copy of `rules`. Types that are still the default are drawn, all but type 0."""
    for_types, for_motion, for_sensors = np.random.SeedSequence(seed % 2**64).spawn(3)
    stadium = Stadium.new(dice=seeded_dice(for_motion), sensor_dice=seeded_dice(for_sensors))
    if rules is not None:
        stadium.rules = rules
    random, default = np.random.default_rng(for_types), PlayerType.new()
    for kind in range(1, stadium.rules.player.player_types):
        if stadium.rules.types[kind] == default:
            stadium.rules.types[kind] = draw_type(random)
    for index in range(PLAYERS):
        bench(stadium, index)
        set_kind(stadium, index, 0)
        stadium.players[index].body = 0.0 if index < TEAM_SIZE else 180.0
    return stadium


def set_kind(stadium: Stadium, index: int, kind: int) -> None:
    """Substitute a fresh player of this type."""
    stadium.players[index].kind = kind
    stadium.game.cards[index] = 0
    refresh(stadium, index)


@kernel
def fill_scene(stadium: Stadium, side: int, scene: Scene) -> None:
    ahead = forward(side)
    scene.ball.pos, scene.ball.vel = stadium.ball.pos * ahead, stadium.ball.vel * ahead
    for index in range(PLAYERS):
        figure, player = scene.players[index], stadium.players[(index + side * TEAM_SIZE) % PLAYERS]
        figure.known, figure.goalie, figure.kind = player.present, player.goalie, player.kind
        figure.pos, figure.vel, figure.body = (
            player.pos * ahead,
            player.vel * ahead,
            wrap(player.body + 180.0 * side),
        )
        figure.frozen = max(player.tackle_freeze, player.foul_freeze)
