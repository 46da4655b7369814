"""Buying and selling a ship's fittings."""

from collections.abc import Iterator
from functools import partial

from components.equipment import Equipment
from components.identity import Id
from components.ship_file import ShipFile
from components.voyage import Loot, Sector
from systems.core.chance import Stream
from systems.voyage.data import Ware
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import refit
from systems.voyage.table import VoyageMechanic, VoyageTable


def _in_stock(voyage: VoyageTable, ware: Ware) -> bool:
    dice = Stream(f"stock:{voyage.one(Sector).seed}:{voyage.here.hex}:{ware.kind}")
    return dice.face(100) <= voyage.data.limits.stock_percent


def _fit(voyage: VoyageTable, ship: Id, file: ShipFile) -> None:
    before = voyage.file(ship)
    refit(voyage, ship, file)
    for mechanic in voyage.mechanics:
        if mechanic.bought:
            mechanic.bought(voyage, ship, before)


def _in_use(voyage: VoyageTable, ship: Id, ware: Ware) -> str | None:
    """Or selling a broken part and buying it back would be a repair, and a load would be adrift."""
    parts = (
        it
        for it in voyage.parts(ship)
        if voyage.has(it, Equipment) and voyage.get(it, Equipment).kind == ware.kind
    )
    if any(map(voyage.needs_repair, parts)):
        return "Repair it first"
    busy = (
        (voyage.contract and voyage.contract.carrier)
        or voyage.one(Loot).captives
        or voyage.awaiting_revival(ship)
    )
    return "Not with a load aboard" if busy else None


def _list_price(voyage: VoyageTable, key: str, kind: str) -> int:
    listed = voyage.data.wares.get(key, {})
    return listed.get(kind, listed.get("any", 0))


def resale_price(voyage: VoyageTable, key: str, kind: str) -> int:
    return _list_price(voyage, key, kind) * voyage.data.limits.resale_percent // 100


def _wares(voyage: VoyageTable, ship: Id) -> Iterator[VoyageOption]:
    file = voyage.file(ship)
    for ware in voyage.builder.wares(voyage.file(ship)):
        if not (price := _list_price(voyage, ware.slot, ware.kind)):
            continue
        option = partial(
            VoyageOption,
            PortTab.OUTFIT,
            icon=ware.icon,
            about=ware.about,
            ashore=True,
            ship=ship,
            ware=ware.kind,
        )
        bought = voyage.file(ship).adding(ware.slot, ware.kind)
        vetoes = (it.veto(voyage, ship, ware) for it in voyage.mechanics if it.veto)
        obstacle = voyage.builder.fault(bought) if _in_stock(voyage, ware) else "This port has none"
        yield option(
            Purpose.IMPROVE,
            ware.name,
            resolve=partial(_fit, voyage, ship, bought),
            price=voyage.upgrade_cost(ship, price),
            obstacle=obstacle or next(filter(None, vetoes), None),
        )
        if file.count(ware.kind, ware.slot):
            sold = file.without(ware.slot, ware.kind)
            yield option(
                Purpose.SACRIFICE,
                ware.name,
                resolve=partial(refit, voyage, ship, sold),
                price=-resale_price(voyage, ware.slot, ware.kind),
                obstacle=_in_use(voyage, ship, ware) or voyage.builder.fault(sold),
                heading="Sell a fitting",
            )


def _outfit(voyage: VoyageTable) -> Iterator[VoyageOption]:
    for ship in voyage.ships if voyage.in_port else ():
        yield from _wares(voyage, ship)


OUTFITTING = VoyageMechanic(options=_outfit)
