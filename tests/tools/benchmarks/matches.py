"""How the ranks fare against each other.

Run `python -m tests.tools.benchmarks.matches [GAMES [RULEBOOK ...]]`.
"""

import sys

from game.catalog.books import BOOKS
from game.catalog.library import load_scenario
from tests.tools.benchmarks.tally import row, share, summary

MATCHES = (
    ("admiral", "officer"),
    ("officer", "cadet"),
    ("officer", "turret"),
    ("officer", "random"),
)


def main(games="400", *rulebooks):
    for rulebook in rulebooks or BOOKS:
        for first, second in MATCHES:
            wins = summary(load_scenario(f"{rulebook}/fleet"), (first, second), int(games))["wins"]
            row(rulebook, f"{first} beats {second}", share(wins[first], int(games)))


if __name__ == "__main__":
    main(*sys.argv[1:])
