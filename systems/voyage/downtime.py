"""A crew's downtime: repairs, ammunition, rest, and moving people about."""

from collections.abc import Callable, Iterator
from functools import partial

from components.departments import Posting, Skill
from components.hull import Hull
from components.identity import Aboard, Id, Pedigree
from components.vessels import Fault, Faults
from components.voyages import Place
from components.weapons import Armament, Battery
from systems.core.rulebook import Notice
from systems.crew.departments import outlook, pool_of, who_is_stressed
from systems.voyage.almanac import File
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose, counted
from systems.voyage.losses import swap_people
from systems.voyage.starbase import mend_hull
from systems.voyage.wear import alter, place_in_file, refit


def roll_pool(cruise: Cruise, ship: Id, skill: Skill) -> int:
    """Returns the successes. A 1 stresses someone, as in battle."""
    tally = pool_of(cruise, ship, skill).roll(cruise.chance)
    if strained := who_is_stressed(cruise, ship, skill, tally):
        cruise.update(strained, Posting, stressed=True)
    cruise.note(
        f"{cruise.name(ship)} rolls {skill}"
        + (f". {cruise.name(strained)} is stressed" if strained else "")
    )
    return tally.successes


def _clear_fault(cruise: Cruise, ship: Id, fault: Fault) -> None:
    cruise.put(
        ship, Faults(tuple(it for it in cruise.get(ship, Faults).present if it is not fault))
    )
    refit(cruise, ship, cruise.get(ship, Pedigree).file)


def _work_on_system(cruise: Cruise, ship: Id, mend: Callable[[], object]) -> None:
    if roll_pool(cruise, ship, Skill.REPAIRS):
        mend()


def _work_on_hull(cruise: Cruise, ship: Id) -> None:
    mend_hull(cruise, ship, roll_pool(cruise, ship, Skill.REPAIRS))


def _repairs(cruise: Cruise, ship: Id) -> Iterator[Deal]:
    almanac, hull = cruise.almanac, cruise.get(ship, Hull)
    deal = partial(
        Deal, Counter.REPAIR, Purpose.MEND, icon="repair", ship=ship, hours=almanac.hours["repair"]
    )
    weapons = {it: cruise.get(it, Battery) for it in cruise.get(ship, Armament).weapons}
    broken = {
        f"the {it}": partial(_clear_fault, cruise, ship, it)
        for it in cruise.get(ship, Faults).present
    }
    broken |= {
        f"the {cruise.name(it).lower()}": partial(cruise.update, it, Battery, damaged=False)
        for it, gun in weapons.items()
        if gun.damaged
    }
    odds = outlook(pool_of(cruise, ship, Skill.REPAIRS))
    for name, mend in broken.items():
        yield deal(
            f"Have {name} repaired",
            about="By the port's yard.",
            resolve=mend,
            price=almanac.prices["system"],
            ashore=True,
        )
        yield deal(
            f"Work on {name}",
            about="Engineering rolls Repairs.",
            resolve=partial(_work_on_system, cruise, ship, mend),
            odds=odds,
            chance=0.5,
        )
    if missing := hull.maximum - hull.points:
        points = max(1, min(missing, cruise.money // almanac.prices["hull"]))
        yield deal(
            f"Have {points} hull repaired",
            about="By the port's yard.",
            resolve=partial(mend_hull, cruise, ship, points),
            price=points * almanac.prices["hull"],
            ashore=True,
        )
        yield deal(
            "Work on the hull",
            about="Engineering rolls Repairs. Each success mends 1.",
            resolve=partial(_work_on_hull, cruise, ship),
            odds=odds,
            chance=0.5,
        )
    if spent := sum(gun.capacity - gun.ammo for gun in weapons.values()):
        rearm = partial(_rearm, cruise, weapons)
        charge, shell = almanac.prices["laser_charge"], almanac.prices["ammunition"]
        yield Deal(
            Counter.REPAIR,
            Purpose.SUPPLY,
            f"Buy {spent} ammunition",
            "torpedo",
            f"A laser's shot costs {almanac.money(charge)}, and any other {almanac.money(shell)}.",
            rearm,
            sum(
                (it.capacity - it.ammo) * (charge if it.laser else shell) for it in weapons.values()
            ),
            ashore=True,
            ship=ship,
        )


def _rearm(cruise: Cruise, weapons: dict[Id, Battery]) -> None:
    for weapon, battery in weapons.items():
        cruise.update(weapon, Battery, ammo=battery.capacity)


def _rest(cruise: Cruise, people: list[Id]) -> None:
    for one in people:
        cruise.update(one, Posting, stressed=False)


def _switch(one: Id, file: File) -> None:
    hand = file["crew"][place_in_file(one)]
    hand["department"], hand["cross_trained"] = hand["cross_trained"], hand["department"]


def _postings(cruise: Cruise, ship: Id) -> Iterator[Deal]:
    deal = partial(Deal, Counter.CREW, Purpose.OTHER, icon="crew", ship=ship)
    others = [it for other in cruise.ships if other != ship for it in cruise.people(other)]
    for one in cruise.people(ship):
        posting = cruise.get(one, Posting)
        if second := posting.cross_trained:
            yield deal(
                f"{cruise.name(one)} to {second.title()}",
                about="They are cross-trained.",
                resolve=partial(alter, cruise, ship, partial(_switch, one)),
            )
        for other in others:
            theirs, there = cruise.get(other, Posting), cruise.name(cruise.get(other, Aboard).ship)
            state = f"{theirs.department}{', stressed' * theirs.stressed}"
            label = f"{cruise.name(other)} ({there}, {state})"
            yield deal(
                label,
                about=f"{posting.department.title()}. Two people change ships.",
                resolve=partial(
                    swap_people, cruise, (ship, one), (cruise.get(other, Aboard).ship, other)
                ),
                heading=f"Swap {cruise.name(one)}",
            )


def _stressed(cruise: Cruise, *ships: Id) -> list[Id]:
    return [
        one for ship in ships for one in cruise.people(ship) if cruise.get(one, Posting).stressed
    ]


def _deals(cruise: Cruise) -> Iterator[Deal]:
    if tired := _stressed(cruise, *cruise.ships):
        unsafe = (
            None
            if cruise.here.place in (Place.PORT, Place.PLANET)
            else "Only at a port or a planet"
        )
        yield Deal(
            Counter.CREW,
            Purpose.MEND,
            "Rest",
            "quarters",
            f"All {len(tired)} who are stressed recover.",
            partial(_rest, cruise, tired),
            hours=cruise.almanac.hours["rest"],
            obstacle=unsafe,
        )
    for ship in cruise.ships:
        yield from (*_repairs(cruise, ship), *_postings(cruise, ship))


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    if tired := _stressed(cruise, ship):
        yield Notice(
            "threat",
            f"{len(tired)} stressed",
            "They add no dice until they rest at a port or a planet.",
        )
    batteries = [cruise.get(it, Battery) for it in cruise.get(ship, Armament).weapons]
    if broken := sum(it.damaged for it in batteries):
        yield Notice(
            "repair", f"{counted(broken, 'weapon')} damaged", "A damaged weapon cannot fire."
        )
    if spent := sum(it.capacity - it.ammo for it in batteries):
        yield Notice("torpedo", f"{counted(spent, 'shot')} spent", "A port sells ammunition.")


DOWNTIME = Custom(deals=_deals, notices=_notices)
