"""Putting out fires, closing breaches and mending modules."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from components.crew import Duty, Health
from components.hull import Hull
from components.identity import Id
from components.modules.drones import RepairDrone
from components.modules.gadgets import GravityPull
from components.modules.numbers import DamageNumbers
from components.modules.parts import Air, Condition, Fittings, Role
from components.power import Power
from components.victory import Lost
from systems.core.common_events import ShipActed
from systems.core.events import Event, Namer
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.changing_station import most_dispensable
from systems.crew.modules.stations import gravity_setting, has_gravity
from systems.crew.roster import standing, unavailable
from systems.power.modules.supply import fault, rely_on, spend, systems


class Trouble(StrEnum):
    FIRE = "fire"
    BREACH = "breach"
    DAMAGE = "damage"


class RepairJob(NamedTuple):
    trouble: Trouble
    site: Id  # a module, or the ship itself for a breach


@dataclass(frozen=True)
class Repaired(Event):
    worker: Id
    job: RepairJob
    left: int

    def tell(self, name: Namer) -> str:
        site = name(self.job.site).lower()
        match self.job.trouble, self.left:
            case Trouble.FIRE, _:
                deed = f"puts out the fire in the {site}"
            case Trouble.BREACH, 0:
                deed = "closes the breach"
            case Trouble.BREACH, _:
                deed = "works on the breach"
            case _, 0:
                deed = f"has the {site} working again"
            case _:
                deed = f"works on the {site}, {self.left} to go"
        return f"{name(self.subject)}: {name(self.worker)} {deed}"


@derived
def jobs(state: State, ship: Id) -> tuple[RepairJob, ...]:
    """What can be put right in battle, the most urgent first."""
    conditions = state.columns[Condition]
    hurt = [
        (role, part, condition)
        for role, part in state.get(ship, Fittings).parts
        if (condition := conditions.get(part)) and (condition.damage or condition.burning)
    ]
    numbers = state.one(DamageNumbers)
    hurt.sort(key=lambda each: (numbers.repair_priority.index(each[0]), each[2].damage))
    return (
        *(RepairJob(Trouble.FIRE, part) for _, part, condition in hurt if condition.burning),
        *([RepairJob(Trouble.BREACH, ship)] if state.get(ship, Air).breach else []),
        *(
            RepairJob(Trouble.DAMAGE, part)
            for _, part, c in hurt
            if 0 < c.damage < numbers.beyond_repair
        ),
    )


def _repair_drones(state: State, ship: Id) -> list[Id]:
    drones = state.get(ship, Fittings).of(Role.DRONE)
    return [d for d in drones if state.has(d, RepairDrone) and state.get(d, Power).points]


def _workers(state: State, ship: Id) -> list[Id]:
    return _repair_drones(state, ship) + most_dispensable(state, ship, standing(state, ship))


def _has_nothing_to_work(state: State, ship: Id, worker: Id) -> bool:
    station = state.get(worker, Duty).station
    return station is None or any(
        part == station and fault(state, ship, role, part)
        for role, part in state.get(ship, Fittings).parts
    )


def idle(state: State, ship: Id) -> list[Id]:
    """Those who will repair by themselves when the activation ends."""
    return [
        worker
        for worker in _workers(state, ship)
        if not unavailable(state, worker) and _has_nothing_to_work(state, ship, worker)
    ]


@dataclass(frozen=True)
class Repair(Order):
    """The worker leaves their station until the ship's next activation."""

    worker: Id
    job: RepairJob

    def refusal(self, view: View) -> str | None:
        if self.job not in jobs(view, self.ship):
            return "That cannot be repaired in battle"
        if self.worker not in _workers(view, self.ship):
            return "They cannot work"
        return unavailable(view, self.worker)

    def resolve(self, table: Table) -> None:
        _work_on(table, self.ship, self.worker, self.job)


def _work_on(table: Table, ship: Id, worker: Id, job: RepairJob) -> None:
    table.update(worker, Duty, away=True)
    if not table.has(worker, Health):
        spend(table, ship, worker)
    rely_on(table, ship, Role.GRAVITY)
    needed = 1 if has_gravity(table, ship) else table.one(DamageNumbers).no_gravity_slowdown
    points, powered = repair_rate(table, ship), systems(table, ship)
    if job.trouble is Trouble.FIRE:
        table.update(job.site, Condition, burning=False)
        left = 0
    elif job.trouble is Trouble.BREACH:
        air = table.get(ship, Air)
        left, effort = _progress(air.breach, air.effort, needed, points)
        table.update(ship, Air, breach=left, effort=effort)
    else:
        condition = table.get(job.site, Condition)
        left, effort = _progress(condition.damage, condition.effort, needed, points)
        table.put(job.site, condition.down_to(left, effort))
        table.announce(Moment.CONDITION_CHANGED, ship)
    table.emit(Repaired(ship, worker, job, left))
    if drained := [it for _, it, was in powered if table.get(it, Power).points < was.points]:
        names = " and ".join(table.name(it).lower() for it in drained)
        words = f"takes power from its {names} for the mended {table.name(job.site).lower()}"
        table.emit(ShipActed(ship, words, "power", "power moved"))


def repair_rate(state: State, ship: Id) -> int:
    turned = gravity_setting(state, ship) is GravityPull.SIDEWAYS
    return state.one(DamageNumbers).sideways_repairs if turned else 1


def _progress(left: int, effort: int, needed: int, points: int) -> tuple[int, int]:
    return (max(0, left - points), 0) if effort + 1 >= needed else (left, effort + 1)


def _idle_hands_repair(table: Table, ship: Id) -> None:
    if table.has(ship, Lost) or not jobs(table, ship):
        return
    for worker in idle(table, ship):
        # An earlier repair may have taken a repair drone's power.
        if (todo := jobs(table, ship)) and worker in _workers(table, ship):
            _work_on(table, ship, worker, todo[0])


def _rest_drones(table: Table, ship: Id) -> None:
    for drone in table.get(ship, Fittings).of(Role.DRONE):
        if table.has(drone, RepairDrone):
            table.update(drone, Duty, away=False)


def _volunteers(view: View, ship: Id, job: RepairJob) -> Iterator[Choice]:
    free = idle(view, ship)
    for worker in sorted(_workers(view, ship), key=lambda worker: worker not in free):
        station = view.get(worker, Duty).station
        cost = f" (leaves the {view.name(station).lower()})" if station else ""
        label = view.name(worker) + ("" if worker in free else cost)
        yield Choice(Repair(ship, worker, job), label, worker)


def _describe(view: View, job: RepairJob) -> tuple[str, str, str]:
    if job.trouble is Trouble.FIRE:
        return f"Fire in the {view.name(job.site).lower()}", "fire", "spreads each round"
    if job.trouble is Trouble.BREACH:
        return "Hull breach", "breach", f"{view.get(job.site, Air).breach} to close"
    return view.name(job.site), "repair", f"{view.get(job.site, Condition).damage} damage"


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "A crew member repairs 1 point or puts out a fire, instead of working a station. "
        "Idle crew do this by themselves when the activation ends."
    )
    todo = jobs(view, ship)
    if not todo:
        nothing = "Nothing to repair"
        yield Offer(
            view, Group.REPAIR, "Repair", "repair", Pick.ENTITY, tuple, about, "", None, nothing
        )
    for job in todo:
        label, icon, detail = _describe(view, job)
        crew = partial(_volunteers, view, ship, job)
        yield Offer(view, Group.REPAIR, label, icon, Pick.ENTITY, crew, about, detail, job.site)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if not state.get(ship, Hull).points:
        limit = state.one(DamageNumbers).ship_out
        about = (
            f"It fights on, but each hit now wrecks a module. {limit} damage to them puts it out."
        )
        yield Notice("skull", "No hull: hits wreck modules", about)


REPAIRS = Mechanic(
    orders=(Repair,),
    offers={Group.REPAIR: _offer},
    hooks={Moment.ACTIVATION_START: _rest_drones, Moment.ACTIVATION_END: _idle_hands_repair},
    readout=_readout,
)
