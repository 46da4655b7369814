"""Repairing HUL and systems, at a starbase or by cannibalising."""

from collections.abc import Callable, Iterator
from functools import partial

from components.hull import Hull
from components.identity import Id
from components.void.ship import DisabledSystems, System
from components.void.voyage import Score
from components.voyage import Loot
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.prizes import give_up
from systems.voyage.refits import alter, mend_hull, refit
from systems.voyage.table import VoyageMechanic
from systems.voyage.void.data import SUBSYSTEMS_SLOT
from systems.voyage.void.table import VoidVoyage


def _restart(voyage: VoidVoyage, ship: Id, *systems: System) -> None:
    """Building it afresh brings back the Shields, the tanks and the mind that were off."""
    voyage.put(
        ship,
        DisabledSystems(
            tuple(it for it in voyage.get(ship, DisabledSystems).disabled if it not in systems)
        ),
    )
    refit(voyage, ship, voyage.file(ship))


def _overhaul(voyage: VoidVoyage, ship: Id, give: Callable[[], object]) -> None:
    give()
    mend_hull(voyage, ship, voyage.data.limits.hull_from_parts)
    _restart(voyage, ship, *System)


def _from_the_hull(voyage: VoidVoyage, ship: Id, system: System) -> None:
    points = voyage.get(ship, Hull).points
    alter(voyage, ship, lambda file: file.adjusted(Score.HUL.value, -1))
    voyage.update(ship, Hull, points=min(points, voyage.get(ship, Hull).maximum))
    _restart(voyage, ship, system)


def _cannibalising(voyage: VoidVoyage, ship: Id, harmed: bool) -> Iterator[VoyageOption]:
    file, points = voyage.file(ship), voyage.data.limits.hull_from_parts
    option = partial(
        VoyageOption,
        PortTab.REPAIR,
        Purpose.SACRIFICE,
        icon="repair",
        hours=voyage.data.hours.repair,
        ship=ship,
    )
    for system in voyage.get(ship, DisabledSystems).disabled:
        about, thin = (
            "The parts cost 1 of its most HUL, for good.",
            None if file.number(Score.HUL) > 1 else "There is no hull to spare",
        )
        yield option(
            f"Patch the {system.label}",
            about=about,
            resolve=partial(_from_the_hull, voyage, ship, system),
            obstacle=thin,
            ware=system.value,
        )
    about = f"It is lost, and its parts mend {points} HUL and every system."
    for ware in voyage.builder.wares(voyage.file(ship)) if harmed else ():
        if ware.slot == SUBSYSTEMS_SLOT and file.count(ware.kind, ware.slot):
            strip = partial(refit, voyage, ship, file.without(ware.slot, ware.kind))
            busy = "Not with a load aboard" if voyage.contract and voyage.contract.carrier else None
            yield option(
                ware.name,
                about=about,
                resolve=partial(_overhaul, voyage, ship, strip),
                heading="Cannibalise",
                obstacle=busy,
            )
    for prize in voyage.one(Loot).prizes if harmed else ():
        yield option(
            prize.name,
            about=about,
            resolve=partial(_overhaul, voyage, ship, partial(give_up, voyage, prize)),
            heading="Cannibalise",
        )


def _repairs(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    prices, week = voyage.data.prices, voyage.data.hours.repair
    for ship in voyage.ships:
        hull, disabled = voyage.get(ship, Hull), voyage.get(ship, DisabledSystems).disabled
        option = partial(
            VoyageOption, PortTab.REPAIR, Purpose.MEND, icon="repair", ashore=True, ship=ship
        )
        for system in disabled:
            yield option(
                f"Repair the {system.label}",
                about="At a starbase.",
                resolve=partial(_restart, voyage, ship, system),
                price=prices.system,
            )
        if missing := hull.maximum - hull.points:
            points = max(1, min(missing, voyage.money // prices.hull))
            yield option(
                f"Repair {points} HUL",
                about="At a starbase.",
                resolve=partial(mend_hull, voyage, ship, points),
                price=points * prices.hull,
                hours=week,
            )
        yield from _cannibalising(voyage, ship, bool(missing or disabled))


PORT_REPAIRS = VoyageMechanic(options=_repairs)
