"""Reach, fog and heat, as layers of the map."""

from collections.abc import Iterator, Mapping

from components.hexes import Hex
from components.map import HexMap
from game.lab.overlays import Overlay
from game.ui import theme
from game.ui.map.hexagons import Stamp, border, centred, hatching, hexagon
from game.ui.map.terrain import writing
from game.ui.map.tiles import Layer
from game.ui.widgets.shapes import badge
from systems.movement.moves import Route
from systems.movement.paths import passable
from systems.rounds.beacon_runs import BeaconRun

_SHADES = 12
_WIDEST, _SMALLEST = 1.6, 11  # of writing, in radii and in design pixels
_LIGHT = 0.7  # the heat from which writing is dark


def reach_layer(start: Hex, ways: Mapping[Hex, Route], filled: bool) -> Layer:
    """Solid within the ship's speed, and hatched where the move would cost power or its attacks."""
    runs = {where for where, route in ways.items() if route.kind is BeaconRun}
    boosts = {where: it.boost for where, it in ways.items() if where not in runs} | {start: 0}

    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if where in runs and filled:
            yield hatching(radius, theme.OBJECTIVE, 0.3)
        if (boost := boosts.get(where)) is None:
            return
        if filled and boost:
            yield hatching(radius, theme.ACCENT, 0.2 / boost)
        elif filled:
            yield hexagon(radius, theme.ACCENT, 0.17, 0.12)
        for facing in range(6):
            if boosts.get(where.step(facing), boost + 1) > boost:
                yield border(radius, facing, theme.ACCENT, 0.55 if boost else 1, boost > 0)

    return stamps


def fog_layer(chart: HexMap, in_sight: frozenset[Hex]) -> Layer:
    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if chart.holds(where) and where not in in_sight:
            yield hexagon(radius, theme.SPACE, 0.6, 0)
            for facing in range(6):
                if where.step(facing) in in_sight:
                    yield border(radius, facing, theme.SECONDARY, 0.5, True)

    return stamps


def _reading(text: str, radius: int, ink: theme.Colour) -> Stamp:
    """In smaller type, if it would spill into the next hex."""
    stamp = writing(text, radius, theme.STRONG, ink, 0)
    share = _WIDEST * radius / max(1, stamp[0].get_width())
    if share >= 1:
        return stamp
    size = max(_SMALLEST, int(theme.STRONG.size * share))
    return writing(text, radius, theme.STRONG._replace(size=size), ink, 0)


def heat_layer(overlay: Overlay, chart: HexMap, opacity: float) -> Layer:
    """It is thinner over terrain, which must still show."""

    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if cell := overlay.cells.get(where):
            rough = where in chart.asteroids or where in chart.nebulae
            cover = min(0.4, opacity) if rough else opacity
            yield hexagon(
                radius, theme.heat(round(cell.heat * _SHADES) / _SHADES), cover, 0, 0, 1.5
            )
            ink = theme.SPACE if cell.heat * cover >= _LIGHT * 0.9 else theme.TEXT
            yield _reading(cell.text, radius, ink)

    return stamps


def rings_layer(rounds: Mapping[Hex, int], chart: HexMap) -> Layer:
    """A border round what each number of rounds reaches, numbered due north of the start."""
    column = min(rounds, key=rounds.__getitem__).q

    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if (number := rounds.get(where)) is None:
            return
        for facing in range(6) if number else ():
            beyond = where.step(facing)
            if rounds.get(beyond, number + 1) > number and passable(chart, beyond):
                yield border(radius, facing, theme.SPACE, 1, False, 3.4)
                yield border(radius, facing, theme.TEXT, 1, False, 1.4)
        for facing, side in ((0, -1), (3, 1)) if number and where.q == column else ():
            if rounds.get(where.step(facing), number + 1) > number:
                yield centred(
                    badge(0, round(0.62 * radius), 0, theme.SPACE, theme.TEXT),
                    0,
                    side * 0.8 * radius,
                )
                yield writing(str(number), radius, theme.SMALL_STRONG, theme.TEXT, side * 0.8)

    return stamps
