"""Travel by speed and fuel distance, and floating on when the fuel is gone."""

from collections.abc import Iterator
from functools import partial

from components.flotilla.ship import Drive, Fault
from components.flotilla.voyage import FuelAndFood
from components.identity import BATTLE
from components.voyage import Sector
from systems.core.mechanic import Stat
from systems.crew.flotilla.dice_pools_and_stress import has_fault
from systems.voyage.data import Service, WareGroup
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import has_service
from systems.voyage.sector import to_port
from systems.voyage.table import EventEffect, VoyageMechanic
from systems.voyage.travel import Route, TravelMode, journeys


def _begin(voyage: FlotillaVoyage) -> None:
    limits = voyage.data.limits
    voyage.put(BATTLE, FuelAndFood(limits.long_distance, limits.long_distance, limits.food))


def _burn(voyage: FlotillaVoyage, hexes: int, ambushed: bool = False) -> None:
    voyage.update(BATTLE, FuelAndFood, fuel=voyage.one(FuelAndFood).fuel - hexes)


def _top_up(voyage: FlotillaVoyage, hexes: int) -> None:
    stores = voyage.one(FuelAndFood)
    _burn(voyage, -min(hexes, stores.most_fuel - stores.fuel))


def _eat(voyage: FlotillaVoyage, hexes: int, ambushed: bool = False) -> None:
    voyage.update(BATTLE, FuelAndFood, food=voyage.one(FuelAndFood).food - hexes)


def _ways(voyage: FlotillaVoyage, steps: Route) -> Iterator[TravelMode]:
    """The fleet keeps to its slowest ship."""
    data, stores, hexes = voyage.data, voyage.one(FuelAndFood), len(steps)
    speed = min(voyage.get(ship, Drive).speed for ship in voyage.ships)
    pace = (data.hours.slow, data.hours.medium, data.hours.fast)[speed - 1]
    crippled = next(
        (voyage.name(it) for it in voyage.ships if has_fault(voyage, it, Fault.ENGINES)), None
    )
    beyond = to_port(voyage.one(Sector).sites, steps[-1])
    warning = "It leaves too little fuel and food to reach a port" * (
        stores.fuel + stores.food < hexes + beyond
    )
    way = partial(TravelMode, ambush_in=voyage.ambush().one_in, warning=warning)
    dry = "Not enough fuel" if stores.fuel < hexes else None
    yield way(
        "Fly",
        "Under power.",
        f"{hexes} fuel",
        lambda n: n * pace,
        partial(_burn, voyage),
        obstacle=(crippled and f"{crippled}'s engines are crippled") or dry,
    )
    if not (dry or crippled):
        return
    hungry = "Not enough food" if stores.food < hexes else None
    yield way(
        "Float",
        "With the engines off.",
        f"{hexes} food",
        lambda n: n * data.hours.floating,
        partial(_eat, voyage),
        obstacle=hungry,
    )


def _options(voyage: FlotillaVoyage) -> Iterator[VoyageOption]:
    stores, prices, limits = voyage.one(FuelAndFood), voyage.data.prices, voyage.data.limits
    for store, room, icon, price, use in (
        ("fuel", stores.most_fuel - stores.fuel, "fuel", prices.fuel, _burn),
        ("food", limits.food - stores.food, "cargo", prices.food, _eat),
    ):
        if room:
            hexes = max(1, min(room, voyage.money // price))
            yield VoyageOption(
                PortTab.REPAIR,
                Purpose.SUPPLY,
                f"Buy {hexes} {store}",
                icon,
                "Each takes the whole fleet one hex.",
                partial(use, voyage, -hexes),
                hexes * price,
                ashore=True,
            )
    if stores.most_fuel < (most := limits.very_long_distance) and has_service(voyage, Service.YARD):
        enlarge = partial(voyage.update, BATTLE, FuelAndFood, most_fuel=most)
        yield VoyageOption(
            PortTab.OUTFIT,
            Purpose.IMPROVE,
            "Extra fuel storage",
            "fuel",
            f"The fleet can then go {most} hexes between ports.",
            enlarge,
            prices.fuel_storage,
            ashore=True,
            ware="fuel-storage",
            group=WareGroup.YARD,
        )


def _stats(voyage: FlotillaVoyage) -> Iterator[Stat]:
    stores = voyage.one(FuelAndFood)
    yield Stat(
        "Fuel",
        f"{stores.fuel}/{stores.most_fuel}",
        "Hexes that the fleet can fly before it must refuel in port.",
    )
    yield Stat(
        "Food", str(stores.food), "Hexes that it can float, slowly, with no fuel or no engines."
    )


FUEL_DISTANCE = VoyageMechanic(options=journeys(_ways), begin=_begin, stats=_stats)
PROVISIONS = VoyageMechanic(
    options=_options, effects={"fuel": EventEffect(lambda it, n: f"up to {n} fuel", _top_up)}
)
