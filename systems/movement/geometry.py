"""Arcs, cover and the line of fire."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from components.hexes import ORIGIN, Hex, turn_to
from components.identity import Id
from components.map import Arc, HexMap, Position
from components.numbers import TableNumbers
from systems.core.state import State, derived
from systems.movement.crossfire import NO_FLANKERS, Flankers, flankers_of

_QUADRANTS = (Arc.FORE, Arc.STARBOARD, Arc.AFT, Arc.PORT)
# Pushes a line off any hex border that it runs along. No border lies in this direction.
_NUDGE = (1e-6, 3e-6)


class Bearing(NamedTuple):
    """All that the map has to say about one attack."""

    distance: int
    arc: Arc  # of the target
    cover: bool = False
    astern: bool = False
    clear: bool = True
    crossfire: bool = False


class Geometry(NamedTuple):
    chart: HexMap
    numbers: TableNumbers

    @staticmethod
    def of(state: State) -> "Geometry":
        return Geometry(state.one(HexMap), state.one(TableNumbers))

    def bearing(
        self, attacker: Position, target: Position, allies: Flankers = NO_FLANKERS
    ) -> Bearing:
        (q, r), there, (chart, numbers) = attacker.hex, target.hex, self
        found = _bearing(
            q - there.q,
            r - there.r,
            target.facing,
            attacker.layer > target.layer,
            there in chart.asteroids,
            line_is_clear(chart.planets, attacker.hex, there),
            numbers.cover_beyond,
            numbers.astern_within,
        )
        if allies.hexes and self.flanking(attacker.hex, there, allies):
            return found._replace(crossfire=True)
        return found

    def flanking(self, attacker: Hex, target: Hex, allies: Flankers) -> list[Hex]:
        """The places of the allies that make an attack a crossfire."""
        opposite = allies.facing(attacker, target)
        return [it for it in opposite if line_is_clear(self.chart.planets, it, target)]

    def bearing_at(self, distance: int, arc: Arc, target: Hex) -> Bearing:
        """With nothing in the way."""
        limits = self.numbers.cover_beyond, self.numbers.astern_within
        return _along(distance, arc, target in self.chart.asteroids, True, *limits)


@lru_cache(maxsize=16384)
def _bearing(dq: int, dr: int, facing: int, above: bool, *rest: Any) -> Bearing:
    """From an attacker's offset to the target, which faces so."""
    if not (dq or dr):
        return _along(0, Arc.UP if above else Arc.DOWN, *rest)
    off_the_bow = ORIGIN.heading_to(Hex(dq, dr)) - 60 * facing
    arc = _QUADRANTS[math.floor((off_the_bow + 45) / 90) % 4]
    return _along(ORIGIN.distance(Hex(dq, dr)), arc, *rest)


def _along(
    distance: int, arc: Arc, rough: bool, clear: bool, cover_beyond: int, astern_within: int
) -> Bearing:
    astern = arc is Arc.AFT and distance <= astern_within
    return Bearing(distance, arc, rough and distance > cover_beyond, astern, clear)


@derived
def bearing_between(state: State, attacker: Id, target: Id) -> Bearing:
    places = state.get(attacker, Position), state.get(target, Position)
    return Geometry.of(state).bearing(*places, flankers_of(state, attacker))


def line_is_clear(planets: frozenset[Hex], start: Hex, end: Hex) -> bool:
    """A line along a hex border is blocked only if the hexes on both sides are."""
    return not planets or _line_is_clear(planets, start, end)


@lru_cache(maxsize=16384)
def _line_is_clear(planets: frozenset[Hex], start: Hex, end: Hex) -> bool:
    start, end = min(start, end), max(start, end)
    return start == end or any(
        not any(_crosses(start, end, planet, side) for planet in planets) for side in (1, -1)
    )


def _crosses(start: Hex, end: Hex, cell: Hex, side: int) -> bool:
    """Clips the line against the three pairs of parallel borders of the cell."""
    q, r = start.q - cell.q + side * _NUDGE[0], start.r - cell.r + side * _NUDGE[1]
    dq, dr = end.q - start.q, end.r - start.r
    enters, leaves = 0.0, 1.0
    for offset, slope in ((q - r, dq - dr), (2 * q + r, 2 * dq + dr), (q + 2 * r, dq + 2 * dr)):
        if slope == 0:
            if abs(offset) >= 1:
                return False
            continue
        first, second = (-1 - offset) / slope, (1 - offset) / slope
        enters, leaves = max(enters, min(first, second)), min(leaves, max(first, second))
    return enters < leaves


def off_course(where: Hex, facing: int, towards: Hex) -> float:
    """Degrees between a facing and the way to another hex."""
    if where == towards:
        return 0.0
    return round(abs(turn_to(60 * facing, where.heading_to(towards))), 6)


def interference(state: State, ship: Id, other: Id) -> str | None:
    """Nothing is hacked or teleported into a nebula or out of one."""
    nebulae = state.one(HexMap).nebulae
    murky = any(state.get(each, Position).hex in nebulae for each in (ship, other))
    return "A nebula is in the way" if murky else None


def beam_refusal(state: State, ship: Id, where: Hex, reach: int) -> str | None:
    here = state.get(ship, Position).hex
    if here.distance(where) > reach:
        return f"Only within {reach} AU" if reach else "Only in the same hex"
    return (
        None if line_is_clear(state.one(HexMap).planets, here, where) else "A planet is in the way"
    )
