"""Burning modules."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.identity import Id
from components.modules.numbers import DamageNumbers
from components.modules.parts import Condition, Role
from systems.core.common_events import ShipAffected
from systems.core.events import Event, Namer
from systems.core.fleets import on_map
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.criticals.modules import modules, read_interior, write_casualties, write_modules
from systems.power.modules.supply import power_in, rely_on


@dataclass(frozen=True)
class FireBurned(Event):
    sites: tuple[Id, ...]

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} burns: {', '.join(name(s).lower() for s in self.sites)}"


def fires(state: State, ship: Id) -> tuple[Id, ...]:
    return tuple(part for part in modules(state, ship) if state.get(part, Condition).burning)


def _douse(table: Table, ship: Id) -> None:
    """Foam that is powered later puts out what is burning, and uses that power."""
    if power_in(table, ship, Role.FIRE_SUPPRESSION) and (sites := fires(table, ship)):
        rely_on(table, ship, Role.FIRE_SUPPRESSION)
        for site in sites:
            table.update(site, Condition, burning=False)
        table.emit(
            ShipAffected(
                ship, "foam puts out its fires", "fire-suppression", "fire out", harmless=True
            )
        )


def _after_order(table: Table, ship: Id) -> None:
    if on_map(table, ship):
        _douse(table, ship)


def _burn(table: Table, ship: Id) -> None:
    _douse(table, ship)
    if not (sites := fires(table, ship)):
        return
    before = after = read_interior(table, ship)
    for module in before.burning:
        after = after.damaged(module, before.layout.numbers.fire_damage)
    write_modules(table, ship, before, after)
    table.emit(FireBurned(ship, sites))
    write_casualties(table, ship, before, after)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if fires(state, ship):
        damage = state.one(DamageNumbers).fire_damage
        about = f"A burning module takes {damage} more damage each round until it is put out."
        yield Notice("fire", "On fire", about)


FIRE = Mechanic(
    hooks={Moment.ORDER_RESOLVED: _after_order, Moment.ROUND_END: _burn}, readout=_readout
)
