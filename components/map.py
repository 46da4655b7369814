"""The map, and where things are on it."""

import sys
from dataclasses import dataclass

from components.hexes import ORIGIN, Hex
from components.labels import Labelled


class Arc(Labelled):
    FORE = "fore"
    STARBOARD = "starboard"
    AFT = "aft"
    PORT = "port"
    UP = "up"
    DOWN = "down"


@dataclass(frozen=True, slots=True)
class Position:
    hex: Hex
    facing: int = 0
    layer: int = 0  # higher is nearer the top of a shared hex


def on_top(where: Hex) -> Position:
    """Above whatever is in the hex, as a ship that has just moved there is."""
    return Position(where, layer=sys.maxsize)


@dataclass(frozen=True, slots=True)
class HexMap:
    radius: int
    asteroids: frozenset[Hex] = frozenset()
    nebulae: frozenset[Hex] = frozenset()
    planets: frozenset[Hex] = frozenset()
    fog: bool = False

    def holds(self, where: Hex) -> bool:
        return where.distance(ORIGIN) <= self.radius

    def on_edge(self, where: Hex) -> bool:
        return where.distance(ORIGIN) == self.radius

    def label(self, where: Hex) -> str:
        return where.label(self.radius)


@dataclass(frozen=True, slots=True)
class Landmarks:
    """Names to print on the map."""

    names: tuple[tuple[Hex, str], ...]


@dataclass(frozen=True, slots=True)
class Moved:
    """The ship has spent this activation's move, and may face within 60° of `course`."""

    course: int
