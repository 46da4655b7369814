"""Reach, range and threat, painted over the map from the engine's own checks and odds."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id
from components.space import Chart, Position
from game.ui import theme
from game.ui.map.ground import writing
from game.ui.map.hexagons import Stamp, border, hatching, hexagon
from game.ui.map.tiles import Layer
from systems.attacks.exposure import Exposure
from systems.attacks.forecast import expected_wear, glance
from systems.core.fleets import enemy_ships
from systems.core.offers import percent
from systems.core.view import View
from systems.movement.moves import Route
from systems.movement.paths import passable

_SHADES = 8


class Mode(Enum):
    REACH = "Reach"
    RANGE = "Range"
    THREAT = "Threat"


class HeatMap(NamedTuple):
    legend: str
    cells: Mapping[Hex, tuple[float, str]]  # how hot, from 0 to 1, and the value to print


Survey = Generator[None, None, HeatMap]


def reach_layer(start: Hex, ways: Mapping[Hex, Route], filled: bool) -> Layer:
    """Solid within the ship's speed, and hatched where the move would take more power."""
    boosts = {where: route.boost for where, route in ways.items()} | {start: 0}

    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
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


def fog_layer(chart: Chart, in_sight: frozenset[Hex]) -> Layer:
    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if chart.holds(where) and where not in in_sight:
            yield hexagon(radius, theme.SPACE, 0.6, 0)
            for facing in range(6):
                if where.step(facing) in in_sight:
                    yield border(radius, facing, theme.SECONDARY, 0.5, True)

    return stamps


def heat_layer(heat: HeatMap) -> Layer:
    def stamps(where: Hex, radius: int) -> Iterator[Stamp]:
        if where in heat.cells:
            share, value = heat.cells[where]
            shade = round(share * _SHADES) / _SHADES
            yield hexagon(radius, theme.heat(shade), 0.55, 0, 0, 1.5)
            yield writing(value, radius, theme.STRONG, theme.TEXT, 0)

    return stamps


def _open_space(exposure: Exposure) -> Sequence[Hex]:
    chart = exposure.geometry.chart
    return [where for where in disc(ORIGIN, chart.radius) if passable(chart, where)]


def survey_range(view: View, ship: Id, weapon: Id | None) -> Survey:
    """A weapon's chance against the nearest enemy, were it in each hex."""
    exposure, foes = Exposure(view, ship), enemy_ships(view, ship)
    guns = [gun for gun in exposure.own.guns if weapon in (None, gun.id)]
    if not guns or not foes:
        return HeatMap("No weapon is ready" if foes else "No enemy in sight", {})
    foe = next(enemy for enemy in exposure.enemies if enemy.id == foes[0])
    aim = exposure.geometry.bearing(exposure.own.position, foe.position)
    gun = max(guns, key=lambda gun: expected_wear([gun], foe.mark, aim))
    shots = {}
    for where in _open_space(exposure):
        bearing = exposure.geometry.bearing(
            exposure.own.position, Position(where, foe.position.facing)
        )
        if odds := glance(gun, foe.mark, bearing):
            shots[where] = odds
        yield
    measure, cells = "chance", {at: (float(it.hit), percent(it.hit)) for at, it in shots.items()}
    most = max((it.wear for it in shots.values()), default=0)
    if most and all(it.hit == 1 for it in shots.values()):
        measure, cells = (
            "damage",
            {at: (it.wear / most, f"{it.wear:.1f}") for at, it in shots.items()},
        )
    return HeatMap(f"{view.name(gun.id)}: {measure} against {view.name(foe.id)} in each hex", cells)


def survey_threat(view: View, ship: Id) -> Survey:
    """The damage to expect in each hex if every enemy in sight fired from where it is."""
    exposure, danger = Exposure(view, ship), {}
    for where in _open_space(exposure):
        threats = exposure.threats(Position(where, exposure.own.position.facing))
        danger[where] = sum(wear for _, wear in threats)
        yield
    worst = max(danger.values())
    cells = {where: (wear / worst, f"{wear:.1f}") for where, wear in danger.items() if wear}
    return HeatMap(f"Damage for {view.name(ship)} to expect from enemies where they stand", cells)
