"""Sensors that reach 1 AU for each point of power."""

from components.identity import Id
from components.map import HexMap
from components.modules.parts import Role
from components.numbers import TableNumbers
from components.sight import Probe
from components.turns import OrdersGiven
from systems.core.fleets import distance, enemy_craft, enemy_ships, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.small_craft import is_flying
from systems.core.state import State
from systems.core.table import Table
from systems.drones.probes import probes_of
from systems.power.modules.supply import power_in, rely_on, spend
from systems.sensors.cloaks import blindness
from systems.sensors.modules.communications import is_linked
from systems.sensors.senses import Senses
from systems.sensors.sight import must_be_sought, tracks


def powered_senses(state: State, ship: Id) -> Senses:
    reach = 0 if blindness(state, ship) else power_in(state, ship, Role.SENSORS)
    return Senses(reach, reach, shared=not state.one(HexMap).fog or is_linked(state, ship))


def _hold_contacts(table: Table, ship: Id) -> None:
    """Power that has found something in hiding is used, or a look would cost nothing."""
    chart = table.one(HexMap)
    hiding = chart.fog or chart.nebulae or table.each(Probe)
    if not (hiding and table.has(ship, OrdersGiven) and on_map(table, ship)):
        return
    probes = [craft for craft in enemy_craft(table, ship) if table.has(craft, Probe)]
    for contact in (*enemy_ships(table, ship), *probes):
        away = distance(table, ship, contact)
        by_eye = contact not in probes and away <= table.one(TableNumbers).nebula_sight
        if not by_eye and must_be_sought(table, contact) and tracks(table, ship, contact):
            _keep_watch(table, ship, contact, max(1, away))


def _keep_watch(table: Table, ship: Id, contact: Id, away: int) -> None:
    if away <= powered_senses(table, ship).scan:
        rely_on(table, ship, Role.SENSORS, away)
        return
    for probe in probes_of(table, ship):
        near = distance(table, probe, contact) <= table.get(probe, Probe).sight
        if near and is_flying(table, probe):
            spend(table, ship, probe)
            return
    if table.one(HexMap).fog:
        rely_on(table, ship, Role.COMMUNICATIONS)


POWERED_SENSORS = Mechanic(hooks={Moment.ORDER_RESOLVED: _hold_contacts})
