"""Launching drones, and losing them with their ship."""

from components.drones import Flier
from components.hexes import Hex
from components.identity import Aboard, Allegiance, Craft, Id
from components.modules import Fittings, Role
from components.sight import Cloaked
from components.space import Chart, Position
from systems.core.craft import destroy_craft
from systems.core.rulebook import Mechanic, Moment
from systems.core.state import State
from systems.core.table import Table
from systems.movement.paths import Path, flight_path
from systems.sensors.sight import reveal


def drones(state: State, ship: Id, kind: type) -> list[Id]:
    return [d for d in state.get(ship, Fittings).of(Role.DRONE) if state.has(d, kind)]


def deploy(table: Table, ship: Id, drone: Id, silhouette: str | None = None) -> None:
    if table.has(ship, Cloaked):
        reveal(table, ship)
    table.drop(drone, Aboard)
    silhouette = silhouette or table.get(drone, Flier).silhouette
    table.put(
        drone, Craft(silhouette, ship), table.get(ship, Allegiance), table.get(ship, Position)
    )


def pursuit(state: State, drone: Id, goal: Hex) -> Path:
    start, speed = state.get(drone, Position).hex, state.get(drone, Flier).speed
    return flight_path(state.one(Chart), start, goal, speed)


def _orphan(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, Craft):
        destroy_craft(table, drone, "goes dead")


DRONE_BAY = Mechanic(hooks={Moment.LOST: _orphan})
