"""How many people a ship keeps alive, and for how long once that is broken."""

from collections.abc import Iterator

from components.identity import Id
from components.void.ship import DisabledSystems, System, VoidScores
from components.void.voyage import Rations
from components.voyage import Job, JobKind
from systems.core.mechanic import Notice
from systems.voyage.losses import lose_ship
from systems.voyage.table import VoyageMechanic
from systems.voyage.void.data import Subsystem
from systems.voyage.void.table import VoidVoyage
from systems.voyage.wording import DAY

_WEEK = 7  # days


def _per_set(voyage: VoidVoyage, ship: Id) -> int:
    return voyage.get(ship, VoidScores).systems + voyage.data.limits.berths_over_sys


def capacity(voyage: VoidVoyage, ship: Id) -> int:
    return _per_set(voyage, ship) * (2 if voyage.fitted(ship, Subsystem.HYDROPONICS) else 1)


def _aboard(voyage: VoidVoyage, ship: Id) -> int:
    it = voyage.contract
    carrying = it and it.carrier == ship and it.job.kind is JobKind.PASSENGERS
    return len(voyage.people(ship)) + (it.job.load if it and carrying else 0)


def passenger_room(voyage: VoidVoyage, ship: Id) -> int:
    """Sleepers count against life support too."""
    spare = capacity(voyage, ship) - len(voyage.people(ship))
    pods = _per_set(voyage, ship) * voyage.fitted(ship, Subsystem.CRYOPODS)
    return max(0, spare if voyage.fitted(ship, Subsystem.HYDROPONICS) else min(spare, pods))


def _is_failing(voyage: VoidVoyage, ship: Id) -> bool:
    return System.LIFE_SUPPORT in voyage.get(ship, DisabledSystems).disabled or _aboard(
        voyage, ship
    ) > capacity(voyage, ship)


def days_left(voyage: VoidVoyage, ship: Id) -> int:
    """A full ship has a week for each person that it supports, and a smaller crew has longer."""
    used = (voyage.find(ship, Rations) or Rations()).used
    return (_WEEK * capacity(voyage, ship) ** 2 - used) // max(1, _aboard(voyage, ship))


def _breathe(voyage: VoidVoyage, hours: int) -> None:
    for ship in voyage.ships:
        if _is_failing(voyage, ship):
            used = (voyage.find(ship, Rations) or Rations()).used
            voyage.put(ship, Rations(used + _aboard(voyage, ship) * hours // DAY))
            if days_left(voyage, ship) < 0:
                lose_ship(voyage, ship, "runs out of air")
                continue
        if voyage.in_port:
            voyage.drop(ship, Rations)


def _bar(voyage: VoidVoyage, job: Job) -> str | None:
    if (
        job.kind is not JobKind.PASSENGERS
        or (room := passenger_room(voyage, voyage.ships[0])) >= job.load
    ):
        return None
    return f"There is room for {room}" if room else "It needs Hydroponics or Cryopods"


def _notices(voyage: VoidVoyage, ship: Id) -> Iterator[Notice]:
    if _is_failing(voyage, ship):
        yield Notice(
            "atmosphere",
            f"Air for {days_left(voyage, ship)} days",
            "Life support is not coping. Any port fills the stores again.",
        )
    else:
        yield Notice(
            "atmosphere",
            f"{_aboard(voyage, ship)} of {capacity(voyage, ship)} aboard",
            "Life support keeps this many alive for good.",
        )


LIFE_SUPPORT = VoyageMechanic(time=_breathe, bar=_bar, notices=_notices)
