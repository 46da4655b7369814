"""Flat-top hexes in axial coordinates. One hex is 1 AU."""

import math
import re
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

# Clockwise from the top of the map. A facing is an index into these.
STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")

_COLUMNS = (*ascii_uppercase, *(a + b for a in "AB" for b in ascii_uppercase))
_LABEL = re.compile(r"([A-Z]{1,2})\s*([0-9]{1,2})")


class Hex(NamedTuple):
    q: int
    r: int

    def distance(self, other: "Hex") -> int:
        dq, dr = other.q - self.q, other.r - self.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def step(self, facing: int) -> "Hex":
        dq, dr = STEPS[facing]
        return Hex(self.q + dq, self.r + dr)

    def facing_to(self, neighbour: "Hex") -> int:
        return STEPS.index((neighbour.q - self.q, neighbour.r - self.r))

    def turned(self, sixths: int) -> "Hex":
        """Clockwise about the middle of the map."""
        q, r = self
        for _ in range(sixths % 6):
            q, r = -r, q + r
        return Hex(q, r)

    @property
    def centre(self) -> tuple[float, float]:
        """In hex radii from the middle of the map, with y pointing down."""
        return 1.5 * self.q, math.sqrt(3) * (self.r + self.q / 2)

    def heading_to(self, other: "Hex") -> float:
        """Degrees clockwise from north."""
        x, y = Hex(other.q - self.q, other.r - self.r).centre
        return math.degrees(math.atan2(x, -y)) % 360

    def nearest_facing(self, other: "Hex") -> int:
        """Ties go clockwise, so that a position turned about gives the facing turned about."""
        return math.floor(self.heading_to(other) / 60 + 0.5 + 1e-9) % 6

    def label(self, radius: int) -> str:
        """Column letter and row number on a map of this radius, counted from the top left."""
        return f"{_COLUMNS[self.q + radius]}{self.r + self.q // 2 + radius + 1}"

    @staticmethod
    def from_label(label: str, radius: int) -> "Hex | None":
        """None if the map has no such hex."""
        match = _LABEL.fullmatch(label.strip().upper())
        if not match or match[1] not in _COLUMNS:
            return None
        q = _COLUMNS.index(match[1]) - radius
        found = Hex(q, int(match[2]) - q // 2 - radius - 1)
        return found if found.distance(ORIGIN) <= radius else None

    @staticmethod
    def at(x: float, y: float) -> "Hex":
        """The hex that holds a point given in the units of `centre`."""
        q = x / 1.5
        r = y / math.sqrt(3) - q / 2
        corners = (Hex(math.floor(q) + i, math.floor(r) + j) for i in (0, 1) for j in (0, 1))
        return min(corners, key=lambda corner: math.dist(corner.centre, (x, y)))


ORIGIN = Hex(0, 0)


@lru_cache(maxsize=4096)
def disc(centre: Hex, radius: int) -> tuple[Hex, ...]:
    """Every hex within `radius` of `centre`."""
    return tuple(
        Hex(centre.q + dq, centre.r + dr)
        for dq in range(-radius, radius + 1)
        for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1)
    )


def turn_to(heading: float, goal: float) -> float:
    """The shorter turn from one heading to another, in degrees clockwise."""
    return (goal - heading + 180) % 360 - 180


def turns_between(facing: int, other: int) -> int:
    """How many 60° turns separate two facings."""
    return min((facing - other) % 6, (other - facing) % 6)
