"""Launching and docking the shuttles and fighter craft that a ship carries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.boarding import Boarded
from components.carried_craft import CarriedCraft, Docked
from components.crew import Crew
from components.flotilla.departments import Departments
from components.flotilla.ship import CargoHold, FuelBurned
from components.identity import Id
from components.map import Position
from systems.boarding.flotilla.party_choices import describe, is_party, parties
from systems.boarding.parties import parties_away
from systems.cargo.carried_craft import CraftDocked, CraftLaunched, lose_with_mother, stowed_craft
from systems.core.fleets import distance, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import hands
from systems.crew.roster import cross


@dataclass(frozen=True)
class LaunchCraft(Order):
    """The craft becomes a ship of its own, and may activate in the same round."""

    craft: Id
    crew: tuple[Id, ...]

    def refusal(self, view: View) -> str | None:
        if self.craft not in stowed_craft(view, self.ship):
            return "No such craft in the hold"
        if view.get(self.ship, CargoHold).launched:
            return "One launch an activation"
        fits = len(self.crew) <= view.get(self.craft, Departments).berths
        return None if fits and is_party(view, self.ship, self.crew) else "That crew cannot fly it"

    def resolve(self, table: Table) -> None:
        cross(table, self.crew, self.ship, self.craft)
        table.update(self.ship, CargoHold, launched=True)
        table.drop(self.craft, Docked)
        table.put(self.craft, table.get(self.ship, Position))
        table.emit(CraftLaunched(self.craft))


@dataclass(frozen=True)
class Dock(Order):
    """The craft's crew goes back aboard, and its activation ends."""

    def refusal(self, view: View) -> str | None:
        tender = view.find(self.ship, CarriedCraft)
        if tender is None or not on_map(view, tender.mother):
            return "It has no ship to dock with"
        if view.has(self.ship, Boarded) or parties_away(view, self.ship):
            return "Not during a boarding fight"
        return (
            f"Only in the hex of {view.name(tender.mother)}"
            if distance(view, self.ship, tender.mother)
            else None
        )

    def resolve(self, table: Table) -> None:
        mother = table.get(self.ship, CarriedCraft).mother
        cross(table, table.get(self.ship, Crew).members, self.ship, mother)
        table.drop(self.ship, Position, FuelBurned)
        table.put(self.ship, Docked(mother))
        table.emit(CraftDocked(self.ship, mother))


def _crews(view: View, ship: Id, craft: Id) -> Iterator[Choice]:
    berths = view.get(craft, Departments).berths
    singles = [(one,) for one in hands(view, ship)]
    for crew in dict.fromkeys([*parties(view, ship, berths), *singles]):
        yield Choice(LaunchCraft(ship, craft, crew), *describe(view, crew))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for craft in stowed_craft(view, ship):
        about = "The craft takes its crew from this ship, and activates as a ship of its own."
        label, crews = f"Launch {view.name(craft)}", partial(_crews, view, ship, craft)
        yield Offer(
            view,
            Group.CRAFT,
            label,
            "run",
            Pick.ENTITY,
            crews,
            about,
            "launch",
            craft,
            "No crew to fly it",
        )
    if view.has(ship, CarriedCraft):
        about = "Return to the hold, and give the crew back."
        yield Offer(
            view, Group.CRAFT, "Dock", "back", Pick.NOTHING, only(Dock(ship)), about, "dock"
        )


CARRIED_CRAFT = Mechanic(
    orders=(LaunchCraft, Dock),
    offers={Group.CRAFT: _offer},
    hooks={
        Moment.ACTIVATION_END: lambda table, ship: table.update(ship, CargoHold, launched=False),
        Moment.LOST: lose_with_mother,
    },
)
