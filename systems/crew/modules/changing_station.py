"""Changing station, and standing in for the fallen."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.crew import Crew, Duty, Health, Seats, Skills
from components.identity import Id
from components.modules.parts import Fittings, Role
from systems.core.events import Event, Namer
from systems.core.mechanic import Mechanic, Notice, Stat
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import (
    doors_locked,
    has_gravity,
    maneuver,
    piloting,
    stationed,
    working_autopilot,
)
from systems.crew.roster import standing, unavailable
from systems.hazards.modules.air_and_breaches import slowdown
from systems.power.modules.supply import rely_on

# Who can best be spared, by the role of their station.
_DISPENSABLE = (
    *(None, Role.SCIENCE, Role.TRACTOR, Role.HACKING),
    *(Role.WEAPON, Role.WEAPONS_CONTROL, Role.ENGINE, Role.COCKPIT),
)


@dataclass(frozen=True)
class StationChanged(Event):
    member: Id
    station: Id | None

    def tell(self, name: Namer) -> str:
        post = f"takes the {name(self.station).lower()}" if self.station else "turns to repairs"
        return f"{name(self.subject)}: {name(self.member)} {post}"


def most_dispensable(state: State, ship: Id, crew: list[Id]) -> list[Id]:
    roles = {part: role for role, part in state.get(ship, Fittings).parts}

    def indispensability(member: Id) -> tuple[int, int]:
        station = state.get(member, Duty).station
        role = roles[station] if station else None
        return _DISPENSABLE.index(role), state.get(member, Skills).attack

    return sorted(crew, key=indispensability)


@dataclass(frozen=True)
class Assign(Order):
    """Sends a crew member to a station, or to none. Whoever fills it takes their old one."""

    member: Id
    station: Id | None

    def refusal(self, view: View) -> str | None:
        if self.member not in view.get(self.ship, Crew).members:
            return "No such crew member"
        if self.station is not None and self.station not in stations(view, self.ship):
            return "That is not a station"
        if self.station == view.get(self.member, Duty).station:
            return "Already there"
        relieved = _relieved(view, self.ship, self.station)
        return unavailable(view, self.member) or (relieved and unavailable(view, relieved))

    def resolve(self, table: Table) -> None:
        _assign(table, self.ship, self.member, self.station)


def stations(state: State, ship: Id) -> list[Id]:
    return [part for _, part in state.get(ship, Fittings).parts if state.has(part, Seats)]


def _relieved(state: State, ship: Id, station: Id | None) -> Id | None:
    if station is None:
        return None
    seated = stationed(state, ship, station)
    return seated[-1] if len(seated) >= state.get(station, Seats).number else None


def _assign(table: Table, ship: Id, member: Id, station: Id | None) -> None:
    slow = not has_gravity(table, ship) or slowdown(table, ship) > 1 or doors_locked(table, ship)
    rely_on(table, ship, Role.GRAVITY)
    if relieved := _relieved(table, ship, station):
        table.update(relieved, Duty, station=table.get(member, Duty).station, away=slow)
    table.update(member, Duty, station=station, away=slow)
    table.emit(StationChanged(ship, member, station))


def _report_for_duty(table: Table, ship: Id) -> None:
    for member in table.get(ship, Crew).members:
        duty = table.get(member, Duty)
        if duty.worked or duty.away or duty.winded:
            table.update(member, Duty, worked=False, away=False, winded=False)


def _stand_in(table: Table, ship: Id) -> None:
    """Someone takes over from a fallen pilot or engine operator, so that a ship is not stranded."""
    for member in table.get(ship, Crew).members:
        station = table.get(member, Duty).station
        if station is None or table.get(member, Health).points > 0:
            continue
        table.update(member, Duty, station=None)
        if stationed(table, ship, station) or working_autopilot(table, ship):
            continue
        roles = {part: role for role, part in table.get(ship, Fittings).parts}
        spare = [
            one
            for one in most_dispensable(table, ship, standing(table, ship))
            if (post := table.get(one, Duty).station) is None
            or (roles[station] is Role.COCKPIT and roles[post] is not Role.COCKPIT)
        ]
        if spare and roles[station] in (Role.COCKPIT, Role.ENGINE):
            _assign(table, ship, spare[0], station)


def _begin_activation(table: Table, ship: Id) -> None:
    _report_for_duty(table, ship)
    _stand_in(table, ship)


def _end_activation(table: Table, ship: Id) -> None:
    for member in table.get(ship, Crew).members:
        if table.get(member, Duty).shared:
            table.update(member, Duty, shared=0)


def _postings(view: View, ship: Id, member: Id) -> Iterator[Choice]:
    for station in stations(view, ship):
        relieved = _relieved(view, ship, station)
        swap = f" (swap with {view.name(relieved)})" if relieved and relieved != member else ""
        yield Choice(Assign(ship, member, station), view.name(station) + swap, station)
    yield Choice(Assign(ship, member, None), "No station: make repairs")


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = "Changing station is free, until the crew member has worked one in this activation."
    for member in view.get(ship, Crew).members:
        posts = partial(_postings, view, ship, member)
        skills = view.get(member, Skills)
        name = f"{view.name(member)}: Pilot {skills.pilot}, attack {skills.attack:+}"
        yield Offer(view, Group.CREW, name, "crew", Pick.ENTITY, posts, about, subject=member)


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    about = f"An attack must reach this on a d20. Piloting adds {piloting(state, ship)} of it."
    yield Stat("Maneuver", str(maneuver(state, ship)), about)
    if not has_gravity(state, ship):
        about = "Attacks suffer, changing station takes the activation, and repairs are slower."
        yield Notice("gravity", "No gravity", about)


STATIONS = Mechanic(
    orders=(Assign,),
    offers={Group.CREW: _offer},
    hooks={Moment.ACTIVATION_START: _begin_activation, Moment.ACTIVATION_END: _end_activation},
    readout=_readout,
)
