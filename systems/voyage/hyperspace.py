"""Fuel: what a jump and a take-off burn, and buying and scooping more."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6
from components.hull import Hull
from components.identity import Id
from components.shields import ShieldPool
from components.starships import Stores, System
from components.voyages import (
    Encounter,
    Errand,
    Place,
    Posted,
    Sector,
    Site,
    Unshipped,
    Whereabouts,
)
from systems.core.chance import Chance
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.core.rulebook import Notice
from systems.core.state import Change
from systems.criticals.outages import outage
from systems.voyage.cruise import DAY, Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.sector import to_port
from systems.voyage.travel import Route, Way, journeys, usual_ambush


def half(amount: int) -> int:
    return -(-amount // 2)


def _stays_in_orbit(cruise: Cruise, ship: Id) -> bool:
    return bool(cruise.fitted(ship, "shuttle-bay")) and not cruise.has(ship, Unshipped)


def _crawling(cruise: Cruise) -> list[Id]:
    return [ship for ship in cruise.ships if outage(cruise, ship, System.GRAVDRIVE)]


def _grounded(cruise: Cruise, verb: str) -> str | None:
    stuck = (ship for ship in _crawling(cruise) if not _stays_in_orbit(cruise, ship))
    return next((f"With its gravdrive off, {cruise.name(it)} cannot {verb}" for it in stuck), None)


def _bar(cruise: Cruise, job: Posted) -> str | None:
    landing = job.errand is Errand.SURVEY and cruise.sites[job.goal].place is Place.PLANET
    return _grounded(cruise, "land") if landing else None


def take_off(cruise: Cruise, ship: Id, site: Site) -> int:
    if _stays_in_orbit(cruise, ship):
        return 0
    return max(0, site.gravity - cruise.fitted(ship, "antigravity-plating"))


def _lift(cruise: Cruise) -> tuple[int, dict[Id, int]]:
    """The price, as a port sells that Fuel on the pad, and what else each ship must burn."""
    landed, price = cruise.one(Whereabouts).landed, cruise.almanac.prices["fuel"]
    needs = {ship: take_off(cruise, ship, cruise.here) * landed for ship in cruise.ships}
    bill = price * sum(needs.values())
    return (
        (bill, dict.fromkeys(needs, 0)) if cruise.in_port and bill <= cruise.money else (0, needs)
    )


def _way(cruise: Cruise, steps: Route, label: str, thrifty: bool, quick: bool) -> Way:
    almanac, (price, lift) = cruise.almanac, _lift(cruise)

    def fuel(hexes: int) -> int:
        return half(hexes) if thrifty else hexes

    def hours(hexes: int) -> int:
        days = hexes * almanac.hours["hex"] // DAY
        return DAY * (half(days) if quick else days) + almanac.hours["crawl"] * bool(
            _crawling(cruise)
        )

    def arrive(hexes: int, ambushed: bool) -> None:
        for ship in cruise.ships:
            cruise.update(
                ship, Stores, fuel=cruise.get(ship, Stores).fuel - fuel(hexes) - lift[ship]
            )
            if cruise.fitted(ship, "faulty-jumpdrive"):
                minutes = 10 * cruise.chance.total(D6, "reactor")
                cruise.note(
                    f"{cruise.name(ship)}'s reactor is off for {minutes} minutes"
                    + ", so it has no Shields" * ambushed
                )

    need = fuel(len(steps))
    left = min(cruise.get(ship, Stores).fuel - need - lift[ship] for ship in cruise.ships)
    broken = next(
        filter(None, (outage(cruise, ship, System.JUMPDRIVE) for ship in cruise.ships)), None
    )
    dry = cruise.sites[steps[-1]].place is not Place.GIANT and left < to_port(
        cruise.one(Sector).sites, steps[-1]
    )
    return Way(
        label,
        "Through hyperspace."
        + " With no gravdrive, it must first crawl clear." * bool(_crawling(cruise))
        + " The price is the Fuel for taking off." * bool(price),
        f"{need + max(lift.values())} Fuel",
        hours,
        arrive,
        usual_ambush(cruise),
        broken
        or (_grounded(cruise, "take off") if cruise.one(Whereabouts).landed else None)
        or ("Not enough Fuel" if left < 0 else None),
        "It leaves too little Fuel to reach a port" * dry,
        price=price,
    )


def _drives(cruise: Cruise) -> int:
    return min(cruise.fitted(ship, "advanced-jumpdrive") for ship in cruise.ships)


def _ways(cruise: Cruise, steps: Route) -> Iterator[Way]:
    if _drives(cruise) == 1:
        yield _way(cruise, steps, "Thrifty jump", thrifty=True, quick=False)
        yield _way(cruise, steps, "Quick jump", thrifty=False, quick=True)
    else:
        yield _way(cruise, steps, "Jump", thrifty=_drives(cruise) > 1, quick=_drives(cruise) > 1)


def _caution(cruise: Cruise, job: Posted) -> str | None:
    goal, out = cruise.sites[job.goal], cruise.here.hex.distance(job.goal)
    for ship in cruise.ships:
        need = half(out) if _drives(cruise) else out
        if goal.place is not Place.PORT:
            need += to_port(cruise.one(Sector).sites, job.goal) + take_off(cruise, ship, goal) * (
                not job.foes
            )
        if need > (most := cruise.get(ship, Stores).most_fuel):
            return f"There and on to a port takes {need} Fuel, and the tank holds {most}"
    return None


def has_refinery(site: Site) -> bool:
    return site.place is Place.GIANT and site.market > 0


def _fill(cruise: Cruise, ship: Id, fuel: int) -> None:
    cruise.update(ship, Stores, fuel=cruise.get(ship, Stores).fuel + fuel)


def scooped(hull: int, chance: Chance) -> tuple[int, bool]:
    """The HUL that is left, and whether it got the Fuel."""
    left = hull - chance.total(D6, "HUL")
    return max(1, left), left >= 0


def _scoop(cruise: Cruise, ship: Id) -> None:
    hull, got = scooped(cruise.get(ship, Hull).points, cruise.chance)
    cruise.update(ship, Hull, points=hull)
    _fill(cruise, ship, got)
    cruise.note(f"{cruise.name(ship)} scooped {int(got) or 'no'} Fuel, and has {hull} HUL")


def _fuelling(cruise: Cruise) -> Iterator[Deal]:
    price, site = cruise.almanac.prices["fuel"], cruise.here
    for ship in cruise.ships:
        stores, hull = cruise.get(ship, Stores), cruise.get(ship, Hull).points
        if not (room := stores.most_fuel - stores.fuel):
            continue
        fuel, deal = (
            max(1, min(room, cruise.money // price)),
            partial(Deal, Counter.REPAIR, ship=ship, icon="fuel"),
        )
        yield deal(
            Purpose.SUPPLY,
            f"Buy {fuel} Fuel",
            about="From a port, or a gas giant's refinery.",
            resolve=partial(_fill, cruise, ship, fuel),
            price=fuel * price,
            ashore=not has_refinery(site),
        )
        if cruise.fitted(ship, "fuel-scoop"):
            chance = chance_that(lambda dice: scooped(hull, dice)[1])  # noqa: B023
            yield deal(
                Purpose.SACRIFICE,
                "Scoop 1 Fuel",
                about="It costs d6 HUL, but never the last.",
                resolve=partial(_scoop, cruise, ship),
                hours=cruise.almanac.hours["scoop"],
                odds=f"{percent(chance)} to get it",
                chance=float(chance),
                obstacle=outage(cruise, ship, System.GRAVDRIVE)
                if site.place is Place.GIANT
                else "Only at a gas giant",
            )


def _handicaps(cruise: Cruise) -> Iterator[Change]:
    for ship in cruise.with_any("faulty-jumpdrive") if not cruise.one(Encounter).errand else ():
        yield Change(ship, ShieldPool, ShieldPool(0, cruise.get(ship, ShieldPool).maximum))


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    stores = cruise.get(ship, Stores)
    yield Notice(
        "fuel",
        f"Fuel {stores.fuel}/{stores.most_fuel}",
        "A hex takes 1, and so does taking off from standard gravity.",
    )


HYPERSPACE = Custom(deals=journeys(_ways), bar=_bar, caution=_caution, handicaps=_handicaps)
FUEL = Custom(deals=_fuelling, notices=_notices)
