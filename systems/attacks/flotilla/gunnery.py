"""Gunnery with the Security pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from components.equipment import Equipment
from components.flotilla.departments import Department, Skill, SupportBonuses
from components.flotilla.weapons import Payload, PoolWeapon
from components.identity import Craft, Id
from systems.attacks.flotilla import guns as batteries
from systems.attacks.flotilla.attack_roll import FlotillaImpact, FlotillaShot
from systems.attacks.flotilla.damage_and_explosions import aftermath, detonate, report_hit
from systems.attacks.flotilla.guns import FlotillaGun
from systems.attacks.gunnery import run
from systems.core.events import Event, Namer
from systems.core.state import State
from systems.core.table import Table
from systems.crew.flotilla.dice_pools_and_stress import (
    count_roll,
    rolls_left,
    stress,
    who_is_stressed,
)
from systems.crew.flotilla.standing_orders import preparations
from systems.movement.geometry import bearing_between
from systems.ordnance.flight import flying_ordnance, launch


@dataclass(frozen=True)
class WeaponBroke(Event):
    weapon: Id

    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: the {name(self.weapon).lower()} breaks"


@dataclass(frozen=True)
class ShotReadied(Event):
    """The roll for a shot that flies, or a failed search for the target."""

    weapon: Id
    target: Id
    away: bool

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.target

    def gist(self, name: Namer) -> str:
        """One that gets away is told of as it is launched."""
        return "" if self.away else f"{self.tell(name)}: the shot fails"

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} {name(self.weapon).lower()} → {name(self.target)}"


class FlotillaGunnery:
    volley_name = "Aim and fire"
    weapons = staticmethod(batteries.weapons)
    defender = staticmethod(batteries.defender)

    def guns(self, state: State, shooter: Id) -> Sequence[FlotillaGun]:
        return [mount for mount in self.weapons(state, shooter) if not mount.battery.mine]

    def shots_left(self, state: State, shooter: Id) -> int:
        return 0 if state.has(shooter, Craft) else rolls_left(state, shooter, Department.SECURITY)

    def whole(self, state: State, target: Id) -> FlotillaImpact:
        return self.defender(state, target).surface

    def fire(self, table: Table, shooter: Id, gun: FlotillaGun, target: Id) -> None:
        for roll in preparations(table, shooter):
            roll.resolve(table)
        gun = next(mount for mount in self.guns(table, shooter) if mount.id == gun.id)
        defender = self.defender(table, target)
        shot = gun.shot(defender, bearing_between(table, shooter, target))
        after = run(shot.steps(), defender.surface, table.chance)
        table.update(shooter, SupportBonuses, advice=after.gunners.advice, aim=after.gunners.aim)
        if after.search and not after.search.successes:
            table.chance.explain("", "no contact")
            table.emit(ShotReadied(shooter, gun.id, target, away=False))
        else:
            _loose(table, shooter, gun, shot, target, after)
        if after.search:
            stress(table, shooter, who_is_stressed(table, shooter, Skill.SENSORS, after.search))
        stress(table, shooter, who_is_stressed(table, shooter, Skill.WEAPONS, after.tally))
        if after.tally.ones >= shot.numbers.ones_to_break:
            table.update(gun.id, PoolWeapon, damaged=True)
            table.emit(WeaponBroke(shooter, gun.id))
        aftermath(table, target, after)


def _loose(
    table: Table, ship: Id, gun: FlotillaGun, shot: FlotillaShot, target: Id, after: FlotillaImpact
) -> None:
    """A shot that flies rolls at launch: it is wasted on a failure, or carries its successes."""
    count_roll(table, ship, Skill.WEAPONS)
    table.update(gun.id, PoolWeapon, ammo=gun.battery.ammo - 1)
    damage = shot.numbers.damage(shot.damage, after.tally.successes)
    table.chance.explain("", f"= {damage}" if after.hit else "wasted" if gun.flies else "miss")
    if not gun.flies:
        report_hit(table, ship, gun.id, target, after)
        return
    table.emit(ShotReadied(ship, gun.id, target, after.hit))
    if after.hit:
        warhead = gun.warhead(table, target)
        equipment = table.get(gun.id, Equipment)
        payload = Payload(shot.damage, shot.piercing, after.tally.successes)
        launch(table, ship, warhead, equipment.kind.capitalize(), equipment, payload)


POOL_ORDNANCE = flying_ordnance(
    lambda table, torpedo, target: detonate(table, torpedo, target, table.get(torpedo, Payload))
)
