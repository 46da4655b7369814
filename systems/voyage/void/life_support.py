"""How many people a ship keeps alive, for how long once that is broken, and short rations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Health
from components.identity import BATTLE, Id
from components.void.ship import DisabledSystems, System, VoidScores
from components.void.voyage import Rations, ShortRations
from components.voyage import Contract, Job, JobKind
from systems.core.mechanic import Notice
from systems.criticals.void.disabled_systems import outage
from systems.voyage.frozen_crew import freeze_the_fallen
from systems.voyage.losses import lose_ship
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import BattleResult, VoyageMechanic
from systems.voyage.void.data import Subsystem
from systems.voyage.void.table import VoidVoyage
from systems.voyage.wording import DAY, sentence

_WEEK = 7  # days


def _per_set(voyage: VoidVoyage, ship: Id) -> int:
    return voyage.get(ship, VoidScores).systems + voyage.data.limits.berths_over_sys


def capacity(voyage: VoidVoyage, ship: Id) -> int:
    return _per_set(voyage, ship) * (2 if voyage.fitted(ship, Subsystem.HYDROPONICS) else 1)


def _crew(voyage: VoidVoyage, ship: Id) -> int:
    """With the frozen, who count against life support too."""
    return len(voyage.people(ship)) + len(voyage.awaiting_revival(ship))


def _aboard(voyage: VoidVoyage, ship: Id) -> int:
    it = voyage.contract
    carrying = it and it.carrier == ship and it.job.kind is JobKind.PASSENGERS
    return _crew(voyage, ship) + (it.job.load if it and carrying else 0)


def passenger_room(voyage: VoidVoyage, ship: Id) -> int:
    """Sleepers count against life support too."""
    spare = capacity(voyage, ship) - _crew(voyage, ship)
    pods = _per_set(voyage, ship) * voyage.fitted(ship, Subsystem.CRYOPODS)
    return max(0, spare if voyage.fitted(ship, Subsystem.HYDROPONICS) else min(spare, pods))


def _is_failing(voyage: VoidVoyage, ship: Id) -> bool:
    return System.LIFE_SUPPORT in voyage.get(ship, DisabledSystems).disabled or _aboard(
        voyage, ship
    ) > capacity(voyage, ship)


def _stretch(voyage: VoidVoyage, ship: Id) -> int:
    return voyage.data.limits.rationing if voyage.has(ship, ShortRations) else 1


def days_left(voyage: VoidVoyage, ship: Id) -> int:
    """A full ship has a week for each person that it supports, and a smaller crew has longer."""
    used = (voyage.find(ship, Rations) or Rations()).used
    stores = _WEEK * capacity(voyage, ship) ** 2 - used
    return stores * _stretch(voyage, ship) // max(1, _aboard(voyage, ship))


def _go_hungry(voyage: VoidVoyage, ship: Id, hours: int) -> None:
    weeks = voyage.hour // (_WEEK * DAY) - (voyage.hour - hours) // (_WEEK * DAY)
    for one in voyage.people(ship):
        left = voyage.get(one, Health).points - weeks * voyage.data.limits.hunger
        voyage.update(one, Health, points=max(1, left))


def _breathe(voyage: VoidVoyage, hours: int) -> None:
    for ship in voyage.ships:
        if voyage.has(ship, ShortRations):
            _go_hungry(voyage, ship, hours)
        if _is_failing(voyage, ship):
            used = (voyage.find(ship, Rations) or Rations()).used
            eaten = _aboard(voyage, ship) * hours // DAY // _stretch(voyage, ship)
            voyage.put(ship, Rations(used + eaten))
            if days_left(voyage, ship) < 0:
                lose_ship(voyage, ship, "runs out of air")
                continue
        if voyage.in_port:
            voyage.drop(ship, Rations)
        if not _is_crowded(voyage, ship) and (voyage.in_port or not _is_failing(voyage, ship)):
            voyage.drop(ship, ShortRations)


def _is_crowded(voyage: VoidVoyage, ship: Id) -> bool:
    passengers = _aboard(voyage, ship) - _crew(voyage, ship)
    return passengers > passenger_room(voyage, ship)


def _liner(voyage: VoidVoyage) -> Id:
    """The ship that would take passengers."""
    return max(voyage.ships, key=lambda it: (passenger_room(voyage, it), capacity(voyage, it)))


def _bar(voyage: VoidVoyage, job: Job) -> str | None:
    ship = _liner(voyage)
    room = max(0, capacity(voyage, ship) - _crew(voyage, ship))
    return (
        f"There is room for {room}" if job.kind is JobKind.PASSENGERS and job.load > room else None
    )


def _hunger_words(voyage: VoidVoyage) -> str:
    return f"the crew lose {voyage.data.limits.hunger} STR a week"


def _remark(voyage: VoidVoyage, job: Job) -> str | None:
    if job.kind is JobKind.PASSENGERS and passenger_room(voyage, _liner(voyage)) < job.load:
        return f"With no room to spare, {_hunger_words(voyage)} on short rations."
    return None


def _embark(voyage: VoidVoyage, contract: Contract) -> None:
    if contract.job.kind is JobKind.PASSENGERS:
        voyage.put(BATTLE, replace(contract, carrier=(ship := _liner(voyage))))
        if _is_crowded(voyage, ship):
            voyage.put(ship, ShortRations())


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    for ship in voyage.ships if not voyage.in_port else ():
        if _is_failing(voyage, ship) and not voyage.has(ship, ShortRations):
            times = voyage.data.limits.rationing
            yield VoyageOption(
                PortTab.CREW,
                Purpose.OTHER,
                "Ration the stores",
                "atmosphere",
                f"They last {times} times as long, and {_hunger_words(voyage)}.",
                partial(voyage.put, ship, ShortRations()),
                ship=ship,
            )


def _freeze(voyage: VoidVoyage, after: BattleResult) -> None:
    def room(ship: Id) -> int:
        pods = _per_set(voyage, ship) * voyage.fitted(ship, Subsystem.CRYOPODS)
        return 0 if outage(voyage, ship) else pods - len(voyage.awaiting_revival(ship))

    freeze_the_fallen(voyage, after, room)


def _notices(voyage: VoidVoyage, ship: Id) -> Iterator[Notice]:
    if voyage.has(ship, ShortRations):
        yield Notice(
            "threat", "Short rations", sentence(f"{_hunger_words(voyage)}, but never the last")
        )
    if frozen := voyage.awaiting_revival(ship):
        yield Notice("cryogenics", f"{len(frozen)} frozen", "A port can revive them.")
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


LIFE_SUPPORT = VoyageMechanic(
    options=_options,
    time=_breathe,
    bar=_bar,
    remark=_remark,
    loaded=_embark,
    unloaded=lambda voyage, it: voyage.drop(it.carrier, ShortRations),
    after_battle=_freeze,
    notices=_notices,
)
