"""Gathering what a d20 attack needs: the weapon with its power and gunner, and the target."""

from collections.abc import Sequence
from typing import NamedTuple

from components.hull import Hull
from components.identity import Aboard, Craft, Id
from components.modules.drones import AntiMissileDrone
from components.modules.gadgets import InExoPod, TractorHold
from components.modules.numbers import DamageNumbers, GunneryNumbers
from components.modules.parts import Condition, Fittings, Role
from components.modules.weapons import Cannon
from components.power import Power
from components.weapons import Fired, Launcher, Warhead
from systems.attacks.gunnery import ENDLESS, Factor
from systems.attacks.modules.attack_roll import DroneOnGuard, ModulesImpact, ModulesShot, need_for
from systems.core.small_craft import is_flying
from systems.core.state import State, derived
from systems.crew.modules.stations import gravity_setting, gunners, has_gravity, maneuver
from systems.criticals.modules import modules, read_interior
from systems.drones.modules.anti_missile_drones import guards_on_station
from systems.movement.geometry import Bearing
from systems.power.modules.supply import fault
from systems.sensors.cloaks import blindness
from systems.sensors.modules.communications import shared_locks
from systems.shields.modules import ShieldState, shield_state


class ModulesTarget(NamedTuple):
    id: Id
    maneuver: int
    cover: int  # what cover would add
    stamina: int
    surface: ModulesImpact
    screen: ShieldState = ShieldState()
    gripping: bool = False  # its tractor beam holds a ship

    @property
    def dummy(self) -> ModulesImpact:
        return self.surface if self.surface.fragile else self.surface._replace(hull=ENDLESS)

    def whole(self, state: State) -> ModulesImpact:
        if self.surface.fragile:
            return self.surface
        return self.surface._replace(inside=read_interior(state, self.id))


@derived
def defender(state: State, target: Id) -> ModulesTarget:
    numbers = state.one(GunneryNumbers)
    if state.has(target, Craft):
        return ModulesTarget(
            target, numbers.craft_maneuver, 0, 1, ModulesImpact(hull=1, fragile=True)
        )
    hull = state.get(target, Hull).points
    guards = [state.get(drone, AntiMissileDrone) for drone in guards_on_station(state, target)]
    sentries = tuple(
        DroneOnGuard(guard.stops_on, guard.per_round - guard.tried) for guard in guards
    )
    conditions = state.columns[Condition]
    damage = sum([conditions[part].harm for part in modules(state, target)])
    stamina = hull + state.one(DamageNumbers).ship_out - damage
    screen, gripping = shield_state(state, target), bool(grips(state, target))
    surface = ModulesImpact(hull, screen.strength, sentries)
    return ModulesTarget(
        target, maneuver(state, target), numbers.cover, stamina, surface, screen, gripping
    )


def grips(state: State, ship: Id) -> list[Id]:
    return [
        beam for beam in state.get(ship, Fittings).of(Role.TRACTOR) if state.has(beam, TractorHold)
    ]


def whole(state: State, target: Id) -> ModulesImpact:
    return defender(state, target).whole(state)


class ModulesGun(NamedTuple):
    id: Id
    cannon: Cannon
    unready: str | None = None
    modifiers: tuple[Factor, ...] = ()
    extra_damage: int = 0
    flies: bool = False
    locks: tuple[Id, ...] = ()  # its own, and those that allies share
    aimed_at: Id | None = None
    gunner: int = 0
    holds_fire: bool = False  # it makes its lock and keeps it
    manned_by: Id | None = None
    unmodified: bool = False  # by range or by cover

    @property
    def reach(self) -> int | None:
        return self.cannon.reach

    @property
    def verb(self) -> str:
        return "lock" if self.flies else "hit"

    @property
    def rationed(self) -> bool:
        return False

    @property
    def summary(self) -> str:
        damage = self.cannon.damage
        if self.holds_fire:
            return "lock only"
        if damage is None:
            return "no damage"
        return str(damage._replace(bonus=damage.bonus + self.extra_damage))

    def refusal(self, defender: ModulesTarget, bearing: Bearing) -> str | None:
        if self.cannon.reach is not None and bearing.distance > self.cannon.reach:
            return "Out of range"
        if not bearing.clear:
            return "A planet is in the way"
        if defender.surface.fragile:
            if self.flies:
                return "Locks only on ships"
            if self.cannon.damage is None and not self._defends(defender, bearing):
                return "Out of range"
        elif self.cannon.damage is None and not (defender.screen.strength or defender.gripping):
            return "No shields to drop"
        return None

    def _defends(self, defender: ModulesTarget, bearing: Bearing) -> bool:
        within = self.cannon.point_defence
        return defender.surface.fragile and within is not None and bearing.distance <= within

    def factors(self, defender: ModulesTarget, bearing: Bearing) -> Sequence[Factor]:
        if defender.id in self.locks:
            return ()
        difficulty = Factor("Maneuver", defender.maneuver, signed=False)
        if self.unmodified:
            return (difficulty,)
        penalty = 0 if self._defends(defender, bearing) else self.cannon.range_penalty
        modifiers = (
            Factor("gunner", self.gunner),
            *self.modifiers,
            Factor(f"range {bearing.distance} AU", -penalty * bearing.distance),
            Factor("cover", -defender.cover * bearing.cover),
        )
        return difficulty, *(modifier for modifier in modifiers if modifier.value)

    def shot(self, defender: ModulesTarget, bearing: Bearing) -> ModulesShot:
        figures = [factor.value for factor in self.factors(defender, bearing)]
        cannon, damage = self.cannon, None if self.holds_fire else self.cannon.damage
        return ModulesShot(
            need=need_for(figures[0], sum(figures[1:])) if figures else None,
            damage=damage and damage._replace(bonus=damage.bonus + self.extra_damage),
            shielded=not cannon.ignores_shields and defender.screen.against(bearing.arc) > 0,
            guided=self.flies,
            breach_on=cannon.breach_on,
            overload=cannon.overload,
            aimed_at=self.aimed_at,
        )

    def remarks(self, defender: ModulesTarget, bearing: Bearing) -> Sequence[str]:
        target = defender.surface
        if target.fragile:
            return ["A hit destroys it"]
        if self.cannon.damage is None:
            freed = ["It also breaks the hold of its tractor beam"] * defender.gripping
            return [f"A flak hit drops its shields for {self.cannon.overload} rounds", *freed]
        if self.holds_fire:
            return ["A later launch then needs no roll"]
        notes = []
        if self.cannon.ignores_shields:
            notes.append(f"{'A torpedo' if self.flies else 'It'} ignores shields")
        elif absorbs := defender.screen.against(bearing.arc):
            notes.append(f"Shield absorbs {absorbs}")
        elif defender.screen.strength:
            notes.append(f"Its {bearing.arc.label} arc is unshielded")
        if defender.id in self.locks:
            notes.append("Already locked")
        if self.flies and any(sentry.tries for sentry in target.sentries):
            notes.append("Counts its anti-missile drone")
        return notes

    def warhead(self, state: State, target: Id) -> Warhead:
        launcher = state.get(self.id, Launcher)
        return Warhead(self.id, target, launcher.speed, launcher.flights)


@derived
def guns(state: State, shooter: Id) -> tuple[ModulesGun, ...]:
    """Shield-droppers fire first, and torpedoes last. A drone's attack is unmodified."""
    craft = state.find(shooter, Craft)
    if craft is None:
        weapons = state.get(shooter, Fittings).of(Role.WEAPON)
        barrels = _barrels(state, shooter, [it for it in weapons if not state.has(it, InExoPod)])
        return tuple(
            sorted(barrels, key=lambda barrel: (barrel.cannon.overload is None, barrel.flies))
        )
    if not state.has(shooter, Power):
        return ()
    idle = blindness(state, craft.owner) if is_flying(state, shooter) else "No power"
    if cannon := state.find(shooter, Cannon):
        return (ModulesGun(shooter, cannon, idle, unmodified=True),)
    carried = [weapon for weapon, outboard in state.each(InExoPod) if outboard.pod == shooter]
    barrels = _barrels(state, craft.owner, carried) if carried else []
    return tuple(barrel._replace(unready=barrel.unready or idle) for barrel in barrels)


def weightlessness(state: State, ship: Id) -> Factor:
    """Gravity that has been tampered with is as bad to shoot in as none."""
    pull, penalty = gravity_setting(state, ship), state.one(GunneryNumbers).no_gravity
    if pull:
        return Factor(f"{pull.label} gravity", penalty)
    return Factor("no gravity", penalty * (not has_gravity(state, ship)))


def _barrels(state: State, ship: Id, weapons: Sequence[Id]) -> list[ModulesGun]:
    manned, weightless = gunners(state, ship), weightlessness(state, ship)
    blind, barrels = blindness(state, ship), []
    for weapon in weapons:
        cannon, launcher = state.get(weapon, Cannon), state.find(weapon, Launcher)
        points = state.get(weapon, Power).points
        overpower = points - 1 if points else 0
        locks = tuple(filter(None, (launcher.lock, *shared_locks(state, ship)))) if launcher else ()
        manned_by, gunner = manned.get(weapon, (None, 0))
        barrels.append(
            ModulesGun(
                id=weapon,
                cannon=cannon,
                unready=blind or _unready(state, weapon, points, launcher),
                modifiers=(Factor("overpower", overpower * cannon.overpower_aims), weightless),
                extra_damage=0 if cannon.overpower_aims else overpower,
                gunner=gunner,
                manned_by=manned_by,
                flies=launcher is not None,
                locks=locks,
            )
        )
    return barrels


def _unready(state: State, weapon: Id, points: int, launcher: Launcher | None) -> str | None:
    if fired := state.find(weapon, Fired):
        return fired.label
    loading = "Reloading" if launcher and launcher.loading else None
    if points:
        return loading
    return (
        fault(state, state.get(weapon, Aboard).ship, Role.WEAPON, weapon) or loading or "No power"
    )
