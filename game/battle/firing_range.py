"""One attack in open space, set up to be asked about."""

from dataclasses import replace
from typing import NamedTuple

from components.hexes import Hex
from components.hull import Hull, Morale
from components.identity import Id, Ship
from components.modules import Equipment
from components.shields import Deflector, ShieldPool
from components.space import Arc
from game.catalog.deployment import deploy
from game.catalog.designs import Design
from game.catalog.fields import slug, unknown
from game.catalog.files import CatalogError
from game.catalog.library import Scenario
from game.catalog.scenarios import MapPlan, Placement, ScenarioPlan, SidePlan
from systems.attacks.forecast import Forecast, forecast
from systems.attacks.gunnery import Factor
from systems.core.chance import Roller, Stream
from systems.core.rulebook import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import Bearing
from systems.rulebooks import RULEBOOKS

_ATTACKER, _TARGET = "attacker", "target"


class Trial(NamedTuple):
    weapon: str
    factors: tuple[Factor, ...]
    odds: Forecast


def _line_up(attacker: Design, target: Design) -> Table:
    """Both ships as fitted, before any preset, drone or roll of a real battle."""
    if attacker.rulebook != target.rulebook:
        raise CatalogError(f"a {attacker.rulebook} ship cannot fight a {target.rulebook} ship")
    sides = tuple(
        SidePlan(name=role, ships=(Placement(ship=role, name=role, at=Hex(0, r).label(2)),))
        for r, role in enumerate((_ATTACKER, _TARGET))
    )
    plan = ScenarioPlan(
        rulebook=attacker.rulebook, name="Range", briefing="-", map=MapPlan(radius=2), sides=sides
    )
    contents = deploy(Scenario("", plan, {_ATTACKER: attacker, _TARGET: target}))
    sketch = View(RULEBOOKS[attacker.rulebook], 0).changed(contents).sketch()
    table = Table(sketch, Roller(Stream("").face))
    for ship, _ in table.each(Ship):
        table.announce(Moment.FITTED, ship)
    return table


def _set_hull(table: Table, ship: Id, points: int) -> None:
    maximum = table.get(ship, Hull).maximum
    if points > maximum:
        raise CatalogError(f"--hull {points} is more than the target's {maximum}")
    table.update(ship, Hull, points=points)
    if table.rules.gunnery.whole(table, ship).out:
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


def try_attack(
    attacker: Design,
    target: Design,
    weapon: str,
    distance: int,
    hull: int | None = None,
    shields: int | None = None,
) -> Trial:
    """From the target's fore arc, with default stations and 1 power a system."""
    table = _line_up(attacker, target)
    if hull is not None:
        _set_hull(table, _TARGET, hull)
    if shields is not None:
        _set_shields(table, _TARGET, shields)
    gunnery = table.rules.gunnery
    guns = {table.get(g.id, Equipment).kind: g for g in reversed(gunnery.weapons(table, _ATTACKER))}
    if slug(weapon) not in guns:
        raise CatalogError(f"{attacker.name}: {unknown('weapon', weapon, guns)}")
    gun, mark = guns[slug(weapon)], gunnery.mark(table, _TARGET)
    bearing = Bearing(distance, Arc.FORE)
    if reason := gun.unready or gun.refusal(mark, bearing):
        raise CatalogError(f"the {slug(weapon)} cannot fire at {distance} AU: {reason.lower()}")
    odds = forecast((gun.shot(mark, bearing),), gunnery.whole(table, _TARGET))
    return Trial(table.name(gun.id), tuple(gun.factors(mark, bearing)), odds)
