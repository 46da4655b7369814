"""Gunnery that rolls under the gunner's score and over a Difficulty."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from components.dice import D6, Dice
from components.frames import Attributes, Destruction, Frame, Scale, Stance
from components.hull import Hull
from components.identity import Id
from components.modules import Equipment
from components.numbers import DifficultyNumbers, StuntNumbers
from components.posts import Ordnance, Posts
from components.weapons import Fired
from systems.attacks.gunnery import ENDLESS, Attacked, Factor, run, show_working
from systems.attacks.ramming import prow_of
from systems.attacks.salvos import Salvo, Scarred, scale_gap
from systems.checks.difficulty import Check
from systems.core.news import Incident
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import holder, post_refusal
from systems.criticals.destruction import heat, operate, settle
from systems.movement.geometry import Bearing, bearing_between
from systems.movement.piloting import choice_refusal, pilot_check


class Contour(NamedTuple):
    surface: Scarred
    scale: Scale
    maneuverability: int
    evading: bool
    sitting: bool

    @property
    def stamina(self) -> int:
        return self.surface.hull

    @property
    def dummy(self) -> Scarred:
        return Scarred(ENDLESS, self.surface.armour)


def _multiplier(numbers: DifficultyNumbers, attacker: Scale, target: Scale) -> Fraction:
    return Fraction(numbers.scale_factor) ** scale_gap(attacker, target)


def _defences(multiplier: Fraction, mark: Contour) -> list[str]:
    notes = (
        (multiplier != 1, f"Damage ×{multiplier} against a {mark.scale.replace('-', ' ')}"),
        (mark.surface.armour, f"Armour takes off {mark.surface.armour}"),
    )
    return [words for applies, words in notes if applies]


class Emplacement(NamedTuple):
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

    def refusal(self, mark: Contour, bearing: Bearing) -> str | None:
        if bearing.distance > self.reach:
            return "Out of range"
        return None if bearing.clear else "A planet is in the way"

    def _difficulties(self, mark: Contour, bearing: Bearing) -> list[tuple[str, int]]:
        numbers = self.numbers
        agility = mark.maneuverability - numbers.easy_maneuverability
        band = next((added for up_to, added in numbers.bands if bearing.distance <= up_to), 0)
        return [
            ("agile target", max(0, agility // numbers.maneuverability_a_point)),
            (f"range {bearing.distance} AU", band),
            ("cover", numbers.cover * bearing.cover),
            ("it evades", numbers.evaded * mark.evading),
            ("sitting target", numbers.sitting * mark.sitting),
            *self.hindrances,
            ("steady", numbers.steady * self.steady),
        ]

    def factors(self, mark: Contour, bearing: Bearing) -> Sequence[Factor]:
        """Difficulty takes faces from those that hit, so it is shown as a loss."""
        losses = (
            Factor(name, -added) for name, added in self._difficulties(mark, bearing) if added
        )
        return Factor("score", self.score, signed=False), *losses

    def shot(self, mark: Contour, bearing: Bearing) -> Salvo:
        numbers = self.numbers
        difficulty = max(0, sum(added for _, added in self._difficulties(mark, bearing)))
        width = 1 + numbers.steady_width * self.steady + numbers.astern_width * bearing.astern
        multiplier = _multiplier(numbers, self.scale, mark.scale)
        return Salvo(Check(self.score, difficulty, width), self.dice, 0, multiplier)

    def remarks(self, mark: Contour, bearing: Bearing) -> Sequence[str]:
        salvo, stake = self.shot(mark, bearing), mark.surface.destruction + 1
        wider = ", ".join([*["steady"] * self.steady, *["astern"] * bearing.astern])
        blast = f"A critical destroys it {min(stake, D6.sides)} in {D6.sides}"
        return (
            blast,
            *[f"Wider criticals: {wider}"] * bool(wider),
            *_defences(salvo.multiplier, mark),
        )


class Bow(NamedTuple):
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

    def refusal(self, mark: Contour, bearing: Bearing) -> str | None:
        return "Only in the same hex" if bearing.distance else None

    def factors(self, mark: Contour, bearing: Bearing) -> Sequence[Factor]:
        fire = [Factor("fire", -self.check.difficulty)] * bool(self.check.difficulty)
        return Factor("pilot", self.check.score, signed=False), *fire

    def shot(self, mark: Contour, bearing: Bearing) -> Salvo:
        multiplier = _multiplier(self.numbers, self.scale, mark.scale)
        return Salvo(self.check, (), self.hull // 2, multiplier)

    def rebound(self, mark: Contour) -> Salvo:
        multiplier = _multiplier(self.numbers, mark.scale, self.scale)
        return Salvo(self.check, (), mark.surface.hull // 2, multiplier)

    def remarks(self, mark: Contour, bearing: Bearing) -> Sequence[str]:
        multiplier = self.shot(mark, bearing).multiplier
        return "Each ship takes half of the other's Hull", *_defences(multiplier, mark)


class SalvoGunnery:
    volley_name = "Fire"

    def guns(self, state: State, shooter: Id) -> Sequence[Emplacement]:
        numbers, stance = state.one(DifficultyNumbers), state.get(shooter, Stance)
        frame = state.get(shooter, Frame)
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
            dice = state.get(gun, Ordnance).damage, *boost
            guns.append(
                Emplacement(
                    gun,
                    dice,
                    "Fired" if state.has(gun, Fired) else unready,
                    score,
                    frame.scale,
                    numbers,
                    hindrances,
                    stance.steady,
                )
            )
        return guns

    def weapons(self, state: State, shooter: Id) -> Sequence[Emplacement | Bow]:
        bow = Bow(
            prow_of(shooter),
            choice_refusal(state, shooter),
            pilot_check(state, shooter),
            state.get(shooter, Hull).points,
            state.get(shooter, Frame).scale,
            state.one(DifficultyNumbers),
        )
        return *self.guns(state, shooter), bow

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def mark(self, state: State, target: Id) -> Contour:
        frame, stance = state.get(target, Frame), state.get(target, Stance)
        whole = self.whole(state, target)
        return Contour(whole, frame.scale, frame.maneuverability, stance.evading, stance.sitting)

    def whole(self, state: State, target: Id) -> Scarred:
        hull, armour = state.get(target, Hull).points, state.get(target, Frame).armour
        return Scarred(hull, armour, state.get(target, Destruction).score)

    def fire(self, table: Table, shooter: Id, gun: Emplacement | Bow, target: Id) -> None:
        mark, bearing = self.mark(table, target), bearing_between(table, shooter, target)
        salvo = gun.shot(mark, bearing)
        after = run((salvo.aim, salvo.land), mark.surface, table.chance)
        table.update(target, Hull, points=after.hull)
        names = table.name(gun.id), table.get(gun.id, Equipment).icon
        working = show_working(gun.factors(mark, bearing))
        # With no damage dice in the log, nothing else would say what it dealt.
        working += f" · deals {after.wear}" * (after.hit and not salvo.dice)
        table.emit(
            Attacked(shooter, *names, target, after.hit, after.wear, after.absorbed, working)
        )
        ramming = isinstance(gun, Bow)
        operate(
            table, shooter, table.get(shooter, Posts).pilot if ramming else gun.id, after.verdict
        )
        settle(table, target, after)
        if isinstance(gun, Bow):
            table.update(shooter, Stance, chosen=True)
            own = self.whole(table, shooter)._replace(verdict=after.verdict)
            own = gun.rebound(mark).land(own, table.chance)
            if own.hit:
                table.update(shooter, Hull, points=own.hull)
                table.emit(Incident(shooter, f"the ram costs it {own.wear}", "ram", f"−{own.wear}"))
                settle(table, shooter, own)
