"""The speed of the engine and the officer: `python -m tests.benchmarks.engine`."""

import statistics
import time

from game.ai.bot import decide
from game.ai.roster import make_bot
from game.arena.bout import play_out
from systems.core.turns import Activate
from tests.playing import begin


def bots(name, seed):
    return [make_bot(name, seed, side) for side in (0, 1)]


def rate(scenario, bot, games):
    """Games and orders a second, choosing the orders included."""
    started, orders = time.perf_counter(), 0
    for seed in range(games):
        battle = begin(scenario, seed)
        play_out(battle, bots(bot, seed))
        orders += len(battle.orders)
    seconds = time.perf_counter() - started
    return games / seconds, orders / seconds


def activation_times(scenario, games):
    times = []
    for seed in range(games):
        battle, players = begin(scenario, seed), bots("officer", seed)
        while sides := battle.sides_to_act():
            started = time.perf_counter()
            order = decide(players[sides[0]], battle.view(sides[0]), sides[0])
            times += [0] * isinstance(order, Activate)
            times[-1] += 1000 * (time.perf_counter() - started)
            battle.submit(sides[0], order)
    return sorted(times)


def main():
    print(f"{rate('modules/duel', 'random', 100)[1]:.0f} random orders a second (target 5000)")
    print(f"{rate('modules/duel', 'officer', 30)[0]:.1f} officer duels a second (target 5)")
    times = activation_times("modules/fleet", 10)
    print(
        f"an officer's activation in modules/fleet: median {statistics.median(times):.0f} ms, "
        f"slowest {times[-1]:.0f} ms (target 50)"
    )


if __name__ == "__main__":
    main()
