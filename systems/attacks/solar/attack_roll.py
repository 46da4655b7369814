"""One attack under a Difficulty, step by step, up to the Destruction Roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from components.dice import D6, Dice
from components.solar.ship import Scale
from systems.attacks.gunnery import Step
from systems.checks.solar import Check, Verdict
from systems.core.chance import Chance


class SolarImpact(NamedTuple):
    hull: int
    armour: int = 0
    destruction: int = 0
    exploded: bool = False
    verdict: Verdict = Verdict.FAIL
    wear: int = 0
    absorbed: int = 0
    face: int = 0  # of the Destruction Roll
    buffer: int = 0
    surrendered: bool = False

    @property
    def hit(self) -> bool:
        return self.verdict.passed

    @property
    def critical(self) -> bool:
        return self.verdict is Verdict.CRITICAL

    @property
    def mishaps(self) -> Sequence[str]:
        return ("fumble",) * (self.verdict is Verdict.FUMBLE)

    @property
    def out(self) -> bool:
        return self.hull == 0 or self.exploded

    @property
    def ruin(self) -> float:
        return float(self.out)


def scale_gap(attacker: Scale, target: Scale) -> int:
    """How many scales the attacker is above its target."""
    return list(Scale).index(attacker) - list(Scale).index(target)


class SolarShot(NamedTuple):
    check: Check
    dice: tuple[Dice, ...]
    flat: int
    multiplier: Fraction  # for the two scales

    def steps(self) -> Sequence[Step[SolarImpact]]:
        return self.aim, self.land, roll_destruction

    def late_steps(self) -> Sequence[Step[SolarImpact]]:
        return ()

    def aim(self, target: SolarImpact, chance: Chance) -> SolarImpact:
        """Forgets the last shot, which lets a volley's states merge."""
        fresh = SolarImpact(target.hull, target.armour, target.destruction, target.exploded)
        return (
            fresh
            if fresh.out
            else fresh._replace(verdict=self.check.roll(chance, "to hit", attack=True))
        )

    def land(self, target: SolarImpact, chance: Chance) -> SolarImpact:
        if not target.hit:
            return target
        rolled = self.flat + sum(chance.total(dice, "damage") for dice in self.dice)
        scaled = max(0, int(rolled * self.multiplier))
        damage = max(0, scaled - target.armour)
        if self.dice:
            working = [f"×{self.multiplier}"] * (self.multiplier != 1)
            working += [f"−{target.armour} Armour"] * bool(target.armour)
            chance.explain(" ".join(working) or "damage", f"= {damage}")
        return target._replace(
            hull=max(0, target.hull - damage),
            destruction=target.destruction + target.critical,
            wear=damage,
            absorbed=scaled - damage,
        )


def roll_destruction(target: SolarImpact, chance: Chance) -> SolarImpact:
    if not target.critical or target.out:
        return target
    face = chance.total(D6, "Destruction Roll")
    exploded = face <= target.destruction
    chance.explain(f"needs {target.destruction + 1}+", "explodes" if exploded else "holds")
    return target._replace(exploded=exploded, face=face)
