"""A Flotilla ship in the Lab: its controls and its datasheet."""

from collections.abc import Iterator, Sequence
from functools import partial

from components.flotilla.departments import (
    Department,
    DepartmentMember,
    Departments,
    Skill,
    StandingOrders,
    SupportBonuses,
)
from components.flotilla.ship import CargoHold, Drive, Fault, Faults, Upgrades
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import Id
from components.shields import ShieldPool
from game.catalog.flotilla.equipment import catalogue
from game.lab.book_parts import BookLab, Rows, Sweep, counting
from game.lab.controls import Control, ControlMaker
from game.lab.setup import LabSetup
from systems.cargo.flotilla.hold_and_mining import free_slots
from systems.core.state import State
from systems.core.table import Table
from systems.crew.flotilla.dice_pools_and_stress import members, stress_rank


def _stress(people: Sequence[Id], table: Table, number: int) -> None:
    for place, one in enumerate(people):
        table.update(one, DepartmentMember, stressed=place < number)


def _drives() -> dict[str, int]:
    return {name.capitalize(): speed for name, speed in catalogue().ship_speeds.items()}


def _controls(setup: LabSetup, ship: Id) -> Iterator[Control]:
    view, own = setup.view, ControlMaker(setup.view, ship)
    for skill, label in ((Skill.TARGETING, "Aim first"), (Skill.POWER, "Overcharge first")):
        about = f"A standing order: the crew rolls {skill.label} before the first attack."
        yield own.member(label, about, StandingOrders, "skills", skill)
    yield own.number(
        "Evasion", "Dice that Steering takes from attacks.", SupportBonuses, "evasion", 0, 4
    )
    yield own.number("Braced", "Damage that a Shields roll will stop.", ShieldPool, "braced", 0, 6)
    for department in reversed(Department):
        people = sorted(
            members(view, ship, department),
            key=lambda one: (
                not view.get(one, DepartmentMember).stressed,
                stress_rank(view.get(one, DepartmentMember)),
            ),
        )
        stressed = sum(view.get(one, DepartmentMember).stressed for one in people)
        label, about = f"{department.label.title()} stress", "Stressed crew add no dice."
        yield Control(label, about, stressed, range(len(people) + 1), partial(_stress, people))
    yield own.number(
        "Engines roll", "AU that an Engines roll has added.", SupportBonuses, "thrust", 0, 4
    )
    yield own.number("Drive", "Its speed in AU.", Drive, "speed", 1, max(_drives().values()))
    yield own.switch("Scanning", "A Sensors roll has passed.", SupportBonuses, "scanning")
    for fault in Fault:
        yield own.member(
            f"Damaged {fault.label}",
            "A result of the d8 for system damage.",
            Faults,
            "present",
            fault,
        )


def _scores(state: State, ship: Id) -> Rows:
    hold = state.get(ship, CargoHold)
    return [("Cargo slots", f"{free_slots(hold)} of {hold.slots} free")]


def _fittings(state: State, ship: Id) -> Rows:
    return [(it.name, it.about) for it in state.get(ship, Upgrades).fitted]


def _crew_member(state: State, ship: Id, one: Id) -> tuple[str, str]:
    member = state.get(one, DepartmentMember)
    training = (
        "educated" * member.educated,
        "veteran" * member.veteran,
        "mission specialist" * member.mission_specialist,
        member.speciality and f"specialist in {member.speciality.label}",
        member.cross_trained and f"cross-trained in {member.cross_trained.label}",
    )
    return member.department.label, ", ".join(filter(None, training))


def _tracks(state: State, ship: Id) -> list[tuple[str, int]]:
    weapons = state.get(ship, Armament).weapons
    ammo = [(f"{state.name(it)} ammo", state.get(it, PoolWeapon).capacity) for it in weapons]
    return ammo + [
        (f"{it.label.title()} stress", len(members(state, ship, it))) for it in Department
    ]


FLOTILLA_LAB = BookLab(
    controls=_controls,
    scores=_scores,
    fittings=_fittings,
    crew_member=_crew_member,
    unspent={Departments: {"rolled": ()}},
    unhurried={SupportBonuses: {"thrust": 0}},
    tracks=_tracks,
    speed_controls=("Drive", "Engines roll", "Damaged engines"),
    speed_chart=lambda state, ship: (
        Sweep("Engines successes", SupportBonuses, "thrust", counting(range(5))),
        Sweep("Drive", Drive, "speed", _drives()),
    ),
)
