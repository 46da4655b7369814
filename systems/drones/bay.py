"""Launching drones, and losing them with their ship."""

from components.drones import Flier
from components.identity import Aboard, Allegiance, Craft, Id
from components.modules import Fittings, Role
from components.power import Power
from components.space import Position
from systems.core.craft import destroy_craft
from systems.core.rulebook import Mechanic, Moment
from systems.core.state import State
from systems.core.table import Table


def drones(state: State, ship: Id, kind: type) -> list[Id]:
    return [d for d in state.get(ship, Fittings).of(Role.DRONE) if state.has(d, kind)]


def active(state: State, drone: Id) -> bool:
    """Outside and powered. An unpowered drone drifts idle."""
    return state.has(drone, Craft) and state.get(drone, Power).points > 0


def deploy(table: Table, ship: Id, drone: Id) -> None:
    table.drop(drone, Aboard)
    silhouette = table.get(drone, Flier).silhouette
    table.put(
        drone, Craft(silhouette, ship), table.get(ship, Allegiance), table.get(ship, Position)
    )


def _orphan(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, Craft):
        destroy_craft(table, drone, "goes dead")


DRONE_BAY = Mechanic(hooks={Moment.LOST: _orphan})
