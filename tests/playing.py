"""Random legal play, for the property tests."""

from functools import cache

from game.ai.bot import decide
from game.ai.random_bot import RandomBot
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from systems.core.chance import Stream
from systems.core.world import World
from systems.rulebooks import RULEBOOKS


@cache
def opening(scenario):
    return deploy(load_scenario(scenario))


def begin(scenario, seed):
    return Battle.begin(opening(scenario), seed)


def world_of(battle):
    return World(RULEBOOKS[battle.setting.rulebook], battle.snapshot().contents)


def random_orders(battle, seed):
    """Yields each side's next order, of any kind at all. The caller submits it."""
    player = RandomBot(Stream(f"test:{seed}"), shunned=())
    while sides := battle.sides_to_act():
        yield sides[-1], decide(player, battle.view(sides[-1]), sides[-1])


def played(scenario, seed):
    battle = begin(scenario, seed)
    for side, order in random_orders(battle, seed):
        battle.submit(side, order)
    return battle
