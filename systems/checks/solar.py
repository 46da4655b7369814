"""A d20 that must be above a Difficulty and no higher than a score."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from components.dice import D6, D20
from systems.core.chance import Chance, Trial
from systems.core.odds import chance_that
from systems.core.offers import percent


class Verdict(StrEnum):
    FAIL = "fail"
    PASS = "pass"
    CRITICAL = "critical"
    FUMBLE = "fumble"

    @property
    def passed(self) -> bool:
        return self in (Verdict.PASS, Verdict.CRITICAL)


_AS_A_SHOT = {Verdict.PASS: "hit", Verdict.FAIL: "miss"}
_BANDS = (Verdict.FAIL, Verdict.PASS, Verdict.CRITICAL, Verdict.FAIL, Verdict.FUMBLE)


class Check(NamedTuple):
    score: int
    difficulty: int = 0
    width: int = 0  # how many of the highest passing faces are criticals

    def roll(self, chance: Chance, purpose: str, attack: bool = False) -> Verdict:
        highest = min(self.score, D20.sides - 1)
        lowest = min(self.difficulty, highest) + 1
        starts = lowest, max(lowest, highest + 1 - self.width), highest + 1, D20.sides
        verdict = _BANDS[chance.band(D20, starts, purpose)]
        needs = f"needs {lowest}–{highest}" if lowest <= highest else "cannot pass"
        chance.explain(needs, _AS_A_SHOT.get(verdict, verdict) if attack else verdict)
        return verdict

    @property
    def pass_chance(self) -> Fraction:
        return _pass_chance(self)

    @property
    def outlook(self) -> str:
        return percent(self.pass_chance)


@lru_cache(maxsize=256)
def _pass_chance(check: Check) -> Fraction:
    return chance_that(lambda chance: check.roll(chance, "").passed)


def holds_out(chance: Chance, score: int, what: str) -> bool:
    """A Luck Roll or a Durability Roll."""
    return chance.at_most(D6, score, Trial(what, "safe", "fails"))


@lru_cache(maxsize=16)
def chance_to_hold_out(score: int) -> Fraction:
    return chance_that(lambda chance: holds_out(chance, score, ""))
