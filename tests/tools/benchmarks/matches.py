"""How the bots fare against each other.

Run `python -m tests.tools.benchmarks.matches [RULEBOOK ...]`.
"""

import sys
from dataclasses import replace

from game.catalog.books import BOOKS
from game.catalog.library import load_scenario
from tests.tools.benchmarks.tally import row, share, summary

GAMES = 400


def without_beacon(scenario):
    chart = scenario.plan.map.model_copy(update={"beacon": None})
    return replace(scenario, plan=scenario.plan.model_copy(update={"map": chart}))


def measure(rulebook):
    fleet = load_scenario(f"{rulebook}/fleet")
    for scenario, first, second, note in (
        (fleet, "admiral", "officer", "target 62%"),
        (fleet, "officer", "cadet", "target 65%"),
        (without_beacon(fleet), "officer", "turret", "no beacon, target 60%"),
        (fleet, "officer", "turret", "target 80%"),
        (fleet, "officer", "random", "target 95%"),
    ):
        wins = summary(scenario, (first, second), GAMES)["wins"][first]
        row(rulebook, f"{first} beats {second} ({note})", share(wins, GAMES))
    mirror = summary(fleet, ("officer", "officer"), GAMES)
    first_side, second_side = mirror["side_wins"].values()
    row(rulebook, "the first side wins (45 to 55%)", share(first_side, first_side + second_side))
    row(rulebook, "draws (at most 5%)", share(mirror["draws"], GAMES))
    row(rulebook, "median rounds (5 to 10)", mirror["median_rounds"])
    row(rulebook, "median round of the first hit (2)", mirror["median_first_hit_round"])


if __name__ == "__main__":
    for each in sys.argv[1:] or BOOKS:
        measure(each)
