"""The controls and the hint along the bottom of the map."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.lab.overlay_list import DANGER, OVERLAYS, RANGE, OverlayKind
from game.storage.settings import SPEEDS
from game.ui import preferences, theme
from game.ui.keys import key_name
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, Menu, button, popup
from game.ui.widgets.typesetting import measure, wrapped

TOOLS_SIZE = (566, 32)
LENS_KEYS = tuple(getattr(pygame, f"K_F{n + 2}") for n in range(len(OVERLAYS)))
_USUAL = (
    ("Reach", None, "move", pygame.K_q, "Where the ship can move, and what power that takes."),
    ("Range", RANGE, "range", pygame.K_w, RANGE.about),
    ("Threat", DANGER, "threat", pygame.K_e, DANGER.about),
)


class MapTools:
    def __init__(self, scene: Scene, zoom: Callable[[int], None], fit: Action) -> None:
        self.overlay_kind: OverlayKind | None = None
        self._scene, self._zoom, self._fit = scene, zoom, fit

    @property
    def speed(self) -> str:
        return preferences.current.speed.capitalize()

    @property
    def shows(self) -> Hashable:
        return self.overlay_kind, self.speed

    def look_through(self, overlay_kind: OverlayKind | None) -> None:
        self._scene.dismiss()
        self.overlay_kind = None if overlay_kind is self.overlay_kind else overlay_kind

    def _list_lenses(self, anchor: tuple[int, int]) -> None:
        items = [
            Item(
                overlay_kind.name,
                partial(self.look_through, overlay_kind),
                key_name(key),
                overlay_kind.icon,
                Tip(f"Overlay: {overlay_kind.name}", overlay_kind.about),
            )
            for overlay_kind, key in zip(OVERLAYS, LENS_KEYS, strict=True)
        ]
        self._scene.show(partial(popup, Menu("Overlays", items, anchor)))

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        after = names.index(preferences.current.speed) + 1
        preferences.change(speed=names[after % len(names)])

    def paint(self, tools: Canvas) -> Canvas:
        small, height = partial(button, tools, style=theme.SMALL_STRONG), tools.height
        boxes = Box(0, 0, 270, height).columns(3, 4)
        for box, (name, overlay_kind, icon, key, about) in zip(boxes, _USUAL, strict=True):
            choose, tip = partial(self.look_through, overlay_kind), Tip(f"Overlay: {name}", about)
            small(
                box,
                name,
                choose,
                icon=icon,
                tip=tip,
                key=key,
                selected=overlay_kind is self.overlay_kind,
            )
        other, tip = (
            self.overlay_kind not in (None, RANGE, DANGER),
            Tip("Overlays", "Lists all of them, each with its key."),
        )
        listing = partial(self._list_lenses, tools.rect.topleft)
        small(
            Box(274, 0, 54, height),
            "All",
            listing,
            icon="chevron-down",
            tip=tip,
            key=pygame.K_o,
            selected=other,
        )
        tip = Tip("Animation speed", "Click to change it.")
        small(Box(342, 0, 92, height), self.speed, self._next_speed, icon="speed", tip=tip)
        for x, width, label, action, key, about in (
            (448, 32, "−", partial(self._zoom, -1), pygame.K_MINUS, "Zoom out"),
            (484, 32, "+", partial(self._zoom, 1), pygame.K_EQUALS, "Zoom in"),
            (520, 46, "Fit", self._fit, pygame.K_HOME, "Show every ship"),
        ):
            tip = Tip(about, "The wheel zooms, and dragging pans. One hex is 1 AU.")
            small(Box(x, 0, width, height), label, action, tip=tip, key=key)
        return tools


def hint(text: str, colour: theme.Colour, room: Box, scale: float) -> Canvas:
    width = min(room.w, measure(text, theme.SMALL, scale) + 24)
    lines = min(2, len(wrapped(text, theme.SMALL, scale, round((width - 20) * scale))))
    height = room.h + 16 * (lines - 1)
    strip = Canvas(room.foot(height)._replace(w=width), scale, theme.PANEL)
    top = (height - 1.3 * lines * theme.SMALL.size) / 2
    strip.paragraph(text, theme.SMALL_PAD, top, width - 20, theme.SMALL, colour, 2, leading=1.3)
    strip.frame(height)
    strip.solid = False
    return strip


def banner(
    text: str, colour: theme.Colour, top_centre: tuple[float, float], scale: float
) -> Canvas:
    width = min(680, measure(text, theme.FIGURE, scale) + 56)
    box = Box(top_centre[0] - width / 2, top_centre[1], width, 48)
    strip = Canvas(box, scale, theme.mix(theme.PANEL, colour, 0.14))
    strip.text(text, width / 2, 24, theme.FIGURE, theme.TEXT, "centre", width - 30)
    strip.frame(48, colour)
    strip.solid = False
    return strip
