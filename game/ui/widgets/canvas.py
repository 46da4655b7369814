"""A sheet of the interface: pixels, and the spots on it that answer to the mouse."""

import copy
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, NamedTuple

import pygame

from game.ui import theme
from game.ui.art.sprites import icon
from game.ui.theme import Colour, Style
from game.ui.widgets import shapes, typesetting

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Box(NamedTuple):
    """In design pixels."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre_x(self) -> float:
        return self.x + self.w / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.h / 2

    def top(self, height: float) -> "Box":
        return self._replace(h=height)

    def foot(self, height: float) -> "Box":
        return self._replace(y=self.bottom - height, h=height)

    def row(self, down: float, height: float) -> "Box":
        """Right across it, this far below its top."""
        return self._replace(y=self.y + down, h=height)

    def row_at(self, y: float, height: float) -> "Box":
        return self._replace(y=y, h=height)

    def inset(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def columns(self, number: int, gap: float) -> list["Box"]:
        each = (self.w - gap * (number - 1)) / max(1, number)
        return [Box(self.x + n * (each + gap), self.y, each, self.h) for n in range(number)]

    def pixels(self, scale: float) -> pygame.Rect:
        left, top = round(self.x * scale), round(self.y * scale)
        size = round(self.right * scale) - left, round(self.bottom * scale) - top
        return pygame.Rect((left, top), size)


class Tip(NamedTuple):
    title: str
    body: str = ""
    refusal: str | None = None
    effect: Callable[[], str] | None = None  # worked out only if the tooltip is shown


class Spot(NamedTuple):
    name: str
    rect: pygame.Rect  # on its canvas
    action: Action | None
    tip: Tip | None
    key: int | None = None
    outline: tuple[tuple[float, float], ...] = ()  # from its centre, if its hover mark is not a box


class Canvas:
    """Drawn on in design pixels, from its own top left. Text is placed by its middle line."""

    def __init__(self, box: Box, scale: float, background: Colour | None = None) -> None:
        self.scale = scale
        self.width, self.height = box.w, box.h
        self.rect = box.pixels(scale)
        self.surface = pygame.Surface(self.rect.size, 0 if background else pygame.SRCALPHA)
        if background:
            self.surface.fill(background)
        self.spots: list[Spot] = []
        self.texts: list[tuple[str, pygame.Rect]] = []
        self.solid = True  # keeps the mouse from what lies beneath
        self.on_scroll: Callable[[int], None] | None = None

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def copy(self) -> "Canvas":
        """To draw more on, leaving this one as it is."""
        other = copy.copy(self)
        other.surface, other.spots, other.texts = self.surface.copy(), [*self.spots], [*self.texts]
        return other

    def crop(self, height: float) -> None:
        """Shortens a canvas that was drawn on before its height was known."""
        self.height = min(height, self.height)
        self.rect.height = min(self.rect.height, self.px(height))
        self.surface = self.surface.subsurface((0, 0), self.rect.size)

    def frame(self, height: float, edge: Colour = theme.BORDER) -> None:
        """Crops a canvas with a background to a card with a border."""
        self.crop(height)
        self.plate(Box(0, 0, self.width, self.height), None, edge, radius=3)

    def centre_on(
        self, screen: pygame.Rect, height: float, edge: Colour = theme.ACCENT
    ) -> "Canvas":
        """Frames it as a card in the middle of the screen."""
        self.frame(height, edge)
        self.rect.center = screen.center
        return self

    def caption(self, text: str, x: float, y: float) -> float:
        return self.text(text, x, y, theme.CAPTION, theme.SECONDARY)

    def measure(self, text: str, style: Style) -> float:
        return typesetting.measure(text, style, self.scale)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        room: float | None = None,
    ) -> float:
        """Returns the width drawn. Text that is wider than `room` ends in an ellipsis."""
        fitted = typesetting.shortened(text, style, self.scale, self.px(room or self.width))
        image = typesetting.lettering(fitted, style, self.scale, colour)
        rect = image.get_rect(centery=self.px(y))
        rect.x = round(x * self.scale - _SHIFT[align] * rect.width)
        self.surface.blit(image, rect)
        self.texts.append((fitted, rect))
        return rect.width / self.scale

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        room: float,
        style: Style = theme.BODY,
        colour: Colour = theme.SECONDARY,
        most_lines: int = 12,
        leading: float = 1.42,
    ) -> float:
        """Returns the y at which it ends."""
        lines, leading = (
            typesetting.wrapped(text, style, self.scale, self.px(room)),
            style.size * leading,
        )
        if len(lines) > most_lines:
            lines = (*lines[: most_lines - 1], " ".join(lines[most_lines - 1 : most_lines + 1]))
        for n, line in enumerate(lines):
            self.text(line, x, top + (n + 0.5) * leading, style, colour, room=room)
        return top + len(lines) * leading

    def plate(
        self, box: Box, fill: Colour | None, edge: Colour | None = None, radius: float = 6
    ) -> None:
        line = max(1, self.px(1))
        shapes.plate(self.surface, box.pixels(self.scale), fill, edge, self.px(radius), line)

    def block(self, box: Box, colour: Colour) -> None:
        rect = box.pixels(self.scale)
        self.surface.fill(colour, (rect.x, rect.y, max(1, rect.width), max(1, rect.height)))

    def rule(self, y: float, inset: float = 0) -> None:
        self.block(Box(inset, y, self.width - 2 * inset, 1), theme.BORDER)

    def image(self, image: pygame.Surface, x: float, y: float) -> None:
        self.surface.blit(image, image.get_rect(center=(self.px(x), self.px(y))))

    def icon(self, name: str, x: float, y: float, size: float, colour: Colour = theme.TEXT) -> None:
        self.image(icon(name, self.px(size), colour), x, y)

    def team_mark(self, team: int, x: float, y: float, size: float = 12) -> None:
        self.image(shapes.team_mark(theme.TEAMS[team], self.px(size)), x, y)

    def spot_at(self, on_screen: tuple[int, int]) -> Spot | None:
        point = on_screen[0] - self.rect.x, on_screen[1] - self.rect.y
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(point)), None)

    def spot(
        self,
        name: str,
        box: Box,
        action: Action | None = None,
        tip: Tip | None = None,
        key: int | None = None,
        outline: Sequence[tuple[float, float]] = (),
    ) -> None:
        corners = tuple((x * self.scale, y * self.scale) for x, y in outline)
        self.spots.append(Spot(name, box.pixels(self.scale), action, tip, key, corners))


class Sheets:
    """Keeps each canvas until what it shows has changed."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Canvas]] = {}

    def get(self, name: str, shows: Hashable, paint: Callable[[], Canvas]) -> Canvas:
        kept = self._kept.get(name)
        if kept is None or kept[0] != shows:
            kept = self._kept[name] = shows, paint()
        return kept[1]

    def last(self, name: str) -> Canvas | None:
        kept = self._kept.get(name)
        return kept[1] if kept else None

    def clear(self) -> None:
        self._kept.clear()
