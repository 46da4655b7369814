"""Who wins each scenario between officers.

Run `python -m tests.tools.benchmarks.scenarios [ID ...]`.
"""

import sys

from game.catalog.library import load_scenario, scenario_ids
from tests.tools.benchmarks.tally import row, share, summary

GAMES = 80
MIRRORS = ("duel", "fleet", "armada", "shadows")


def measure(identity):
    scenario = load_scenario(identity)
    result = summary(scenario, ("officer",) * len(scenario.plan.sides), GAMES)
    wins = result["side_wins"][scenario.plan.sides[0].name]
    row(f"`{identity}`", scenario.plan.grade or "versus", share(wins, GAMES), result["draws"])


if __name__ == "__main__":
    for each in sys.argv[1:] or [it for it in scenario_ids() if not it.endswith(MIRRORS)]:
        measure(each)
