"""Crates and survivors: casting them adrift, and taking them aboard."""

from collections.abc import Iterator

from components.crew import Crew
from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Craft, Id, Name
from components.map import Position
from components.numbers import TableNumbers
from components.salvage import Castaways, Salvage, Survivors
from components.sight import Cloaked
from components.victory import CargoPoints
from systems.core.common_events import ShipActed
from systems.core.fleets import on_map, team_of
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.sensors.sight import reveal


def crates(state: State) -> tuple[Hex, ...]:
    salvage = state.find(BATTLE, Salvage)
    return salvage.crates if salvage else ()


def spill_cargo(table: Table, ship: Id) -> int:
    """Returns the number of crates."""
    booty = table.find(ship, CargoPoints) or CargoPoints(0)
    number = booty.points // table.one(TableNumbers).crate_points
    if number:
        table.put(BATTLE, Salvage(crates(table) + (table.get(ship, Position).hex,) * number))
        table.drop(ship, CargoPoints)
        reveal(table, ship)
    return number


def take_crate(table: Table, ship: Id, where: Hex) -> None:
    left = list(crates(table))
    left.remove(where)
    table.put(BATTLE, Salvage(tuple(left)))
    worth = table.one(TableNumbers).crate_points
    had = table.find(ship, CargoPoints) or CargoPoints(0)
    table.put(ship, CargoPoints(had.points + worth, had.salvaged + 1))
    reveal(table, ship)
    table.emit(ShipActed(ship, "takes a crate aboard", "cargo", f"+{worth}"))


def count_survivors(table: Table, ship: Id, escaped: int = 0, saved: int = 0) -> None:
    known = table.find(ship, Survivors) or Survivors(len(table.get(ship, Crew).members))
    table.put(ship, Survivors(known.crew, known.escaped + escaped, known.saved + saved))


def cast_adrift(table: Table, ship: Id, boat: Id, silhouette: str, people: Castaways) -> None:
    """A boat that is already out takes the newcomers too."""
    count_survivors(table, ship, len(people.members), len(people.members) * people.safe)
    if earlier := table.find(boat, Castaways):
        table.update(boat, Castaways, members=earlier.members + people.members)
        return
    name, where = Name(f"Survivors of {table.name(ship)}"), Position(table.get(ship, Position).hex)
    table.put(boat, name, Craft(silhouette, ship), table.get(ship, Allegiance), where, people)


def pick_up(table: Table, ship: Id, boat: Id) -> None:
    """Those that an enemy takes are alive, but not saved."""
    people, wreck = table.get(boat, Castaways), table.get(boat, Craft).owner
    friendly = team_of(table, boat) == team_of(table, ship)
    count_survivors(table, wreck, saved=len(people.members) * (friendly - people.safe))
    table.remove(boat)
    reveal(table, ship)
    words = f"{'rescues' if friendly else 'takes prisoner'} {len(people.members)} from"
    table.emit(ShipActed(ship, words, "pod", "rescued" if friendly else "prisoners", target=wreck))


def allied_castaways(state: State, ship: Id) -> list[Id]:
    team = team_of(state, ship)
    return [boat for boat, _ in state.each(Castaways) if team_of(state, boat) == team]


def _scoop(table: Table, ship: Id) -> None:
    if not on_map(table, ship) or table.has(ship, Cloaked):
        return
    here = table.get(ship, Position).hex
    for boat in allied_castaways(table, ship):
        if table.get(boat, Position).hex == here:
            pick_up(table, ship, boat)
    if here in crates(table):
        take_crate(table, ship, here)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if (booty := state.find(ship, CargoPoints)) and booty.points:
        about = "It adds this much to the score for as long as the ship stays in the fight."
        yield Notice("cargo", f"Cargo: {booty.points} points", about)


CARGO = Mechanic(readout=_readout)
PICKING_UP = Mechanic(hooks={Moment.ACTIVATION_END: _scoop})
