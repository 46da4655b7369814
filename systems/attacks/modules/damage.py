"""Playing a d20 attack: running its steps with real dice, and writing back what they did."""

from dataclasses import dataclass

from components.crew import Duty
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Aboard, Craft, Id
from components.modules.drones import AntiMissileDrone
from components.modules.gadgets import TractorHold
from components.modules.hull import UnrolledHull
from components.modules.parts import Role
from components.modules.shields import Deflector
from systems.attacks.gunnery import Attacked, run
from systems.attacks.modules.attack_roll import ModulesImpact, ModulesShot
from systems.attacks.modules.exopods import wreck
from systems.attacks.modules.guns import ModulesGun, ModulesTarget, grips
from systems.core.common_events import ShipAffected
from systems.core.events import Event, Namer
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.table import Table
from systems.criticals.modules import write_casualties, write_modules
from systems.drones.modules.anti_missile_drones import guards_on_station
from systems.hazards.modules.air_and_breaches import open_breach
from systems.power.modules.supply import rely_on, spend


@dataclass(frozen=True)
class ModuleHit(Event):
    module: Id
    damage: int
    caught_fire: bool

    alarming = True

    def tell(self, name: Namer) -> str:
        fire = " and on fire" if self.caught_fire else ""
        return f"{name(self.subject)}: {name(self.module).lower()} hit for {self.damage}{fire}"


@dataclass(frozen=True)
class ShieldsOverloaded(Event):
    rounds: int

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} loses its shields"


@dataclass(frozen=True)
class Intercepted(Event):
    """An anti-missile drone stops the subject as it arrives."""

    target: Id

    def gist(self, name: Namer) -> str:
        return f"{self.tell(name)}: shot down"

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} → {name(self.target)}"


@dataclass(frozen=True)
class HullRolled(Event):
    points: int

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} has {self.points} hull"


def use_weapon(table: Table, gun: ModulesGun) -> None:
    """Ties up the weapon's power and its gunner for the rest of the activation."""
    aboard = table.find(gun.id, Aboard)
    ship = aboard.ship if aboard else table.get(gun.id, Craft).owner
    spend(table, ship, gun.id)
    if aboard:
        rely_on(table, ship, Role.GRAVITY)
    if gun.manned_by:
        shared = table.get(gun.manned_by, Duty).shared + gun.gunner
        table.update(gun.manned_by, Duty, worked=True, shared=shared)


def strike(
    table: Table,
    source: Id,
    weapon: Id,
    shot: ModulesShot,
    defender: ModulesTarget,
    working: str = "",
) -> None:
    target, before = defender.id, defender.whole(table)
    after = run(shot.steps(), before, table.chance)
    if after.sentries != before.sentries:
        for drone, sentry in zip(guards_on_station(table, target), after.sentries, strict=True):
            table.update(
                drone,
                AntiMissileDrone,
                tried=table.get(drone, AntiMissileDrone).per_round - sentry.tries,
            )
    if after.stopped:
        table.emit(Intercepted(source, target))
        return
    if not after.fragile:
        table.update(target, Hull, points=after.hull)
    name, style = table.name(weapon), table.get(weapon, Equipment).icon
    table.emit(
        Attacked(source, name, style, target, after.hit, after.wear, after.absorbed, working)
    )
    if not after.fragile:
        aftermath(table, target, before, after)
    elif after.out:
        wreck(table, target, shot.damage)


def aftermath(table: Table, ship: Id, before: ModulesImpact, after: ModulesImpact) -> None:
    assert before.inside
    assert after.inside
    for beam in grips(table, ship) if after.overloaded else ():
        table.drop(beam, TractorHold)
        table.emit(
            ShipAffected(ship, "flak breaks the hold of its tractor beam", "tractor", "hold broken")
        )
    if after.overloaded and before.shield:
        table.update(ship, Deflector, down_for=after.overloaded)
        table.emit(ShieldsOverloaded(ship, after.overloaded))
    write_modules(table, ship, before.inside, after.inside)
    if after.module is not None:
        caught_fire = after.inside.burning != before.inside.burning
        module = after.inside.layout.modules[after.module]
        table.emit(ModuleHit(ship, module, after.wear, caught_fire))
    if after.breached:
        open_breach(table, ship)
    write_casualties(table, ship, before.inside, after.inside)


def _roll_hull(table: Table, ship: Id) -> None:
    if unrolled := table.find(ship, UnrolledHull):
        points = table.chance.total(unrolled.dice, "Hit Dice")
        table.put(ship, Hull(points, points))
        table.drop(ship, UnrolledHull)
        table.emit(HullRolled(ship, points))


HIT_DICE = Mechanic(hooks={Moment.BATTLE_START: _roll_hull})
