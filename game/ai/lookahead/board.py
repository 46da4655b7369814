"""The map as tables: the range between any two hexes, and where a ship can go from each."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.hexes import ORIGIN, Hex, disc
from components.map import Arc, HexMap, Position
from systems.movement.crossfire import Flankers
from systems.movement.geometry import Bearing, Geometry, line_is_clear
from systems.movement.paths import entry_cost, passable

Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

WIDEST = 8  # the radius of the part of a large map that is looked at
FARTHEST = 12  # longer ranges count as this, which is a move beyond the reach of most weapons
RANGES = FARTHEST + 1
# A sighting is a range, plus the first of these in cover. If a planet is in the way, it is the
# length of the way round, plus the second.
IN_COVER, BLOCKED = RANGES, 2 * RANGES
SIGHTINGS = 3 * RANGES
# The sides from which a ship can be attacked. The first is from its own hex.
ASPECTS = (
    Bearing(0, Arc.UP),
    *(Bearing(1, it) for it in (Arc.FORE, Arc.PORT, Arc.STARBOARD, Arc.AFT)),
    Bearing(1, Arc.AFT, astern=True),
)
FASTEST = 4
_MOST_MOVES = 37  # from one hex
_MOST_ARRIVALS = 3  # at one beacon
_FAR = 99


class Flanks(NamedTuple):
    """By target and hex."""

    side: Ints  # a bit for the hex's twelfth of the compass
    facing: Ints  # the bits of the sides that face it


class Board:
    def __init__(self, geometry: Geometry, centre: Hex) -> None:
        self.geometry, chart = geometry, geometry.chart
        self.hexes = [it for it in disc(centre, WIDEST) if passable(chart, it)]
        self.index = {where: n for n, where in enumerate(self.hexes)}
        self._axial = np.array(self.hexes, dtype=np.int32)
        dq, dr = (it[:, None] - it for it in self._axial.T)
        self.distance: Ints = (abs(dq) + abs(dr) + abs(dq + dr)) // 2
        self.rough, self.murky = self.mask(chart.asteroids), self.mask(chart.nebulae)
        self.entry = np.array([entry_cost(geometry, it) for it in self.hexes], np.int32)
        # By course and hex: the next hex, or the same one at an edge.
        self.around = np.array(
            [[self.index.get(it.step(n), at) for it, at in self.index.items()] for n in range(6)]
        )
        self.flight = self._flights()
        self.sighting = self._sightings()
        self._moves: dict[int, Ints] = {}
        self._flanks: dict[int, Flanks] = {}
        self._aspects: dict[tuple[Hex, int], Ints] = {}
        self._arrivals: dict[tuple[int, int], Ints] = {}

    def nearest(self, where: Hex) -> int:
        found = self.index.get(where)
        return self.index[min(self.hexes, key=where.distance)] if found is None else found

    def mask(self, hexes: Collection[Hex]) -> Flags:
        return np.array([it in hexes for it in self.hexes])

    def _sightings(self) -> Ints:
        chart = self.geometry.chart
        rough = next(iter(chart.asteroids), ORIGIN)
        covers = np.array(
            [self.geometry.bearing_at(n, Arc.FORE, rough).cover for n in range(RANGES)]
        )
        ranges = np.minimum(self.distance, FARTHEST)
        found: Ints = (ranges + IN_COVER * (covers[ranges] & self.rough)).astype(np.int32)
        for planet in chart.planets:
            through, grazing = self._lines_near(planet)
            found[through] = BLOCKED
            for one, other in np.argwhere(np.triu(grazing & (found != BLOCKED))).tolist():
                if not line_is_clear(chart.planets, self.hexes[one], self.hexes[other]):
                    found[one, other] = found[other, one] = BLOCKED
        found += (found == BLOCKED) * np.minimum(self.flight, FARTHEST)
        return found

    def _lines_near(self, planet: Hex) -> tuple[Flags, Flags]:
        """Those that surely cross its hex, and those that may. It spares asking about the rest."""
        q, r = (self._axial - planet).astype(np.int64).T
        square = q * q + q * r + r * r
        twice_dot = 2 * (np.outer(q, q) + np.outer(r, r)) + np.outer(q, r) + np.outer(r, q)
        between = (2 * square[:, None] > twice_dot) & (2 * square > twice_dot)
        length = square[:, None] + square - twice_dot
        offset = 9 * (np.outer(q, r) - np.outer(r, q)) ** 2
        return between & (offset < 3 * length), between & (offset <= 4 * length)

    def _flights(self) -> Ints:
        """The cost of the cheapest way from each hex to each other."""
        cost = np.where(self.distance == 0, 0, _FAR).astype(np.int32)
        while True:
            better = np.minimum(cost, cost[:, self.around].min(axis=1) + self.entry)
            if (better == cost).all():
                return np.where(self.distance == 1, np.int32(1), cost)
            cost = better

    def moves(self, speed: int) -> Ints:
        """From each hex: itself, the nearest, and an even sample of any more that are in reach."""
        if speed not in self._moves:
            order = np.argsort(self.flight, axis=1, kind="stable")
            counts = (self.flight <= speed).sum(axis=1, keepdims=True)
            steps, near = np.arange(_MOST_MOVES), _MOST_MOVES // 2
            sample = near + (steps - near) * (counts - 1 - near) // (_MOST_MOVES - 1 - near)
            picks = np.where(steps < counts, np.maximum(steps, sample * (steps > near)), 0)
            self._moves[speed] = np.take_along_axis(order, picks, axis=1).astype(np.int32)
        return self._moves[speed]

    def arrivals(self, goal: int, reach: int) -> Ints:
        """From each hex: the nearest few that are within this reach of the goal."""
        if (goal, reach) not in self._arrivals:
            costs = self.flight + _FAR * (self.distance[goal] > reach)
            most = _MOST_ARRIVALS if reach else 1
            nearest = np.argsort(costs, axis=1, kind="stable")[:, :most]
            self._arrivals[goal, reach] = nearest.astype(np.int32)
        return self._arrivals[goal, reach]

    def aspects(self, target: Position) -> Ints:
        """From each hex: a place in `ASPECTS`."""
        if (key := (target.hex, target.facing)) not in self._aspects:
            sides = {(it.arc, it.astern): n for n, it in enumerate(ASPECTS)}
            open_space = self.geometry._replace(chart=HexMap(self.geometry.chart.radius))
            bearings = (open_space.bearing(Position(it), target) for it in self.hexes)
            self._aspects[key] = np.array([sides.get((it.arc, it.astern), 0) for it in bearings])
        return self._aspects[key]

    def flanks(self, within: int) -> Flanks:
        if within not in self._flanks:
            offsets = [it for it in disc(ORIGIN, within) if it != ORIGIN]
            bits = {it: 1 << round(ORIGIN.heading_to(it) / 30) % 12 for it in offsets}
            sides, facing = np.zeros((2, *self.distance.shape), np.int32)
            gaps = self._axial - self._axial[:, None]
            for offset, bit in bits.items():
                there = (gaps == offset).all(axis=2) & (self.sighting < BLOCKED)
                across = Flankers(tuple(offsets), within).facing(offset, ORIGIN)
                sides[there], facing[there] = bit, sum({bits[it] for it in across})
            self._flanks[within] = Flanks(sides, facing)
        return self._flanks[within]


_board = lru_cache(maxsize=4)(Board)


def board_round(geometry: Geometry, where: Hex) -> Board:
    return _board(geometry, where if geometry.chart.radius > WIDEST else ORIGIN)
