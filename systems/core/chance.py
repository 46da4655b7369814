"""The rolls that a rule may ask for, and dice that really fall."""

import hashlib
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from components.dice import Dice, Roll

T = TypeVar("T")

_BLANK_HASHER = hashlib.blake2b(digest_size=8)  # a copy costs less than a new one


class Trial(NamedTuple):
    """The words for a roll that passes or fails."""

    purpose: str
    passed: str
    failed: str


class Tally(NamedTuple):
    successes: int
    ones: int

    def up_to(self, enough: "Tally") -> "Tally":
        return Tally(min(self.successes, enough.successes), min(self.ones, enough.ones))


class Chance(ABC):
    """Rules ask this for outcomes. Play draws one of them; a forecast follows them all."""

    @abstractmethod
    def total(self, dice: Dice, purpose: str) -> int: ...

    @abstractmethod
    def at_least(self, dice: Dice, need: int, trial: Trial) -> bool: ...

    @abstractmethod
    def at_most(self, dice: Dice, limit: int, trial: Trial) -> bool: ...

    @abstractmethod
    def band(self, dice: Dice, starts: tuple[int, ...], purpose: str) -> int:
        """How many of the rising figures in `starts` the roll reaches."""

    @abstractmethod
    def pool(self, dice: Dice, success_on: int, purpose: str, enough: Tally) -> Tally:
        """Counts no further than `enough`, which spares a forecast outcomes that are alike."""

    @abstractmethod
    def explain(self, detail: str, verdict: str) -> None:
        """Says, for the log, what came of the last roll."""

    def choice(self, options: Sequence[T], purpose: str) -> T:
        return options[self.total(Dice(1, len(options)), purpose) - 1 if len(options) > 1 else 0]


@dataclass(slots=True)
class Stream:
    """Random numbers that depend on a seed and a count alone, so they are the same anywhere."""

    seed: str
    drawn: int = 0

    def face(self, sides: int) -> int:
        number, self.drawn = self.drawn, self.drawn + 1
        if sides == 1:
            return 1
        hasher = _BLANK_HASHER.copy()
        hasher.update(f"{self.seed}:{number}".encode())
        return int.from_bytes(hasher.digest()) % sides + 1

    def between(self, bounds: tuple[int, int]) -> int:
        return bounds[0] + self.face(bounds[1] - bounds[0] + 1) - 1

    def choice(self, options: Sequence[T]) -> T:
        return options[self.face(len(options)) - 1]

    def take(self, pool: list[T]) -> T:
        """Removes one at random."""
        return pool.pop(self.face(len(pool)) - 1)

    def shuffled(self, options: Sequence[T]) -> Iterator[T]:
        """In a random order, drawn only as far as it is read."""
        return self._dealt(options) if len(options) > 1 else iter(options)

    def _dealt(self, options: Sequence[T]) -> Iterator[T]:
        left = [*range(len(options))]
        while left:
            yield options[left.pop(self.face(len(left)) - 1 if len(left) > 1 else 0)]


class Roller(Chance):
    """Rolls real dice and remembers them until they are collected."""

    def __init__(self, face: Callable[[int], int]) -> None:
        self._face = face
        self._rolls: list[Roll] = []

    @property
    def has_rolls(self) -> bool:
        return bool(self._rolls)

    @contextmanager
    def fed(self, faces: Iterable[int]) -> Iterator[None]:
        """These fall first. Its own dice are drawn all the same, so later ones do not shift."""
        own, given = self._face, iter(faces)
        self._face = lambda sides: min(sides, max(1, next(given, own(sides))))
        try:
            yield
        finally:
            self._face = own

    def collect(self) -> tuple[Roll, ...]:
        rolls, self._rolls = tuple(self._rolls), []
        return rolls

    def _throw(self, dice: Dice, purpose: str, success_on: int = 0) -> tuple[int, ...]:
        faces = tuple(self._face(dice.sides) for _ in range(dice.number))
        self._rolls.append(Roll(purpose, dice, faces, success_on=success_on))
        return faces

    def total(self, dice: Dice, purpose: str) -> int:
        return sum(self._throw(dice, purpose)) + dice.bonus

    def at_least(self, dice: Dice, need: int, trial: Trial) -> bool:
        passed = self.total(dice, trial.purpose) >= need
        self.explain(f"needs {need}+", trial.passed if passed else trial.failed)
        return passed

    def at_most(self, dice: Dice, limit: int, trial: Trial) -> bool:
        passed = self.total(dice, trial.purpose) <= limit
        self.explain(f"needs ≤{limit}", trial.passed if passed else trial.failed)
        return passed

    def band(self, dice: Dice, starts: tuple[int, ...], purpose: str) -> int:
        return bisect_right(starts, self.total(dice, purpose))

    def pool(self, dice: Dice, success_on: int, purpose: str, enough: Tally) -> Tally:
        faces = self._throw(dice, purpose, success_on)
        successes = sum(face >= success_on for face in faces)
        self.explain("", f"{successes} of {dice.number}")
        return Tally(successes, faces.count(1)).up_to(enough)

    def explain(self, detail: str, verdict: str) -> None:
        last = self._rolls[-1]
        self._rolls[-1] = Roll(
            last.purpose, last.dice, last.faces, detail, verdict, last.success_on
        )


class Sampler(Roller):
    """Quick dice for estimates. They keep no record, and fall alike every time."""

    def __init__(self) -> None:
        self._uniform = Random(0).random

    def _throw(self, dice: Dice, purpose: str, success_on: int = 0) -> tuple[int, ...]:
        return tuple([1 + int(self._uniform() * dice.sides) for _ in range(dice.number)])

    def explain(self, detail: str, verdict: str) -> None:
        return
