"""Gathering what a dice-pool attack needs: the weapon with its crew, and the target."""

from collections.abc import Sequence
from typing import NamedTuple

from components.departments import Edge, Skill
from components.hull import Hull
from components.identity import Craft, Id
from components.numbers import PoolNumbers, RangeNumbers
from components.shields import ShieldPool
from components.vessels import Fault
from components.weapons import Armament, Battery, Fired
from systems.attacks.dice_pool import Gunners, PoolShot, Pounded
from systems.attacks.gunnery import ENDLESS, Factor
from systems.core.state import State, derived
from systems.crew.departments import Pool, has_fault, outlook, pool_of, roll_refusal
from systems.crew.standing_orders import preparations
from systems.movement.geometry import Bearing
from systems.shields.pool import raised

_UNSHIELDED = ShieldPool(0, 0)


class Profile(NamedTuple):
    surface: Pounded
    evasion: int = 0

    @property
    def stamina(self) -> int:
        return self.surface.hull + raised(self.surface.shields)

    @property
    def dummy(self) -> Pounded:
        if self.surface.fragile:
            return self.surface
        return Pounded(ENDLESS, ShieldPool(0, 0, self.surface.shields.braced))


@derived
def mark(state: State, target: Id) -> Profile:
    if state.has(target, Craft):
        return Profile(Pounded(1, _UNSHIELDED, fragile=True))
    surface = Pounded(state.get(target, Hull).points, state.get(target, ShieldPool))
    return Profile(surface, state.get(target, Edge).evasion)


class Mount(NamedTuple):
    id: Id
    battery: Battery
    unready: str | None
    reach: int
    plain: PoolShot  # before the map and the target have their say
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

    def refusal(self, mark: Profile, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        if mark.surface.fragile and not self.battery.laser:
            return "Only a laser can hit that"
        return None if bearing.clear else "A planet is in the way"

    def _circumstances(self, mark: Profile, bearing: Bearing) -> Sequence[Factor]:
        numbers, ship = self.plain.numbers, not mark.surface.fragile
        return (
            Factor("astern", numbers.astern_dice * (bearing.astern and ship)),
            Factor("cover", numbers.cover_dice * (bearing.cover and ship)),
            Factor("evasion", -mark.evasion),
        )

    def factors(self, mark: Profile, bearing: Bearing) -> Sequence[Factor]:
        crew = self.plain.crew
        modifiers = (
            Factor("aim", crew.aim),
            Factor("advice", crew.advice),
            *self._circumstances(mark, bearing),
        )
        return Factor("Security dice", self.plain.pool.size, signed=False), *(
            m for m in modifiers if m.value
        )

    def shot(self, mark: Profile, bearing: Bearing) -> PoolShot:
        return self.plain._replace(
            modifier=sum(f.value for f in self._circumstances(mark, bearing))
        )

    def remarks(self, mark: Profile, bearing: Bearing) -> Sequence[str]:
        notes, advice = [], self.plain.crew.advice
        for pool in (self.plain.targeting, self.plain.power, self.plain.sensors):
            if pool:
                notes.append(f"First, {pool.skill}: {outlook(pool, advice)}")
                advice = 0
        shields = mark.surface.shields
        if mark.surface.fragile:
            notes.append("A hit destroys it")
        elif self.battery.piercing:
            notes.append("Piercing skips the shields")
        elif soak := raised(shields) + shields.braced:
            notes.append(f"Shields soak up {soak}")
        return notes


@derived
def weapons(state: State, ship: Id) -> Sequence[Mount]:
    """The heaviest first, so that it gets the aim."""
    armament = state.find(ship, Armament)
    if not armament or not armament.weapons:
        return ()
    edge, blind = state.get(ship, Edge), has_fault(state, ship, Fault.SENSORS)
    prepared: dict[Skill, Pool] = {
        r.skill: pool_of(state, ship, r.skill) for r in preparations(state, ship)
    }
    pool, sensors = (
        pool_of(state, ship, Skill.WEAPONS),
        pool_of(state, ship, Skill.SENSORS) if blind else None,
    )
    numbers, crew = state.one(PoolNumbers), Gunners(edge.advice, edge.aim)
    rolls = prepared.get(Skill.TARGETING), prepared.get(Skill.POWER), sensors
    mounts = []
    for weapon in armament.weapons:
        battery = state.get(weapon, Battery)
        shot = PoolShot(
            pool, 0, battery.damage, battery.piercing, numbers, crew, battery.speed > 0, *rolls
        )
        reach = min(battery.reach, state.one(RangeNumbers).short) if blind else battery.reach
        mounts.append(Mount(weapon, battery, _unready(state, ship, weapon, battery), reach, shot))
    return sorted(mounts, key=lambda mount: -mount.battery.damage)


def _unready(state: State, ship: Id, weapon: Id, battery: Battery) -> str | None:
    if battery.damaged:
        return "Damaged"
    if state.has(weapon, Fired):
        return "Fired"
    return roll_refusal(state, ship, Skill.WEAPONS) if battery.ammo else "No ammo"
