"""Breaches, and the air clock."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.crew import Duty
from components.identity import Id
from components.modules.numbers import AirNumbers
from components.modules.parts import Air
from components.victory import Lost
from systems.core.events import Event, Namer
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.crew.modules.morale import suffer_inside
from systems.crew.modules.stations import has_atmosphere
from systems.crew.roster import standing
from systems.criticals.modules import read_interior


@dataclass(frozen=True)
class Breached(Event):
    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} is cut open to space"


@dataclass(frozen=True)
class AirThinned(Event):
    clock: int

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} loses air: clock {self.clock}"


@dataclass(frozen=True)
class CrewWinded(Event):
    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: the crew loses this activation to thin air"


def _stage(state: State, ship: Id) -> int:
    return state.get(ship, Air).clock // state.one(AirNumbers).stage_length


def slowdown(state: State, ship: Id) -> int:
    """How many activations the crew needs to do the work of one."""
    return 1 << _stage(state, ship)


def open_breach(table: Table, ship: Id) -> None:
    air, numbers = table.get(ship, Air), table.one(AirNumbers)
    clock, breach = air.clock + numbers.breach_jump, air.breach + numbers.breach_repairs
    table.update(ship, Air, clock=clock, breach=breach)
    table.emit(Breached(ship))


def air_leak(state: State, ship: Id) -> int:
    """What the clock will gain as the round ends."""
    breached, stale = bool(state.get(ship, Air).breach), not has_atmosphere(state, ship)
    return state.one(AirNumbers).unchecked_leak if breached and stale else breached or stale


def health_cap(state: State, ship: Id) -> int | None:
    numbers, stage = state.one(AirNumbers), _stage(state, ship)
    return (
        max(0, numbers.first_health_cap - (stage - 1) * numbers.health_cap_step) if stage else None
    )


def _tick(table: Table, ship: Id) -> None:
    if table.has(ship, Lost):
        return
    air = table.get(ship, Air)
    if leak := air_leak(table, ship):
        table.update(ship, Air, clock=air.clock + leak)
        table.emit(AirThinned(ship, air.clock + leak))
    elif air.clock:
        table.update(ship, Air, clock=air.clock - 1)
    if (cap := health_cap(table, ship)) is not None:
        _suffocate(table, ship, cap)


def _suffocate(table: Table, ship: Id, cap: int) -> None:
    before = read_interior(table, ship)
    health = tuple(min(cap, points) for points in before.health)
    suffer_inside(table, ship, before._replace(health=health))


def _catch_breath(table: Table, ship: Id) -> None:
    rested = table.get(ship, Air).rested + 1
    if rested >= slowdown(table, ship):
        table.update(ship, Air, rested=0)
        return
    table.update(ship, Air, rested=rested)
    for member in standing(table, ship):
        table.update(member, Duty, winded=True)
    table.emit(CrewWinded(ship))


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    air, numbers = state.get(ship, Air), state.one(AirNumbers)
    if air.breach:
        about = f"The air clock runs until {air.breach} more points of repair close it."
        about += f" With the recycler off too, it gains {numbers.unchecked_leak} a round."
        yield Notice("breach", "Hull breach", about)
    if air.clock or not has_atmosphere(state, ship):
        about = (
            f"It rises while the recycler is off or a breach is open. From {numbers.stage_length} "
            "the crew acts only every second activation, and it gets worse from there. "
            f"With the recycler off, Pilot and Tech are {numbers.skill_loss} lower."
        )
        if (cap := health_cap(state, ship)) is not None:
            about += f" Nobody now has more than {cap} hit points."
        yield Notice("atmosphere", f"Air clock {air.clock}/{numbers.stage_length}", about)


AIR = Mechanic(
    hooks={Moment.ACTIVATION_START: _catch_breath, Moment.ROUND_END: _tick}, readout=_readout
)
