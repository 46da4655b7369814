"""Goods in cargo slots: buying, mining, carrying and selling them."""

from collections.abc import Iterator
from functools import partial

from components.departments import Skill
from components.identity import BATTLE, Id
from components.vessels import Hold, Load
from components.voyages import Contract, Place, Posted, Site
from components.weapons import Armament, Battery
from systems.cargo.hold import free_slots
from systems.core.rulebook import Notice
from systems.crew.departments import outlook, pool_of
from systems.voyage.almanac import File
from systems.voyage.cruise import Aftermath, Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.downtime import roll_pool
from systems.voyage.jobs import close_job
from systems.voyage.travel import enemy_waits
from systems.voyage.wear import add_to, alter, take_from

_LOOSE = {Load.CARGO: "cargo", Load.ORE: "ore", Load.MED_BAY: "med-bay"}


def _room(cruise: Cruise, ship: Id) -> int:
    return free_slots(cruise.get(ship, Hold))


def _stow(cruise: Cruise, ship: Id, kind: str, number: int) -> None:
    """Below 0, it unloads."""
    for _ in range(abs(number)):
        alter(cruise, ship, add_to("cargo", kind) if number > 0 else take_from("cargo", kind))


def _consigned(cruise: Cruise, ship: Id) -> int:
    it = cruise.contract
    return it.job.load if it and it.carrier == ship else 0


def _mine(cruise: Cruise, ship: Id) -> None:
    _stow(cruise, ship, "ore", min(1, roll_pool(cruise, ship, Skill.MINING)))


def _deals(cruise: Cruise) -> Iterator[Deal]:
    almanac, site = cruise.almanac, cruise.here
    prices = almanac.prices
    fair = {
        "cargo": prices["goods"] + site.market * prices["market_step"],
        "ore": prices["ore"] - site.market * prices["market_step"] // 2,
    }
    for ship in cruise.ships:
        deal, full = (
            partial(Deal, Counter.TRADE, icon="cargo", ship=ship),
            None if _room(cruise, ship) > 0 else "The hold is full",
        )
        about = "It takes a slot. The map shows what each port pays for it."
        if cruise.in_port:
            yield deal(
                Purpose.OTHER,
                "Buy 1 cargo",
                about=about,
                resolve=partial(_stow, cruise, ship, "cargo", 1),
                price=fair["cargo"],
                obstacle=full,
                ashore=True,
            )
        for kind, price in fair.items():
            if cruise.fitted(ship, kind) > _consigned(cruise, ship) * (kind == "cargo"):
                sell = partial(_stow, cruise, ship, kind, -1)
                yield deal(
                    Purpose.GAIN,
                    f"Sell 1 {kind}",
                    about="It frees a slot.",
                    resolve=sell,
                    price=prices["margin"] - price,
                    ashore=True,
                )
        if site.place is Place.BELT:
            guns = (cruise.get(it, Battery) for it in cruise.get(ship, Armament).weapons)
            lacking = (
                None
                if any(it.mining and not it.damaged for it in guns)
                else "It has no mining laser"
            )
            watched = "Not with the enemy here" if enemy_waits(cruise, site.hex) else None
            yield deal(
                Purpose.OTHER,
                "Mine ore",
                about="A success fills a slot with ore.",
                resolve=partial(_mine, cruise, ship),
                hours=almanac.hours["mining"],
                odds=outlook(pool_of(cruise, ship, Skill.MINING)),
                obstacle=lacking or full or watched,
            )


def _roomiest(cruise: Cruise) -> Id:
    return max(cruise.ships, key=partial(_room, cruise))


def _bar(cruise: Cruise, job: Posted) -> str | None:
    return (
        f"One ship needs {job.load} free cargo slots"
        if _room(cruise, _roomiest(cruise)) < job.load
        else None
    )


def _load(cruise: Cruise, contract: Contract) -> None:
    cruise.put(BATTLE, Contract(contract.job, carrier := _roomiest(cruise)))
    _stow(cruise, carrier, "cargo", contract.job.load)


def _unload(cruise: Cruise, contract: Contract) -> None:
    assert contract.carrier
    _stow(
        cruise,
        contract.carrier,
        "cargo",
        -min(contract.job.load, cruise.fitted(contract.carrier, "cargo")),
    )


def _after_battle(cruise: Cruise, after: Aftermath) -> None:
    """The hold is as the battle left it: with any ore that was mined, and less what was hit."""
    for ship in (it for it in cruise.ships if it in after.ships):
        loose = [
            _LOOSE[it.load]
            for it in after.field.get(after.ships[ship], Hold).contents
            if it.load in _LOOSE
        ]

        def restow(file: File, loose: list[str] = loose) -> None:
            file["cargo"] = [
                it for it in file.get("cargo", ()) if it not in _LOOSE.values()
            ] + loose

        alter(cruise, ship, restow)
        if cruise.fitted(ship, "cargo") < _consigned(cruise, ship):
            close_job(cruise, "Part of the load was destroyed.")


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    if goods := [f"{n} {kind}" for kind in ("cargo", "ore") if (n := cruise.fitted(ship, kind))]:
        yield Notice("cargo", f"Carrying {', '.join(goods)}", "Each takes a slot of the hold.")


def goods_price(cruise: Cruise, site: Site) -> int | None:
    """What a port pays for cargo, under rules that have trade."""
    prices = cruise.almanac.prices
    trades = "goods" in prices and site.place is Place.PORT
    return (
        prices["goods"] + site.market * prices["market_step"] - prices["margin"] if trades else None
    )


TRADE = Custom(
    deals=_deals,
    bar=_bar,
    loaded=_load,
    unloaded=_unload,
    after_battle=_after_battle,
    notices=_notices,
)
