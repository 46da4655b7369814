"""Repairing HUL and systems, at a starbase or by cannibalising, and improving the ship."""

from collections.abc import Callable, Iterator
from functools import partial

from components.hull import Hull
from components.identity import Id, Pedigree
from components.starships import Outages, Ratings, System
from components.voyages import Improvements, Spoils
from systems.voyage.almanac import File
from systems.voyage.chandlery import asking, give_up
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.wear import alter, refit, take_from

_STATS = {"hul": "HUL", "eng": "ENG", "sys": "SYS", "shields": "Shields"}


def mend_hull(cruise: Cruise, ship: Id, points: int) -> None:
    hull = cruise.get(ship, Hull)
    cruise.update(ship, Hull, points=min(hull.maximum, hull.points + points))


def _restart(cruise: Cruise, ship: Id, *systems: System) -> None:
    """Building it afresh brings back the Shields, the tanks and the mind that were off."""
    cruise.put(
        ship, Outages(tuple(it for it in cruise.get(ship, Outages).disabled if it not in systems))
    )
    refit(cruise, ship, cruise.get(ship, Pedigree).file)


def _overhaul(cruise: Cruise, ship: Id, give: Callable[[], object]) -> None:
    give()
    mend_hull(cruise, ship, cruise.almanac.limits["hull_from_parts"])
    _restart(cruise, ship, *System)


def _from_the_hull(cruise: Cruise, ship: Id, system: System) -> None:
    points = cruise.get(ship, Hull).points
    alter(cruise, ship, lambda file: file.update(hul=file["hul"] - 1))
    cruise.update(ship, Hull, points=min(points, cruise.get(ship, Hull).maximum))
    _restart(cruise, ship, system)


def _cannibalising(cruise: Cruise, ship: Id, harmed: bool) -> Iterator[Deal]:
    file, points = cruise.file(ship), cruise.almanac.limits["hull_from_parts"]
    deal = partial(
        Deal,
        Counter.REPAIR,
        Purpose.SACRIFICE,
        icon="repair",
        hours=cruise.almanac.hours["repair"],
        ship=ship,
    )
    for system in cruise.get(ship, Outages).disabled:
        about, thin = (
            "The parts cost 1 of its most HUL, for good.",
            None if file["hul"] > 1 else "There is no hull to spare",
        )
        yield deal(
            f"Patch the {system}",
            about=about,
            resolve=partial(_from_the_hull, cruise, ship, system),
            obstacle=thin,
            ware=system.value,
        )
    about = f"It is lost, and its parts mend {points} HUL and every system."
    for ware in cruise.wright.wares(cruise.get(ship, Pedigree).file) if harmed else ():
        if ware.key == "subsystems" and ware.kind in file.get(ware.key, ()):
            strip = partial(alter, cruise, ship, take_from(ware.key, ware.kind))
            busy = "Not with a load aboard" if cruise.contract and cruise.contract.carrier else None
            yield deal(
                ware.name,
                about=about,
                resolve=partial(_overhaul, cruise, ship, strip),
                heading="Cannibalise",
                obstacle=busy,
            )
    for prize in cruise.one(Spoils).prizes if harmed else ():
        yield deal(
            prize.name,
            about=about,
            resolve=partial(_overhaul, cruise, ship, partial(give_up, cruise, prize)),
            heading="Cannibalise",
        )


def _repairs(cruise: Cruise) -> Iterator[Deal]:
    prices, week = cruise.almanac.prices, cruise.almanac.hours["repair"]
    for ship in cruise.ships:
        hull, disabled = cruise.get(ship, Hull), cruise.get(ship, Outages).disabled
        deal = partial(Deal, Counter.REPAIR, Purpose.MEND, icon="repair", ashore=True, ship=ship)
        for system in disabled:
            yield deal(
                f"Repair the {system}",
                about="At a starbase.",
                resolve=partial(_restart, cruise, ship, system),
                price=prices["system"],
            )
        if missing := hull.maximum - hull.points:
            points = max(1, min(missing, cruise.money // prices["hull"]))
            yield deal(
                f"Repair {points} HUL",
                about="At a starbase.",
                resolve=partial(mend_hull, cruise, ship, points),
                price=points * prices["hull"],
                hours=week,
            )
        yield from _cannibalising(cruise, ship, bool(missing or disabled))


def upgrade_price(cruise: Cruise, ship: Id, stat: str) -> int:
    prices, earlier = (
        cruise.almanac.prices,
        (cruise.find(ship, Improvements) or Improvements()).stats,
    )
    return asking(
        cruise, ship, min(prices["dearest_stat"], prices["stat"] * (1 + earlier.count(stat)))
    )


def _add_point(cruise: Cruise, stat: str, file: File) -> None:
    """A file's score is a roll of the dice, so any points past the highest are kept apart."""
    holder = file if file[stat] < cruise.almanac.limits["score"] else file.setdefault("raised", {})
    holder[stat] = holder.get(stat, 0) + 1


def _raise(cruise: Cruise, ship: Id, stat: str) -> None:
    alter(cruise, ship, partial(_add_point, cruise, stat))
    cruise.put(
        ship, Improvements((*(cruise.find(ship, Improvements) or Improvements()).stats, stat))
    )


def _cure(cruise: Cruise, quirk: str, file: File) -> None:
    file["quirks"].remove(quirk)
    for stat, shift in cruise.almanac.flaws[quirk].items():
        for _ in range(shift):
            _add_point(cruise, stat, file)


def _improvements(cruise: Cruise) -> Iterator[Deal]:
    almanac = cruise.almanac
    for ship in cruise.ships if cruise.in_port else ():
        file, ratings, deal = (
            cruise.file(ship),
            cruise.get(ship, Ratings),
            partial(Deal, Counter.OUTFIT, Purpose.IMPROVE, ashore=True, ship=ship),
        )
        scores = cruise.get(ship, Hull).maximum, ratings.engines, ratings.systems, file["shields"]
        for (stat, name), score in zip(_STATS.items(), scores, strict=True):
            top = (
                f"It goes no higher than {almanac.limits['score']}"
                if score >= almanac.limits["score"]
                else None
            )
            yield deal(
                f"{name} {score} → {score + 1}",
                "boost",
                "Each time costs more.",
                partial(_raise, cruise, ship, stat),
                upgrade_price(cruise, ship, stat),
                obstacle=top,
                heading="Raise a score",
                ware=stat,
            )
        for ware in cruise.wright.wares(cruise.get(ship, Pedigree).file):
            if ware.kind in almanac.flaws and ware.kind in file.get("quirks", ()):
                cure, about = (
                    partial(alter, cruise, ship, partial(_cure, cruise, ware.kind)),
                    f"{ware.about} Any good in it stays.",
                )
                yield deal(
                    f"Remove {ware.name}",
                    "dice",
                    about,
                    cure,
                    almanac.prices["quirk"],
                    almanac.hours["repair"],
                    ware=ware.kind,
                )


STARBASE = Custom(deals=_repairs)
IMPROVEMENTS = Custom(deals=_improvements)
