"""Fits each `cost_estimate` to the shipped costs: `python -m tests.tools.benchmarks.valuation`."""

import itertools
import math
import statistics

from game.catalog.books import BOOKS, book_info
from game.catalog.cost_estimate import estimate_cost, merits
from game.catalog.library import load_ship, ship_ids

POWERS = [n / 20 for n in range(7, 17)]  # with less, extra guns would be all but free


def fit(rulebook):
    known = load_ship(book_info(rulebook).cost_estimate.ship)
    ships = [load_ship(it) for it in ship_ids() if it.startswith(f"{rulebook}/")]
    usual = merits(known, known)
    shares = [[a / b for a, b in zip(merits(it, known), usual, strict=True)] for it in ships]

    def gaps(unarmed, firepower, toughness, speed):
        return [
            math.log(it.cost / ((unarmed + fire) ** firepower * lasts**toughness * pace**speed))
            for it, (fire, lasts, pace) in zip(ships, shares, strict=True)
        ]

    grid = itertools.product((0.1, 0.2, 0.4), POWERS, POWERS, (0.05, 0.1, 0.2, 0.3))
    best = min(grid, key=lambda it: statistics.pvariance(gaps(*it)))
    print(rulebook, f"points {math.exp(statistics.mean(gaps(*best))):.1f}, then", best)
    errors = [abs(estimate_cost(it, known) / it.cost - 1) for it in ships]
    print(f"  as shipped: {statistics.mean(errors):.0%} out on average, {max(errors):.0%} at worst")


if __name__ == "__main__":
    for each in BOOKS:
        fit(each)
