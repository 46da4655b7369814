"""Buying and selling whole ships."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.identity import Id
from components.ship_file import ShipFile
from components.voyage import Captain
from systems.voyage.data import Service, WareGroup
from systems.voyage.hiring import enrol
from systems.voyage.losses import lose_ship
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.outfitting import resale_price
from systems.voyage.ports import asking_price, has_service
from systems.voyage.refits import ship_strength
from systems.voyage.service_records import pay_off
from systems.voyage.table import VoyageMechanic, VoyageTable

_FOR_SALE = 2  # at one port


def hull_value(voyage: VoyageTable, points: float) -> int:
    return int(points * voyage.data.prices.prize_per_10_points // 10)


def break_up_value(voyage: VoyageTable, file: ShipFile, points: int) -> int:
    """No less than it could be sold for, fitting by fitting. A ship never costs less."""
    fittings = sum(resale_price(voyage, it.slot, it.kind) for it in file.fittings)
    return fittings + hull_value(voyage, points)


def full_fleet(voyage: VoyageTable) -> str | None:
    return "The fleet is full" if len(voyage.ships) >= voyage.data.limits.ships else None


def join_fleet(voyage: VoyageTable, file: ShipFile) -> None:
    """The captain with fewest ships takes it."""
    captains = Counter(voyage.get(it, Captain).name for it in voyage.ships)
    enrol(voyage, file, min(captains, key=captains.__getitem__))


def _for_sale(voyage: VoyageTable) -> Iterator[VoyageOption]:
    data, dice = voyage.data, voyage.dice_for("ships", voyage.here.hex)
    kinds = [*itertools.islice(dice.shuffled([*data.ships]), _FOR_SALE)]
    taken = {*map(voyage.name, voyage.ships)}
    names = (it for it in dice.shuffled(data.ship_names) if it not in taken)
    for kind, name in zip(kinds, names, strict=False):
        file = data.ships[kind]
        points = voyage.builder.cost(file)
        price = asking_price(voyage, points * data.prices.ship_per_10_points // 10)
        yield VoyageOption(
            PortTab.OUTFIT,
            Purpose.IMPROVE,
            f"Buy the {file.name.lower()} {name}",
            "dock",
            f"A ship of {points} points, with its crew.",
            partial(join_fleet, voyage, replace(file, name=name)),
            max(price, break_up_value(voyage, file, points)),
            obstacle=full_fleet(voyage),
            ashore=True,
            ware="ship",
            group=WareGroup.SHIPS,
            outcome=file,
        )


def _sell(voyage: VoyageTable, ship: Id) -> None:
    pay_off(voyage, ship)
    lose_ship(voyage, ship, "is sold, and its crew are paid off")


def _sales(voyage: VoyageTable) -> Iterator[VoyageOption]:
    for ship in voyage.ships if voyage.ships[1:] else ():
        laden = voyage.contract and voyage.contract.carrier == ship
        yield VoyageOption(
            PortTab.OUTFIT,
            Purpose.SACRIFICE,
            f"Sell {voyage.name(ship)}",
            "flag",
            "As it stands. Its crew leave with it, so move any that you want to keep.",
            partial(_sell, voyage, ship),
            -max(1, hull_value(voyage, ship_strength(voyage, ship))),
            obstacle="Not with a load aboard" if laden else None,
            ashore=True,
            ship=ship,
            group=WareGroup.SELL,
        )


def _options(voyage: VoyageTable) -> Iterator[VoyageOption]:
    if has_service(voyage, Service.SHIPS):
        yield from (*_for_sale(voyage), *_sales(voyage))


SHIP_MARKET = VoyageMechanic(options=_options)
