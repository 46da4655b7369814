"""A screen that is one sheet, with a title bar and a way back."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator

import pygame

from game.ui import theme
from game.ui.panels.top_bar import brand
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button


class Page(Scene):
    def __init__(self, title: str, back: Action) -> None:
        super().__init__()
        self._title, self._back = title, back

    @property
    @abstractmethod
    def shows(self) -> Hashable:
        """All that the page shows, so that it is drawn again only when that changes."""

    @abstractmethod
    def paint(self, page: Canvas, area: Box) -> None: ...

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        """What the title bar shows between the title and Back."""

    def panels(self) -> Iterator[Canvas]:
        yield self.sheets.get("page", self.shows, self._paint_whole)

    def _paint_whole(self) -> Canvas:
        page, top = (
            Canvas(Box(0, 0, self.width, self.height), self.scale, theme.PANEL),
            theme.TOP_BAR,
        )
        self.paint(page, Box(0, top, self.width, self.height - top))
        brand(page)
        x, back = theme.SHIP_PANEL + 20.0, Box(self.width - 152, 9, 140, theme.SMALL_BUTTON)
        x += page.text(self._title, x, top / 2, theme.BRAND._replace(tracking=1)) + 44
        self.paint_bar(page, Box(x, 0, back.x - x, top))
        button(page, back, "Back", self._back, icon="back", key=pygame.K_ESCAPE, show_key=True)
        return page
