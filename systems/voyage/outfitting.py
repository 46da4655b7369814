"""Buying and selling a ship's fittings."""

from collections.abc import Iterator
from functools import partial

from components.equipment import Equipment
from components.identity import Id
from components.ship_file import ShipFile
from components.voyage import Loot
from systems.voyage.data import Service, Ware, WareGroup
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import asking_price, group_of, has_service, list_price, stock
from systems.voyage.refits import refit
from systems.voyage.table import VoyageMechanic, VoyageTable


def completed(voyage: VoyageTable, file: ShipFile) -> ShipFile:
    """With whatever a new fitting needs if it is to be of any use."""
    for mechanic in voyage.mechanics:
        file = mechanic.completes(voyage, file) if mechanic.completes else file
    return file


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


def resale_price(voyage: VoyageTable, key: str, kind: str) -> int:
    return list_price(voyage, key, kind) * voyage.data.limits.resale_percent // 100


def _option(ship: Id, ware: Ware) -> partial[VoyageOption]:
    return partial(
        VoyageOption,
        PortTab.OUTFIT,
        label=ware.name,
        icon=ware.icon,
        about=ware.about,
        ashore=True,
        ship=ship,
        ware=ware.kind,
    )


def _veto(voyage: VoyageTable, ship: Id, ware: Ware) -> str | None:
    """Nothing is sold that would do nothing."""
    as_good = (
        kind for it in voyage.data.singles if ware.kind in it for kind in it[it.index(ware.kind) :]
    )
    if any(voyage.fitted(ship, kind) for kind in as_good):
        return "It has one as good already"
    return next(
        filter(None, (it.veto(voyage, ship, ware) for it in voyage.mechanics if it.veto)), None
    )


def _purchases(voyage: VoyageTable, ship: Id) -> Iterator[VoyageOption]:
    for ware in stock(voyage, voyage.here, ship):
        bought = completed(voyage, voyage.file(ship).adding(ware.slot, ware.kind))
        price = asking_price(voyage, list_price(voyage, ware.slot, ware.kind))
        yield _option(ship, ware)(
            Purpose.IMPROVE,
            resolve=partial(_fit, voyage, ship, bought),
            price=voyage.upgrade_cost(ship, price),
            obstacle=_veto(voyage, ship, ware) or voyage.builder.fault(bought),
            group=group_of(voyage, ware.kind),
            outcome=bought,
        )


def _yard_work(voyage: VoyageTable, ship: Id) -> Iterator[VoyageOption]:
    file = voyage.file(ship)
    for key, work in voyage.data.yard.items() if has_service(voyage, Service.YARD) else ():
        done = work.of(file)
        top = (
            f"It goes no higher than {work.most}" if done.number(work.figure) > work.most else None
        )
        ware = Ware("", key, work.name, work.about, work.icon)
        yield _option(ship, ware)(
            Purpose.IMPROVE,
            resolve=partial(refit, voyage, ship, done),
            price=asking_price(voyage, work.price),
            obstacle=top or voyage.builder.fault(done) or _veto(voyage, ship, ware),
            group=WareGroup.YARD,
            outcome=done,
        )


def _sales(voyage: VoyageTable, ship: Id) -> Iterator[VoyageOption]:
    file = voyage.file(ship)
    for ware in voyage.builder.wares(file):
        if file.count(ware.kind, ware.slot) and (
            price := resale_price(voyage, ware.slot, ware.kind)
        ):
            sold = file.without(ware.slot, ware.kind)
            yield _option(ship, ware)(
                Purpose.SACRIFICE,
                resolve=partial(refit, voyage, ship, sold),
                price=-price,
                obstacle=_in_use(voyage, ship, ware) or voyage.builder.fault(sold),
                heading="Sell a fitting",
                group=WareGroup.SELL,
            )


def _outfit(voyage: VoyageTable) -> Iterator[VoyageOption]:
    for ship in voyage.ships if voyage.in_port else ():
        yield from (*_purchases(voyage, ship), *_yard_work(voyage, ship), *_sales(voyage, ship))


OUTFITTING = VoyageMechanic(options=_outfit)
