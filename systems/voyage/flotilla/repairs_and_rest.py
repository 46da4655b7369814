"""A crew's downtime: repairs, ammunition, rest, and changing department."""

from collections.abc import Callable, Iterator
from functools import partial

from components.flotilla.departments import Department, DepartmentMember, Skill
from components.flotilla.ship import Fault, Faults
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import Id
from components.ship_file import ShipFile
from components.voyage import SiteKind
from systems.core.mechanic import Notice
from systems.crew.flotilla.dice_pools_and_stress import outlook, pool_of, who_is_stressed
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.hiring import heal
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import alter, mend_hull, place_in_file, refit
from systems.voyage.table import VoyageMechanic
from systems.voyage.wording import counted


def roll_pool(voyage: FlotillaVoyage, ship: Id, skill: Skill) -> int:
    """Returns the successes. A 1 stresses someone, as in battle."""
    tally = pool_of(voyage, ship, skill).roll(voyage.chance)
    if strained := who_is_stressed(voyage, ship, skill, tally):
        voyage.update(strained, DepartmentMember, stressed=True)
    voyage.note(
        f"{voyage.name(ship)} rolls {skill.label}"
        + (f". {voyage.name(strained)} is stressed" if strained else "")
    )
    return tally.successes


def _clear_fault(voyage: FlotillaVoyage, ship: Id, fault: Fault) -> None:
    voyage.put(
        ship, Faults(tuple(it for it in voyage.get(ship, Faults).present if it is not fault))
    )
    refit(voyage, ship, voyage.file(ship))


def _work_on_system(voyage: FlotillaVoyage, ship: Id, mend: Callable[[], object]) -> None:
    if roll_pool(voyage, ship, Skill.REPAIRS):
        mend()


def _work_on_hull(voyage: FlotillaVoyage, ship: Id) -> None:
    mend_hull(voyage, ship, roll_pool(voyage, ship, Skill.REPAIRS))


def _repairs(voyage: FlotillaVoyage, ship: Id) -> Iterator[VoyageOption]:
    data, hull = voyage.data, voyage.get(ship, Hull)
    option = partial(
        VoyageOption,
        PortTab.REPAIR,
        Purpose.MEND,
        icon="repair",
        ship=ship,
        hours=data.hours.repair,
    )
    weapons = {it: voyage.get(it, PoolWeapon) for it in voyage.get(ship, Armament).weapons}
    broken = {
        f"the {it.label}": partial(_clear_fault, voyage, ship, it)
        for it in voyage.get(ship, Faults).present
    }
    broken |= {
        f"the {voyage.name(it).lower()}": partial(voyage.update, it, PoolWeapon, damaged=False)
        for it, gun in weapons.items()
        if gun.damaged
    }
    odds = outlook(pool_of(voyage, ship, Skill.REPAIRS))
    for name, mend in broken.items():
        yield option(
            f"Have {name} repaired",
            about="By the port's yard.",
            resolve=mend,
            price=data.prices.system,
            ashore=True,
        )
        yield option(
            f"Work on {name}",
            about="Engineering rolls Repairs.",
            resolve=partial(_work_on_system, voyage, ship, mend),
            odds=odds,
            chance=0.5,
        )
    if missing := hull.maximum - hull.points:
        points = max(1, min(missing, voyage.money // data.prices.hull))
        yield option(
            f"Have {points} hull repaired",
            about="By the port's yard.",
            resolve=partial(mend_hull, voyage, ship, points),
            price=points * data.prices.hull,
            ashore=True,
        )
        yield option(
            "Work on the hull",
            about="Engineering rolls Repairs. Each success mends 1.",
            resolve=partial(_work_on_hull, voyage, ship),
            odds=odds,
            chance=0.5,
        )
    if spent := sum(gun.capacity - gun.ammo for gun in weapons.values()):
        rearm = partial(_rearm, voyage, weapons)
        charge, shell = data.prices.laser_charge, data.prices.ammunition
        yield VoyageOption(
            PortTab.REPAIR,
            Purpose.SUPPLY,
            f"Buy {spent} ammunition",
            "torpedo",
            f"A laser's shot costs {data.money(charge)}, and any other {data.money(shell)}.",
            rearm,
            sum(
                (it.capacity - it.ammo) * (charge if it.laser else shell) for it in weapons.values()
            ),
            ashore=True,
            ship=ship,
        )


def _rearm(voyage: FlotillaVoyage, weapons: dict[Id, PoolWeapon]) -> None:
    for weapon, battery in weapons.items():
        voyage.update(weapon, PoolWeapon, ammo=battery.capacity)


def _switch(one: Id, first: Department, second: Department, file: ShipFile) -> ShipFile:
    entry = file.member(place := place_in_file(one))
    switched = entry.setting(department=second.value, cross_trained=first.value)
    return file.with_member(switched, place)


def _postings(voyage: FlotillaVoyage, ship: Id) -> Iterator[VoyageOption]:
    option = partial(VoyageOption, PortTab.CREW, Purpose.OTHER, icon="crew", ship=ship)
    for one in voyage.people(ship):
        posting = voyage.get(one, DepartmentMember)
        if second := posting.cross_trained:
            yield option(
                f"{voyage.name(one)} to {second.label.title()}",
                about="They are cross-trained.",
                resolve=partial(
                    alter, voyage, ship, partial(_switch, one, posting.department, second)
                ),
            )


def _stressed(voyage: FlotillaVoyage, *ships: Id) -> list[Id]:
    return [
        one
        for ship in ships
        for one in voyage.people(ship)
        if voyage.get(one, DepartmentMember).stressed
    ]


def _options(voyage: FlotillaVoyage) -> Iterator[VoyageOption]:
    if tired := _stressed(voyage, *voyage.ships):
        unsafe = (
            None
            if voyage.here.place in (SiteKind.PORT, SiteKind.PLANET)
            else "Only at a port or a planet"
        )
        yield VoyageOption(
            PortTab.CREW,
            Purpose.MEND,
            "Rest",
            "quarters",
            f"All {len(tired)} who are stressed recover.",
            partial(heal, voyage, *voyage.ships),
            hours=voyage.data.hours.rest,
            obstacle=unsafe,
        )
    for ship in voyage.ships:
        yield from (*_repairs(voyage, ship), *_postings(voyage, ship))


def _notices(voyage: FlotillaVoyage, ship: Id) -> Iterator[Notice]:
    if tired := _stressed(voyage, ship):
        yield Notice(
            "threat",
            f"{len(tired)} stressed",
            "They add no dice until they rest at a port or a planet.",
        )
    batteries = [voyage.get(it, PoolWeapon) for it in voyage.get(ship, Armament).weapons]
    if broken := sum(it.damaged for it in batteries):
        yield Notice(
            "repair", f"{counted(broken, 'weapon')} damaged", "A damaged weapon cannot fire."
        )
    if spent := sum(it.capacity - it.ammo for it in batteries):
        yield Notice("torpedo", f"{counted(spent, 'shot')} spent", "A port sells ammunition.")


REPAIRS_AND_REST = VoyageMechanic(options=_options, notices=_notices)
