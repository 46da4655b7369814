"""What an event may do, each in words for the player and in fact."""

import itertools
from collections.abc import Mapping
from dataclasses import replace

from components.hexes import disc
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id
from components.rival import Rival
from components.ship_file import ShipFile
from components.voyage import Fleet, Loot, ScoutedHexes, Site
from systems.voyage.enemies import spring_ambush, threat_points
from systems.voyage.hiring import heal, new_name, take_aboard
from systems.voyage.losses import man_empty_ships
from systems.voyage.outfitting import completed, resale_price
from systems.voyage.ports import change_standing, nearest_port
from systems.voyage.refits import mend_hull, refit
from systems.voyage.rival import give_battle
from systems.voyage.rival_fleet import change_rival, enriched, harm_flagship, rival_points
from systems.voyage.table import EventEffect, VoyageTable
from systems.voyage.wording import counted, duration, signed


def _money_words(voyage: VoyageTable, lots: int) -> str:
    return f"{'+' if lots > 0 else '−'}{voyage.data.money(abs(lots) * voyage.data.prices.lot)}"


def _tribute(voyage: VoyageTable, percent: int) -> int:
    least = voyage.data.rival.least_tribute * voyage.data.prices.lot
    return max(least, voyage.money * percent // 100) * bool(percent)


def price_of(voyage: VoyageTable, effects: Mapping[str, int]) -> int:
    return (
        _tribute(voyage, effects.get("tribute", 0))
        - effects.get("money", 0) * voyage.data.prices.lot
    )


def _hull_points(voyage: VoyageTable, ship: Id, percent: int) -> int:
    return max(1, (voyage.get(ship, Hull).maximum * abs(percent) + 50) // 100)


def _hull_words(voyage: VoyageTable, percent: int) -> str:
    if percent > 0:
        return "every hull is mended" + f" by {percent}%" * (percent < 100)
    first = voyage.ships[0]
    return f"{voyage.name(first)} −{_hull_points(voyage, first, percent)} hull"


def _change_hull(voyage: VoyageTable, percent: int) -> None:
    """Harm falls on the first ship, and never takes its last point."""
    for ship in voyage.ships if percent > 0 else voyage.ships[:1]:
        points, left = _hull_points(voyage, ship, percent), voyage.get(ship, Hull).points
        mend_hull(voyage, ship, points if percent > 0 else -max(0, min(points, left - 1)))


def _victims(voyage: VoyageTable, number: int) -> list[Id]:
    people = [one for _, one in voyage.everyone()]
    dice = voyage.dice_for("victims", voyage.hour)
    return list(itertools.islice(dice.shuffled(people), number))


def _hurt(voyage: VoyageTable, number: int) -> None:
    for one in (victims := _victims(voyage, number)):
        voyage.hurt(one)
    voyage.note(f"Hurt: {', '.join(map(voyage.name, victims))}")


def _kill(voyage: VoyageTable, number: int) -> None:
    for one in _victims(voyage, number):
        voyage.kill(one)
    man_empty_ships(voyage)


def _recruit(voyage: VoyageTable, number: int) -> None:
    for _ in range(number):
        hand = voyage.dice_for("recruit", voyage.hour).choice([*voyage.data.recruits.values()])
        if one := take_aboard(voyage, replace(hand, name=new_name(voyage))):
            voyage.note(f"{voyage.name(one)} joins {voyage.name(voyage.get(one, Aboard).ship)}")
        else:
            voyage.earn(voyage.data.prices.hire)
            voyage.note("With no berth free, the newcomer pays for a passage instead")


def _with_gift(voyage: VoyageTable, ship: Id) -> ShipFile:
    return completed(voyage, voyage.data.gift.of(voyage.file(ship)))


def _armed(voyage: VoyageTable) -> Id | None:
    """The first ship with room for the weapon that events give."""
    return next(
        (it for it in voyage.ships if not voyage.builder.fault(_with_gift(voyage, it))), None
    )


def _gift_price(voyage: VoyageTable) -> int:
    return resale_price(voyage, voyage.data.gift.slot, voyage.data.gift.kind)


def _weapon_words(voyage: VoyageTable, _: int) -> str:
    name, ship = voyage.data.gift.name, _armed(voyage)
    if ship:
        return f"{name} for {voyage.name(ship)}"
    return f"{name}, sold for {voyage.data.money(_gift_price(voyage))} as it will not fit"


def _give_weapon(voyage: VoyageTable, _: int) -> None:
    if ship := _armed(voyage):
        refit(voyage, ship, _with_gift(voyage, ship))
    else:
        voyage.earn(_gift_price(voyage))


def _chart(voyage: VoyageTable, reach: int) -> None:
    known = voyage.one(ScoutedHexes)
    near = (it for it in disc(voyage.here.hex, reach) if it in voyage.sites)
    clear = dict.fromkeys(it for it in (*known.clear, *near) if it not in known.hostile)
    voyage.update(BATTLE, ScoutedHexes, clear=tuple(clear))


def _local_port(voyage: VoyageTable) -> Site:
    return nearest_port(voyage, voyage.here.hex)


def _fight_words(voyage: VoyageTable, threat: int) -> str:
    return f"a battle with about {threat_points(voyage, threat, voyage.here.hex):.0f} points"


def _takings_words(voyage: VoyageTable, percent: int) -> str:
    points = voyage.one(Fleet).standard * abs(percent) // 100
    return f"the rival {'gains' if percent > 0 else 'loses'} {counted(points, 'point')}"


def _add(voyage: VoyageTable, kind: type, name: str, amount: int) -> None:
    voyage.update(BATTLE, kind, **{name: getattr(voyage.one(kind), name) + amount})


# In the order in which they are done. Time passes last, as the rival may then arrive.
EFFECTS = {
    "money": EventEffect(_money_words, lambda it, n: it.earn(n * it.data.prices.lot)),
    "tribute": EventEffect(
        lambda it, n: f"−{it.data.money(_tribute(it, n))}", lambda it, n: it.earn(-_tribute(it, n))
    ),
    "crates": EventEffect(
        lambda it, n: f"+{counted(n, 'crate')}", lambda it, n: _add(it, Loot, "crates", n)
    ),
    "weapon": EventEffect(_weapon_words, _give_weapon),
    "hull": EventEffect(_hull_words, _change_hull),
    "heal": EventEffect(lambda it, n: "everyone recovers", lambda it, n: heal(it, *it.ships)),
    "hurt": EventEffect(lambda it, n: f"{n} of the crew hurt", _hurt),
    "recruit": EventEffect(lambda it, n: "a new hand", _recruit),
    "standing": EventEffect(
        lambda it, n: f"{signed(n)} standing at {_local_port(it).name}",
        lambda it, n: change_standing(it, _local_port(it).hex, n),
    ),
    "charts": EventEffect(lambda it, n: f"no ambush within {n} hex{'es' * (n > 1)}", _chart),
    "grudge": EventEffect(
        lambda it, n: "the rival hunts you from further off",
        lambda it, n: _add(it, Rival, "grudge", n),
    ),
    "rival_delay": EventEffect(
        lambda it, n: f"the rival loses {duration(n * it.data.hours.delay)}",
        lambda it, n: _add(it, Rival, "due", n * it.data.hours.delay),
    ),
    "rival_takings": EventEffect(
        _takings_words, lambda it, n: change_rival(it, enriched(it, it.one(Rival), n))
    ),
    "rival_hull": EventEffect(
        lambda it, n: f"the rival's flagship loses {-n}% of its hull",
        lambda it, n: harm_flagship(it, -n),
    ),
    "rival_battle": EventEffect(
        lambda it, n: f"a battle with {rival_points(it):.0f} points", lambda it, n: give_battle(it)
    ),
    "fight": EventEffect(_fight_words, lambda it, n: spring_ambush(it, "Ambush", n)),
    "killed": EventEffect(lambda it, n: f"{n} of the crew dies", _kill),
    "delay": EventEffect(
        lambda it, n: f"you lose {duration(n * it.data.hours.delay)}",
        lambda it, n: it.pass_time(n * it.data.hours.delay),
    ),
}
