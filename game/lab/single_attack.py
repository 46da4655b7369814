"""One attack in open space, set up to be asked about."""

from dataclasses import replace
from typing import NamedTuple

from components.equipment import Equipment
from components.hull import Hull
from components.identity import Id
from components.map import Arc
from components.modules.hull import Morale
from components.modules.shields import Deflector
from components.shields import ShieldPool
from game.catalog.designs import Design
from game.catalog.fields import slug, unknown
from game.catalog.files import CatalogError
from game.catalog.house_rules import HouseRules
from game.catalog.two_ship_setup import fitted
from systems.attacks.forecast import Forecast, forecast
from systems.attacks.gunnery import Factor, gunnery_of
from systems.core.table import Table
from systems.movement.geometry import Bearing

_FARTHEST = 60  # across the largest map


class Trial(NamedTuple):
    weapon: str
    distance: int
    factors: tuple[Factor, ...]
    odds: Forecast
    boundless: bool  # the weapon has no greatest range


def _set_hull(table: Table, ship: Id, points: int) -> None:
    maximum = table.get(ship, Hull).maximum
    if points > maximum:
        raise CatalogError(f"--hull {points} is more than the target's {maximum}")
    table.update(ship, Hull, points=points)
    if gunnery_of(table).whole(table, ship).out:
        raise CatalogError(f"at {points} hull the target is already out")
    if points == 0 and (morale := table.find(ship, Morale)):
        table.put(ship, replace(morale, tested_hull=True))


def _set_shields(table: Table, ship: Id, points: int) -> None:
    if table.has(ship, Deflector):
        table.update(ship, Deflector, strength=points)
        return
    pool = table.find(ship, ShieldPool)
    if points > (maximum := pool.maximum if pool else 0):
        raise CatalogError(f"--shields {points} is more than the target's {maximum}")
    if pool:
        table.update(ship, ShieldPool, points=points)


def try_attacks(
    attacker: Design,
    target: Design,
    weapon: str,
    distance: int | None,
    hull: int | None = None,
    shields: int | None = None,
    house: HouseRules | None = None,
) -> list[Trial]:
    """From the target's fore arc, with default stations and 1 power a system.

    With no distance: at every one, up to the weapon's reach or until the shot stops changing.
    """
    table, shooter, quarry = fitted(attacker, target, house)
    if hull is not None:
        _set_hull(table, quarry, hull)
    if shields is not None:
        _set_shields(table, quarry, shields)
    gunnery = gunnery_of(table)
    guns = {table.get(g.id, Equipment).kind: g for g in reversed(gunnery.weapons(table, shooter))}
    if slug(weapon) not in guns:
        raise CatalogError(f"{attacker.name}: {unknown('weapon', weapon, guns)}")
    gun, defender = guns[slug(weapon)], gunnery.defender(table, quarry)
    distances = range(_FARTHEST + 1) if distance is None else [distance]
    bearings = [Bearing(away, Arc.FORE) for away in distances]
    legal = [at for at in bearings if not (gun.unready or gun.refusal(defender, at))]
    if not legal:
        reason, where = gun.unready or gun.refusal(defender, bearings[0]), f" at {distance} AU"
        raise CatalogError(
            f"the {slug(weapon)} cannot fire{where * (distance is not None)}: {reason.lower()}"
        )
    while (
        gun.reach is None
        and legal[1:]
        and gun.shot(defender, legal[-2]) == gun.shot(defender, legal[-1])
    ):
        legal.pop()
    whole, name = gunnery.whole(table, quarry), table.name(gun.id)
    return [
        Trial(
            name,
            at.distance,
            tuple(gun.factors(defender, at)),
            forecast((gun.shot(defender, at),), whole),
            gun.reach is None,
        )
        for at in legal
    ]
