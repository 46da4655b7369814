"""A d20 that must not be above a score."""

from fractions import Fraction
from functools import lru_cache

from components.dice import D20
from systems.core.chance import Chance, Trial
from systems.core.odds import chance_that


def passes(chance: Chance, score: int, stat: str) -> bool:
    """A 1 always passes, and a 20 always fails."""
    limit = min(D20.sides - 1, max(1, score))
    return chance.at_most(D20, limit, Trial(f"{stat} test", f"{stat} passes", f"{stat} fails"))


@lru_cache(maxsize=64)
def pass_chance(score: int) -> Fraction:
    return chance_that(lambda chance: passes(chance, score, ""))
