"""What a ship's own state is worth, apart from shooting and being shot.

Each entry applies to any ship that has its component.
"""

import math
from collections.abc import Callable

from components.departments import Departments
from components.frames import Frame
from components.gadgets import Size
from components.hexes import Hex
from components.identity import Id, Ship
from components.jumps import JumpDrive
from components.modules import Fittings
from components.posts import Posts
from components.shields import ShieldPool
from components.starships import Ratings, Rooms
from components.turns import Docked
from components.victory import Fate, Lost
from game.ai.briefing import pulls
from game.ai.temperament import Temperament
from game.ai.upkeep.common import common_upkeep, hopeless, is_seeking, pickings, ways_out
from game.ai.upkeep.crewed import crewed_upkeep
from game.ai.upkeep.errands import errands, has_work
from game.ai.upkeep.gadgets import gadget_upkeep
from game.ai.upkeep.modular import modular_upkeep
from game.ai.upkeep.posted import manning, rams, scarred_upkeep
from game.ai.upkeep.quirky import openings, quirky_upkeep
from systems.core.offers import Group
from systems.core.view import View
from systems.objectives.missions import run_of
from systems.sensors.links import is_linked

_UPKEEP = (
    (Ship, common_upkeep),
    (Fittings, modular_upkeep),
    (Size, gadget_upkeep),
    (Departments, crewed_upkeep),
    (Posts, manning),
    (Ratings, quirky_upkeep),
    (Frame, scarred_upkeep),
)
_ATTRACTIONS = (
    (Ship, pulls),
    (Ship, pickings),
    (Ship, ways_out),
    (Departments, errands),
    (Posts, rams),
    (Ratings, openings),
)


def upkeep(view: View, ship: Id, weights: Temperament) -> float:
    return sum(term(view, ship, weights) for kind, term in _UPKEEP if view.has(ship, kind))


def attractions(view: View, ship: Id, weights: Temperament) -> list[Callable[[Hex], float]]:
    """What makes one hex better than another, besides the guns and the objective."""
    return [
        pull
        for kind, source in _ATTRACTIONS
        if view.has(ship, kind)
        for pull in source(view, ship, weights)
    ]


def early_interests(view: View, ship: Id) -> list[Group]:
    """Offers that are seldom worth the time that it takes to weigh them: before the shots."""
    if not view.has(ship, Size):
        return []
    # A plot takes a crew member, and after the shots there may be none free.
    return [Group.LOCK] * is_linked(view, ship) + [Group.JUMP] * view.has(ship, JumpDrive)


def late_interests(view: View, ship: Id) -> list[Group]:
    """And after them."""
    exposed = view.has(ship, Rooms) and not view.get(ship, ShieldPool).points
    return [Group.PROBE] * is_seeking(view) + [Group.CREW] * exposed


def worth_of_leaving(before: View, after: View, ship: Id) -> float:
    """What the ship gains by an order that takes it off the map."""
    if after.has(ship, Docked):
        return -math.inf if has_work(before, ship) else math.inf
    run = run_of(before, ship)
    if run and after.get(ship, Lost).fate is Fate.WITHDRAWN:
        return -math.inf
    willing = after.get(ship, Lost).fate is not Fate.OUT
    return 1 if willing and hopeless(before, ship) else -before.get(ship, Ship).cost
