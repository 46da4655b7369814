"""Anti-missile drones, which stay with their ship."""

from components.drones import DroneFlight
from components.identity import Id
from components.map import HexMap, Moved, Position
from components.modules.drones import AntiMissileDrone
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.small_craft import is_flying
from systems.core.state import State
from systems.core.table import Table
from systems.drones.launching import deploy
from systems.drones.modules.drone_bay import drones
from systems.movement.moves import fly
from systems.movement.paths import flight_path


def guards_on_station(state: State, ship: Id) -> list[Id]:
    return [
        drone
        for drone in drones(state, ship, AntiMissileDrone)
        if is_flying(state, drone)
        and state.get(drone, Position).hex == state.get(ship, Position).hex
    ]


def _take_station(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, AntiMissileDrone):
        deploy(table, ship, drone)


def _keep_station(table: Table, ship: Id) -> None:
    """A guard that was with its ship before this step comes along."""
    here = table.get(ship, Position)
    left = here.hex.step((table.get(ship, Moved).course + 3) % 6)
    for drone in drones(table, ship, AntiMissileDrone):
        if is_flying(table, drone) and table.get(drone, Position).hex == left:
            table.put(drone, here)


def _catch_up(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, AntiMissileDrone):
        if is_flying(table, drone):
            start, goal = table.get(drone, Position).hex, table.get(ship, Position).hex
            speed = table.get(drone, DroneFlight).speed
            fly(table, drone, flight_path(table.one(HexMap), start, goal, speed))


def _rearm(table: Table, ship: Id) -> None:
    for drone in drones(table, ship, AntiMissileDrone):
        table.update(drone, AntiMissileDrone, tried=0)


ANTI_MISSILE_DRONES = Mechanic(
    hooks={
        Moment.BATTLE_START: _take_station,
        Moment.STEPPED: _keep_station,
        Moment.ACTIVATION_END: _catch_up,
        Moment.ROUND_END: _rearm,
    }
)
