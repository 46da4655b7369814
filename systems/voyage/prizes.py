"""Selling salvage and prizes, and taking a prize into the fleet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.identity import BATTLE
from components.voyage import Captain, Loot, Prize
from systems.core.mechanic import Stat
from systems.voyage.hiring import enrol
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.outfitting import resale_price
from systems.voyage.table import VoyageMechanic, VoyageTable
from systems.voyage.wording import counted


def _stripped_value(voyage: VoyageTable, prize: Prize) -> int:
    return sum(resale_price(voyage, it.slot, it.kind) for it in prize.file.fittings)


def give_up(voyage: VoyageTable, prize: Prize) -> None:
    prizes = list(voyage.one(Loot).prizes)
    prizes.remove(prize)
    voyage.update(BATTLE, Loot, prizes=tuple(prizes))


def _commission(voyage: VoyageTable, prize: Prize) -> None:
    give_up(voyage, prize)
    enrol(
        voyage,
        replace(prize.file, name=prize.name),
        voyage.get(voyage.ships[0], Captain).name,
    )


def _unwanted(voyage: VoyageTable, prize: Prize) -> str | None:
    """A ship that is only a referee's stat block has no crew list, and nothing to refit."""
    if prize.file.crew is None:
        return "It is fit only for breaking up"
    return "The fleet is full" if len(voyage.ships) >= voyage.data.limits.ships else None


def _sell_crates(voyage: VoyageTable) -> None:
    voyage.update(BATTLE, Loot, crates=0)


def _spoils(voyage: VoyageTable) -> Iterator[VoyageOption]:
    spoils, data, trade = (
        voyage.one(Loot),
        voyage.data,
        partial(VoyageOption, PortTab.TRADE, ashore=True),
    )
    if spoils.crates:
        price, label = (
            -spoils.crates * data.prices.crate,
            f"Sell {counted(spoils.crates, 'salvaged crate')}",
        )
        yield trade(
            Purpose.GAIN, label, "cargo", "As they are.", partial(_sell_crates, voyage), price
        )
    for prize in spoils.prizes:
        worth = prize.cost * data.prices.prize_per_10_points // 10
        yield trade(
            Purpose.GAIN,
            f"Sell {prize.name}",
            "flag",
            f"A prize of {prize.cost} points.",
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
            max(worth, _stripped_value(voyage, prize)),
            obstacle=_unwanted(voyage, prize),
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
