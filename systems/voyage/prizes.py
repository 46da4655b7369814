"""Selling salvage and prizes, and taking a prize into the fleet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.identity import BATTLE
from components.voyage import Loot, Prize
from systems.core.mechanic import Stat
from systems.voyage.data import Service
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import has_service, offered_price
from systems.voyage.ship_market import break_up_value, full_fleet, hull_value, join_fleet
from systems.voyage.table import VoyageMechanic, VoyageTable
from systems.voyage.wording import counted


def give_up(voyage: VoyageTable, prize: Prize) -> None:
    prizes = list(voyage.one(Loot).prizes)
    prizes.remove(prize)
    voyage.update(BATTLE, Loot, prizes=tuple(prizes))


def _commission(voyage: VoyageTable, prize: Prize) -> None:
    give_up(voyage, prize)
    join_fleet(voyage, replace(prize.file, name=prize.name))


def _unwanted(voyage: VoyageTable, prize: Prize) -> str | None:
    """A ship that is only a referee's stat block has no crew list, and nothing to refit."""
    if prize.file.crew is None:
        return "It is fit only for breaking up"
    return full_fleet(voyage)


def _sell_crates(voyage: VoyageTable) -> None:
    voyage.update(BATTLE, Loot, crates=0)


def _spoils(voyage: VoyageTable) -> Iterator[VoyageOption]:
    spoils, data, trade = (
        voyage.one(Loot),
        voyage.data,
        partial(VoyageOption, PortTab.TRADE, ashore=True),
    )
    more = data.limits.market_percent
    where = f"{'This' if has_service(voyage, Service.MARKET) else 'A'} market pays {more}% more."
    if spoils.crates:
        price, label = (
            -offered_price(voyage, spoils.crates * data.prices.crate),
            f"Sell {counted(spoils.crates, 'salvaged crate')}",
        )
        yield trade(Purpose.GAIN, label, "cargo", where, partial(_sell_crates, voyage), price)
    for prize in spoils.prizes:
        worth = offered_price(voyage, hull_value(voyage, prize.cost))
        yield trade(
            Purpose.GAIN,
            f"Sell {prize.name}",
            "flag",
            f"A prize of {prize.cost} points. {where}",
            partial(give_up, voyage, prize),
            -worth,
        )
        about = "It is repaired and crewed, and joins the fleet."
        yield trade(
            Purpose.IMPROVE,
            f"Commission {prize.name}",
            "crew",
            about,
            partial(_commission, voyage, prize),
            break_up_value(voyage, prize.file, prize.cost),
            obstacle=_unwanted(voyage, prize),
            ware="ship",
        )


def _stats(voyage: VoyageTable) -> Iterator[Stat]:
    spoils = voyage.one(Loot)
    for label, number in (
        ("Crates", spoils.crates),
        ("Captives", spoils.captives),
        ("Prizes", len(spoils.prizes)),
    ):
        if number:
            yield Stat(label, str(number), "A port will pay for these, under Trade.")


PRIZES = VoyageMechanic(options=_spoils, stats=_stats)
