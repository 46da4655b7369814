"""Beacons on the map: who would take each, and where it goes next."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import pygame

from components.hexes import Hex
from components.identity import BattleInfo, Id
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.victory import Beacon
from game.ui import theme
from game.ui.art.sprites import icon
from game.ui.map.camera import Camera
from game.ui.map.hexagons import Stamp, border, centred, hexagon
from game.ui.map.lines import arrow
from game.ui.map.plates import Label
from game.ui.map.tokens import put, tag
from systems.core.beacon_places import beacons, in_reach, scores_this_round
from systems.core.view import View
from systems.objectives.beacons import counting_ships, forces, taker


@dataclass(frozen=True)
class BeaconLayer:
    """A layer of the map. It equals another that would look the same."""

    beacons: tuple[tuple[Beacon, theme.Colour], ...]
    reach: int
    chart: HexMap

    def __call__(self, where: Hex, radius: int) -> Iterator[Stamp]:
        for beacon, colour in self.beacons if self.chart.holds(where) else ():
            if where.distance(beacon.hex) <= self.reach:
                # Not in its taker's colour, which would pass for a ship's reach.
                yield hexagon(radius, theme.OBJECTIVE, 0.07, 0)
                yield from self._edges(where, radius, beacon.hex, dashed=False)
            if where == beacon.hex:
                yield hexagon(radius, colour, 0.2, 0.9, radius / 20, radius / 10)
                yield centred(icon("beacon", round(0.8 * radius), colour))
            if beacon.next and where.distance(beacon.next) <= self.reach:
                yield from self._edges(where, radius, beacon.next, dashed=True)
            if where == beacon.next:
                faint = theme.mix(theme.SPACE, theme.OBJECTIVE, 0.5)
                yield centred(icon("beacon", round(0.6 * radius), faint))

    def _edges(self, where: Hex, radius: int, centre: Hex, dashed: bool) -> Iterator[Stamp]:
        for facing in range(6):
            if where.step(facing).distance(centre) > self.reach:
                yield border(radius, facing, theme.OBJECTIVE, 0.65 if dashed else 0.9, dashed, 1.3)


def _colour(team: int | None) -> theme.Colour:
    return theme.OBJECTIVE if team is None else theme.TEAMS[team].colour


@lru_cache(maxsize=2)
def beacon_layer(view: View) -> BeaconLayer:
    shown = tuple((it, _colour(taker(view, it.hex))) for it in beacons(view))
    return BeaconLayer(shown, view.one(TableNumbers).beacon_reach, view.one(HexMap))


def _count(view: View, beacon: Hex) -> str:
    """The leader's ship points first."""
    points = [str(total) for _, total in forces(view, beacon).most_common()]
    return " to ".join(points) * view.one(TableNumbers).beacon_by_force


@lru_cache(maxsize=16)
def _standing(view: View, beacon: Beacon) -> tuple[str, theme.Colour]:
    team, count = taker(view, beacon.hex), _count(view, beacon.hex)
    who = view.one(BattleInfo).team_name(team) if team is not None else "Tied" * bool(count)
    first = view.one(TableNumbers).beacon_first_round
    notes = (
        f"{who} {count}".strip() or "Beacon",
        f"worth {beacon.worth}" * (beacon.worth > 1),
        f"from round {first}" * (not scores_this_round(view)),
    )
    return " · ".join(filter(None, notes)), _colour(team)


def draw_beacon_jumps(surface: pygame.Surface, camera: Camera, view: View) -> None:
    faint = theme.mix(theme.SPACE, theme.OBJECTIVE, 0.6)
    for beacon in (it for it in beacons(view) if it.next):
        assert beacon.next
        start, (x, y) = camera.to_screen(beacon.hex.centre), camera.to_screen(beacon.next.centre)
        arrow(surface, faint, [start, (x, y)], 0.5 * camera.scale, 0.6 * camera.radius)
        put(surface, tag("Next", faint, 0.8 * camera.scale), (x, y - round(0.48 * camera.radius)))


def beacon_labels(camera: Camera, view: View) -> Iterator[Label]:
    for beacon in beacons(view):
        words, colour = _standing(view, beacon)
        image = tag(words, colour, 0.9 * camera.scale, solid=colour != theme.OBJECTIVE)
        yield Label(image, beacon.hex.centre, 0.42, colour)


def beacon_changes(before: View, after: View, ship: Id) -> list[str]:
    """What a ship's move does to each beacon, in words."""
    here, there = (view.get(ship, Position).hex for view in (before, after))
    name, lines = before.one(BattleInfo).team_name, []
    for beacon in beacons(before):
        was, now = taker(before, beacon.hex), taker(after, beacon.hex)
        which = f"beacon {before.one(HexMap).label(beacon.hex)}"
        count = f", {it}" if " to " in (it := _count(after, beacon.hex)) else ""
        inside = in_reach(before, beacon.hex, there)
        if inside and counting_ships(after).get(there) != ship and _count(after, beacon.hex):
            lines.append(f"does not count at {which}")
        if now == before.team and (inside or was != now):
            lines.append(f"{'keeps' if was == now else 'takes'} {which}{count}")
        elif now is not None and was != now:
            lines.append(f"gives {which} to {name(now)}{count}")
        elif inside:
            lines.append(f"{'ties' if now is None else 'outweighed at'} {which}{count}")
        elif was != now and in_reach(before, beacon.hex, here):
            lines.append(f"gives up {which}")
    if any(it.next and in_reach(before, it.next, there) for it in beacons(before)):
        lines.append("a beacon jumps here next")
    return lines
