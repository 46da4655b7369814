"""Travel by speed and fuel distance, and floating on when the fuel is gone."""

from collections.abc import Iterator
from functools import partial

from components.identity import BATTLE
from components.vessels import Drive, Fault
from components.voyages import Endurance, Sector
from systems.core.rulebook import Stat
from systems.crew.departments import has_fault
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.sector import to_port
from systems.voyage.travel import Route, Way, journeys, usual_ambush


def _begin(cruise: Cruise) -> None:
    limits = cruise.almanac.limits
    cruise.put(BATTLE, Endurance(limits["long_distance"], limits["long_distance"], limits["food"]))


def _use(cruise: Cruise, store: str, hexes: int, ambushed: bool = False) -> None:
    cruise.update(BATTLE, Endurance, **{store: getattr(cruise.one(Endurance), store) - hexes})


def _ways(cruise: Cruise, steps: Route) -> Iterator[Way]:
    """The fleet keeps to its slowest ship."""
    almanac, stores, hexes = cruise.almanac, cruise.one(Endurance), len(steps)
    speed = min(cruise.get(ship, Drive).speed for ship in cruise.ships)
    pace = almanac.hours[("slow", "medium", "fast")[speed - 1]]
    crippled = next(
        (cruise.name(it) for it in cruise.ships if has_fault(cruise, it, Fault.ENGINES)), None
    )
    beyond = to_port(cruise.one(Sector).sites, steps[-1])
    warning = "It leaves too little fuel and food to reach a port" * (
        stores.fuel + stores.food < hexes + beyond
    )
    way = partial(Way, ambush_in=usual_ambush(cruise), warning=warning)
    dry = "Not enough fuel" if stores.fuel < hexes else None
    yield way(
        "Fly",
        "Under power.",
        f"{hexes} fuel",
        lambda n: n * pace,
        partial(_use, cruise, "fuel"),
        obstacle=(crippled and f"{crippled}'s engines are crippled") or dry,
    )
    hungry = "Not enough food" if stores.food < hexes else None
    yield way(
        "Float",
        "With the engines off.",
        f"{hexes} food",
        lambda n: n * almanac.hours["floating"],
        partial(_use, cruise, "food"),
        obstacle=hungry,
    )


def _deals(cruise: Cruise) -> Iterator[Deal]:
    stores, prices, limits = cruise.one(Endurance), cruise.almanac.prices, cruise.almanac.limits
    for store, room, icon in (
        ("fuel", stores.most_fuel - stores.fuel, "fuel"),
        ("food", limits["food"] - stores.food, "cargo"),
    ):
        if room:
            hexes = max(1, min(room, cruise.money // prices[store]))
            yield Deal(
                Counter.REPAIR,
                Purpose.SUPPLY,
                f"Buy {hexes} {store}",
                icon,
                "Each takes the whole fleet one hex.",
                partial(_use, cruise, store, -hexes),
                hexes * prices[store],
                ashore=True,
            )
    if stores.most_fuel < (most := limits["very_long_distance"]):
        enlarge = partial(cruise.update, BATTLE, Endurance, most_fuel=most)
        yield Deal(
            Counter.OUTFIT,
            Purpose.IMPROVE,
            "Extra fuel storage",
            "fuel",
            f"The fleet can then go {most} hexes between ports.",
            enlarge,
            prices["fuel_storage"],
            ashore=True,
            ware="fuel-storage",
        )


def _stats(cruise: Cruise) -> Iterator[Stat]:
    stores = cruise.one(Endurance)
    yield Stat(
        "Fuel",
        f"{stores.fuel}/{stores.most_fuel}",
        "Hexes that the fleet can fly before it must refuel in port.",
    )
    yield Stat(
        "Food", str(stores.food), "Hexes that it can float, slowly, with no fuel or no engines."
    )


FUEL_DISTANCE = Custom(deals=journeys(_ways), begin=_begin, stats=_stats)
PROVISIONS = Custom(deals=_deals)
