"""Repairs by the hour and the Credit."""

from collections.abc import Callable, Iterator
from functools import partial

from components.dice import D6
from components.hull import Hull
from components.identity import Id
from components.solar.ship import Attributes, Destruction, Durability, Scale, SolarScores
from systems.checks.solar import Check
from systems.core.mechanic import Notice
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import mend_hull
from systems.voyage.solar.table import SolarVoyage
from systems.voyage.table import VoyageMechanic


def repair_check(voyage: SolarVoyage, ship: Id) -> Check:
    """The cleverest in the fleet does the work."""
    people = (one for each in voyage.ships for one in voyage.people(each))
    return Check(
        max(voyage.get(one, Attributes).intellect for one in people),
        voyage.get(ship, Destruction).score,
    )


def _restore_hull(voyage: SolarVoyage, ship: Id) -> int:
    mend_hull(voyage, ship, voyage.chance.total(D6, "Hull"))
    return voyage.get(ship, Hull).points


def _restore_durability(voyage: SolarVoyage, ship: Id) -> int:
    voyage.update(ship, Durability, points=(now := voyage.get(ship, Durability).points + 1))
    return now


def _remove_destruction(voyage: SolarVoyage, ship: Id) -> int:
    voyage.put(ship, Destruction(now := voyage.get(ship, Destruction).score - 1))
    return now


def _attempt(
    voyage: SolarVoyage, ship: Id, figure: str, work: Callable[[SolarVoyage, Id], int]
) -> None:
    if repair_check(voyage, ship).roll(voyage.chance, "Intellect").passed:
        voyage.note(f"{voyage.name(ship)}: its {figure} is now {work(voyage, ship)}")
    else:
        voyage.note(f"{voyage.name(ship)}: the work on its {figure} comes to nothing")


def _attempts(voyage: SolarVoyage) -> Iterator[VoyageOption]:
    prices = voyage.data.prices
    by_scale = {
        Scale.VEHICLE: prices.vehicle,
        Scale.STARSHIP: prices.starship,
        Scale.STATION: prices.space_station,
    }
    for ship in voyage.ships:
        hull, durability = voyage.get(ship, Hull), voyage.get(ship, Durability)
        check, price = repair_check(voyage, ship), by_scale[voyage.get(ship, SolarScores).scale]
        for figure, label, work, wanted in (
            ("Destruction", "Remove 1 Destruction", _remove_destruction, check.difficulty),
            ("Hull", "Restore d6 Hull", _restore_hull, hull.maximum - hull.points),
            (
                "Durability",
                "Restore 1 Durability",
                _restore_durability,
                durability.maximum - durability.points,
            ),
        ):
            if wanted:
                yield VoyageOption(
                    PortTab.REPAIR,
                    Purpose.MEND,
                    label,
                    "repair",
                    "A failure still costs the time and the money.",
                    partial(_attempt, voyage, ship, figure, work),
                    price,
                    voyage.data.hours.repair,
                    f"Intellect test {check.outlook}",
                    float(check.pass_chance),
                    ashore=True,
                    ship=ship,
                )


def _affordable(voyage: SolarVoyage) -> VoyageOption | None:
    return next((it for it in _attempts(voyage) if it.price <= voyage.money and it.chance), None)


def _keep_at_it(voyage: SolarVoyage) -> None:
    while attempt := _affordable(voyage):
        voyage.earn(-attempt.price)
        attempt.resolve()
        voyage.pass_time(attempt.hours)


def _options(voyage: SolarVoyage) -> Iterator[VoyageOption]:
    if voyage.in_port and _affordable(voyage):
        yield VoyageOption(
            PortTab.REPAIR,
            Purpose.OTHER,
            "Keep repairing",
            "check",
            "The attempts below, in order, until all is mended or the Credits run out.",
            partial(_keep_at_it, voyage),
            ashore=True,
        )
    yield from _attempts(voyage)


def _notices(voyage: SolarVoyage, ship: Id) -> Iterator[Notice]:
    durability = voyage.get(ship, Durability)
    if score := voyage.get(ship, Destruction).score:
        about = f"In battle, one more critical will blow the ship up on {score + 1} in 6."
        yield Notice("nova", f"Destruction {score}", about)
    if durability.points < durability.maximum:
        yield Notice(
            "power",
            f"Durability {durability.points}/{durability.maximum}",
            "At 0 the ship has no power.",
        )


PORT_REPAIRS = VoyageMechanic(options=_options, notices=_notices)
