"""Gunnery that rolls under the gunner's score and over a Difficulty."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from components.dice import D6, Dice
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Id
from components.posts import Posts, WeaponDamage, ram_weapon_of
from components.solar.numbers import DifficultyNumbers, StuntNumbers
from components.solar.ship import Attributes, Destruction, Scale, Shorted, SolarScores, Stance
from components.weapons import Fired
from systems.attacks.gunnery import ENDLESS, Attacked, Factor, run, show_working
from systems.attacks.solar.attack_roll import SolarImpact, SolarShot, scale_gap
from systems.checks.solar import Check
from systems.core.common_events import ShipAffected
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import holder, post_refusal
from systems.criticals.solar import heat, operate, settle
from systems.movement.geometry import Bearing, bearing_between
from systems.movement.solar import choice_refusal, pilot_check


class SolarTarget(NamedTuple):
    surface: SolarImpact
    scale: Scale
    maneuverability: int
    evading: bool
    sitting: bool

    @property
    def stamina(self) -> int:
        return self.surface.hull

    @property
    def dummy(self) -> SolarImpact:
        return SolarImpact(ENDLESS, self.surface.armour)


def _multiplier(numbers: DifficultyNumbers, attacker: Scale, target: Scale) -> Fraction:
    return Fraction(numbers.scale_factor) ** scale_gap(attacker, target)


def _defences(multiplier: Fraction, defender: SolarTarget) -> list[str]:
    notes = (
        (multiplier != 1, f"Damage ×{multiplier} against a {defender.scale.label}"),
        (defender.surface.armour, f"Armour takes off {defender.surface.armour}"),
    )
    return [words for applies, words in notes if applies]


class SolarGun(NamedTuple):
    id: Id
    dice: tuple[Dice, ...]
    unready: str | None
    score: int
    scale: Scale
    numbers: DifficultyNumbers
    hindrances: tuple[tuple[str, int], ...]  # each adds to the Difficulty
    steady: bool
    flies: bool = False
    verb: str = "hit"
    rationed: bool = False

    @property
    def reach(self) -> int:
        return self.numbers.bands[-1][0]

    @property
    def summary(self) -> str:
        return " + ".join(map(str, self.dice))

    def refusal(self, defender: SolarTarget, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        return None if bearing.clear else "A planet is in the way"

    def _difficulties(self, defender: SolarTarget, bearing: Bearing) -> list[tuple[str, int]]:
        numbers = self.numbers
        agility = defender.maneuverability - numbers.easy_maneuverability
        band = next((added for up_to, added in numbers.bands if bearing.distance <= up_to), 0)
        return [
            ("agile target", max(0, agility // numbers.maneuverability_a_point)),
            (f"range {bearing.distance} AU", band),
            ("cover", numbers.cover * bearing.cover),
            ("it evades", numbers.evaded * defender.evading),
            ("sitting target", numbers.sitting * defender.sitting),
            *self.hindrances,
            ("steady", numbers.steady * self.steady),
        ]

    def factors(self, defender: SolarTarget, bearing: Bearing) -> Sequence[Factor]:
        """Difficulty takes faces from those that hit, so it is shown as a loss."""
        losses = (
            Factor(name, -added) for name, added in self._difficulties(defender, bearing) if added
        )
        crossfire = Factor("crossfire", 1, words=f"+{self.numbers.crossfire_damage} damage")
        return Factor("score", self.score, signed=False), *losses, *[crossfire] * bearing.crossfire

    def shot(self, defender: SolarTarget, bearing: Bearing) -> SolarShot:
        numbers = self.numbers
        difficulty = max(0, sum(added for _, added in self._difficulties(defender, bearing)))
        width = 1 + numbers.steady_width * self.steady + numbers.astern_width * bearing.astern
        multiplier = _multiplier(numbers, self.scale, defender.scale)
        dice = self.dice + (numbers.crossfire_damage,) * bearing.crossfire
        return SolarShot(Check(self.score, difficulty, width), dice, 0, multiplier)

    def remarks(self, defender: SolarTarget, bearing: Bearing) -> Sequence[str]:
        salvo, stake = self.shot(defender, bearing), defender.surface.destruction + 1
        wider = ", ".join([*["steady"] * self.steady, *["astern"] * bearing.astern])
        blast = f"A critical destroys it {min(stake, D6.sides)} in {D6.sides}"
        return (
            blast,
            *[f"Wider criticals: {wider}"] * bool(wider),
            *_defences(salvo.multiplier, defender),
        )


class SolarRam(NamedTuple):
    """The ship itself, ramming."""

    id: Id
    unready: str | None
    check: Check
    hull: int
    scale: Scale
    numbers: DifficultyNumbers
    reach: int = 0
    flies: bool = False
    verb: str = "ram"
    rationed: bool = False

    @property
    def summary(self) -> str:
        return f"{self.hull // 2} damage"

    def refusal(self, defender: SolarTarget, bearing: Bearing) -> str | None:
        return "Only in the same hex" if bearing.distance else None

    def factors(self, defender: SolarTarget, bearing: Bearing) -> Sequence[Factor]:
        fire = [Factor("fire", -self.check.difficulty)] * bool(self.check.difficulty)
        return Factor("pilot", self.check.score, signed=False), *fire

    def shot(self, defender: SolarTarget, bearing: Bearing) -> SolarShot:
        multiplier = _multiplier(self.numbers, self.scale, defender.scale)
        return SolarShot(self.check, (), self.hull // 2, multiplier)

    def rebound(self, defender: SolarTarget) -> SolarShot:
        multiplier = _multiplier(self.numbers, defender.scale, self.scale)
        return SolarShot(self.check, (), defender.surface.hull // 2, multiplier)

    def remarks(self, defender: SolarTarget, bearing: Bearing) -> Sequence[str]:
        multiplier = self.shot(defender, bearing).multiplier
        return "Each ship takes half of the other's Hull", *_defences(multiplier, defender)


class SolarGunnery:
    volley_name = "Fire"

    def guns(self, state: State, shooter: Id) -> Sequence[SolarGun]:
        numbers, stance = state.one(DifficultyNumbers), state.get(shooter, Stance)
        frame = state.get(shooter, SolarScores)
        boost = (state.one(StuntNumbers).boost_damage,) * stance.boosted
        hindrances = (
            ("evading", numbers.evading * stance.evading),
            ("jammed", numbers.jammed * stance.jammed),
            ("fire", heat(state, shooter)),
        )
        guns = []
        for gun in state.get(shooter, Posts).guns:
            gunner = holder(state, shooter, gun)
            score = min(state.get(gunner, Attributes).agility, frame.targeting) if gunner else 0
            unready = "Dashing" if stance.dashing else post_refusal(state, shooter, gun)
            unready = "Shorted out" if state.has(gun, Shorted) else unready
            dice = state.get(gun, WeaponDamage).damage, *boost
            guns.append(
                SolarGun(
                    gun,
                    dice,
                    fired.label if (fired := state.find(gun, Fired)) else unready,
                    score,
                    frame.scale,
                    numbers,
                    hindrances,
                    stance.steady,
                )
            )
        return guns

    def weapons(self, state: State, shooter: Id) -> Sequence[SolarGun | SolarRam]:
        bow = SolarRam(
            ram_weapon_of(shooter),
            choice_refusal(state, shooter),
            pilot_check(state, shooter),
            state.get(shooter, Hull).points,
            state.get(shooter, SolarScores).scale,
            state.one(DifficultyNumbers),
        )
        return *self.guns(state, shooter), bow

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def defender(self, state: State, target: Id) -> SolarTarget:
        frame, stance = state.get(target, SolarScores), state.get(target, Stance)
        whole = self.whole(state, target)
        return SolarTarget(
            whole, frame.scale, frame.maneuverability, stance.evading, stance.sitting
        )

    def whole(self, state: State, target: Id) -> SolarImpact:
        hull, armour = state.get(target, Hull).points, state.get(target, SolarScores).armour
        return SolarImpact(hull, armour, state.get(target, Destruction).score)

    def fire(self, table: Table, shooter: Id, gun: SolarGun | SolarRam, target: Id) -> None:
        defender, bearing = self.defender(table, target), bearing_between(table, shooter, target)
        salvo = gun.shot(defender, bearing)
        after = run((salvo.aim, salvo.land), defender.surface, table.chance)
        table.update(target, Hull, points=after.hull)
        names = table.name(gun.id), table.get(gun.id, Equipment).icon
        working = show_working(gun.factors(defender, bearing))
        # With no damage dice in the log, nothing else would say what it dealt.
        working += f" · deals {after.wear}" * (after.hit and not salvo.dice)
        table.emit(
            Attacked(shooter, *names, target, after.hit, after.wear, after.absorbed, working)
        )
        ramming = isinstance(gun, SolarRam)
        operate(
            table, shooter, table.get(shooter, Posts).pilot if ramming else gun.id, after.verdict
        )
        settle(table, target, after)
        if isinstance(gun, SolarRam):
            table.update(shooter, Stance, chosen=True)
            own = self.whole(table, shooter)._replace(verdict=after.verdict)
            own = gun.rebound(defender).land(own, table.chance)
            if own.hit:
                table.update(shooter, Hull, points=own.hull)
                table.emit(
                    ShipAffected(shooter, f"the ram costs it {own.wear}", "ram", f"−{own.wear}")
                )
                settle(table, shooter, own)
