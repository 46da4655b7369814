"""Taking on crew, and letting the hurt rest."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew, Health
from components.identity import BATTLE, Id, Name
from components.ship_file import CrewEntry, ShipFile
from components.voyage import Captain, Fleet
from components.voyage_history import ServiceRecords
from systems.voyage.data import Service
from systems.voyage.losses import swap_people
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import asking_price, has_service
from systems.voyage.refits import alter, place_in_file, rebuild, refit
from systems.voyage.table import VoyageMechanic, VoyageTable


def _names_in_use(voyage: VoyageTable) -> set[str]:
    """A record is kept by name, so those of the dead are never given again."""
    listed = (voyage.name(one) for ship in voyage.ships for one in voyage.get(ship, Crew).members)
    return {*listed, *(it.name for it in voyage.so_far(ServiceRecords).all)}


def new_name(voyage: VoyageTable) -> str:
    return next(fresh_names(voyage, _names_in_use(voyage)))


def empty_posts(voyage: VoyageTable, ship: Id) -> list[Id]:
    frozen, living = voyage.awaiting_revival(ship), voyage.people(ship)
    listed = voyage.get(ship, Crew).members
    return [one for one in listed if one not in living and voyage.name(one) not in frozen]


def take_aboard(voyage: VoyageTable, entry: CrewEntry) -> Id | None:
    """They fill an empty post, or else the first spare berth. Returns them, if there is room."""
    places = [
        (ship, place_in_file(one)) for ship in voyage.ships for one in empty_posts(voyage, ship)
    ]
    places += [(ship, len(voyage.get(ship, Crew).members)) for ship in voyage.ships]
    for ship, place in places:
        seat = next((it.seat for it in (voyage.file(ship).crew or ())[place:]), ())
        if not voyage.builder.fault(
            file := voyage.file(ship).with_member(replace(entry, seat=seat), place)
        ):
            refit(voyage, ship, file)
            return voyage.get(ship, Crew).members[place]
    return None


def _replacement(voyage: VoyageTable, dead: Id, file: ShipFile) -> ShipFile:
    entry = file.member(place := place_in_file(dead))
    kept = tuple(it for it in entry.figures if it[0] in voyage.inherited)
    return file.with_member(CrewEntry(new_name(voyage), entry.seat, kept), place)


def _hiring(voyage: VoyageTable) -> Iterator[VoyageOption]:
    price = voyage.data.prices.hire
    for ship in voyage.ships:
        option = partial(
            VoyageOption, PortTab.CREW, icon="crew", price=price, ashore=True, ship=ship
        )
        for one in empty_posts(voyage, ship):
            yield option(
                Purpose.MEND,
                f"Replace {voyage.name(one)}",
                about="An untrained hand takes the post.",
                resolve=partial(alter, voyage, ship, partial(_replacement, voyage, one)),
            )
        for label, hand in (
            voyage.data.recruits.items() if has_service(voyage, Service.CREW) else ()
        ):
            file = voyage.file(ship).with_member(replace(hand, name=new_name(voyage)))
            fault = voyage.builder.fault(file)
            yield option(
                Purpose.IMPROVE,
                label,
                about="One more for the crew.",
                resolve=partial(refit, voyage, ship, file),
                price=asking_price(voyage, price),
                obstacle=fault,
                heading="Hire",
                ware=label,
            )


def wounded(voyage: VoyageTable, ship: Id) -> list[Id]:
    return [
        one for one in voyage.people(ship) if (it := voyage.get(one, Health)).points < it.maximum
    ]


def heal(voyage: VoyageTable, *ships: Id) -> None:
    for one in (one for ship in ships for one in voyage.people(ship)):
        voyage.heal(one)


def _transfers(voyage: VoyageTable) -> Iterator[VoyageOption]:
    people = [(ship, one, voyage.post_of(ship, one)) for ship, one in voyage.everyone()]
    for (ship, one, post), (there, other, theirs) in itertools.permutations(people, 2):
        if ship != there:
            yield VoyageOption(
                PortTab.CREW,
                Purpose.OTHER,
                f"{voyage.name(other)} ({voyage.name(there)}, {theirs})",
                "crew",
                f"{post.capitalize()}. Two people change ships.",
                partial(swap_people, voyage, (ship, one), (there, other)),
                ship=ship,
                heading=f"Swap {voyage.name(one)}",
            )


def _shore_leave(voyage: VoyageTable) -> Iterator[VoyageOption]:
    if hurt := sum(len(wounded(voyage, ship)) for ship in voyage.ships):
        data, rest = voyage.data, partial(heal, voyage, *voyage.ships)
        yield VoyageOption(
            PortTab.CREW,
            Purpose.MEND,
            "Shore leave",
            "quarters",
            f"It heals the {hurt} who are hurt.",
            rest,
            hurt * data.prices.treatment,
            data.hours.shore_leave,
            ashore=True,
        )


HIRING = VoyageMechanic(options=_hiring)
CHANGING_SHIPS = VoyageMechanic(options=_transfers)
SHORE_LEAVE = VoyageMechanic(options=_shore_leave)


def enrol(
    voyage: VoyageTable, file: ShipFile, captain: str, known: Iterable[CrewEntry] = ()
) -> None:
    """A ship joins the fleet. All but the `known` get names that nobody in it has had."""
    taken, crew = _names_in_use(voyage) - {it.name or "" for it in known}, []
    for it in file.crew or ():
        name = it.name if it.name and it.name not in taken else next(fresh_names(voyage, taken))
        taken.add(name)
        crew.append(replace(it, name=name))
    file = replace(file, crew=tuple(crew))
    ship = next(free for n in itertools.count(1) if not voyage.has(free := f"ship-{n}", Name))
    rebuild(voyage, ship, file, voyage, lambda entity: None)
    voyage.put(ship, Captain(captain))
    voyage.update(BATTLE, Fleet, ships=(*voyage.ships, ship))


def fresh_names(voyage: VoyageTable, taken: set[str]) -> Iterator[str]:
    names = voyage.data.crew_names
    start = voyage.dice_for("names", voyage.hour).face(len(names))
    numbered = (
        f"{name}{f' {n}' * (n > 1)}"
        for n in itertools.count(1)
        for name in names[start:] + names[:start]
    )
    return (name for name in numbered if name not in taken)
