"""Gathering what a d20 attack needs: the weapon with its power and gunner, and the target."""

from collections.abc import Sequence
from typing import NamedTuple

from components.drones import Guard
from components.hull import Hull
from components.identity import Aboard, Craft, Id
from components.modules import Condition, Fittings, Role
from components.numbers import DamageNumbers, GunneryNumbers
from components.power import Power
from components.weapons import Cannon, Fired, Launcher
from systems.attacks.gunnery import ENDLESS, Factor
from systems.attacks.to_hit import CannonShot, Sentry, Struck, need_for
from systems.core.state import State
from systems.crew.stations import gunners, has_gravity, maneuver
from systems.criticals.interior import modules, read_interior
from systems.drones.escorts import guards_on_station
from systems.movement.geometry import Bearing
from systems.power.supply import fault
from systems.shields.deflector import Screen, screen_of


class Quarry(NamedTuple):
    id: Id
    maneuver: int
    cover: int  # what cover would add
    stamina: int
    surface: Struck
    screen: Screen = Screen()

    @property
    def dummy(self) -> Struck:
        return self.surface if self.surface.fragile else self.surface._replace(hull=ENDLESS)


def mark(state: State, target: Id) -> Quarry:
    numbers = state.one(GunneryNumbers)
    if state.has(target, Craft):
        return Quarry(target, numbers.craft_maneuver, 0, 1, Struck(hull=1, fragile=True))
    hull = state.get(target, Hull).points
    guards = [state.get(drone, Guard) for drone in guards_on_station(state, target)]
    sentries = tuple(Sentry(guard.stops_on, guard.per_round - guard.tried) for guard in guards)
    damage = sum(state.get(part, Condition).damage for part in modules(state, target))
    stamina = hull + state.one(DamageNumbers).ship_out - damage
    screen = screen_of(state, target)
    surface = Struck(hull, screen.strength, sentries)
    return Quarry(target, maneuver(state, target), numbers.cover, stamina, surface, screen)


def whole(state: State, target: Id) -> Struck:
    surface = mark(state, target).surface
    return surface if surface.fragile else surface._replace(inside=read_interior(state, target))


class Barrel(NamedTuple):
    id: Id
    cannon: Cannon
    unready: str | None = None
    modifiers: tuple[Factor, ...] = ()
    extra_damage: int = 0
    flies: bool = False
    lock: Id | None = None
    aimed_at: Id | None = None
    gunner: int = 0
    holds_fire: bool = False  # it makes its lock and keeps it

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

    def refusal(self, mark: Quarry, bearing: Bearing) -> str | None:
        if self.cannon.reach is not None and bearing.distance > self.cannon.reach:
            return "Out of range"
        if not bearing.clear:
            return "A planet is in the way"
        if mark.surface.fragile:
            if self.flies:
                return "Locks only on ships"
            if self.cannon.damage is None and not self._defends(mark, bearing):
                return "Out of range"
        elif self.cannon.damage is None and not mark.screen.strength:
            return "No shields to drop"
        return None

    def _defends(self, mark: Quarry, bearing: Bearing) -> bool:
        within = self.cannon.point_defence
        return mark.surface.fragile and within is not None and bearing.distance <= within

    def factors(self, mark: Quarry, bearing: Bearing) -> Sequence[Factor]:
        if self.lock == mark.id:
            return ()
        penalty = 0 if self._defends(mark, bearing) else self.cannon.range_penalty
        modifiers = (
            Factor("gunner", self.gunner),
            *self.modifiers,
            Factor(f"range {bearing.distance} AU", -penalty * bearing.distance),
            Factor("cover", -mark.cover * bearing.cover),
        )
        difficulty = Factor("Maneuver", mark.maneuver, signed=False)
        return difficulty, *(modifier for modifier in modifiers if modifier.value)

    def shot(self, mark: Quarry, bearing: Bearing) -> CannonShot:
        figures = [factor.value for factor in self.factors(mark, bearing)]
        cannon, damage = self.cannon, None if self.holds_fire else self.cannon.damage
        return CannonShot(
            need=need_for(figures[0], sum(figures[1:])) if figures else None,
            damage=damage and damage._replace(bonus=damage.bonus + self.extra_damage),
            shielded=not cannon.ignores_shields and mark.screen.against(bearing.arc) > 0,
            guided=self.flies,
            breach_on=cannon.breach_on,
            overload=cannon.overload,
            aimed_at=self.aimed_at,
        )

    def remarks(self, mark: Quarry, bearing: Bearing) -> Sequence[str]:
        target = mark.surface
        if target.fragile:
            return ["A hit destroys it"]
        if self.cannon.damage is None:
            return [f"A flak hit drops its shields for {self.cannon.overload} rounds"]
        if self.holds_fire:
            return ["A later launch then needs no roll"]
        notes = []
        if self.cannon.ignores_shields:
            notes.append(f"{'A torpedo' if self.flies else 'It'} ignores shields")
        elif absorbs := mark.screen.against(bearing.arc):
            notes.append(f"Shield absorbs {absorbs}")
        elif mark.screen.strength:
            notes.append(f"Its {bearing.arc} arc is unshielded")
        if self.lock == mark.id:
            notes.append("Already locked")
        if self.flies and any(sentry.tries for sentry in target.sentries):
            notes.append("Counts its anti-missile drone")
        return notes


def guns(state: State, shooter: Id) -> Sequence[Barrel]:
    """Shield-droppers fire first, and torpedoes last. A drone's attack is unmodified."""
    if state.has(shooter, Craft):
        cannon, powered = state.find(shooter, Cannon), state.find(shooter, Power)
        if cannon is None or powered is None:
            return ()
        return (Barrel(shooter, cannon, None if powered.points else "No power"),)
    manned = gunners(state, shooter)
    weightless = 0 if has_gravity(state, shooter) else state.one(GunneryNumbers).no_gravity
    barrels = [
        _barrel(state, weapon, manned[weapon][1] if weapon in manned else 0, weightless)
        for weapon in state.get(shooter, Fittings).of(Role.WEAPON)
    ]
    return sorted(barrels, key=lambda barrel: (barrel.cannon.overload is None, barrel.flies))


def _barrel(state: State, weapon: Id, gunner: int, weightless: int) -> Barrel:
    cannon, launcher = state.get(weapon, Cannon), state.find(weapon, Launcher)
    points = state.get(weapon, Power).points
    overpower = max(0, points - 1)
    return Barrel(
        id=weapon,
        cannon=cannon,
        unready=_unready(state, weapon, points, launcher),
        modifiers=(
            Factor("overpower", overpower if cannon.overpower_aims else 0),
            Factor("no gravity", weightless),
        ),
        extra_damage=0 if cannon.overpower_aims else overpower,
        gunner=gunner,
        flies=launcher is not None,
        lock=launcher.lock if launcher else None,
    )


def _unready(state: State, weapon: Id, points: int, launcher: Launcher | None) -> str | None:
    if state.has(weapon, Fired):
        return "Fired"
    if not points:
        return fault(state, state.get(weapon, Aboard).ship, Role.WEAPON, weapon) or "No power"
    return "Reloading" if launcher and launcher.loading else None
