"""How many people a ship keeps alive, and for how long once that is broken."""

from collections.abc import Iterator

from components.identity import Id
from components.starships import Outages, Ratings, System
from components.voyages import Errand, Posted, Rations
from systems.core.rulebook import Notice
from systems.voyage.cruise import DAY, Cruise, Custom
from systems.voyage.losses import lose_ship

_WEEK = 7  # days


def _per_set(cruise: Cruise, ship: Id) -> int:
    return cruise.get(ship, Ratings).systems + cruise.almanac.limits["berths_over_sys"]


def capacity(cruise: Cruise, ship: Id) -> int:
    return _per_set(cruise, ship) * (2 if cruise.fitted(ship, "hydroponics") else 1)


def _aboard(cruise: Cruise, ship: Id) -> int:
    it = cruise.contract
    carrying = it and it.carrier == ship and it.job.errand is Errand.PASSENGERS
    return len(cruise.people(ship)) + (it.job.load if it and carrying else 0)


def passenger_room(cruise: Cruise, ship: Id) -> int:
    """Sleepers count against life support too."""
    spare = capacity(cruise, ship) - len(cruise.people(ship))
    pods = _per_set(cruise, ship) * cruise.fitted(ship, "cryopods")
    return max(0, spare if cruise.fitted(ship, "hydroponics") else min(spare, pods))


def _is_failing(cruise: Cruise, ship: Id) -> bool:
    return System.LIFE_SUPPORT in cruise.get(ship, Outages).disabled or _aboard(
        cruise, ship
    ) > capacity(cruise, ship)


def days_left(cruise: Cruise, ship: Id) -> int:
    """A full ship has a week for each person that it supports, and a smaller crew has longer."""
    used = (cruise.find(ship, Rations) or Rations()).used
    return (_WEEK * capacity(cruise, ship) ** 2 - used) // max(1, _aboard(cruise, ship))


def _breathe(cruise: Cruise, hours: int) -> None:
    for ship in cruise.ships:
        if _is_failing(cruise, ship):
            used = (cruise.find(ship, Rations) or Rations()).used
            cruise.put(ship, Rations(used + _aboard(cruise, ship) * hours // DAY))
            if days_left(cruise, ship) < 0:
                lose_ship(cruise, ship, "runs out of air")
                continue
        if cruise.in_port:
            cruise.drop(ship, Rations)


def _bar(cruise: Cruise, job: Posted) -> str | None:
    if (
        job.errand is not Errand.PASSENGERS
        or (room := passenger_room(cruise, cruise.ships[0])) >= job.load
    ):
        return None
    return f"There is room for {room}" if room else "It needs Hydroponics or Cryopods"


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    if _is_failing(cruise, ship):
        yield Notice(
            "atmosphere",
            f"Air for {days_left(cruise, ship)} days",
            "Life support is not coping. Any port fills the stores again.",
        )
    else:
        yield Notice(
            "atmosphere",
            f"{_aboard(cruise, ship)} of {capacity(cruise, ship)} aboard",
            "Life support keeps this many alive for good.",
        )


LIFE_SUPPORT = Custom(time=_breathe, bar=_bar, notices=_notices)
