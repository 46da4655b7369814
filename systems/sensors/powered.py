"""Sensors that reach 1 AU for each point of power."""

from components.identity import Id
from components.modules import Role
from components.numbers import TableNumbers
from components.sight import Revealed
from components.space import Chart
from components.turns import Underway
from systems.core.fleets import distance, enemy_ships, on_map
from systems.core.rulebook import Mechanic, Moment, Senses
from systems.core.state import State
from systems.core.table import Table
from systems.power.supply import power_in, rely_on
from systems.sensors.cloaks import blindness
from systems.sensors.links import is_linked
from systems.sensors.sight import in_hiding


def powered_senses(state: State, ship: Id) -> Senses:
    reach = 0 if blindness(state, ship) else power_in(state, ship, Role.SENSORS)
    return Senses(reach, reach, shared=not state.one(Chart).fog or is_linked(state, ship))


def _hold_contacts(table: Table, ship: Id) -> None:
    """Power that has found a ship in hiding is used, or a look would cost nothing."""
    if not (table.has(ship, Underway) and on_map(table, ship)):
        return
    nearby, reach = table.one(TableNumbers).nebula_sight, power_in(table, ship, Role.SENSORS)
    for enemy in enemy_ships(table, ship) if reach > nearby else ():
        away = distance(table, ship, enemy)
        found = in_hiding(table, enemy) and not table.has(enemy, Revealed)
        if found and nearby < away <= reach:
            rely_on(table, ship, Role.SENSORS, away)


POWERED_SENSORS = Mechanic(hooks={Moment.ORDER_RESOLVED: _hold_contacts})
