"""Goods in cargo slots: buying, mining, carrying and selling them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.flotilla.departments import Skill
from components.flotilla.ship import CargoHold, Load
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import BATTLE, Id
from components.voyage import Contract, Job, SiteKind
from systems.cargo.flotilla.hold_and_mining import free_slots
from systems.core.mechanic import Notice
from systems.crew.flotilla.dice_pools_and_stress import outlook, pool_of
from systems.voyage.flotilla.data import CARGO_SLOT, Goods
from systems.voyage.flotilla.repairs_and_rest import roll_pool
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.jobs import close_job
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import refit
from systems.voyage.table import BattleResult, VoyageMechanic
from systems.voyage.travel import enemy_waits

_LOOSE = {Load.CARGO: Goods.CARGO, Load.ORE: Goods.ORE, Load.MED_BAY: Goods.MED_BAY}


def _room(voyage: FlotillaVoyage, ship: Id) -> int:
    return free_slots(voyage.get(ship, CargoHold))


def _stow(voyage: FlotillaVoyage, ship: Id, kind: Goods, number: int) -> None:
    """Below 0, it unloads."""
    for _ in range(abs(number)):
        change = voyage.file(ship).adding if number > 0 else voyage.file(ship).without
        refit(voyage, ship, change(CARGO_SLOT, kind.value))


def _consigned(voyage: FlotillaVoyage, ship: Id) -> int:
    it = voyage.contract
    return it.job.load if it and it.carrier == ship else 0


def _mine(voyage: FlotillaVoyage, ship: Id) -> None:
    _stow(voyage, ship, Goods.ORE, min(1, roll_pool(voyage, ship, Skill.MINING)))


def _options(voyage: FlotillaVoyage) -> Iterator[VoyageOption]:
    data, site = voyage.data, voyage.here
    prices = data.prices
    fair = {
        Goods.CARGO: prices.goods + site.market * prices.market_step,
        Goods.ORE: prices.ore - site.market * prices.market_step // 2,
    }
    for ship in voyage.ships:
        option, full = (
            partial(VoyageOption, PortTab.TRADE, icon="cargo", ship=ship),
            None if _room(voyage, ship) > 0 else "The hold is full",
        )
        about = "It takes a slot. The map shows what each port pays for it."
        if voyage.in_port:
            yield option(
                Purpose.OTHER,
                "Buy 1 cargo",
                about=about,
                resolve=partial(_stow, voyage, ship, Goods.CARGO, 1),
                price=fair[Goods.CARGO],
                obstacle=full,
                ashore=True,
            )
        for kind, price in fair.items():
            if voyage.fitted(ship, kind) > _consigned(voyage, ship) * (kind == Goods.CARGO):
                sell = partial(_stow, voyage, ship, kind, -1)
                yield option(
                    Purpose.GAIN,
                    f"Sell 1 {kind}",
                    about="It frees a slot.",
                    resolve=sell,
                    price=prices.margin - price,
                    ashore=True,
                )
        if site.place is SiteKind.BELT:
            guns = (voyage.get(it, PoolWeapon) for it in voyage.get(ship, Armament).weapons)
            lacking = (
                None
                if any(it.mining and not it.damaged for it in guns)
                else "It has no mining laser"
            )
            watched = "Not with the enemy here" if enemy_waits(voyage, site.hex) else None
            yield option(
                Purpose.OTHER,
                "Mine ore",
                about="A success fills a slot with ore.",
                resolve=partial(_mine, voyage, ship),
                hours=data.hours.mining,
                odds=outlook(pool_of(voyage, ship, Skill.MINING)),
                obstacle=lacking or full or watched,
            )


def _roomiest(voyage: FlotillaVoyage) -> Id:
    return max(voyage.ships, key=partial(_room, voyage))


def _bar(voyage: FlotillaVoyage, job: Job) -> str | None:
    return (
        f"One ship needs {job.load} free cargo slots"
        if _room(voyage, _roomiest(voyage)) < job.load
        else None
    )


def _load(voyage: FlotillaVoyage, contract: Contract) -> None:
    voyage.put(BATTLE, Contract(contract.job, carrier := _roomiest(voyage)))
    _stow(voyage, carrier, Goods.CARGO, contract.job.load)


def _unload(voyage: FlotillaVoyage, contract: Contract) -> None:
    assert contract.carrier
    _stow(
        voyage,
        contract.carrier,
        Goods.CARGO,
        -min(contract.job.load, voyage.fitted(contract.carrier, Goods.CARGO)),
    )


def _after_battle(voyage: FlotillaVoyage, after: BattleResult) -> None:
    """The hold is as the battle left it: with any ore that was mined, and less what was hit."""
    for ship in (it for it in voyage.ships if it in after.ships):
        loose = [
            _LOOSE[it.load]
            for it in after.field.get(after.ships[ship], CargoHold).contents
            if it.load in _LOOSE
        ]

        file = voyage.file(ship)
        file = replace(
            file, fittings=tuple(it for it in file.fittings if it.kind not in tuple(Goods))
        )
        for kind in loose:
            file = file.adding(CARGO_SLOT, kind.value)
        refit(voyage, ship, file)
        if voyage.fitted(ship, Goods.CARGO) < _consigned(voyage, ship):
            close_job(voyage, "Part of the load was destroyed.")


def _notices(voyage: FlotillaVoyage, ship: Id) -> Iterator[Notice]:
    if goods := [
        f"{n} {kind}" for kind in (Goods.CARGO, Goods.ORE) if (n := voyage.fitted(ship, kind))
    ]:
        yield Notice("cargo", f"Carrying {', '.join(goods)}", "Each takes a slot of the hold.")


TRADE = VoyageMechanic(
    options=_options,
    bar=_bar,
    loaded=_load,
    unloaded=_unload,
    after_battle=_after_battle,
    notices=_notices,
)
