"""What the benchmarks that play many battles share."""

import os
from concurrent.futures import ProcessPoolExecutor

from game.arena.bot_battle import tune_garbage_collector
from game.arena.series import Series, wilson_interval


def share(successes, trials):
    low, high = wilson_interval(successes, trials)
    return f"{100 * successes / trials:.1f}% ({100 * low:.0f} to {100 * high:.0f})"


def summary(scenario, players, games):
    series = Series(scenario, players, games, seed=100_000)
    return series.summary(list(series.battles(os.cpu_count())), seconds=0)


def on_all_cores(work, jobs):
    with ProcessPoolExecutor(initializer=tune_garbage_collector) as pool:
        return list(pool.map(work, jobs))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
