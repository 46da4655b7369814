"""The controls and the hint along the bottom of the map."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.ui import theme
from game.ui.battle.playback import SPEEDS
from game.ui.map.overlays import Mode
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button
from game.ui.widgets.type import measure

TOOLS_SIZE = (508, 32)
_MODES = {
    Mode.REACH: ("move", pygame.K_q, "Q: where the ship can move, and what power that takes."),
    Mode.RANGE: ("range", pygame.K_w, "W: the chosen weapon's chance at every distance."),
    Mode.THREAT: ("threat", pygame.K_e, "E: the damage to expect in every hex."),
}


class MapTools:
    def __init__(self, zoom: Callable[[int], None], fit: Action) -> None:
        self.mode, self.speed = Mode.REACH, "Normal"
        self._zoom, self._fit = zoom, fit

    @property
    def shows(self) -> Hashable:
        return self.mode, self.speed

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        self.speed = names[(names.index(self.speed) + 1) % len(names)]

    def paint(self, tools: Canvas) -> Canvas:
        small, height = partial(button, tools, style=theme.SMALL_STRONG), tools.height
        for box, mode in zip(Box(0, 0, 270, height).columns(3, 4), Mode, strict=True):
            icon, key, about = _MODES[mode]
            choose, tip = partial(self._set_mode, mode), Tip(mode.value, about)
            small(box, mode.value, choose, icon=icon, tip=tip, key=key, selected=mode is self.mode)
        tip = Tip("Animation speed", "Click to change it.")
        small(Box(284, 0, 92, height), self.speed, self._next_speed, icon="speed", tip=tip)
        for x, width, label, action, key, about in (
            (390, 32, "−", partial(self._zoom, -1), pygame.K_MINUS, "Zoom out"),
            (426, 32, "+", partial(self._zoom, 1), pygame.K_EQUALS, "Zoom in"),
            (462, 46, "Fit", self._fit, pygame.K_HOME, "Show every ship"),
        ):
            tip = Tip(about, "The wheel zooms, and dragging pans. One hex is 1 AU.")
            small(Box(x, 0, width, height), label, action, tip=tip, key=key)
        return tools


def hint(text: str, colour: theme.Colour, room: Box, scale: float) -> Canvas:
    width = min(room.w, measure(text, theme.SMALL, scale) + 24)
    strip = Canvas(room._replace(w=width), scale, theme.PANEL)
    strip.text(text, 12, room.h / 2, theme.SMALL, colour, room=width - 20)
    strip.frame(room.h)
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
