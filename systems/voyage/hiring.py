"""Taking on crew, and letting the hurt rest."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew, Health
from components.identity import BATTLE, Id, Name
from components.ship_file import CrewEntry, ShipFile
from components.voyage import Captain, Fleet, FleetLocation, Sector
from systems.core.chance import Stream
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import alter, place_in_file, rebuild, refit
from systems.voyage.table import VoyageMechanic, VoyageTable


def _new_name(voyage: VoyageTable) -> str:
    taken = {voyage.name(one) for ship in voyage.ships for one in voyage.get(ship, Crew).members}
    return next(fresh_names(voyage, taken))


def _replacement(voyage: VoyageTable, dead: Id, file: ShipFile) -> ShipFile:
    entry = file.member(place := place_in_file(dead))
    kept = tuple(it for it in entry.figures if it[0] in voyage.inherited)
    return file.with_member(CrewEntry(_new_name(voyage), entry.seat, kept), place)


def _hiring(voyage: VoyageTable) -> Iterator[VoyageOption]:
    price = voyage.data.prices.hire
    for ship in voyage.ships:
        option = partial(
            VoyageOption, PortTab.CREW, icon="crew", price=price, ashore=True, ship=ship
        )
        frozen = voyage.awaiting_revival(ship)
        for one in voyage.get(ship, Crew).members:
            if one not in voyage.people(ship) and voyage.name(one) not in frozen:
                hire = partial(alter, voyage, ship, partial(_replacement, voyage, one))
                yield option(
                    Purpose.MEND,
                    f"Replace {voyage.name(one)}",
                    about="An untrained hand takes the post.",
                    resolve=hire,
                )
        for label, hand in voyage.data.recruits.items() if voyage.in_port else ():
            file = voyage.file(ship).with_member(replace(hand, name=_new_name(voyage)))
            fault = voyage.builder.fault(file)
            yield option(
                Purpose.IMPROVE,
                label,
                about="One more for the crew.",
                resolve=partial(refit, voyage, ship, file),
                obstacle=fault,
                heading="Hire",
                ware=label,
            )


def wounded(voyage: VoyageTable, ship: Id) -> list[Id]:
    return [
        one for one in voyage.people(ship) if (it := voyage.get(one, Health)).points < it.maximum
    ]


def heal(voyage: VoyageTable, *ships: Id) -> None:
    for one in (one for ship in ships for one in wounded(voyage, ship)):
        voyage.update(one, Health, points=voyage.get(one, Health).maximum)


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
SHORE_LEAVE = VoyageMechanic(options=_shore_leave)


def enrol(voyage: VoyageTable, file: ShipFile, captain: str) -> None:
    """A ship joins the fleet. Its crew get names that nobody in the fleet has."""
    taken = {voyage.name(one) for it in voyage.ships for one in voyage.get(it, Crew).members}
    names = fresh_names(voyage, taken)
    spare = zip(file.crew or (), names, strict=False)
    file = replace(file, crew=tuple(replace(it, name=it.name or name) for it, name in spare))
    ship = next(it for n in itertools.count(1) if not voyage.has(it := f"ship-{n}", Name))
    rebuild(voyage, ship, file, voyage, lambda entity: None)
    voyage.put(ship, Captain(captain))
    voyage.update(BATTLE, Fleet, ships=(*voyage.ships, ship))


def fresh_names(voyage: VoyageTable, taken: set[str]) -> Iterator[str]:
    names = voyage.data.crew_names
    start = Stream(f"names:{voyage.one(Sector).seed}:{voyage.one(FleetLocation).hour}").face(
        len(names)
    )
    numbered = (
        f"{name}{f' {n}' * (n > 1)}"
        for n in itertools.count(1)
        for name in names[start:] + names[:start]
    )
    return (name for name in numbered if name not in taken)
