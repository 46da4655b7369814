"""Writing back what a dice-pool hit, or a ship's explosion, has done."""

from dataclasses import dataclass

from components.dice import D6
from components.equipment import Equipment
from components.flotilla.numbers import EncounterNumbers, PoolNumbers, RangeNumbers
from components.flotilla.weapons import Payload
from components.hull import Hull
from components.identity import Id
from components.map import Position
from components.victory import Fate, Lost
from systems.attacks.flotilla.attack_roll import FlotillaImpact, land
from systems.attacks.flotilla.guns import defender
from systems.attacks.gunnery import Attacked
from systems.core.chance import Tally, Trial
from systems.core.events import Event, Namer
from systems.core.fleets import distance, fighting, lose, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.small_craft import destroy_craft
from systems.core.table import Table
from systems.criticals.flotilla import roll_system_damage

_BLAST = Trial("blast", "caught", "safe")


def write_damage(
    table: Table, ship: Id, before: FlotillaImpact, after: FlotillaImpact
) -> tuple[int, int]:
    """Returns the damage that passed the shields, and the damage that they took."""
    table.update(ship, Hull, points=after.hull)
    table.put(ship, after.shields)
    soaked = before.shields.points - after.shields.points
    return after.wear - soaked, soaked + before.shields.braced - after.shields.braced


def report_hit(table: Table, source: Id, weapon: Id, target: Id, after: FlotillaImpact) -> None:
    before = defender(table, target).surface
    figures = (after.wear, 0) if after.fragile else write_damage(table, target, before, after)
    style = table.get(weapon, Equipment).icon
    table.emit(Attacked(source, table.name(weapon), style, target, after.hit, *figures))


def aftermath(table: Table, target: Id, after: FlotillaImpact) -> None:
    if after.critical:
        roll_system_damage(table, target)
    if after.out and after.fragile:
        destroy_craft(table, target, "is shot down")
    elif after.out and not table.has(target, Lost):
        lose(table, target, Fate.OUT, "it explodes")


def detonate(table: Table, craft: Id, target: Id, payload: Payload) -> None:
    """A torpedo, a missile or a mine goes off."""
    before = defender(table, target).surface
    after = land(before._replace(tally=Tally(payload.dice, 0)), payload, table.one(PoolNumbers))
    report_hit(table, craft, craft, target, after)
    aftermath(table, target, after)


@dataclass(frozen=True)
class CaughtInExplosion(Event):
    damage: int
    absorbed: int

    def gist(self, name: Namer) -> str:
        harm = self.damage + self.absorbed
        return f"{self.tell(name)}: {harm} damage" * bool(harm)

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} is in the blast"


def _explode(table: Table, wreck: Id) -> None:
    if table.get(wreck, Hull).points or not table.has(wreck, Position):
        return
    numbers, reach = table.one(EncounterNumbers), table.one(RangeNumbers).alongside
    for ship in fighting(table):
        if on_map(table, ship) and distance(table, wreck, ship) <= reach:
            caught = table.chance.at_least(D6, numbers.blast_on, _BLAST)
            before = defender(table, ship).surface
            after = land(
                before, Payload(numbers.blast_damage, False, caught), table.one(PoolNumbers)
            )
            table.emit(CaughtInExplosion(ship, *write_damage(table, ship, before, after)))
            aftermath(table, ship, after)


EXPLOSIONS = Mechanic(hooks={Moment.LOST: _explode})
