"""The controls and the hint along the bottom of the map."""

from collections.abc import Callable
from functools import partial

import pygame

from game.ui import theme
from game.ui.map.overlays import Mode
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button

TOOLS_SIZE = (508, 32)
_MODES = {
    Mode.REACH: ("move", pygame.K_q, "Q: where the ship can move, and what power that takes."),
    Mode.RANGE: ("range", pygame.K_w, "W: the chosen weapon's chance at every distance."),
    Mode.THREAT: ("threat", pygame.K_e, "E: the damage to expect in every hex."),
}


def map_tools(
    tools: Canvas,
    mode: Mode,
    set_mode: Callable[[Mode], None],
    speed: str,
    next_speed: Action,
    zoom: Callable[[int], None],
    fit: Action,
) -> Canvas:
    style, height = theme.SMALL_STRONG, tools.height
    for box, (each, (icon, key, about)) in zip(
        Box(0, 0, 270, height).columns(3, 4), _MODES.items(), strict=True
    ):
        choose, tip = partial(set_mode, each), Tip(each.value, about)
        button(
            tools,
            box,
            each.value,
            choose,
            icon=icon,
            tip=tip,
            key=key,
            selected=each is mode,
            style=style,
        )
    tip = Tip("Animation speed", "Click to change it.")
    button(tools, Box(284, 0, 92, height), speed, next_speed, icon="speed", tip=tip, style=style)
    for box, label, action, key, about in (
        (Box(390, 0, 32, height), "−", partial(zoom, -1), pygame.K_MINUS, "Zoom out"),
        (Box(426, 0, 32, height), "+", partial(zoom, 1), pygame.K_EQUALS, "Zoom in"),
        (Box(462, 0, 46, height), "Fit", fit, pygame.K_HOME, "Show every ship"),
    ):
        tip = Tip(about, "The wheel zooms, and dragging pans. One hex is 1 AU.")
        button(tools, box, label, action, tip=tip, key=key, style=style)
    return tools


def hint(
    text: str, colour: theme.Colour, corner: tuple[float, float], room: float, scale: float
) -> Canvas:
    """One line, whose bottom left is at `corner`."""
    width = min(room, Canvas(Box(0, 0, 1, 1), scale).measure(text, theme.SMALL) + 24)
    strip = Canvas(Box(corner[0], corner[1] - 32, width, 32), scale, theme.PANEL)
    strip.text(text, 12, 16, theme.SMALL, colour, room=width - 20)
    strip.frame(32)
    strip.solid = False
    return strip


def banner(
    text: str, colour: theme.Colour, top_centre: tuple[float, float], scale: float
) -> Canvas:
    width = min(680, Canvas(Box(0, 0, 1, 1), scale).measure(text, theme.FIGURE) + 56)
    box = Box(top_centre[0] - width / 2, top_centre[1], width, 48)
    strip = Canvas(box, scale, theme.mix(theme.PANEL, colour, 0.14))
    strip.text(text, width / 2, 24, theme.FIGURE, theme.TEXT, "centre", width - 30)
    strip.frame(48, colour)
    strip.solid = False
    return strip
