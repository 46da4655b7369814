"""Announced hazards on the map: where each strikes as this round ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.hazards import Hazard, HazardKind
from components.hexes import ORIGIN, Hex
from game.ui import theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.sprites import icon
from game.ui.map.hexagons import Stamp, border, centred, hatching, hexagon
from systems.core.view import View
from systems.hazards.announced import HAZARD_ICONS, hazards


def hazard_colour(kind: HazardKind) -> theme.Colour:
    return theme.FLAME if kind is HazardKind.FLARE else theme.DAMAGE


@dataclass(frozen=True)
class HazardLayer:
    """A layer of the map. It equals another that would look the same."""

    hazards: tuple[Hazard, ...]

    def __call__(self, where: Hex, radius: int) -> Iterator[Stamp]:
        for hazard in self.hazards:
            colour, size = hazard_colour(hazard.kind), round(0.42 * radius)
            if where in hazard.marked:
                yield hexagon(radius, colour, 0.1, 0)
                yield hatching(radius, colour, 0.4)
                yield centred(icon(HAZARD_ICONS[hazard.kind], size, colour), 0, 0.5 * radius)
                for facing in (it for it in range(6) if where.step(it) not in hazard.marked):
                    yield border(radius, facing, colour, 0.8, False)
            if hazard.kind is HazardKind.FLARE or where not in hazard.hexes:
                continue
            if hazard.heading is not None:
                x, y = ORIGIN.step(hazard.heading).centre
                for share, ahead in ((0.95, 0.0), (0.3, -0.36)):
                    rock = asteroid_cluster(round(share * radius), hazard.heading)
                    yield centred(rock, ahead * x * radius, ahead * y * radius)
                yield border(radius, hazard.heading, colour, 0.9, False, 2)
            elif not hazard.marked:
                faint = theme.mix(theme.SPACE, colour, 0.45)
                yield centred(icon(HAZARD_ICONS[hazard.kind], size, faint), 0, 0.5 * radius)


def hazard_layer(view: View) -> HazardLayer:
    return HazardLayer(hazards(view))
