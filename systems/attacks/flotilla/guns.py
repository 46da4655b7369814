"""Gathering what a dice-pool attack needs: the weapon with its crew, and the target."""

from collections.abc import Sequence
from typing import NamedTuple

from components.flotilla.departments import Skill, SupportBonuses
from components.flotilla.numbers import EncounterNumbers, PoolNumbers, RangeNumbers
from components.flotilla.ship import Fault
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import Craft, Id
from components.shields import ShieldPool
from components.weapons import Fired, Warhead
from systems.attacks.flotilla.attack_roll import FlotillaImpact, FlotillaShot, Gunners
from systems.attacks.gunnery import ENDLESS, Factor
from systems.core.state import State, derived
from systems.crew.flotilla.dice_pools_and_stress import (
    Pool,
    has_fault,
    outlook,
    pool_of,
    roll_refusal,
)
from systems.crew.flotilla.standing_orders import preparations
from systems.movement.geometry import Bearing
from systems.shields.shield_points import raised

_UNSHIELDED = ShieldPool(0, 0)


class FlotillaTarget(NamedTuple):
    surface: FlotillaImpact
    evasion: int = 0

    @property
    def stamina(self) -> int:
        return self.surface.hull + raised(self.surface.shields)

    @property
    def dummy(self) -> FlotillaImpact:
        if self.surface.fragile:
            return self.surface
        return FlotillaImpact(ENDLESS, ShieldPool(0, 0, self.surface.shields.braced))


@derived
def defender(state: State, target: Id) -> FlotillaTarget:
    if state.has(target, Craft):
        return FlotillaTarget(FlotillaImpact(1, _UNSHIELDED, fragile=True))
    surface = FlotillaImpact(state.get(target, Hull).points, state.get(target, ShieldPool))
    return FlotillaTarget(surface, state.get(target, SupportBonuses).evasion)


class FlotillaGun(NamedTuple):
    id: Id
    battery: PoolWeapon
    unready: str | None
    reach: int
    plain: FlotillaShot  # before the map and the target have their say
    blast_reach: int  # of a ship that explodes
    rationed: bool = True

    @property
    def flies(self) -> bool:
        return self.plain.flies

    @property
    def verb(self) -> str:
        return "launch" if self.flies else "hit"

    @property
    def summary(self) -> str:
        return f"{self.battery.ammo} ammo"

    def refusal(self, defender: FlotillaTarget, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        if defender.surface.fragile and not self.battery.laser:
            return "Only a laser can hit that"
        return None if bearing.clear else "A planet is in the way"

    def _circumstances(self, defender: FlotillaTarget, bearing: Bearing) -> Sequence[Factor]:
        numbers, ship = self.plain.numbers, not defender.surface.fragile
        return (
            Factor("astern", numbers.astern_dice * (bearing.astern and ship)),
            Factor("cover", numbers.cover_dice * (bearing.cover and ship)),
            Factor("evasion", -defender.evasion),
        )

    def factors(self, defender: FlotillaTarget, bearing: Bearing) -> Sequence[Factor]:
        crew = self.plain.crew
        modifiers = (
            Factor("aim", crew.aim),
            Factor("advice", crew.advice),
            *self._circumstances(defender, bearing),
        )
        return Factor("Security dice", self.plain.pool.size, signed=False), *(
            m for m in modifiers if m.value
        )

    def shot(self, defender: FlotillaTarget, bearing: Bearing) -> FlotillaShot:
        return self.plain._replace(
            modifier=sum(f.value for f in self._circumstances(defender, bearing))
        )

    def remarks(self, defender: FlotillaTarget, bearing: Bearing) -> Sequence[str]:
        notes, advice = [], self.plain.crew.advice
        for pool in (self.plain.targeting, self.plain.power, self.plain.sensors):
            if pool:
                notes.append(f"First, {pool.skill.label}: {outlook(pool, advice)}")
                advice = 0
        shields = defender.surface.shields
        if defender.surface.fragile:
            notes.append("A hit destroys it")
        elif self.battery.piercing:
            notes.append("Piercing skips the shields")
        elif soak := raised(shields) + shields.braced:
            notes.append(f"Shields soak up {soak}")
        if bearing.distance <= self.blast_reach and not defender.surface.fragile:
            notes.append("If it explodes, you are in the blast")
        return notes

    def warhead(self, state: State, target: Id) -> Warhead:
        return Warhead(self.id, target, self.battery.speed, state.one(EncounterNumbers).flights)


@derived
def weapons(state: State, ship: Id) -> tuple[FlotillaGun, ...]:
    """The heaviest first, so that it gets the aim."""
    armament = state.find(ship, Armament)
    if not armament or not armament.weapons:
        return ()
    edge, blind = state.get(ship, SupportBonuses), has_fault(state, ship, Fault.SENSORS)
    prepared: dict[Skill, Pool] = {
        r.skill: pool_of(state, ship, r.skill) for r in preparations(state, ship)
    }
    pool, sensors = (
        pool_of(state, ship, Skill.WEAPONS),
        pool_of(state, ship, Skill.SENSORS) if blind else None,
    )
    numbers, crew = state.one(PoolNumbers), Gunners(edge.advice, edge.aim)
    rolls = prepared.get(Skill.TARGETING), prepared.get(Skill.POWER), sensors
    guns, alongside = [], state.one(RangeNumbers).alongside
    for weapon in armament.weapons:
        battery = state.get(weapon, PoolWeapon)
        shot = FlotillaShot(
            pool, 0, battery.damage, battery.piercing, numbers, crew, battery.speed > 0, *rolls
        )
        reach = min(battery.reach, state.one(RangeNumbers).short) if blind else battery.reach
        guns.append(
            FlotillaGun(
                weapon, battery, _unready(state, ship, weapon, battery), reach, shot, alongside
            )
        )
    return tuple(sorted(guns, key=lambda gun: -gun.battery.damage))


def _unready(state: State, ship: Id, weapon: Id, battery: PoolWeapon) -> str | None:
    if battery.damaged:
        return "Damaged"
    if fired := state.find(weapon, Fired):
        return fired.label
    return roll_refusal(state, ship, Skill.WEAPONS) if battery.ammo else "No ammo"
