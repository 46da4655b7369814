"""Dangers of the map that mark where they will strike as the round ends."""

from dataclasses import dataclass

from components.dice import Dice
from components.hexes import Hex
from components.labels import Labelled


class HazardKind(Labelled):
    FLARE = "flare"
    DRIFT = "drift"
    STORM = "storm"


@dataclass(frozen=True, slots=True)
class Hazard:
    kind: HazardKind
    hexes: tuple[Hex, ...]  # that a flare's lanes pass near, or that rocks or a storm are in
    heading: int | None  # a flare with none rolls one for each lane
    begins: int  # the round in which it first strikes
    spreads: int = 0  # how many more times
    marked: frozenset[Hex] = frozenset()


@dataclass(frozen=True, slots=True)
class Hazards:
    all: tuple[Hazard, ...]


@dataclass(frozen=True, slots=True)
class HazardDice:
    """What each kind rolls against a ship. The rulebook says how they are read."""

    flare: Dice
    drift: Dice
    storm: Dice

    def of(self, kind: HazardKind) -> Dice:
        return {"flare": self.flare, "drift": self.drift, "storm": self.storm}[kind.value]
