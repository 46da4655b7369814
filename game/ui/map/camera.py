"""Which part of the map is on the screen. Map units are hex radii."""

from collections.abc import Sequence

import pygame

from components.hexes import Hex
from game.ui.map.zoom_placeholders import ZoomPlaceholders
from game.ui.widgets.shapes import Point

_ZOOM_STEP = 1.18
_SMALLEST, _OPENING, _LARGEST = 9, 72, 100  # a hex's radius in design pixels
_MARGIN = 2.2


class Camera:
    def __init__(self, viewport: pygame.Rect, scale: float, map_radius: int) -> None:
        self.viewport, self.scale = viewport, scale
        self.radius = round(_OPENING * scale)  # of a hex, in pixels
        self.centre: Point = (0.0, 0.0)
        self.stand_ins = ZoomPlaceholders()
        self._bounds = 1.5 * map_radius, 1.74 * map_radius

    @property
    def origin(self) -> tuple[int, int]:
        """Where the middle of the map is on the screen."""
        x, y = self.viewport.center
        return round(x - self.centre[0] * self.radius), round(y - self.centre[1] * self.radius)

    def to_screen(self, point: Point) -> tuple[int, int]:
        x, y = self.origin
        return x + round(point[0] * self.radius), y + round(point[1] * self.radius)

    def is_near(self, point: Point) -> bool:
        """Whether anything drawn about it may show."""
        area = self.viewport.inflate(4 * self.radius, 4 * self.radius)
        return area.collidepoint(self.to_screen(point))

    def to_map(self, pixel: tuple[int, int]) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.radius, (pixel[1] - y) / self.radius

    def hex_at(self, pixel: tuple[int, int]) -> Hex:
        return Hex.at(*self.to_map(pixel))

    def pan(self, dx: float, dy: float) -> None:
        """Drags the map by this many pixels, but never out of sight."""
        (x, y), (far_x, far_y) = self.centre, self._bounds
        x, y = x - dx / self.radius, y - dy / self.radius
        lift = self.viewport.height / 3 / self.radius  # so that the south edge clears the deck plan
        self.centre = min(max(x, -far_x), far_x), min(max(y, -far_y), far_y + lift)

    def zoom(self, steps: int, about: tuple[int, int] | None = None) -> None:
        about = about or self.viewport.center
        held = self.to_map(about)
        self._set_radius(self.radius * _ZOOM_STEP**steps, _LARGEST)
        now = self.to_screen(held)
        self.pan(about[0] - now[0], about[1] - now[1])

    def _set_radius(self, pixels: float, largest: float) -> None:
        self.radius = round(min(max(pixels, _SMALLEST * self.scale), largest * self.scale))

    def frame(self, hexes: Sequence[Hex], area: pygame.Rect, margin: float = _MARGIN) -> None:
        """Shows all of these hexes within an area of the screen."""
        xs, ys = zip(*(where.centre for where in hexes), strict=True)
        width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
        self._set_radius(min(area.width / width, area.height / height), _OPENING)
        self.centre = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self.pan(area.centerx - self.viewport.centerx, area.centery - self.viewport.centery)

    def bring_into_view(self, point: Point, area: pygame.Rect, share: float = 1) -> None:
        """Goes this share of the way."""
        x, y = self.to_screen(point)
        inner = area.inflate(-2 * self.radius, -2 * self.radius)
        dx, dy = min(max(x, inner.left), inner.right) - x, min(max(y, inner.top), inner.bottom) - y
        self.pan(share * dx, share * dy)
