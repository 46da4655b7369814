"""Crew who change ship, or department."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.boarding import Boarded
from components.carried_craft import CarriedCraft
from components.flotilla.departments import Department, DepartmentMember, Departments
from components.flotilla.numbers import RangeNumbers
from components.identity import Aboard, Id
from systems.core.events import Event, Namer
from systems.core.fleets import allies_within, on_map
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import hands, members
from systems.crew.roster import cross


def _home(state: State, ship: Id) -> Id:
    tender = state.find(ship, CarriedCraft)
    return tender.mother if tender and on_map(state, tender.mother) else ship


def _complement(state: State, ship: Id) -> int:
    """Those who are away, in a boarding party or a craft, keep their berths."""
    parties = (party for _, boarded in state.each(Boarded) for party in boarded.parties)
    away = sum(len(party.members) for party in parties if party.home == ship)
    tenders = (craft for craft, tender in state.each(CarriedCraft) if tender.mother == ship)
    away += sum(_complement(state, craft) for craft in tenders if on_map(state, craft))
    return len(hands(state, ship)) + away


def _has_berth(state: State, origin: Id, ally: Id) -> bool:
    """A craft's crew sleep in its mother, so a stranger needs a berth in both."""
    limits = {ally, _home(state, ally)}
    if _home(state, origin) == _home(state, ally):
        limits.discard(_home(state, ally))
    return all(_complement(state, ship) < state.get(ship, Departments).berths for ship in limits)


def _swapped_for(state: State, member: Id, ally: Id) -> Id | None:
    """On a full ship, a stressed colleague comes back the other way."""
    if _has_berth(state, state.get(member, Aboard).ship, ally):
        return None
    colleagues = members(state, ally, state.get(member, DepartmentMember).department)
    return next((one for one in colleagues if state.get(one, DepartmentMember).stressed), None)


def _alongside(state: State, ship: Id) -> list[Id]:
    return allies_within(state, ship, state.one(RangeNumbers).alongside)


@dataclass(frozen=True)
class Transferred(Event):
    member: Id
    ally: Id

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.ally

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {name(self.member)} crosses to {name(self.ally)}"


@dataclass(frozen=True)
class Transfer(Order):
    member: Id
    ally: Id

    def refusal(self, view: View) -> str | None:
        if self.member not in hands(view, self.ship) or self.ally not in _alongside(
            view, self.ship
        ):
            return "No such crew member or ally alongside"
        if view.get(self.ship, Departments).transferred:
            return "One transfer an activation"
        if not _has_berth(view, self.ship, self.ally) and not _swapped_for(
            view, self.member, self.ally
        ):
            return "No free berth"
        return None

    def resolve(self, table: Table) -> None:
        if returning := _swapped_for(table, self.member, self.ally):
            cross(table, [returning], self.ally, self.ship)
        cross(table, [self.member], self.ship, self.ally)
        table.update(self.ship, Departments, transferred=True)
        table.emit(Transferred(self.ship, self.member, self.ally))


@dataclass(frozen=True)
class Reposted(Event):
    member: Id
    department: Department

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {name(self.member)} joins {self.department.label.title()}"


@dataclass(frozen=True)
class SwitchDepartment(Order):
    """The last moment of downtime is before the ship's first roll of the battle."""

    member: Id

    def refusal(self, view: View) -> str | None:
        if (
            self.member not in hands(view, self.ship)
            or not view.get(self.member, DepartmentMember).cross_trained
        ):
            return "They are not cross-trained"
        departments = view.get(self.ship, Departments)
        late = departments.in_action or departments.rolled or view.has(self.ship, CarriedCraft)
        return "Only before the ship's first roll" if late else None

    def resolve(self, table: Table) -> None:
        posting = table.get(self.member, DepartmentMember)
        assert posting.cross_trained
        table.update(
            self.member,
            DepartmentMember,
            department=posting.cross_trained,
            cross_trained=posting.department,
        )
        table.emit(Reposted(self.ship, self.member, posting.cross_trained))


def _travellers(view: View, ship: Id, ally: Id) -> Iterator[Choice]:
    for one in hands(view, ship):
        returning = _swapped_for(view, one, ally)
        swap = f", for {view.name(returning)}" if returning else ""
        yield Choice(
            Transfer(ship, one, ally),
            view.name(one),
            one,
            view.get(one, DepartmentMember).department.label.title() + swap,
        )


def _offer_transfers(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "One crew member crosses to an ally within 1 AU. If it is full, they trade places with a "
        "stressed colleague."
    )
    allies = _alongside(view, ship)
    if not allies:
        yield Offer(
            view,
            Group.TRANSFER,
            "Transfer crew",
            "crew",
            Pick.ENTITY,
            tuple,
            about,
            blocked="No ally within 1 AU",
        )
    for ally in allies:
        travellers = partial(_travellers, view, ship, ally)
        yield Offer(
            view,
            Group.TRANSFER,
            f"Transfer to {view.name(ally)}",
            "crew",
            Pick.ENTITY,
            travellers,
            about,
        )


def _offer_switches(view: View, ship: Id) -> Iterator[Offer]:
    about = "Cross-trained crew may change department before the ship's first roll."
    for one in () if view.get(ship, Departments).in_action else hands(view, ship):
        if other := view.get(one, DepartmentMember).cross_trained:
            label, switch = (
                f"{view.name(one)} to {other.label.title()}",
                only(SwitchDepartment(ship, one)),
            )
            yield Offer(view, Group.SWITCH, label, "crew", Pick.NOTHING, switch, about, subject=one)


TRANSFERS = Mechanic(
    orders=(Transfer, SwitchDepartment),
    offers={Group.TRANSFER: _offer_transfers, Group.SWITCH: _offer_switches},
)
