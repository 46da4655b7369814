"""What is at stake, and how it came out."""

from dataclasses import dataclass

from components.hexes import Hex
from components.labels import Labelled


@dataclass(frozen=True, slots=True)
class RoundLimit:
    rounds: int


@dataclass(frozen=True, slots=True)
class Beacon:
    hex: Hex
    worth: int = 1
    jumps: bool = False
    next: Hex | None = None  # where it jumps to, once that has been rolled


@dataclass(frozen=True, slots=True)
class Beacons:
    all: tuple[Beacon, ...]
    points: tuple[int, ...]  # by team


@dataclass(frozen=True, slots=True)
class CargoPoints:
    """Objective points that a ship keeps for as long as it stays in the fight."""

    points: int
    salvaged: int = 0  # crates that it has picked up


class Fate(Labelled):
    OUT = "out"
    SURRENDERED = "surrendered"
    CAPTURED = "captured"
    WITHDRAWN = "withdrawn"
    JUMPED = "jumped"
    THROUGH = "through"

    @property
    def left(self) -> bool:
        return self in (Fate.WITHDRAWN, Fate.JUMPED, Fate.THROUGH)


@dataclass(frozen=True, slots=True)
class Lost:
    fate: Fate
    cause: str


class Ending(Labelled):
    BROKEN = "broken"
    BEACON = "beacon"
    ROUND_LIMIT = "round limit"
    MISSION = "mission"
    THWARTED = "thwarted"  # a mission failed


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # a team, or None for a draw
    ending: Ending
    scores: tuple[int | float, ...]  # by team
