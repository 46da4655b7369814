"""Dice expressions, and the record of a roll."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_DICE = 100
MOST_SIDES = 100

_EXPRESSION = re.compile(r"([0-9]{0,4})d([0-9]{1,4})([+-][0-9]{1,4})?")


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        number = str(self.number) if self.number > 1 else ""
        return f"{number}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def highest(self) -> int:
        return self.number * self.sides + self.bonus

    @staticmethod
    def parse(text: str) -> "Dice":
        match = _EXPRESSION.fullmatch("".join(text.split()).lower().replace("−", "-"))
        if not match:
            raise ValueError(f"{text[:40]!r} is not a dice expression such as d8, 2d4 or 2d4+1")
        dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            raise ValueError(
                f"{text[:40]!r} must be 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides"
            )
        return dice


D6 = Dice(1, 6)
D8 = Dice(1, 8)
D20 = Dice(1, 20)


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice as they fell, with what they were for and what came of them."""

    purpose: str
    dice: Dice
    faces: tuple[int, ...]
    detail: str = ""
    verdict: str = ""
    # For a pool. It only marks the faces on screen, so it is no part of a digest or a comparison.
    success_on: int = field(default=0, compare=False, repr=False)
