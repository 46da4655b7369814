"""The still layers of the map, baked into opaque tiles so that a frame is a few plain blits."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence

import pygame

from components.hexes import Hex
from game.ui import theme
from game.ui.art.starfield import sky
from game.ui.frame_budget import deadline
from game.ui.map.camera import Camera
from game.ui.map.hexagons import Stamp
from systems.core.sliced_work import Work, finish

TILE = 256
_PAINT_SECONDS = 0.002  # in each frame

_MOST_STRETCHED = 3 * TILE  # past this, a stand-in is left blank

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
) -> Work[list[tuple[pygame.Surface, tuple[int, int]]]]:
    centres = [
        (where, round(x * radius) - cell[0] * TILE, round(y * radius) - cell[1] * TILE)
        for where in _hexes_near(cell, radius, overhang)
        for x, y in (where.centre,)
    ]
    stamps = []
    for layer in layers:
        for where, x, y in centres:
            for image, (dx, dy) in layer(where, radius):
                stamps.append((image, (x + dx, y + dy)))
                yield  # as each may be drawn for the first time
    return stamps


class Tiles:
    def __init__(self, ground: Sequence[Layer], sky_seed: int) -> None:
        self._ground, self._sky = ground, sky(sky_seed)
        self._overlay: Sequence[Layer] = ()
        self._radius = 0
        self._bare: OrderedDict[Cell, pygame.Surface] = OrderedDict()
        self._covered: dict[Cell, tuple[Sequence[Layer], pygame.Surface]] = {}
        self._unlaid: set[Cell] = set()
        self._earlier: dict[Cell, pygame.Surface] = {}  # from before a zoom
        self._stretched: dict[Cell, pygame.Surface] = {}
        self._earlier_radius, self._just_zoomed = 0, False
        self._painting: tuple[Cell, Work[None]] | None = None
        self.settled = True

    def lay(self, ground: Sequence[Layer]) -> None:
        """Changes the ground. The old tiles stand in until they have been painted again."""
        self._ground, self._unlaid = ground, set(self._bare)
        self.cover(list(self._overlay))

    def cover(self, overlay: Sequence[Layer]) -> None:
        self._overlay, self._painting, self.settled = overlay, None, False

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        """A new overlay or a new zoom spreads over a few frames rather than holding one up."""
        if camera.radius != self._radius:
            self._rescale(camera.radius)
        (x, y), area = camera.origin, camera.viewport.clip(surface.get_clip())
        cells = [
            (column, row)
            for column in range((area.left - x) // TILE, (area.right - x) // TILE + 1)
            for row in range((area.top - y) // TILE, (area.bottom - y) // TILE + 1)
        ]
        self._repaint(cells)
        for cell in cells:
            place = x + cell[0] * TILE, y + cell[1] * TILE
            if cell in self._covered:
                self._bare.move_to_end(cell)
                surface.blit(self._covered[cell][1], place)
            else:
                surface.blit(self._stand_in(cell), place)
        if self.settled:
            self._earlier, self._stretched = {}, {}
        while len(self._bare) > 2 * len(cells) + 20:
            self._covered.pop(self._bare.popitem(last=False)[0], None)

    def _rescale(self, radius: int) -> None:
        """The last whole picture, stretched, stands in for tiles that have yet to be painted."""
        if not self._earlier:
            self._earlier = {cell: tile for cell, (_, tile) in self._covered.items()}
            self._earlier_radius = self._radius
        self._radius, self._just_zoomed = radius, bool(self._earlier)
        self._bare.clear()
        self._covered.clear()
        self._stretched.clear()
        self._painting = None

    def _stand_in(self, cell: Cell) -> pygame.Surface:
        if cell not in self._stretched:
            ratio = self._earlier_radius / self._radius
            left, top = (round(corner * TILE * ratio) for corner in cell)
            side = round(TILE * ratio)
            patch = pygame.Surface((min(side, _MOST_STRETCHED),) * 2)
            patch.fill(theme.SPACE)
            for column in (
                range(left // TILE, (left + side) // TILE + 1) if side < _MOST_STRETCHED else ()
            ):
                for row in range(top // TILE, (top + side) // TILE + 1):
                    if tile := self._earlier.get((column, row)):
                        patch.blit(tile, (column * TILE - left, row * TILE - top))
            self._stretched[cell] = pygame.transform.scale(patch, (TILE, TILE))
        return self._stretched[cell]

    def _repaint(self, cells: list[Cell]) -> None:
        """From the middle outwards. A tile with nothing to stand in for it cannot wait."""
        for cell in () if self._earlier else [it for it in cells if it not in self._covered]:
            finish(self._paint(cell))
        middle = cells[len(cells) // 2]
        wanted = [it for it in cells if self._covered.get(it, (None,))[0] is not self._overlay]
        wanted.sort(key=lambda it: -math.dist(it, middle))
        until = deadline(_PAINT_SECONDS)
        while wanted and not self._just_zoomed:
            if self._painting is None or self._painting[0] != wanted[-1]:
                self._painting = wanted[-1], self._paint(wanted[-1])
            if next(self._painting[1], True):
                self._painting = None
                wanted.pop()
            if time.perf_counter() >= until:
                break
        self.settled, self._just_zoomed = not wanted, False

    def _paint(self, cell: Cell) -> Work[None]:
        ground, overlay, tile = self._ground, self._overlay, self._bare.get(cell)
        if tile is None or cell in self._unlaid:
            stamps = yield from _stamps(cell, self._radius, ground, overhang=1.8)
            corner = tuple(place * TILE % self._sky.get_width() for place in cell)
            tile = self._bare[cell] = self._sky.subsurface(corner, (TILE, TILE)).convert()
            tile.fblits(stamps)
            self._unlaid.discard(cell)
        if stamps := (yield from _stamps(cell, self._radius, overlay, overhang=1.1)):
            tile = tile.copy()
            tile.fblits(stamps)
        self._covered[cell] = overlay, tile
