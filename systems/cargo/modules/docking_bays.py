"""Docking bays, whose craft are small ships with crews of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.boarding import Boarded
from components.carried_craft import CarriedCraft, Docked
from components.identity import Id
from components.map import Position
from components.modules.parts import Role
from components.sight import Cloaked
from components.weapons import Fired
from systems.cargo.carried_craft import CraftDocked, CraftLaunched, lose_with_mother, stowed_craft
from systems.core.fleets import distance, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.power.modules.supply import best_part, is_damaged
from systems.sensors.sight import reveal


def _bay_refusal(state: State, ship: Id) -> str | None:
    if not (bay := best_part(state, ship, Role.DOCKING_BAY)):
        return "It has no docking bay"
    if is_damaged(state, bay):
        return "The bay is damaged"
    return "One craft an activation" if state.has(bay, Fired) else None


def _use_bay(table: Table, ship: Id) -> None:
    table.put(best_part(table, ship, Role.DOCKING_BAY) or "", Fired())
    if table.has(ship, Cloaked):
        reveal(table, ship)


@dataclass(frozen=True)
class LaunchFromBay(Order):
    """The craft may activate in the same round."""

    craft: Id

    def refusal(self, view: View) -> str | None:
        stowed = self.craft in stowed_craft(view, self.ship)
        return _bay_refusal(view, self.ship) if stowed else "No such craft in the bay"

    def resolve(self, table: Table) -> None:
        _use_bay(table, self.ship)
        table.drop(self.craft, Docked)
        table.put(self.craft, table.get(self.ship, Position))
        table.emit(CraftLaunched(self.craft))


@dataclass(frozen=True)
class RecoverCraft(Order):
    craft: Id

    def refusal(self, view: View) -> str | None:
        if self.craft not in _flying(view, self.ship):
            return "That is not one of its craft"
        if view.has(self.craft, Boarded):
            return "Not with boarders aboard"
        apart = distance(view, self.ship, self.craft)
        return "Only in the same hex" if apart else _bay_refusal(view, self.ship)

    def resolve(self, table: Table) -> None:
        _use_bay(table, self.ship)
        table.drop(self.craft, Position)
        table.put(self.craft, Docked(self.ship))
        table.emit(CraftDocked(self.craft, self.ship))
        table.announce(Moment.STOWED, self.craft)


def _flying(state: State, ship: Id) -> list[Id]:
    return [
        it for it, tender in state.each(CarriedCraft) if tender.mother == ship and on_map(state, it)
    ]


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    offer = partial(Offer, view, Group.CRAFT)
    for craft in stowed_craft(view, ship):
        about, order = "It activates as a ship of its own.", only(LaunchFromBay(ship, craft))
        yield offer(
            f"Launch {view.name(craft)}", "dock", Pick.NOTHING, order, about, "launch", craft
        )
    for craft in _flying(view, ship):
        about, order = "It is safe in the bay while this ship is.", only(RecoverCraft(ship, craft))
        yield offer(
            f"Recover {view.name(craft)}", "dock", Pick.NOTHING, order, about, "dock", craft
        )


DOCKING_BAYS = Mechanic(
    orders=(LaunchFromBay, RecoverCraft),
    offers={Group.CRAFT: _offer},
    hooks={Moment.LOST: lose_with_mother},
)
