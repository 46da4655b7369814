"""The main menu."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from game.ui import theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.nebulae import nebula_cloud
from game.ui.art.planets import planet
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.backdrop import starry
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import key_cap

# Silhouette, team, offset from the middle of the picture, size and heading.
_FLYPAST = (
    ("raider", 1, (330, -300), 84, 235),
    ("raider", 1, (410, -190), 110, 245),
    ("interceptor", 0, (-250, -130), 150, 62),
    ("freighter", 0, (-270, 230), 190, 60),
    ("frigate", 0, (-40, 20), 330, 58),
)


class Entry(NamedTuple):
    label: str
    about: str
    icon: str
    action: Action


class MenuScene(Scene):
    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._entries = entries

    def panels(self) -> Iterator[Canvas]:
        yield self.sheets.get("menu", None, self._paint)

    def _paint(self) -> Canvas:
        page = starry(self.width, self.height, self.scale)
        x, y = self.width / 2 + 300, self.height / 2
        for seed, dx, dy in ((1, 260, -260), (2, 60, -330), (4, 420, -60)):
            page.image(nebula_cloud(page.px(620), seed), x + dx, y + dy)
        page.image(planet(page.px(330), 0), x + 280, y + 230)
        page.image(asteroid_cluster(page.px(130), 3), x - 20, y + 330)
        for silhouette, team, (dx, dy), size, heading in _FLYPAST:
            page.image(
                ship_sprite(silhouette, theme.LIVERIES[team].colour, page.px(size), heading),
                x + dx,
                y + dy,
            )
        pitch = min(78, 580 / len(self._entries))
        left, top = self.width / 2 - 680, y - 80 - pitch * len(self._entries) / 2
        page.icon("logo", left + 34, top, 72, theme.ACCENT)
        page.text("VOIDHELM", left + 90, top, theme.BANNER)
        page.text(
            "Tabletop starship rules on one hex map",
            left + 2,
            top + 64,
            theme.LARGE,
            theme.SECONDARY,
        )
        for n, entry in enumerate(self._entries):
            _entry(page, entry, Box(left, top + 116 + n * pitch, 440, pitch - 10), first=n == 0)
        return page


def _entry(page: Canvas, entry: Entry, box: Box, first: bool) -> None:
    ink, aside = (theme.SPACE, theme.RAISED) if first else (theme.TEXT, theme.SECONDARY)
    page.plate(
        box, theme.ACCENT if first else theme.PANEL, theme.ACCENT if first else theme.BORDER, 8
    )
    page.icon(entry.icon, box.x + 34, box.centre_y, 26, ink)
    page.text(
        entry.label, box.x + 66, box.centre_y - 11 * bool(entry.about), theme.LARGE_STRONG, ink
    )
    page.text(entry.about, box.x + 66, box.centre_y + 12, theme.SMALL, aside, room=box.w - 140)
    if first:
        key_cap(page, pygame.K_RETURN, box.right - 16, box.centre_y, ink)
    page.spot(entry.label, box, entry.action, key=pygame.K_RETURN if first else None)
