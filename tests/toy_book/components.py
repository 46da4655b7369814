from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ToyNumbers:
    speed: int
    reach: int


@dataclass(frozen=True, slots=True)
class ToyHeat:
    points: int = 0
