"""Drives with a fixed speed, and floating without them."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.carried_craft import CarriedCraft
from components.flotilla.departments import SupportBonuses
from components.flotilla.numbers import EncounterNumbers
from components.flotilla.ship import Drive, Fault, FuelBurned, Shuttle
from components.identity import Id
from components.map import Moved
from systems.core.events import Event, Namer
from systems.core.fleets import on_map
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import has_fault
from systems.movement.helm import Helm, Thrust
from systems.movement.moves import drift


def is_floating(state: State, ship: Id) -> bool:
    return state.get(ship, Drive).floating or has_fault(state, ship, Fault.ENGINES)


def fuel_left(state: State, ship: Id) -> int | None:
    """In AU. Only a shuttle from a ship's hold can run dry in a battle."""
    if not (state.has(ship, Shuttle) and state.has(ship, CarriedCraft)):
        return None
    burned = state.find(ship, FuelBurned) or FuelBurned(0)
    return state.one(EncounterNumbers).shuttle_fuel - burned.distance


def _thrust(state: State, ship: Id) -> Thrust:
    if is_floating(state, ship):
        return Thrust.refused("The ship is floating")
    speed = state.get(ship, Drive).speed + state.get(ship, SupportBonuses).thrust
    if (fuel := fuel_left(state, ship)) is None:
        return Thrust((speed,))
    return Thrust((min(speed, fuel),)) if fuel > 0 else Thrust.refused("It is out of fuel")


def _burn(table: Table, ship: Id, cost: int) -> None:
    if (fuel := fuel_left(table, ship)) is not None:
        table.put(ship, FuelBurned(table.one(EncounterNumbers).shuttle_fuel - fuel + cost))


def _working(state: State, ship: Id) -> str:
    speed, rolled = state.get(ship, Drive).speed, state.get(ship, SupportBonuses).thrust
    fuel = "" if (left := fuel_left(state, ship)) is None else f" It has fuel for {left}."
    return f"Its drive gives {speed}, and an Engines roll has added {rolled}.{fuel}"


FIXED_HELM = Helm(_thrust, _burn, _working)


@dataclass(frozen=True)
class EnginesSwitched(Event):
    off: bool

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} {'cuts' if self.off else 'lights'} its engines"


@dataclass(frozen=True)
class SwitchEngines(Order):
    def refusal(self, view: View) -> str | None:
        if has_fault(view, self.ship, Fault.ENGINES):
            return "The engines are crippled"
        edge = view.get(self.ship, SupportBonuses)
        used = view.has(self.ship, Moved) or edge.evasion or edge.thrust
        return "The engines have been used in this activation" if used else None

    def resolve(self, table: Table) -> None:
        off = not table.get(self.ship, Drive).floating
        table.update(self.ship, Drive, floating=off)
        table.announce(Moment.CONDITION_CHANGED, self.ship)
        table.emit(EnginesSwitched(self.ship, off))


def _drift(table: Table, ship: Id) -> None:
    if on_map(table, ship) and is_floating(table, ship):
        drift(table, ship)


_FLOATING = "A floating ship cannot move or steer, and drifts 1 AU ahead as its activation ends."


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    label = "Light the engines" if view.get(ship, Drive).floating else "Cut the engines"
    yield Offer(
        view, Group.SWITCH, label, "engine", Pick.NOTHING, only(SwitchEngines(ship)), _FLOATING
    )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if state.get(ship, Drive).floating:
        yield Notice("engine", "Floating", _FLOATING)
    if (fuel := fuel_left(state, ship)) is not None:
        yield Notice("fuel", f"Fuel for {fuel} AU", "Docking fills its tank again.")


FLOATING = Mechanic(
    orders=(SwitchEngines,),
    offers={Group.SWITCH: _offer},
    hooks={Moment.ACTIVATION_END: _drift},
    readout=_readout,
)
