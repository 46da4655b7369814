"""Launching drones, and losing them with their ship."""

from components.drones import DroneFlight
from components.hexes import Hex
from components.identity import Aboard, Allegiance, Craft, Id
from components.map import HexMap, Position
from components.sight import Cloaked
from systems.core.state import State
from systems.core.table import Table
from systems.movement.paths import Path, flight_path
from systems.sensors.sight import reveal


def deploy(table: Table, ship: Id, drone: Id, silhouette: str | None = None) -> None:
    if table.has(ship, Cloaked):
        reveal(table, ship)
    table.drop(drone, Aboard)
    silhouette = silhouette or table.get(drone, DroneFlight).silhouette
    table.put(
        drone, Craft(silhouette, ship), table.get(ship, Allegiance), table.get(ship, Position)
    )


def pursuit(state: State, drone: Id, goal: Hex) -> Path:
    start, speed = state.get(drone, Position).hex, state.get(drone, DroneFlight).speed
    return flight_path(state.one(HexMap), start, goal, speed)
