"""Fuel: what a jump and a take-off burn, and buying and scooping more."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6
from components.hull import Hull
from components.identity import Id
from components.shields import ShieldPool
from components.void.ship import Stores, System
from components.void.voyage import ShuttleLost
from components.voyage import Encounter, FleetLocation, Job, JobKind, Sector, Site, SiteKind
from systems.core.chance import Chance
from systems.core.mechanic import Notice
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.core.state import Change
from systems.criticals.void.disabled_systems import outage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.sector import to_port
from systems.voyage.table import EventEffect, VoyageMechanic
from systems.voyage.travel import Route, TravelMode, journeys
from systems.voyage.void.data import Quirk, Subsystem
from systems.voyage.void.table import VoidVoyage, has_refinery
from systems.voyage.wording import DAY


def half(amount: int) -> int:
    return -(-amount // 2)


def _stays_in_orbit(voyage: VoidVoyage, ship: Id) -> bool:
    return bool(voyage.fitted(ship, Subsystem.SHUTTLE_BAY)) and not voyage.has(ship, ShuttleLost)


def _crawling(voyage: VoidVoyage) -> list[Id]:
    return [ship for ship in voyage.ships if outage(voyage, ship, System.GRAVDRIVE)]


def _grounded(voyage: VoidVoyage, verb: str) -> str | None:
    stuck = (ship for ship in _crawling(voyage) if not _stays_in_orbit(voyage, ship))
    return next((f"With its gravdrive off, {voyage.name(it)} cannot {verb}" for it in stuck), None)


def _bar(voyage: VoidVoyage, job: Job) -> str | None:
    landing = job.kind is JobKind.SURVEY and voyage.sites[job.goal].place is SiteKind.PLANET
    return _grounded(voyage, "land") if landing else None


def take_off(voyage: VoidVoyage, ship: Id, site: Site) -> int:
    if _stays_in_orbit(voyage, ship):
        return 0
    return max(0, site.gravity - voyage.fitted(ship, Quirk.ANTIGRAVITY_PLATING))


def _lift(voyage: VoidVoyage) -> tuple[int, dict[Id, int]]:
    """The price, as a port sells that Fuel on the pad, and what else each ship must burn."""
    landed, price = voyage.one(FleetLocation).landed, voyage.data.prices.fuel
    needs = {ship: take_off(voyage, ship, voyage.here) * landed for ship in voyage.ships}
    bill = price * sum(needs.values())
    return (
        (bill, dict.fromkeys(needs, 0)) if voyage.in_port and bill <= voyage.money else (0, needs)
    )


def _way(voyage: VoidVoyage, steps: Route, label: str, thrifty: bool, quick: bool) -> TravelMode:
    data, (price, lift) = voyage.data, _lift(voyage)

    def fuel(hexes: int) -> int:
        return half(hexes) if thrifty else hexes

    def hours(hexes: int) -> int:
        days = hexes * data.hours.hex // DAY
        return DAY * (half(days) if quick else days) + data.hours.crawl * bool(_crawling(voyage))

    def arrive(hexes: int, ambushed: bool) -> None:
        for ship in voyage.ships:
            voyage.update(
                ship, Stores, fuel=voyage.get(ship, Stores).fuel - fuel(hexes) - lift[ship]
            )
            if voyage.fitted(ship, Quirk.FAULTY_JUMPDRIVE):
                minutes = 10 * voyage.chance.total(D6, "reactor")
                voyage.note(
                    f"{voyage.name(ship)}'s reactor is off for {minutes} minutes"
                    + ", so it has no Shields" * ambushed
                )

    need = fuel(len(steps))
    left = min(voyage.get(ship, Stores).fuel - need - lift[ship] for ship in voyage.ships)
    broken = next(
        filter(None, (outage(voyage, ship, System.JUMPDRIVE) for ship in voyage.ships)), None
    )
    dry = voyage.sites[steps[-1]].place is not SiteKind.GIANT and left < to_port(
        voyage.one(Sector).sites, steps[-1]
    )
    return TravelMode(
        label,
        "Through hyperspace."
        + " With no gravdrive, it must first crawl clear." * bool(_crawling(voyage))
        + " The price is the Fuel for taking off." * bool(price),
        f"{need + max(lift.values())} Fuel",
        hours,
        arrive,
        voyage.ambush().one_in,
        broken
        or (_grounded(voyage, "take off") if voyage.one(FleetLocation).landed else None)
        or ("Not enough Fuel" if left < 0 else None),
        "It leaves too little Fuel to reach a port" * dry,
        price=price,
    )


def _drives(voyage: VoidVoyage) -> int:
    """The best of them takes the rest with it."""
    return max(voyage.fitted(ship, Subsystem.ADVANCED_JUMPDRIVE) for ship in voyage.ships)


def _ways(voyage: VoidVoyage, steps: Route) -> Iterator[TravelMode]:
    if _drives(voyage) == 1:
        yield _way(voyage, steps, "Thrifty jump", thrifty=True, quick=False)
        yield _way(voyage, steps, "Quick jump", thrifty=False, quick=True)
    else:
        yield _way(voyage, steps, "Jump", thrifty=_drives(voyage) > 1, quick=_drives(voyage) > 1)


def _caution(voyage: VoidVoyage, job: Job) -> str | None:
    goal, out = voyage.sites[job.goal], voyage.here.hex.distance(job.goal)
    for ship in () if job.last else voyage.ships:
        need = half(out) if _drives(voyage) else out
        if goal.place is not SiteKind.PORT:
            need += to_port(voyage.one(Sector).sites, job.goal) + take_off(voyage, ship, goal) * (
                not job.foes
            )
        if need > (most := voyage.get(ship, Stores).most_fuel):
            return f"There and on to a port takes {need} Fuel, and the tank holds {most}"
    return None


def _fill(voyage: VoidVoyage, ship: Id, fuel: int) -> None:
    voyage.update(ship, Stores, fuel=voyage.get(ship, Stores).fuel + fuel)


def _top_up(voyage: VoidVoyage, fuel: int) -> None:
    for ship in voyage.ships:
        stores = voyage.get(ship, Stores)
        _fill(voyage, ship, min(fuel, stores.most_fuel - stores.fuel))


def scooped(hull: int, chance: Chance) -> tuple[int, bool]:
    """The HUL that is left, and whether it got the Fuel."""
    left = hull - chance.total(D6, "HUL")
    return max(1, left), left >= 0


def _scoop(voyage: VoidVoyage, ship: Id) -> None:
    hull, got = scooped(voyage.get(ship, Hull).points, voyage.chance)
    voyage.update(ship, Hull, points=hull)
    _fill(voyage, ship, got)
    voyage.note(f"{voyage.name(ship)} scooped {int(got) or 'no'} Fuel, and has {hull} HUL")


def _fuelling(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    price, site = voyage.data.prices.fuel, voyage.here
    for ship in voyage.ships:
        stores, hull = voyage.get(ship, Stores), voyage.get(ship, Hull).points
        if not (room := stores.most_fuel - stores.fuel):
            continue
        fuel, option = (
            max(1, min(room, voyage.money // price)),
            partial(VoyageOption, PortTab.REPAIR, ship=ship, icon="fuel"),
        )
        yield option(
            Purpose.SUPPLY,
            f"Buy {fuel} Fuel",
            about="From a port, or a gas giant's refinery.",
            resolve=partial(_fill, voyage, ship, fuel),
            price=fuel * price,
            ashore=not has_refinery(site),
        )
        if not (stores.fuel or voyage.in_port or has_refinery(site)):
            yield option(
                Purpose.SUPPLY,
                "Send for 1 Fuel",
                about="A barge brings it out from the nearest port.",
                resolve=partial(_fill, voyage, ship, 1),
                price=voyage.data.prices.barge,
                hours=voyage.data.hours.hex,
            )
        if voyage.fitted(ship, Subsystem.FUEL_SCOOP):
            chance = chance_that(lambda dice: scooped(hull, dice)[1])  # noqa: B023
            yield option(
                Purpose.SACRIFICE,
                "Scoop 1 Fuel",
                about="It costs d6 HUL, but never the last.",
                resolve=partial(_scoop, voyage, ship),
                hours=voyage.data.hours.scoop,
                odds=f"{percent(chance)} to get it",
                chance=float(chance),
                obstacle=outage(voyage, ship, System.GRAVDRIVE)
                if site.place is SiteKind.GIANT
                else "Only at a gas giant",
            )


def _handicaps(voyage: VoidVoyage) -> Iterator[Change]:
    for ship in voyage.with_any(Quirk.FAULTY_JUMPDRIVE) if not voyage.one(Encounter).kind else ():
        yield Change(ship, ShieldPool, ShieldPool(0, voyage.get(ship, ShieldPool).maximum))


def _notices(voyage: VoidVoyage, ship: Id) -> Iterator[Notice]:
    stores = voyage.get(ship, Stores)
    yield Notice(
        "fuel",
        f"Fuel {stores.fuel}/{stores.most_fuel}",
        "A hex takes 1, and so does taking off from standard gravity.",
    )


HYPERSPACE = VoyageMechanic(
    options=journeys(_ways), bar=_bar, caution=_caution, handicaps=_handicaps
)
FUEL = VoyageMechanic(
    options=_fuelling,
    notices=_notices,
    effects={"fuel": EventEffect(lambda it, n: f"up to {n} Fuel", _top_up)},
)
