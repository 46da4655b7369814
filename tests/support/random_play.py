"""Random legal play, for the property tests."""

from collections import Counter, defaultdict
from functools import cache

from components.turns import Turn
from game.ai.bot import decide, ready_ships
from game.ai.random_bot import RandomBot
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from game.registry import RULEBOOKS
from systems.core.chance import Stream
from systems.core.offers import Group, offers
from systems.core.orders import check
from systems.core.turn_order import acting_ship
from systems.core.world import World


@cache
def opening(scenario):
    return deploy(load_scenario(scenario))


def begin(scenario, seed):
    return Battle.begin(opening(scenario), seed)


def world_of(battle):
    return World(RULEBOOKS[battle.setting.rulebook], battle.snapshot().contents)


def random_orders(battle, seed, shunned=()):
    """Yields each side's next order, of any kind at all. The caller submits it."""
    player = RandomBot(Stream(f"test:{seed}"), shunned)
    while sides := battle.sides_to_act():
        yield sides[-1], decide(player, battle.view(sides[-1]), sides[-1])


def played(scenario, seed):
    battle = begin(scenario, seed)
    for side, order in random_orders(battle, seed):
        battle.submit(side, order)
    return battle


def curious_orders(battle, seed):
    """Like `random_orders`, but always of the kind that has been given least often.

    It leaves the battle in each way only once, and not in the first rounds.
    """
    stream, given = Stream(f"curious:{seed}"), Counter()
    while sides := battle.sides_to_act():
        side, view = sides[-1], battle.view(sides[-1])
        ship = acting_ship(view) or stream.choice(ready_ships(view, side))
        by_kind = defaultdict(list)
        for offer in offers(view, ship):
            leaving = offer.group in (Group.LEAVE, Group.JUMP)
            for order, *_ in offer.choices:
                if not leaving or (view.one(Turn).round > 3 and not given[type(order)]):
                    by_kind[type(order)].append(order)
        kinds = sorted(stream.shuffled([*by_kind]), key=given.__getitem__)
        orders = (order for kind in kinds for order in stream.shuffled(by_kind[kind]))
        order = next(order for order in orders if not check(view, order))
        given[type(order)] += 1
        yield side, order
