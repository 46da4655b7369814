"""Gunnery in which every shot lands, and circumstances change the size of the die."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dice import Dice
from components.hull import Hull
from components.identity import Craft, Id
from components.modules import Equipment
from components.numbers import AttritionNumbers
from components.posts import Ordnance, Posts
from components.shields import ShieldPool
from components.starships import Handling, System
from components.weapons import Fired
from systems.attacks.attrition import Battered, Blow
from systems.attacks.gunnery import ENDLESS, Attacked, Factor, show_working
from systems.attacks.ramming import prow_of
from systems.checks.roll_under import pass_chance
from systems.core.events import Event
from systems.core.offers import percent
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import post_refusal, work
from systems.criticals import hull_failures
from systems.criticals.hull_failures import batter, mishap, surface
from systems.criticals.outages import inertness, outage
from systems.movement.geometry import Bearing, bearing_between
from systems.movement.manoeuvres import manoeuvre_refusal, spend_manoeuvre
from systems.shields.pool import raised


class Outline(NamedTuple):
    id: Id
    surface: Battered
    evading: bool = False

    @property
    def stamina(self) -> int:
        return self.surface.hull + self.surface.buffer

    @property
    def dummy(self) -> Battered:
        if self.surface.craft:
            return self.surface
        return Battered(ENDLESS, ShieldPool(0, 0), self.surface.armour)


def _defences(target: Battered) -> list[str]:
    notes = (
        (target.armour, f"Armour takes off {target.armour}"),
        (raised(target.shields), f"Shields soak up {target.buffer}"),
        (
            raised(target.shields) and target.flickers,
            "The highest face gets past its Flickering Shields",
        ),
    )
    return [words for applies, words in notes if applies]


class Turret(NamedTuple):
    id: Id
    dice: Dice
    unready: str | None
    reach: int
    numbers: AttritionNumbers
    impairments: tuple[str, ...] = ()
    lined_up: Id | None = None
    flies: bool = False
    verb: str = "hit"
    rationed: bool = False

    @property
    def summary(self) -> str:
        return str(self.dice)

    def refusal(self, mark: Outline, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        return None if bearing.clear else "A planet is in the way"

    def factors(self, mark: Outline, bearing: Bearing) -> Sequence[Factor]:
        impairments = (
            *self.impairments,
            *[f"{bearing.distance} AU"] * (bearing.distance > self.numbers.full_range),
            *["cover"] * (bearing.cover and not mark.surface.craft),
            *["evading"] * mark.evading,
        )
        lined_up = bearing.astern and self.lined_up == mark.id
        return (
            Factor("weapon", self.dice.sides, signed=False, words=str(self.dice)),
            *(Factor(cause, -1, words="Impaired") for cause in impairments),
            *[Factor("lined up", 1, words="Enhanced")] * lined_up,
        )

    def shot(self, mark: Outline, bearing: Bearing) -> Blow:
        """Impaired and Enhanced cancel, however many causes each has."""
        match sum({factor.value for factor in self.factors(mark, bearing) if factor.signed}):
            case -1:
                return Blow(self.numbers.impaired)
            case 1:
                return Blow(self.numbers.enhanced, twice=self.dice == self.numbers.enhanced)
        return Blow(self.dice)

    def remarks(self, mark: Outline, bearing: Bearing) -> Sequence[str]:
        blow = self.shot(mark, bearing)
        rolls = f"Always hits, for {'the higher of two ' * blow.twice}{blow.dice}"
        return rolls, *_defences(mark.surface)


class Hammer(NamedTuple):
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

    def refusal(self, mark: Outline, bearing: Bearing) -> str | None:
        return "Only in the same hex" if bearing.distance else None

    def factors(self, mark: Outline, bearing: Bearing) -> Sequence[Factor]:
        return (Factor("ram", self.dice.sides, signed=False, words=str(self.dice)),)

    def shot(self, mark: Outline, bearing: Bearing) -> Blow:
        return Blow(self.dice)

    def rebound(self, mark: Outline) -> Blow:
        return Blow(self.dice, unless=self.hull)

    def remarks(self, mark: Outline, bearing: Bearing) -> Sequence[str]:
        spared = f"A HUL test ({percent(pass_chance(self.hull))}) spares the rammer its {self.dice}"
        return spared, *_defences(mark.surface)


class AttritionGunnery:
    volley_name = "Fire"

    whole = staticmethod(hull_failures.whole)

    def guns(self, state: State, shooter: Id) -> Sequence[Turret]:
        if state.has(shooter, Craft):
            return ()
        numbers, handling = state.one(AttritionNumbers), state.get(shooter, Handling)
        blind = outage(state, shooter, System.SENSORS)
        impairments = (
            *["targeting"] * bool(outage(state, shooter, System.TARGETING)),
            *["bad evasion"] * handling.rattled,
        )
        return [
            Turret(
                gun,
                state.get(gun, Ordnance).damage,
                "Fired"
                if state.has(gun, Fired)
                else inertness(state, shooter) or post_refusal(state, shooter, gun),
                numbers.blind_range if blind else numbers.longest_range,
                numbers,
                impairments,
                handling.lined_up,
            )
            for gun in state.get(shooter, Posts).guns
        ]

    def weapons(self, state: State, shooter: Id) -> Sequence[Turret | Hammer]:
        unready = manoeuvre_refusal(state, shooter, before_attack=True)
        dice, hull = state.one(AttritionNumbers).ram, state.get(shooter, Hull).points
        return *self.guns(state, shooter), Hammer(prow_of(shooter), dice, unready, hull)

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def mark(self, state: State, target: Id) -> Outline:
        handling = state.find(target, Handling)
        return Outline(target, surface(state, target), handling is not None and handling.evading)

    def fire(self, table: Table, shooter: Id, gun: Turret | Hammer, target: Id) -> None:
        mark, bearing = self.mark(table, target), bearing_between(table, shooter, target)
        weapon, style = table.name(gun.id), table.get(gun.id, Equipment).icon
        working = show_working(gun.factors(mark, bearing))

        def news(after: Battered) -> Event:
            stopped = after.deflected + after.soaked
            return Attacked(shooter, weapon, style, target, True, after.through, stopped, working)

        work(table, shooter, gun.id)
        batter(table, target, gun.shot(mark, bearing), news)
        if isinstance(gun, Hammer):
            spend_manoeuvre(table, shooter)
            batter(
                table, shooter, gun.rebound(mark), mishap("the shock of ramming", shooter, "ram")
            )
