"""Exact distributions, found by running the rules' own steps down every way the dice can fall."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import fsum
from typing import Generic, TypeVar

from components.dice import Dice
from systems.core.chance import Chance, Tally, Trial
from systems.core.sliced_work import Work, finish

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

STEPS_A_SLICE = 50
Ways = tuple[tuple[T, int], ...]  # each outcome, with the number of ways to roll it


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Ways[int]:
    ways = Counter({dice.bonus: 1})
    for _ in range(dice.number):
        so_far, ways = ways, Counter[int]()
        for total, count in so_far.items():
            for face in range(1, dice.sides + 1):
                ways[total + face] += count
    return tuple(sorted(ways.items()))


@lru_cache(maxsize=1024)
def _reaches(dice: Dice, need: int) -> Ways[bool]:
    passes = sum(count for total, count in _totals(dice) if total >= need)
    both = (True, passes), (False, dice.sides**dice.number - passes)
    return tuple(outcome for outcome in both if outcome[1])


@lru_cache(maxsize=1024)
def _bands(dice: Dice, starts: tuple[int, ...]) -> Ways[int]:
    ways = Counter[int]()
    for total, count in _totals(dice):
        ways[bisect_right(starts, total)] += count
    return tuple(ways.items())


@lru_cache(maxsize=256)
def _tallies(dice: Dice, success_on: int, enough: Tally) -> Ways[Tally]:
    good, blank = dice.sides - success_on + 1, success_on - 2
    ways = Counter[Tally]()
    for successes in range(dice.number + 1):
        rest = dice.number - successes
        for ones in range(rest + 1):
            orders = math.comb(dice.number, successes) * math.comb(rest, ones)
            ways[Tally(successes, ones).up_to(enough)] += (
                orders * good**successes * blank ** (rest - ones)
            )
    return tuple(ways.items())


class _Branch(Chance):
    """Follows one path through the rolls, and then steps on to the next like an odometer."""

    def __init__(self) -> None:
        self._path: list[list[int]] = []  # [outcome taken, outcomes there are] for each roll
        self._depth = 0
        self.ways = self.out_of = 1

    def _take(self, outcomes: Ways[T], dice: Dice) -> T:
        if self._depth == len(self._path):
            self._path.append([0, len(outcomes)])
        outcome, ways = outcomes[self._path[self._depth][0]]
        self._depth += 1
        self.ways *= ways
        self.out_of *= dice.sides**dice.number
        return outcome

    def advance(self) -> bool:
        self._depth, self.ways, self.out_of = 0, 1, 1
        while self._path:
            last = self._path[-1]
            last[0] += 1
            if last[0] < last[1]:
                return True
            self._path.pop()
        return False

    def total(self, dice: Dice, purpose: str) -> int:
        return self._take(_totals(dice), dice)

    def at_least(self, dice: Dice, need: int, trial: Trial) -> bool:
        return self._take(_reaches(dice, need), dice)

    def at_most(self, dice: Dice, limit: int, trial: Trial) -> bool:
        return self._take(_bands(dice, (limit + 1,)), dice) == 0

    def band(self, dice: Dice, starts: tuple[int, ...], purpose: str) -> int:
        return self._take(_bands(dice, starts), dice)

    def pool(self, dice: Dice, success_on: int, purpose: str, enough: Tally) -> Tally:
        return self._take(_tallies(dice, success_on, enough), dice)

    def explain(self, detail: str, verdict: str) -> None:
        return


def branches(step: Callable[[S, Chance], T], state: S) -> Iterator[tuple[T, int, int]]:
    """Each result that the step can give, with its chance as (ways, out of)."""
    branch = _Branch()
    while True:
        result = step(state, branch)
        yield result, branch.ways, branch.out_of
        if not branch.advance():
            return


def chance_that(holds: Callable[[Chance], bool]) -> Fraction:
    found = branches(lambda _, chance: holds(chance), None)
    return sum((Fraction(ways, out_of) for held, ways, out_of in found if held), Fraction(0))


class Spread(Generic[S]):
    """States with exact chances, kept as whole-number weights."""

    def __init__(self, weights: dict[S, int]) -> None:
        self._weights = weights
        self.total = sum(weights.values())

    def __iter__(self) -> Iterator[tuple[S, int]]:
        return iter(self._weights.items())

    def then(self, step: Callable[[S, Chance], S]) -> "Spread[S]":
        """The spread after one more step, with equal states merged."""
        return finish(self.following(step))

    def sampling(self, step: Callable[[S, Chance], S], dice: Chance) -> Work["Spread[S]"]:
        """As `following`, for a spread whose weights are numbers of trials."""
        found = Counter[S]()
        for done, state in enumerate(Counter(self._weights).elements(), 1):
            found[step(state, dice)] += 1
            if not done % STEPS_A_SLICE:
                yield
        yield
        return Spread(dict(found))

    def following(self, step: Callable[[S, Chance], S]) -> Work["Spread[S]"]:
        """`then`, in slices."""
        branch, done = _Branch(), 0
        found: dict[int, dict[S, int]] = {}  # by how many ways the step's dice could fall
        for state, weight in self._weights.items():
            more = True
            while more:
                result = step(state, branch)
                alike = found.setdefault(branch.out_of, {})
                alike[result] = alike.get(result, 0) + weight * branch.ways
                more = branch.advance()
                if not (done := done + 1) % STEPS_A_SLICE:
                    yield
        if len(found) == 1:
            return Spread(alike)
        common, merged = math.lcm(*found), dict[S, int]()
        for out_of, results in found.items():
            for result, weight in results.items():
                merged[result] = merged.get(result, 0) + weight * (common // out_of)
                if not (done := done + 1) % (4 * STEPS_A_SLICE):
                    yield
        return Spread(merged)

    def chance(self, holds: Callable[[S], bool]) -> Fraction:
        return Fraction(sum(w for state, w in self._weights.items() if holds(state)), self.total)

    def mean(self, measure: Callable[[S], float]) -> float:
        return fsum(measure(state) * (w / self.total) for state, w in self._weights.items())

    def by(self, key: Callable[[S], K]) -> dict[K, Fraction]:
        weights: dict[K, int] = defaultdict(int)
        for state, weight in self._weights.items():
            weights[key(state)] += weight
        return {value: Fraction(weight, self.total) for value, weight in weights.items()}
