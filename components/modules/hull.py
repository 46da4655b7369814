"""Hit Dice, Maneuver and Morale."""

from dataclasses import dataclass

from components.dice import Dice


@dataclass(frozen=True, slots=True)
class UnrolledHull:
    """Hit Dice to be rolled when the battle starts."""

    dice: Dice


@dataclass(frozen=True, slots=True)
class Maneuver:
    rating: int


@dataclass(frozen=True, slots=True)
class Morale:
    score: int
    tested_hull: bool = False
    tested_crew: bool = False
    hailed: bool = False
