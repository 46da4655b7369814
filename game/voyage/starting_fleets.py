"""The ships that a voyage may begin with: a listed fleet, a rolled ship, or one's own choice."""

import itertools
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import lru_cache

from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.library import own_ships
from game.catalog.ship_files import file_content, ship_file
from game.catalog.two_ship_setup import fitted
from game.voyage.catalog import design_of, spelt_out, voyage_catalog
from systems.attacks.firing import ready_guns

_ROLLED_WITHIN = 0.85  # of the budget, so that no roll is hopeless


def points_in(fleet: Iterable[Content]) -> int:
    return sum(design_of(ship_file(it)).total_cost for it in fleet)


def _is_armed(design: Design) -> bool:
    table, ship, _ = fitted(design, design)
    return bool(ready_guns(table, ship))


@lru_cache(maxsize=16)
def _rolled_ship(rulebook: str, seed: int) -> Content:
    """It is rolled again until it has guns, and is worth about the budget."""
    roll, budget = BOOKS[rulebook].roll_ship, voyage_catalog(rulebook).data.limits.budget
    assert roll, f"the {rulebook} voyage has a fleet with no ships, and they cannot be rolled"
    rolled = (roll(seed + 1_000_003 * n) for n in itertools.count())
    armed = (spelt_out(it) for it in rolled if _is_armed(it))
    return next(it for it in armed if _ROLLED_WITHIN * budget <= points_in([it]) <= budget)


def listed_fleet(rulebook: str, number: int, seed: int) -> list[Content]:
    return deepcopy(
        [*voyage_catalog(rulebook).fleets[number].ships] or [_rolled_ship(rulebook, seed)]
    )


def ships_to_pick(rulebook: str) -> list[Content]:
    """The user's own, and then those that a yard sells. Each costs what it is estimated at."""
    own = (it for it in own_ships().sound.values() if it.rulebook == rulebook)
    return [*map(spelt_out, own), *map(file_content, voyage_catalog(rulebook).data.ships.values())]


def pick_refusal(rulebook: str, fleet: Sequence[Content], ship: Content) -> str | None:
    limits = voyage_catalog(rulebook).data.limits
    if ship_file(ship).crew is None:
        return "It has no crew list, and nothing to refit"
    if len(fleet) >= limits.ships:
        return f"A fleet has at most {limits.ships} ships"
    over = points_in([*fleet, ship]) - limits.budget
    return f"It costs {over} more than is left" if over > 0 else None
