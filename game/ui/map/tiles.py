"""The still layers of the map, baked into opaque tiles so that a frame is a few plain blits."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence

import pygame

from components.hexes import Hex
from game.ui.art.starfield import sky
from game.ui.map.camera import Camera
from game.ui.map.hexagons import Stamp

TILE = 256
_REPAINTS_A_FRAME = 2

Cell = tuple[int, int]
# Given a hex and its radius in pixels, the stamps to put on it.
Layer = Callable[[Hex, int], Iterable[Stamp]]


def _hexes_near(cell: Cell, radius: int, overhang: float) -> Iterator[Hex]:
    left, top = (corner * TILE / radius - overhang for corner in cell)
    span = TILE / radius + 2 * overhang
    for q in range(math.ceil(left / 1.5), math.floor((left + span) / 1.5) + 1):
        first, last = top / math.sqrt(3) - q / 2, (top + span) / math.sqrt(3) - q / 2
        for r in range(math.ceil(first), math.floor(last) + 1):
            yield Hex(q, r)


def _stamps(
    cell: Cell, radius: int, layers: Sequence[Layer], overhang: float
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    centres = [
        (where, round(x * radius) - cell[0] * TILE, round(y * radius) - cell[1] * TILE)
        for where in _hexes_near(cell, radius, overhang)
        for x, y in (where.centre,)
    ]
    return [
        (image, (x + dx, y + dy))
        for layer in layers
        for where, x, y in centres
        for image, (dx, dy) in layer(where, radius)
    ]


class Tiles:
    def __init__(self, ground: Sequence[Layer], sky_seed: int) -> None:
        self._ground, self._sky = ground, sky(sky_seed)
        self._overlay: Sequence[Layer] = ()
        self._radius = 0
        self._bare: OrderedDict[Cell, pygame.Surface] = OrderedDict()
        self._covered: dict[Cell, tuple[Sequence[Layer], pygame.Surface]] = {}
        self._unlaid: set[Cell] = set()
        self.settled = True

    def lay(self, ground: Sequence[Layer]) -> None:
        """Changes the ground. The old tiles stand in until they have been painted again."""
        self._ground, self._unlaid = ground, set(self._bare)
        self.cover(list(self._overlay))

    def cover(self, overlay: Sequence[Layer]) -> None:
        self._overlay, self.settled = overlay, False

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """A new overlay spreads over a few frames rather than holding one up."""
        if camera.radius != self._radius:
            self._radius = camera.radius
            self._bare.clear()
            self._covered.clear()
        (x, y), area = camera.origin, camera.viewport
        cells = [
            (column, row)
            for column in range((area.left - x) // TILE, (area.right - x) // TILE + 1)
            for row in range((area.top - y) // TILE, (area.bottom - y) // TILE + 1)
        ]
        repaints, self.settled = _REPAINTS_A_FRAME, True
        for cell in cells:
            stale = cell in self._covered and self._covered[cell][0] is not self._overlay
            if cell not in self._covered or (stale and repaints > 0):
                repaints -= self._paint(cell)
            elif stale:
                self.settled = False
            self._bare.move_to_end(cell)
            surface.blit(self._covered[cell][1], (x + cell[0] * TILE, y + cell[1] * TILE))
        while len(self._bare) > 2 * len(cells) + 20:
            del self._covered[self._bare.popitem(last=False)[0]]

    def _paint(self, cell: Cell) -> bool:
        """True if that took any work."""
        if fresh := cell not in self._bare or cell in self._unlaid:
            self._unlaid.discard(cell)
            corner = tuple(place * TILE % self._sky.get_width() for place in cell)
            self._bare[cell] = self._sky.subsurface(corner, (TILE, TILE)).convert()
            self._bare[cell].fblits(_stamps(cell, self._radius, self._ground, overhang=1.8))
        tile = self._bare[cell]
        if stamps := _stamps(cell, self._radius, self._overlay, overhang=1.1):
            tile = tile.copy()
            tile.fblits(stamps)
        self._covered[cell] = self._overlay, tile
        return fresh or bool(stamps)
