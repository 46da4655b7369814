"""The speed of the engine and the bots, on one core: `python -m tests.benchmarks.engine`."""

import resource
import statistics
import time

from game.ai.bot import decide
from game.ai.roster import make_bot
from game.arena.bout import play_out, spare_the_collector
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from systems.core.turns import Activate
from tests.benchmarks.tally import row
from tests.playing import opening
from tests.staging import scenario

SHIPS = {
    "modules": "modules/frigate",
    "flotilla": "flotilla/fighter",
    "void": "void/standard",
    "solar": "solar/corsair",
}


def bots(name, seed):
    return [make_bot(name, seed, side) for side in (0, 1)]


def rate(contents, bot, games):
    """Games and orders a second, choosing the orders included."""
    started, orders = time.perf_counter(), 0
    for seed in range(games):
        battle = Battle.begin(contents, seed)
        play_out(battle, bots(bot, seed))
        orders += len(battle.orders)
    seconds = time.perf_counter() - started
    return games / seconds, orders / seconds


def activations(contents, bot, games):
    times = []
    for seed in range(games):
        battle, players = Battle.begin(contents, seed), bots(bot, seed)
        while sides := battle.sides_to_act():
            started = time.perf_counter()
            order = decide(players[sides[0]], battle.view(sides[0]), sides[0])
            times += [0] * isinstance(order, Activate)
            times[-1] += 1000 * (time.perf_counter() - started)
            battle.submit(sides[0], order)
    return f"{statistics.median(times):.0f} ms, slowest {max(times):.0f}"


def lines(rulebook, ships):
    """Two lines of this many ships, facing each other."""
    fleets = (
        [(f"{side}{n}", SHIPS[rulebook], (n - ships // 2, r)) for n in range(ships)]
        for side, r in (("a", 2), ("b", -2))
    )
    return deploy(scenario(*fleets))


def slowdown(rulebook, bot, duels):
    few, many = (rate(lines(rulebook, ships), bot, duels // ships)[1] for ships in (1, 10))
    return f"{few / many:.1f}"


def measure(rulebook):
    duel, fleet = opening(f"{rulebook}/duel"), opening(f"{rulebook}/fleet")
    row(
        rulebook,
        f"{rate(duel, 'random', 100)[1]:,.0f}",
        f"{rate(duel, 'officer', 20)[0]:.1f}",
        activations(fleet, "officer", 5),
        activations(fleet, "admiral", 3),
        slowdown(rulebook, "random", 40),
        slowdown(rulebook, "officer", 20),
    )


if __name__ == "__main__":
    spare_the_collector()
    row(
        "Rulebook",
        "Random orders/s",
        "Officer duels/s",
        "Officer",
        "Admiral",
        "Ten times the ships: random",
        "and the officer",
    )
    row("Target", "5,000", 5, "50 ms", "1,000 ms", 12, 12)
    for each in BOOKS:
        measure(each)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
