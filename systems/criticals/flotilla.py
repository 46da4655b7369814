"""The d8 table, for a hit of two or more successes that damages the hull."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.carried_craft import Docked
from components.dice import D8
from components.flotilla.departments import DepartmentMember
from components.flotilla.ship import CargoHold, Fault, Faults, Load
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import Id
from components.victory import Fate, Lost
from systems.cargo.flotilla.hold_and_mining import unload
from systems.core.events import Event, Namer
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.crew.flotilla.dice_pools_and_stress import hands

FAULTS = {
    Fault.ENGINES: ("engine", "Engines crippled", "The ship only floats."),
    Fault.SENSORS: (
        "sensors",
        "Sensors destroyed",
        "Short range only, and each attack first needs a Science success.",
    ),
    Fault.EMITTER: ("shields", "Emitter damaged", "Security cannot work the shields."),
    Fault.GRID: ("power", "Power grid trouble", "Every roll loses a die."),
    Fault.COMMUNICATIONS: (
        "drone-control",
        "Blackout",
        "No Communication dice, and no shared sight.",
    ),
}


@dataclass(frozen=True)
class SystemDamaged(Event):
    result: str

    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {self.result}"


def _weapon(table: Table, ship: Id) -> str | None:
    working = [w for w in table.get(ship, Armament).weapons if not table.get(w, PoolWeapon).damaged]
    if not working:
        return None
    weapon = table.chance.choice(working, "which weapon")
    table.update(weapon, PoolWeapon, damaged=True)
    return f"{table.name(weapon).lower()} damaged"


def _system(fault: Fault, table: Table, ship: Id) -> str | None:
    present = table.get(ship, Faults).present
    if fault in present:
        return None
    table.update(ship, Faults, present=(*present, fault))
    table.announce(Moment.CONDITION_CHANGED, ship)
    return FAULTS[fault][1].lower()


def _cargo(table: Table, ship: Id) -> str | None:
    present = [
        stowed
        for stowed in table.get(ship, CargoHold).contents
        if stowed.load is not Load.CRAFT or (stowed.entity and table.has(stowed.entity, Docked))
    ]
    if not present:
        return None
    stowed = table.chance.choice(present, "which cargo")
    name = (
        table.name(stowed.entity).lower()
        if stowed.load is Load.WEAPON and stowed.entity
        else stowed.load
    )
    unload(table, ship, stowed)
    return f"{name} in the hold destroyed"


def _crew(table: Table, ship: Id) -> str | None:
    if not (crew := hands(table, ship)):
        return None
    member = table.chance.choice(crew, "who")
    table.update(member, DepartmentMember, down=True, killed=True)
    return f"{table.name(member)} is killed"


_TABLE: Sequence[Callable[[Table, Id], str | None]] = (
    _weapon,
    partial(_system, Fault.ENGINES),
    partial(_system, Fault.SENSORS),
    partial(_system, Fault.EMITTER),
    _cargo,
    _crew,
    partial(_system, Fault.GRID),
    partial(_system, Fault.COMMUNICATIONS),
)


def roll_system_damage(table: Table, ship: Id) -> None:
    """A result with nothing to strike does nothing."""
    result = _TABLE[table.chance.total(D8, "system damage") - 1](table, ship)
    table.emit(SystemDamaged(ship, result or "no further harm"))
    berths = {stowed.entity for stowed in table.get(ship, CargoHold).contents}
    for craft, docked in table.each(Docked):
        if docked.mother == ship and craft not in berths and not table.has(craft, Lost):
            lose(table, craft, Fate.OUT, "it is destroyed in the hold")


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    return (Notice(*FAULTS[fault]) for fault in state.get(ship, Faults).present)


SYSTEM_DAMAGE = Mechanic(readout=_readout)
