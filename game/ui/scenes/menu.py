"""The main menu."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from game.ui import preferences, theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.nebulae import nebula_cloud
from game.ui.art.planets import planet
from game.ui.art.sprites import ship_sprite
from game.ui.battle.menu_battle import MenuBattle
from game.ui.scenes.backdrop import starry
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button, key_cap

_PANEL = 560
_MARGIN = 56
_CURTAIN_SECONDS = 0.35  # the battle is set up only once the menu is showing
# Silhouette, team, offset from the middle of the picture, size and heading.
_FLYPAST = (
    ("raider", 1, (330, -300), 84, 235),
    ("raider", 1, (410, -190), 110, 245),
    ("interceptor", 0, (-250, -130), 150, 62),
    ("freighter", 0, (-270, 230), 190, 60),
    ("frigate", 0, (-40, 20), 330, 58),
)


class Entry(NamedTuple):
    """One with nothing about it gets a small button."""

    label: str
    about: str
    icon: str
    action: Action


class MenuScene(Scene):
    def __init__(
        self, entries: Sequence[Entry], tutorial: Action | None, still: bool = False
    ) -> None:
        """`tutorial` is offered on a card of its own. A `still` menu has no battle behind it."""
        super().__init__()
        self._entries, self._tutorial = entries, tutorial
        self._still = still or preferences.current.reduced_motion
        self._battle: MenuBattle | None = None
        self._age = 0.0

    @property
    def pulse(self) -> float | None:
        return None if self._still or self.modal else 1 / 30

    @property
    def _map_area(self) -> Box:
        return Box(_PANEL, 0, self.width - _PANEL, self.height)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        if self._battle:
            self._battle.place(self._map_area.pixels(self.scale), self.scale)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._age += seconds
        if self.pulse and self._age > _CURTAIN_SECONDS:
            self._battle = self._battle or MenuBattle(self._map_area.pixels(self.scale), self.scale)
            self._battle.update(seconds)

    def leave(self) -> None:
        if self._battle:
            self._battle.close()
            self._battle = None

    def paint_backdrop(self, surface: pygame.Surface) -> None:
        if self._battle:
            self._battle.draw(surface)
        else:
            surface.blit(self.sheets.get("sky", None, self._sky).surface, (0, 0))

    def panels(self) -> Iterator[Canvas]:
        yield self.sheets.get("menu", None, self._paint)
        if self._tutorial:
            yield self.sheets.get("offer", None, self._offer)

    def _sky(self) -> Canvas:
        page, stage = starry(self.width, self.height, self.scale), self._map_area
        if not self._still:
            return page
        x, y = stage.centre_x, stage.centre_y
        for seed, dx, dy in ((1, 260, -260), (2, 60, -330), (4, 420, -60)):
            page.image(nebula_cloud(page.px(620), seed), x + dx, y + dy)
        page.image(planet(page.px(330), 0), x + 280, y + 230)
        page.image(asteroid_cluster(page.px(130), 3), x - 20, y + 330)
        for silhouette, team, (dx, dy), size, heading in _FLYPAST:
            page.image(
                ship_sprite(silhouette, theme.TEAMS[team].colour, page.px(size), heading),
                x + dx,
                y + dy,
            )
        return page

    def _paint(self) -> Canvas:
        page, width = starry(_PANEL, self.height, self.scale), _PANEL - 2 * _MARGIN
        page.block(Box(_PANEL - 1, 0, 1, self.height), theme.BORDER)
        large, small = (
            [it for it in self._entries if bool(it.about) == each] for each in (True, False)
        )
        pitch = min(76, 550 / len(large))
        top = (self.height - pitch * len(large)) / 2 - 112
        page.icon("logo", _MARGIN + 30, top, 66, theme.ACCENT)
        page.text("VOIDHELM", _MARGIN + 80, top, theme.BANNER._replace(size=50, tracking=7))
        page.text(
            "Tabletop starship rules on one hex map",
            _MARGIN + 2,
            top + 58,
            theme.LARGE,
            theme.SECONDARY,
        )
        for n, entry in enumerate(large):
            _entry(page, entry, Box(_MARGIN, top + 100 + n * pitch, width, pitch - 8), first=n == 0)
        for n, entry in enumerate(small):
            row = Box(_MARGIN, top + 108 + len(large) * pitch + 48 * (n // 3), width, theme.TAB)
            button(
                page,
                row.columns(3, theme.SMALL_GAP)[n % 3],
                entry.label,
                entry.action,
                icon=entry.icon,
            )
        return page

    def _offer(self) -> Canvas:
        card = Canvas(
            Box(self._map_area.centre_x - 260, self.height - 190, 520, 156), self.scale, theme.PANEL
        )
        card.text("New to Voidhelm?", 24, 34, theme.TITLE)
        card.text("A few short lessons teach it by playing.", 24, 68, theme.BODY, theme.SECONDARY)
        accept, decline = Box(24, 92, 472, 46).columns(2, 10)
        button(card, accept, "Start the tutorial", self._accept, icon="play", primary=True)
        button(card, decline, "Not now", self._decline)
        card.frame(156, theme.ACCENT)
        return card

    def _accept(self) -> None:
        tutorial = self._tutorial
        assert tutorial
        self._decline()
        tutorial()

    def _decline(self) -> None:
        self._tutorial = None
        preferences.change(tutorial_offered=True)


def _entry(page: Canvas, entry: Entry, box: Box, first: bool) -> None:
    ink, aside = (theme.SPACE, theme.RAISED) if first else (theme.TEXT, theme.SECONDARY)
    page.plate(
        box, theme.ACCENT if first else theme.PANEL, theme.ACCENT if first else theme.BORDER, 8
    )
    page.icon(entry.icon, box.x + 34, box.centre_y, 26, ink)
    page.text(entry.label, box.x + 66, box.centre_y - 11, theme.LARGE_STRONG, ink)
    page.text(entry.about, box.x + 66, box.centre_y + 12, theme.SMALL, aside, room=box.w - 140)
    if first:
        key_cap(page, pygame.K_RETURN, box.right - 16, box.centre_y, ink)
    page.spot(entry.label, box, entry.action, key=pygame.K_RETURN if first else None)
