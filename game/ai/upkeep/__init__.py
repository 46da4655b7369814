"""What a ship's own state is worth, apart from shooting and being shot.

Each entry applies to any ship that has its component.
"""

from collections.abc import Callable

from components.departments import Departments
from components.hexes import Hex
from components.identity import Id
from components.modules import Fittings
from components.vessels import Tender
from game.ai.temperament import Temperament
from game.ai.upkeep.crewed import crewed_upkeep
from game.ai.upkeep.errands import errands, has_work
from game.ai.upkeep.modular import modular_upkeep
from systems.core.view import View

_UPKEEP = ((Fittings, modular_upkeep), (Departments, crewed_upkeep))
_ATTRACTIONS = ((Departments, errands),)


def upkeep(view: View, ship: Id, weights: Temperament) -> float:
    return sum(term(view, ship, weights) for kind, term in _UPKEEP if view.has(ship, kind))


def spent(view: View, ship: Id) -> bool:
    return view.has(ship, Tender) and not has_work(view, ship)


def attractions(view: View, ship: Id, weights: Temperament) -> list[Callable[[Hex], float]]:
    """What makes one hex better than another, besides the guns and the objective."""
    return [
        pull
        for kind, source in _ATTRACTIONS
        if view.has(ship, kind)
        for pull in source(view, ship, weights)
    ]
