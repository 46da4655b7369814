"""Buying and selling a ship's fittings, and disposing of prizes."""

import itertools
import json
from collections.abc import Iterator
from functools import partial

from components.crew import Crew
from components.identity import BATTLE, Id, Name, Pedigree
from components.modules import Condition, Equipment
from components.starships import Stores
from components.voyages import Captain, Frozen, Prize, Sector, Spoils, Squadron, Whereabouts
from components.weapons import Battery
from systems.core.chance import Stream
from systems.core.rulebook import Stat
from systems.voyage.almanac import File, Ware
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose, counted, kind_of
from systems.voyage.wear import add_to, as_new, edited, rebuild, refit, take_from


def asking(cruise: Cruise, ship: Id, price: int) -> int:
    """For an upgrade to this ship."""
    dearer = cruise.fitted(ship, "eccentric-systems") * cruise.almanac.limits.get(
        "eccentric_percent", 0
    )
    return -(-price * (100 + dearer) // 100)


def _in_stock(cruise: Cruise, ware: Ware) -> bool:
    dice = Stream(f"stock:{cruise.one(Sector).seed}:{cruise.here.hex}:{ware.kind}")
    return dice.face(100) <= cruise.almanac.limits["stock_percent"]


def _fit(cruise: Cruise, ship: Id, file: str) -> None:
    """A new probe bay comes with its probes."""
    before = as_new(cruise, ship, Stores).get(ship)
    refit(cruise, ship, file)
    if before and (gained := as_new(cruise, ship, Stores)[ship].probes - before.probes) > 0:
        cruise.update(ship, Stores, probes=gained)


def _in_use(cruise: Cruise, ship: Id, ware: Ware) -> str | None:
    """Or selling a broken part and buying it back would be a repair, and a load would be adrift."""
    parts = (
        it
        for it in cruise.parts(ship)
        if cruise.has(it, Equipment) and cruise.get(it, Equipment).kind == ware.kind
    )
    if any(
        getattr(cruise.find(it, Condition), "damage", 0)
        or getattr(cruise.find(it, Battery), "damaged", 0)
        for it in parts
    ):
        return "Repair it first"
    busy = (
        (cruise.contract and cruise.contract.carrier)
        or cruise.one(Spoils).captives
        or (cruise.find(ship, Frozen) or Frozen()).names
    )
    return "Not with a load aboard" if busy else None


def _list_price(cruise: Cruise, key: str, kind: str) -> int:
    listed = cruise.almanac.wares.get(key, {})
    return listed.get(kind, listed.get("any", 0))


def _resale(cruise: Cruise, key: str, kind: str) -> int:
    return _list_price(cruise, key, kind) * cruise.almanac.limits["resale_percent"] // 100


def _stripped_value(cruise: Cruise, prize: Prize) -> int:
    file = json.loads(prize.file)
    return sum(
        _resale(cruise, key, kind_of(it))
        for key in cruise.almanac.wares
        for it in file.get(key, ())
    )


def _wares(cruise: Cruise, ship: Id) -> Iterator[Deal]:
    file = cruise.file(ship)
    for ware in cruise.wright.wares(cruise.get(ship, Pedigree).file):
        if not (price := _list_price(cruise, ware.key, ware.kind)):
            continue
        deal = partial(
            Deal,
            Counter.OUTFIT,
            icon=ware.icon,
            about=ware.about,
            ashore=True,
            ship=ship,
            ware=ware.kind,
        )
        bought = edited(cruise, ship, add_to(ware.key, ware.kind))
        vetoes = (it.veto(cruise, ship, ware) for it in cruise.customs if it.veto)
        obstacle = cruise.wright.fault(bought) if _in_stock(cruise, ware) else "This port has none"
        yield deal(
            Purpose.IMPROVE,
            ware.name,
            resolve=partial(_fit, cruise, ship, bought),
            price=asking(cruise, ship, price),
            obstacle=obstacle or next(filter(None, vetoes), None),
        )
        if ware.kind in map(kind_of, file.get(ware.key, ())):
            sold = edited(cruise, ship, take_from(ware.key, ware.kind))
            yield deal(
                Purpose.SACRIFICE,
                ware.name,
                resolve=partial(refit, cruise, ship, sold),
                price=-_resale(cruise, ware.key, ware.kind),
                obstacle=_in_use(cruise, ship, ware) or cruise.wright.fault(sold),
                heading="Sell a fitting",
            )


def _outfit(cruise: Cruise) -> Iterator[Deal]:
    for ship in cruise.ships if cruise.in_port else ():
        yield from _wares(cruise, ship)


def give_up(cruise: Cruise, prize: Prize) -> None:
    prizes = list(cruise.one(Spoils).prizes)
    prizes.remove(prize)
    cruise.update(BATTLE, Spoils, prizes=tuple(prizes))


def enrol(cruise: Cruise, file: File, captain: str) -> None:
    """A ship joins the fleet. Its crew get names that nobody in the fleet has."""
    taken = {cruise.name(one) for it in cruise.ships for one in cruise.get(it, Crew).members}
    names = fresh_names(cruise, taken)
    file["crew"] = [{"name": next(names)} | hand for hand in file["crew"]]
    ship = next(it for n in itertools.count(1) if not cruise.has(it := f"ship-{n}", Name))
    rebuild(cruise, ship, json.dumps(file), cruise, lambda entity: None)
    cruise.put(ship, Captain(captain))
    cruise.update(BATTLE, Squadron, ships=(*cruise.ships, ship))


def fresh_names(cruise: Cruise, taken: set[str]) -> Iterator[str]:
    names = cruise.almanac.crew_names
    start = Stream(f"names:{cruise.one(Sector).seed}:{cruise.one(Whereabouts).hour}").face(
        len(names)
    )
    numbered = (
        f"{name}{f' {n}' * (n > 1)}"
        for n in itertools.count(1)
        for name in names[start:] + names[:start]
    )
    return (name for name in numbered if name not in taken)


def _commission(cruise: Cruise, prize: Prize) -> None:
    give_up(cruise, prize)
    enrol(
        cruise,
        json.loads(prize.file) | {"name": prize.name},
        cruise.get(cruise.ships[0], Captain).name,
    )


def _unwanted(cruise: Cruise, prize: Prize) -> str | None:
    """A ship that is only a referee's stat block has no crew list, and nothing to refit."""
    if not isinstance(json.loads(prize.file).get("crew"), list):
        return "It is fit only for breaking up"
    return "The fleet is full" if len(cruise.ships) >= cruise.almanac.limits["ships"] else None


def _sell_crates(cruise: Cruise) -> None:
    cruise.update(BATTLE, Spoils, crates=0)


def _spoils(cruise: Cruise) -> Iterator[Deal]:
    spoils, almanac, trade = (
        cruise.one(Spoils),
        cruise.almanac,
        partial(Deal, Counter.TRADE, ashore=True),
    )
    if spoils.crates:
        price, label = (
            -spoils.crates * almanac.prices["crate"],
            f"Sell {counted(spoils.crates, 'salvaged crate')}",
        )
        yield trade(
            Purpose.GAIN, label, "cargo", "As they are.", partial(_sell_crates, cruise), price
        )
    for prize in spoils.prizes:
        worth = prize.cost * almanac.prices["prize_per_10_points"] // 10
        yield trade(
            Purpose.GAIN,
            f"Sell {prize.name}",
            "flag",
            f"A prize of {prize.cost} points.",
            partial(give_up, cruise, prize),
            -worth,
        )
        about = "It is repaired and crewed, and joins the fleet."
        yield trade(
            Purpose.IMPROVE,
            f"Commission {prize.name}",
            "crew",
            about,
            partial(_commission, cruise, prize),
            max(worth, _stripped_value(cruise, prize)),
            obstacle=_unwanted(cruise, prize),
        )


def _stats(cruise: Cruise) -> Iterator[Stat]:
    spoils = cruise.one(Spoils)
    for label, number in (
        ("Crates", spoils.crates),
        ("Captives", spoils.captives),
        ("Prizes", len(spoils.prizes)),
    ):
        if number:
            yield Stat(label, str(number), "A port will pay for these, under Trade.")


OUTFITTING = Custom(deals=_outfit)
SPOILS = Custom(deals=_spoils, stats=_stats)
