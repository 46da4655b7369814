"""The speed of the engine and the bots, on one core: `python -m tests.tools.benchmarks.engine`."""

import resource
import statistics
import time

from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out, tune_garbage_collector
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from systems.rounds.activations import Activate
from tests.support.battles import scenario
from tests.support.random_play import opening
from tests.tools.benchmarks.tally import row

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
    """Two fleets of this many ships, in lines of ten, facing each other."""

    def place(n, way):
        q, r = n % 10 - min(ships, 10) // 2 - n // 10, 2 + n // 10
        return q * way, r * way

    fleets = (
        [(f"{side}{n}", SHIPS[rulebook], place(n, way)) for n in range(ships)]
        for side, way in (("a", 1), ("b", -1))
    )
    return deploy(scenario(*fleets))


def slowdown(rulebook, bot, few, duels):
    """The time an order with ten times as many ships a side, against that with this few."""
    rates = [rate(lines(rulebook, n), bot, max(1, duels // n))[1] for n in (few, 10 * few)]
    return f"{rates[0] / rates[1]:.1f}"


def measure(rulebook):
    duel, fleet = opening(f"{rulebook}/duel"), opening(f"{rulebook}/fleet")
    row(
        rulebook,
        f"{rate(duel, 'random', 100)[1]:,.0f}",
        f"{rate(duel, 'officer', 20)[0]:.1f}",
        activations(fleet, "officer", 5),
        activations(fleet, "admiral", 3),
        " / ".join(slowdown(rulebook, "random", few, 40) for few in (1, 3)),
        " / ".join(slowdown(rulebook, "officer", few, 20) for few in (1, 3)),
    )


if __name__ == "__main__":
    tune_garbage_collector()
    row(
        "Rulebook",
        "Random orders/s",
        "Officer duels/s",
        "Officer",
        "Admiral",
        "Ten times the ships (from 1 / 3): random",
        "and the officer",
    )
    row("Target", "8,000", 5, "50 ms", "1,000 ms", 12, 12)
    for each in BOOKS:
        measure(each)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
