"""Raising a score, and removing a quirk."""

from collections.abc import Iterator
from functools import partial

from components.hull import Hull
from components.identity import Id
from components.ship_file import ShipFile
from components.void.ship import VoidScores
from components.void.voyage import Improvements, Score
from systems.voyage.data import Service, WareGroup
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import has_service
from systems.voyage.refits import alter
from systems.voyage.table import VoyageMechanic
from systems.voyage.void.data import QUIRKS_SLOT
from systems.voyage.void.table import VoidVoyage

_STATS = {Score.HUL: "HUL", Score.ENG: "ENG", Score.SYS: "SYS", Score.SHIELDS: "Shields"}


def upgrade_price(voyage: VoidVoyage, ship: Id, stat: Score) -> int:
    prices, earlier = (
        voyage.data.prices,
        (voyage.find(ship, Improvements) or Improvements()).stats,
    )
    return voyage.upgrade_cost(
        ship, min(prices.dearest_stat, prices.stat * (1 + earlier.count(stat)))
    )


def _add_point(voyage: VoidVoyage, stat: Score, file: ShipFile) -> ShipFile:
    """A file's score is a roll of the dice, so any points past the highest are kept apart."""
    rolled = file.number(stat) < voyage.data.limits.score
    return file.adjusted(stat.value if rolled else f"raised {stat}", 1)


def _raise(voyage: VoidVoyage, ship: Id, stat: Score) -> None:
    alter(voyage, ship, partial(_add_point, voyage, stat))
    voyage.put(
        ship, Improvements((*(voyage.find(ship, Improvements) or Improvements()).stats, stat))
    )


def _cure(voyage: VoidVoyage, quirk: str, file: ShipFile) -> ShipFile:
    file = file.without(QUIRKS_SLOT, quirk)
    for stat, shift in voyage.data.flaws[quirk].items():
        for _ in range(shift):
            file = _add_point(voyage, stat, file)
    return file


def _improvements(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    data = voyage.data
    for ship in voyage.ships if has_service(voyage, Service.YARD) else ():
        file, ratings, option = (
            voyage.file(ship),
            voyage.get(ship, VoidScores),
            partial(
                VoyageOption,
                PortTab.OUTFIT,
                Purpose.IMPROVE,
                ashore=True,
                ship=ship,
                group=WareGroup.YARD,
            ),
        )
        scores = (
            voyage.get(ship, Hull).maximum,
            ratings.engines,
            ratings.systems,
            file.number(Score.SHIELDS),
        )
        for (stat, name), score in zip(_STATS.items(), scores, strict=True):
            top = (
                f"It goes no higher than {data.limits.score}"
                if score >= data.limits.score
                else None
            )
            yield option(
                f"{name} {score} → {score + 1}",
                "boost",
                "Each time costs more.",
                partial(_raise, voyage, ship, stat),
                upgrade_price(voyage, ship, stat),
                obstacle=top,
                outcome=_add_point(voyage, stat, file),
                ware=stat,
            )
        for ware in voyage.builder.wares(voyage.file(ship)):
            if ware.kind in data.flaws and file.count(ware.kind, QUIRKS_SLOT):
                cure, about = (
                    partial(alter, voyage, ship, partial(_cure, voyage, ware.kind)),
                    f"{ware.about} Any good in it stays.",
                )
                yield option(
                    f"Remove {ware.name}",
                    "dice",
                    about,
                    cure,
                    data.prices.quirk,
                    data.hours.repair,
                    ware=ware.kind,
                    outcome=_cure(voyage, ware.kind, file),
                )


IMPROVEMENTS = VoyageMechanic(options=_improvements)
