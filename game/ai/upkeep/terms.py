"""Adding up the terms that hold under any rules, and the rulebook's own."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import fsum
from typing import NamedTuple

from components.carried_craft import Docked
from components.hexes import Hex
from components.identity import Id, Ship
from components.victory import Fate, Lost
from game.ai.upkeep.common import common_upkeep, edge_pulls, hopeless, is_seeking, pickup_pulls
from game.ai.weights import Weights
from game.registry import PerBook
from systems.core.chance import Sampler
from systems.core.offers import Group
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.view import View
from systems.objectives.missions import run_of

Pull = Callable[[Hex], float]


class Boarding(NamedTuple):
    """One ship's prospect of taking another, for the admiral's playouts."""

    at_once: float  # the chance in one activation
    chance: float  # and by the end of the next
    reach: int
    stamina: int  # the most that the foe may have left


@dataclass(frozen=True, kw_only=True)
class BookUpkeep:
    terms: tuple[Callable[[View, Id, Weights], float], ...]
    pulls: tuple[Callable[[View, Id, Weights], Iterable[Pull]], ...]
    # The same, for rams and prizes, which the admiral's playouts find for themselves.
    lures: tuple[Callable[[View, Id, Weights], Iterable[Pull]], ...] = ()
    # Offers that are seldom worth the time to weigh: before the shots, and after.
    early_offers: Callable[[View, Id], Sequence[Group]]
    late_offers: Callable[[View, Id], Sequence[Group]]
    craft_has_work: Callable[[View, Id], bool] | None  # if its craft can dock by themselves
    boarding: Callable[[View, Id, Id], Boarding | None] | None = None  # if ships often fall to it
    fights_on: Callable[[View, Id], float] | None = None  # if a ship may surrender
    # The hooks that take away what passes with an activation, such as a fumble or a jam.
    recovery: tuple[Callable[[Table, Id], None], ...] = ()
    # Orders, or pairs of them, that fine-tune a ship. Only the admiral weighs them.
    refinements: tuple[Callable[[View, Id], Iterable[tuple[Order, ...]]], ...] = ()


def no_offers(view: View, ship: Id) -> Sequence[Group]:
    return ()


_BOOKS = PerBook[BookUpkeep]("upkeep")


@cache
def _own(rulebook: str) -> BookUpkeep:
    return _BOOKS[rulebook]


def upkeep(view: View, ship: Id, weights: Weights) -> float:
    return fsum(term(view, ship, weights) for term in (common_upkeep, *_own(view.rules.id).terms))


def attractions(view: View, ship: Id, weights: Weights) -> list[Pull]:
    """What makes one hex better than another, besides the guns and the objective."""
    sources = pickup_pulls, edge_pulls, *_own(view.rules.id).pulls
    return [pull for source in sources for pull in source(view, ship, weights)]


def lures(view: View, ship: Id, weights: Weights) -> list[Pull]:
    return [pull for source in _own(view.rules.id).lures for pull in source(view, ship, weights)]


def boarding(view: View, ship: Id, foe: Id) -> Boarding | None:
    prospect = _own(view.rules.id).boarding
    return prospect(view, ship, foe) if prospect else None


def chance_to_fight_on(view: View, ship: Id) -> float:
    own = _own(view.rules.id).fights_on
    return own(view, ship) if own else 1


def recovered(view: View, ships: Iterable[Id]) -> View:
    sketch = view.sketch()
    for ship, hook in product(ships, _own(view.rules.id).recovery):
        hook(Table(sketch, Sampler()), ship)
    return sketch.finished()


def refinements(view: View, ship: Id) -> Iterable[tuple[Order, ...]]:
    return (orders for source in _own(view.rules.id).refinements for orders in source(view, ship))


def early_interests(view: View, ship: Id) -> Sequence[Group]:
    return _own(view.rules.id).early_offers(view, ship)


def late_interests(view: View, ship: Id) -> Sequence[Group]:
    return [Group.PROBE] * is_seeking(view) + [*_own(view.rules.id).late_offers(view, ship)]


def worth_of_leaving(before: View, after: View, ship: Id, weights: Weights) -> float:
    """What the ship gains by an order that takes it off the map."""
    if after.has(ship, Docked):
        has_work = _own(before.rules.id).craft_has_work
        return -math.inf if has_work and has_work(before, ship) else math.inf
    run = run_of(before, ship)
    if run and after.get(ship, Lost).fate is Fate.WITHDRAWN:
        return -math.inf
    willing = after.get(ship, Lost).fate is not Fate.OUT
    return 1 if willing and hopeless(before, ship, weights) else -before.get(ship, Ship).cost
