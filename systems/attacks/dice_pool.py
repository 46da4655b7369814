"""Attacks rolled with the Security pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from components.departments import Department
from components.hull import Hull
from components.identity import Id
from components.modules import Equipment
from components.numbers import PoolNumbers
from components.shields import ShieldPool
from components.victory import Fate
from components.weapons import Armament, Battery, Fired
from systems.attacks.gunnery import Attacked, Factor, Step, run
from systems.core.chance import Chance, Tally
from systems.core.events import Event, Namer
from systems.core.fleets import lose
from systems.core.state import State
from systems.core.table import Table
from systems.crew.departments import Pool, count_roll, pool_of, roll_refusal, rolls_left, stress
from systems.movement.geometry import Bearing, bearing_between
from systems.shields.pool import absorb


class Pounded(NamedTuple):
    hull: int
    shields: ShieldPool
    full_hull: int
    stressed: int = 0  # of the attacker's crew, by this volley
    tally: Tally = Tally(0, 0)
    wear: int = 0
    critical: bool = False
    surrendered: bool = False

    @property
    def hit(self) -> bool:
        return self.tally.successes > 0

    @property
    def out(self) -> bool:
        return self.hull == 0

    @property
    def ruin(self) -> float:
        return 1 - self.hull / self.full_hull


class PoolShot(NamedTuple):
    pool: Pool
    modifier: int
    damage: int

    def steps(self) -> Sequence[Step[Pounded]]:
        return self.roll, self.land

    def roll(self, target: Pounded, chance: Chance) -> Pounded:
        tally = self.pool.roll(chance, self.modifier, target.stressed)
        return target._replace(tally=tally, stressed=target.stressed + (tally.ones > 0), wear=0)

    def land(self, target: Pounded, chance: Chance) -> Pounded:
        """One success hits, and each further one adds 1 damage."""
        if not target.hit:
            return target
        shields, through = absorb(target.shields, self.damage + target.tally.successes - 1)
        wear = through + target.shields.points - shields.points
        return target._replace(hull=max(0, target.hull - through), shields=shields, wear=wear)


class PoolMark(NamedTuple):
    surface: Pounded

    @property
    def stamina(self) -> int:
        return self.surface.hull + self.surface.shields.points


class Mount(NamedTuple):
    id: Id
    battery: Battery
    pool: Pool
    numbers: PoolNumbers
    unready: str | None
    flies: bool = False
    rationed: bool = True

    @property
    def reach(self) -> int:
        return self.battery.reach

    @property
    def summary(self) -> str:
        return f"{self.battery.ammo} ammo"

    def refusal(self, mark: PoolMark, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        return None if bearing.clear else "A planet is in the way"

    def factors(self, mark: PoolMark, bearing: Bearing) -> Sequence[Factor]:
        modifiers = (
            Factor("astern", self.numbers.astern_dice * bearing.astern),
            Factor("cover", self.numbers.cover_dice * bearing.cover),
        )
        dice = Factor("Security dice", self.pool.dice().number, signed=False)
        return dice, *(modifier for modifier in modifiers if modifier.value)

    def shot(self, mark: PoolMark, bearing: Bearing) -> PoolShot:
        modifier = sum(factor.value for factor in self.factors(mark, bearing)[1:])
        return PoolShot(self.pool, modifier, self.battery.damage)

    def remarks(self, mark: PoolMark, bearing: Bearing) -> Sequence[str]:
        shields = mark.surface.shields
        soak = shields.points + shields.braced
        return [f"Shields soak up {soak}"] if soak else []


@dataclass(frozen=True)
class WeaponBroke(Event):
    weapon: Id

    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: the {name(self.weapon).lower()} breaks"


class PoolGunnery:
    def guns(self, state: State, shooter: Id) -> Sequence[Mount]:
        """The heaviest first."""
        pool, numbers = pool_of(state, shooter, Department.SECURITY), state.one(PoolNumbers)
        mounts = [
            Mount(
                weapon, state.get(weapon, Battery), pool, numbers, _unready(state, shooter, weapon)
            )
            for weapon in state.get(shooter, Armament).weapons
        ]
        return sorted(mounts, key=lambda mount: -mount.battery.damage)

    def volley(self, state: State, shooter: Id, guns: Sequence[Mount]) -> Sequence[Mount]:
        return guns[: rolls_left(state, shooter, Department.SECURITY)]

    def mark(self, state: State, target: Id) -> PoolMark:
        return PoolMark(self.whole(state, target))

    def whole(self, state: State, target: Id) -> Pounded:
        hull = state.get(target, Hull)
        return Pounded(hull.points, state.get(target, ShieldPool), hull.maximum)

    def fire(self, table: Table, shooter: Id, gun: Mount, target: Id) -> None:
        mark, bearing = self.mark(table, target), bearing_between(table, shooter, target)
        before = mark.surface
        after = run(gun.shot(mark, bearing).steps(), before, table.chance)
        count_roll(table, shooter, Department.SECURITY)
        table.update(gun.id, Battery, ammo=gun.battery.ammo - 1)
        table.update(target, Hull, points=after.hull)
        table.put(target, after.shields)
        name, style = table.name(gun.id), table.get(gun.id, Equipment).icon
        soaked = before.shields.points - after.shields.points
        absorbed = soaked + before.shields.braced - after.shields.braced
        through = after.wear - soaked
        table.emit(Attacked(shooter, name, style, target, after.hit, through, absorbed))
        stress(table, shooter, Department.SECURITY, after.tally)
        if after.tally.ones >= gun.numbers.ones_to_break:
            table.update(gun.id, Battery, damaged=True)
            table.emit(WeaponBroke(shooter, gun.id))
        if after.out:
            lose(table, target, Fate.OUT, "its hull is gone")


def _unready(state: State, ship: Id, weapon: Id) -> str | None:
    battery = state.get(weapon, Battery)
    if battery.damaged:
        return "Damaged"
    if state.has(weapon, Fired):
        return "Fired"
    return roll_refusal(state, ship, Department.SECURITY) if battery.ammo else "No ammo"
