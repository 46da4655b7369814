"""Sensors that a Science roll sharpens, and the stealth field that they never pierce."""

from dataclasses import dataclass

from components.flotilla.departments import Skill, SupportBonuses
from components.flotilla.numbers import RangeNumbers
from components.flotilla.ship import Fault
from components.identity import Id
from components.shields import ShieldPool
from components.sight import Cloaked, Stealthy, Undiscovered
from systems.core.fleets import distance, fighting, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group
from systems.core.state import State
from systems.core.table import Table
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRoll, RollOffer, has_fault
from systems.movement.flotilla import is_floating
from systems.sensors.senses import Senses
from systems.sensors.sight import discover


def scanning_senses(state: State, ship: Id) -> Senses:
    ranges, scanning = state.one(RangeNumbers), state.get(ship, SupportBonuses).scanning
    shared = not has_fault(state, ship, Fault.COMMUNICATIONS)
    if has_fault(state, ship, Fault.SENSORS):
        return Senses(ranges.short * scanning, ranges.short, shared)
    return Senses(ranges.medium * scanning, ranges.long if scanning else ranges.medium, shared)


def _sweep(table: Table, ship: Id) -> None:
    if table.get(ship, SupportBonuses).scanning:
        team, reach = team_of(table, ship), scanning_senses(table, ship).scan
        hostile = (thing for thing, _ in table.each(Undiscovered) if team_of(table, thing) != team)
        discover(table, team, (thing for thing in hostile if distance(table, ship, thing) <= reach))


def _sweep_all(table: Table, _: Id) -> None:
    """A scan that is still in force finds a mine as it is laid."""
    for ship in fighting(table) if table.columns[Undiscovered] else ():
        _sweep(table, ship)


@dataclass(frozen=True)
class Scan(DepartmentRoll):
    skill = Skill.SENSORS

    def succeed(self, table: Table, successes: int) -> str:
        table.update(self.ship, SupportBonuses, scanning=True)
        _sweep(table, self.ship)
        return "scans"


_ABOUT = "Shows mines and ships in a nebula within medium range, and sees further through fog."
SCANNING = Mechanic(
    orders=(Scan,),
    offers={Group.SUPPORT: RollOffer(Scan, Group.SUPPORT, "Sensors", "sensors", _ABOUT)},
    hooks={Moment.STEPPED: _sweep, Moment.ORDER_RESOLVED: _sweep_all},
)


def _update_field(table: Table, ship: Id) -> None:
    dark = table.get(ship, ShieldPool).off and is_floating(table, ship)
    if dark and table.has(ship, Stealthy):
        table.put(ship, Cloaked())
    else:
        table.drop(ship, Cloaked)


STEALTH = Mechanic(hooks={Moment.CONDITION_CHANGED: _update_field})
