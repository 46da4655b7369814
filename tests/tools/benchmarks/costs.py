"""Fits ships' costs to arena results: `python -m tests.tools.benchmarks.costs [RULEBOOK ...]`.

Officers fight generated battles between fleets of unequal points. The model is that a fleet's odds
of winning are a power of the ratio of the two fleets' true costs.
"""

import math
import random
import sys
from dataclasses import replace
from functools import partial

from game.arena.bot_battle import fight
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.generator import generate, pickable
from game.catalog.library import load_scenario
from game.catalog.scenarios import ScenarioPlan
from tests.tools.benchmarks.tally import on_all_cores, row

GAMES = 300
TRIES = 12  # at a second fleet that seems to match the first
SPREAD = 0.3  # how far the listed costs are taken to be off, as a logarithm


def play(rulebook, seed):
    """The two fleets, and whether the first won. They are picked by randomly wrong costs."""
    stock, chaos = load_scenario(f"{rulebook}/random"), random.Random(seed)
    mispriced = {
        name: stock.designs[name].total_cost * chaos.lognormvariate(0, SPREAD)
        for name in pickable(stock.designs)
    }
    first, *others = (chaos.choices([*mispriced], k=chaos.randint(2, 4)) for _ in range(TRIES))
    points = sum(map(mispriced.get, first))
    second = min(others, key=lambda it: abs(sum(map(mispriced.get, it)) - points))
    plan = ScenarioPlan.model_validate(generate(rulebook, seed, stock.designs, (first, second)))
    winners = fight(deploy(replace(stock, plan=plan)), ["officer"] * 2, seed).winning_sides
    fleets = [[it.ship for it in side.ships] for side in plan.sides]
    return *fleets, 1 - winners[0] if winners else 0.5


def fit(results, listed):
    """Gradient ascent on the likelihood, held towards the listed costs and keeping their total."""
    costs, power = dict(listed), 3.0
    for _ in range(600):
        slopes = {ship: -math.log(costs[ship] / listed[ship]) / SPREAD**2 for ship in costs}
        power_slope = 0
        for first, second, won in results:
            totals = [sum(map(costs.get, fleet)) for fleet in (first, second)]
            edge = math.log(totals[0] / totals[1])
            surprise = won - 1 / (1 + math.exp(-power * edge))
            power_slope += surprise * edge
            for fleet, total, sign in zip((first, second), totals, (1, -1), strict=True):
                for ship in fleet:
                    slopes[ship] += sign * surprise * power * costs[ship] / total
        power += 10 * power_slope / len(results)
        costs = {
            ship: it * math.exp(0.5 * slopes[ship] / len(results)) for ship, it in costs.items()
        }
    scale = sum(listed.values()) / sum(costs.values())
    return {ship: scale * cost for ship, cost in costs.items()}, power


def measure(rulebook):
    results = on_all_cores(partial(play, rulebook), range(GAMES))
    designs = load_scenario(f"{rulebook}/random").designs
    fought = {ship for first, second, _ in results for ship in first + second}
    listed = {ship: designs[ship].total_cost for ship in sorted(fought)}
    costs, power = fit(results, listed)
    for ship, cost in costs.items():
        row(ship, listed[ship], f"{cost:.1f}")
    print(f"A fleet with a tenth more fitted points wins {100 / (1 + 1.1**-power):.0f}%")


if __name__ == "__main__":
    for each in sys.argv[1:] or BOOKS:
        measure(each)
