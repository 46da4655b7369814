"""Taking on crew, and letting the hurt rest."""

from collections.abc import Iterator
from functools import partial

from components.crew import Crew, Health
from components.identity import Id
from components.voyages import Frozen
from systems.voyage.almanac import File
from systems.voyage.chandlery import fresh_names
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.wear import add_to, alter, edited, place_in_file, refit

_POST = ("station", "post", "room", "department")  # what a replacement takes over


def _new_name(cruise: Cruise) -> str:
    taken = {cruise.name(one) for ship in cruise.ships for one in cruise.get(ship, Crew).members}
    return next(fresh_names(cruise, taken))


def _replacement(cruise: Cruise, dead: Id, file: File) -> None:
    place = place_in_file(dead)
    kept = {key: value for key, value in file["crew"][place].items() if key in _POST}
    file["crew"][place] = kept | {"name": _new_name(cruise)}


def _hiring(cruise: Cruise) -> Iterator[Deal]:
    price = cruise.almanac.prices["hire"]
    for ship in cruise.ships:
        deal = partial(Deal, Counter.CREW, icon="crew", price=price, ashore=True, ship=ship)
        frozen = (cruise.find(ship, Frozen) or Frozen()).names
        for one in cruise.get(ship, Crew).members:
            if one not in cruise.people(ship) and cruise.name(one) not in frozen:
                hire = partial(alter, cruise, ship, partial(_replacement, cruise, one))
                yield deal(
                    Purpose.MEND,
                    f"Replace {cruise.name(one)}",
                    about="An untrained hand takes the post.",
                    resolve=hire,
                )
        for label, hand in cruise.almanac.recruits.items() if cruise.in_port else ():
            file = edited(cruise, ship, add_to("crew", hand | {"name": _new_name(cruise)}))
            fault = cruise.wright.fault(file)
            yield deal(
                Purpose.IMPROVE,
                label,
                about="One more for the crew.",
                resolve=partial(refit, cruise, ship, file),
                obstacle=fault,
                heading="Hire",
                ware=label,
            )


def wounded(cruise: Cruise, ship: Id) -> list[Id]:
    return [
        one for one in cruise.people(ship) if (it := cruise.get(one, Health)).points < it.maximum
    ]


def heal(cruise: Cruise, *ships: Id) -> None:
    for one in (one for ship in ships for one in wounded(cruise, ship)):
        cruise.update(one, Health, points=cruise.get(one, Health).maximum)


def _shore_leave(cruise: Cruise) -> Iterator[Deal]:
    if hurt := sum(len(wounded(cruise, ship)) for ship in cruise.ships):
        almanac, rest = cruise.almanac, partial(heal, cruise, *cruise.ships)
        yield Deal(
            Counter.CREW,
            Purpose.MEND,
            "Shore leave",
            "quarters",
            f"It heals the {hurt} who are hurt.",
            rest,
            hurt * almanac.prices["treatment"],
            almanac.hours["shore_leave"],
            ashore=True,
        )


HIRING = Custom(deals=_hiring)
SHORE_LEAVE = Custom(deals=_shore_leave)
