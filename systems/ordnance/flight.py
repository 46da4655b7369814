"""How a torpedo crosses the map. It flies after its target acts, so the target can answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from components.hexes import Hex
from components.identity import Allegiance, Craft, Id, Name
from components.map import HexMap, Position
from components.turns import Turn
from components.weapons import Warhead
from systems.core.events import Event, Namer
from systems.core.fleets import team_of
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.movement.moves import fly, top_layer
from systems.movement.paths import Path, flight_path
from systems.sensors.sight import in_sight, tracks


@dataclass(frozen=True)
class Launched(Event):
    craft: Id

    notable = True

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.craft

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} launches: {name(self.craft).lower()}"


class FlyingGun(Protocol):
    """A gun whose shots fly."""

    def warhead(self, state: State, target: Id) -> Warhead: ...


def free_flight(state: State, start: Hex, warhead: Warhead) -> Path:
    """The flight at launch, which stops 1 AU short of the target."""
    goal = state.get(warhead.target, Position).hex
    return flight_path(state.one(HexMap), start, goal, warhead.speed, stop_short=1)


def launch(table: Table, ship: Id, warhead: Warhead, name: str, *payload: object) -> None:
    torpedo = f"{warhead.weapon}@{table.one(Turn).round}"
    here, there = table.get(ship, Position).hex, table.get(warhead.target, Position).hex
    facing = here.nearest_facing(there)
    table.put(torpedo, Name(name), Craft("torpedo", ship), table.get(ship, Allegiance), warhead)
    table.put(torpedo, Position(here, facing, top_layer(table, torpedo, here)), *payload)
    table.emit(Launched(ship, torpedo))
    fly(table, torpedo, free_flight(table, here, warhead))


def incoming(state: State, ship: Id) -> list[Id]:
    return [torpedo for torpedo, warhead in state.each(Warhead) if warhead.target == ship]


def next_flight(state: State, torpedo: Id, target: Position) -> tuple[Path, bool]:
    """Where the torpedo would fly if its target ended there, and whether it would strike."""
    here = state.get(torpedo, Position).hex
    path = flight_path(state.one(HexMap), here, target.hex, state.get(torpedo, Warhead).speed)
    return path, (here, *path)[-1] == target.hex


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if torpedoes := incoming(state, ship):
        about = "It flies when this ship's activation ends. Outrun it, hide, or shoot it down."
        yield Notice("torpedo", f"Incoming: {len(torpedoes)}", about)


def flying_ordnance(arrive: Callable[[Table, Id, Id], None]) -> Mechanic:
    """`arrive` resolves a torpedo that has reached its target."""

    def pursue(table: Table, ship: Id) -> None:
        for torpedo in incoming(table, ship):
            if not table.has(torpedo, Warhead):
                continue
            seen = in_sight(table, team_of(table, torpedo), ship)
            if not (seen or tracks(table, table.get(torpedo, Craft).owner, ship)):
                destroy_craft(table, torpedo, "loses its target")
                continue
            path, strikes = next_flight(table, torpedo, table.get(ship, Position))
            flights = table.get(torpedo, Warhead).flights - 1
            table.update(torpedo, Warhead, flights=flights)
            fly(table, torpedo, path)
            if strikes:
                # Disarmed first, so that it does not "lose" a target that it puts out.
                table.drop(torpedo, Warhead)
                arrive(table, torpedo, ship)
                table.remove(torpedo)
            elif flights == 0:
                destroy_craft(table, torpedo, "runs out of fuel")

    def lose_target(table: Table, ship: Id) -> None:
        for torpedo in incoming(table, ship):
            destroy_craft(table, torpedo, "loses its target")

    hooks = {Moment.ACTIVATION_END: pursue, Moment.LOST: lose_target, Moment.STOWED: lose_target}
    return Mechanic(hooks=hooks, readout=_readout, ordnance=pursue)
