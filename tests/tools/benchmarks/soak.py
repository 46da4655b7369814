"""Battles in every scenario, in search of faults.

Run `python -m tests.tools.benchmarks.soak [BATTLES]`.

Most are between random bots, which are quick and try everything. In one in 20 an admiral meets
other ranks, and the orders and weapons that it never chooses are listed.
"""

import random
import sys
import traceback
from collections import defaultdict

from game.ai.by_name import bot_names, make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_ids
from game.registry import RULEBOOKS
from tests.tools.benchmarks.tally import on_all_cores

SCENARIOS = [*scenario_ids(), *(f"{rulebook}/random" for rulebook in BOOKS)]


def play(seed):
    """The rulebook and the admiral's choices, or None after a crash, stall or illegal order."""
    chaos = random.Random(seed)
    scenario = load_scenario(chaos.choice(SCENARIOS), seed)
    players = ["random"] * len(scenario.plan.sides)
    if seed % 20 == 0:
        players = ["admiral", *chaos.choices(bot_names(), k=len(players) - 1)]
        chaos.shuffle(players)
    battle = Battle.begin(deploy(scenario), seed)
    try:
        play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    except Exception:
        print(scenario.id, players, seed, traceback.format_exc(), flush=True)
        return None
    orders = [order for side, order in battle.orders if players[side].startswith("admiral")]
    weapons = {it.weapon.split("/")[-1] for it in orders if hasattr(it, "weapon") and it.weapon}
    return scenario.plan.rulebook, {type(order) for order in orders}, weapons


def main(battles):
    results = on_all_cores(play, range(battles))
    orders, weapons = defaultdict(set), defaultdict(set)
    for rulebook, its_orders, its_weapons in filter(None, results):
        orders[rulebook] |= its_orders
        weapons[rulebook] |= its_weapons
    for rulebook, given in orders.items():
        never = sorted(kind.__name__ for kind in {*RULEBOOKS[rulebook].orders} - given)
        print(f"{rulebook}: the admiral never gave {never}, and used {sorted(weapons[rulebook])}")
    print(f"{results.count(None)} of {battles} battles went wrong")
    return None in results


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
