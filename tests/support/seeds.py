"""The battles that the tests of the engine's promises share."""

import os
import random

import pytest

from game.catalog.library import scenario_ids
from tests.support.brawls import BRAWLS, begin, played

EVERY = [*scenario_ids(), *BRAWLS]
# Left out of the dearest tests, unless more seeds are asked for.
LONG = ["modules/armada", "modules/picket", "flotilla/three-way"]
FRESH = [random.randrange(10**6) for _ in range(int(os.environ.get("VOIDHELM_EXAMPLES", 0)))]
SHORT = [each for each in EVERY if FRESH or each not in LONG]


def seeded(scenarios):
    """The same few battles serve every promise, and are played once."""
    quick = [each for each in scenarios if each.endswith(("duel", "solar/fleet"))]
    return pytest.mark.parametrize(
        ("scenario", "seed"),
        [(each, seed) for each in scenarios for seed in FRESH or range(8 if each in quick else 2)],
    )


def replayed(scenario, seed):
    """Yields a fresh battle with each order that is about to be given in it."""
    battle = begin(scenario, seed)
    for side, order in played(scenario, seed).orders:
        yield battle, side, order
        battle.submit(side, order)
