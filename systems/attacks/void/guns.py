"""Gunnery in which every shot lands, and circumstances change the size of the die."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dice import Dice
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Craft, Id
from components.posts import Posts, WeaponDamage, ram_weapon_of
from components.shields import ShieldPool
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import System, VoidStance
from components.weapons import Fired
from systems.attacks.gunnery import ENDLESS, Attacked, Factor, show_working
from systems.attacks.void.damage import VoidImpact, VoidShot
from systems.checks.roll_under import pass_chance
from systems.core.events import Event
from systems.core.offers import percent
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import post_refusal, work
from systems.criticals.void import critical_table as hull_failures
from systems.criticals.void.critical_table import batter, mishap, surface
from systems.criticals.void.disabled_systems import inertness, outage
from systems.movement.geometry import Bearing, bearing_between
from systems.movement.void.manoeuvres import manoeuvre_refusal, spend_manoeuvre
from systems.shields.shield_points import raised


class VoidTarget(NamedTuple):
    id: Id
    surface: VoidImpact
    evading: bool = False

    @property
    def stamina(self) -> int:
        return self.surface.hull + self.surface.buffer

    @property
    def dummy(self) -> VoidImpact:
        if self.surface.craft:
            return self.surface
        return VoidImpact(ENDLESS, ShieldPool(0, 0), self.surface.armour)


def _defences(target: VoidImpact) -> list[str]:
    notes = (
        (target.armour, f"Armour takes off {target.armour}"),
        (raised(target.shields), f"Shields soak up {target.buffer}"),
        (
            raised(target.shields) and target.flickers,
            "The highest face gets past its Flickering Shields",
        ),
    )
    return [words for applies, words in notes if applies]


class VoidGun(NamedTuple):
    id: Id
    dice: Dice
    unready: str | None
    reach: int
    numbers: AttritionNumbers
    impairments: tuple[str, ...] = ()
    lined_up: Id | None = None
    further: int = 0  # that a firing solution adds to its full range
    flies: bool = False
    verb: str = "hit"
    rationed: bool = False

    @property
    def summary(self) -> str:
        return str(self.dice)

    def refusal(self, defender: VoidTarget, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        return None if bearing.clear else "A planet is in the way"

    def factors(self, defender: VoidTarget, bearing: Bearing) -> Sequence[Factor]:
        impairments = (
            *self.impairments,
            *[f"{bearing.distance} AU"]
            * (bearing.distance > self.numbers.full_range + self.further),
            *["cover"] * (bearing.cover and not defender.surface.craft),
            *["evading"] * defender.evading,
        )
        lined_up = bearing.astern and self.lined_up == defender.id
        return (
            Factor("weapon", self.dice.sides, signed=False, words=str(self.dice)),
            *(Factor(cause, -1, words="Impaired") for cause in impairments),
            *[Factor("lined up", 1, words="Enhanced")] * lined_up,
            *[Factor("crossfire", 1, words="Enhanced")] * bearing.crossfire,
        )

    def shot(self, defender: VoidTarget, bearing: Bearing) -> VoidShot:
        """Impaired and Enhanced cancel, however many causes each has."""
        match sum({factor.value for factor in self.factors(defender, bearing) if factor.signed}):
            case -1:
                return VoidShot(self.numbers.impaired)
            case 1:
                return VoidShot(self.numbers.enhanced, twice=self.dice == self.numbers.enhanced)
        return VoidShot(self.dice)

    def remarks(self, defender: VoidTarget, bearing: Bearing) -> Sequence[str]:
        blow = self.shot(defender, bearing)
        rolls = f"Always hits, for {'the higher of two ' * blow.twice}{blow.dice}"
        return rolls, *_defences(defender.surface)


class VoidRam(NamedTuple):
    """The ship itself, ramming."""

    id: Id
    dice: Dice
    unready: str | None
    hull: int
    reach: int = 0
    flies: bool = False
    verb: str = "hit"
    rationed: bool = False

    @property
    def summary(self) -> str:
        return str(self.dice)

    def refusal(self, defender: VoidTarget, bearing: Bearing) -> str | None:
        return "Only in the same hex" if bearing.distance else None

    def factors(self, defender: VoidTarget, bearing: Bearing) -> Sequence[Factor]:
        return (Factor("ram", self.dice.sides, signed=False, words=str(self.dice)),)

    def shot(self, defender: VoidTarget, bearing: Bearing) -> VoidShot:
        return VoidShot(self.dice)

    def rebound(self, defender: VoidTarget) -> VoidShot:
        return VoidShot(self.dice, unless=self.hull)

    def remarks(self, defender: VoidTarget, bearing: Bearing) -> Sequence[str]:
        spared = f"A HUL test ({percent(pass_chance(self.hull))}) spares the rammer its {self.dice}"
        return spared, *_defences(defender.surface)


class VoidGunnery:
    volley_name = "Fire"

    whole = staticmethod(hull_failures.whole)

    def guns(self, state: State, shooter: Id) -> Sequence[VoidGun]:
        if state.has(shooter, Craft):
            return ()
        numbers, handling = state.one(AttritionNumbers), state.get(shooter, VoidStance)
        blind = outage(state, shooter, System.SENSORS)
        impairments = (
            *["targeting"] * bool(outage(state, shooter, System.TARGETING)),
            *["bad evasion"] * handling.rattled,
        )
        return [
            VoidGun(
                gun,
                state.get(gun, WeaponDamage).damage,
                fired.label
                if (fired := state.find(gun, Fired))
                else inertness(state, shooter) or post_refusal(state, shooter, gun),
                numbers.blind_range if blind else numbers.longest_range,
                numbers,
                impairments,
                handling.lined_up,
                state.one(TaskNumbers).solution_reach * handling.solution,
            )
            for gun in state.get(shooter, Posts).guns
        ]

    def weapons(self, state: State, shooter: Id) -> Sequence[VoidGun | VoidRam]:
        unready = manoeuvre_refusal(state, shooter, before_attack=True)
        dice, hull = state.one(AttritionNumbers).ram, state.get(shooter, Hull).points
        return *self.guns(state, shooter), VoidRam(ram_weapon_of(shooter), dice, unready, hull)

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def defender(self, state: State, target: Id) -> VoidTarget:
        handling = state.find(target, VoidStance)
        return VoidTarget(target, surface(state, target), handling is not None and handling.evading)

    def fire(self, table: Table, shooter: Id, gun: VoidGun | VoidRam, target: Id) -> None:
        defender, bearing = self.defender(table, target), bearing_between(table, shooter, target)
        weapon, style = table.name(gun.id), table.get(gun.id, Equipment).icon
        working = show_working(gun.factors(defender, bearing))

        def news(after: VoidImpact) -> Event:
            figures = after.through, after.deflected + after.soaked, working, after.deflected
            return Attacked(shooter, weapon, style, target, True, *figures)

        work(table, shooter, gun.id)
        batter(table, target, gun.shot(defender, bearing), news)
        if isinstance(gun, VoidRam):
            spend_manoeuvre(table, shooter)
            batter(
                table,
                shooter,
                gun.rebound(defender),
                mishap("the shock of ramming", shooter, "ram"),
            )
