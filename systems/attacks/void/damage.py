"""A blow that always lands: Armour, then Shields, then HUL and its test."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dice import Dice
from components.shields import ShieldPool
from components.void.ship import System
from systems.attacks.gunnery import Step
from systems.checks.roll_under import passes
from systems.core.chance import Chance
from systems.shields.shield_points import absorb

D12 = Dice(1, 12)


def roll_system(chance: Chance) -> System:
    system = list(System)[chance.total(D12, "critical") - 1]
    chance.explain("strikes", system.label)
    return system


class StandingCrew(NamedTuple):
    """Who keeps the ship in the fight."""

    people: tuple[tuple[str, int], ...]  # the room and the STR of each
    mind: bool

    def after(self, system: System, chance: Chance) -> "StandingCrew":
        people = tuple(
            (room, strength if room != system or passes(chance, strength, "STR") else 0)
            for room, strength in self.people
        )
        return StandingCrew(people, self._mind_outlasts(system))

    def emptied_by(self, system: System, chance: Chance) -> bool:
        """It stops at the first survivor, or a crowded room would have too many outcomes."""
        return not self._mind_outlasts(system) and not any(
            room != system or passes(chance, strength, "STR") for room, strength in self.people
        )

    def _mind_outlasts(self, system: System) -> bool:
        return self.mind and system not in (System.COMPUTER, System.REACTOR)

    @property
    def deserted(self) -> bool:
        return not (self.mind or any(strength for _, strength in self.people))


class VoidImpact(NamedTuple):
    hull: int
    shields: ShieldPool
    armour: int = 0
    flickers: bool = False
    craft: bool = False
    decks: StandingCrew | None = None
    hit: bool = False
    deflected: int = 0  # by Armour
    soaked: int = 0
    through: int = 0
    critical: bool = False
    surrendered: bool = False
    mishaps: tuple[str, ...] = ()

    @property
    def buffer(self) -> int:
        return self.shields.points

    @property
    def wear(self) -> int:
        return self.soaked + self.through

    @property
    def out(self) -> bool:
        return self.hull == 0 or (self.decks is not None and self.decks.deserted)

    @property
    def ruin(self) -> float:
        return float(self.out)


class VoidShot(NamedTuple):
    dice: Dice
    twice: bool = False  # and the higher roll counts
    unless: int | None = None  # a HUL test that avoids it

    def steps(self) -> Sequence[Step[VoidImpact]]:
        return self.land, strain_hull, _suffer

    def late_steps(self) -> Sequence[Step[VoidImpact]]:
        return ()

    def land(self, target: VoidImpact, chance: Chance) -> VoidImpact:
        if self.unless is not None and passes(chance, self.unless, "HUL"):
            return target
        rolled = max(chance.total(self.dice, "damage") for _ in range(1 + self.twice))
        damage = max(0, rolled - target.armour)
        bypasses = target.flickers and rolled == self.dice.sides
        shields, through = (target.shields, damage) if bypasses else absorb(target.shields, damage)
        armour = f"−{rolled - damage} Armour" if target.armour else ""
        chance.explain("flicker" if bypasses else armour or "damage", f"= {damage}")
        return target._replace(
            hull=max(0, target.hull - through),
            shields=shields,
            hit=True,
            deflected=rolled - damage,
            soaked=damage - through,
            through=through,
        )


def strain_hull(target: VoidImpact, chance: Chance) -> VoidImpact:
    if target.craft or not (target.through and target.hull):
        return target
    return target._replace(critical=not passes(chance, target.hull, "HUL"))


def _suffer(target: VoidImpact, chance: Chance) -> VoidImpact:
    if target.critical and target.decks and target.decks.emptied_by(roll_system(chance), chance):
        return target._replace(decks=StandingCrew((), mind=False))
    return target
