"""The screen between two players. It is given only a name, so it has nothing to leak."""

from collections.abc import Callable, Iterator

import pygame

from game.ui import theme
from game.ui.scenes.backdrop import starry
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button


class HandOverScene(Scene):
    def __init__(
        self, name: str, team: int, problem: Callable[[], str | None], lift: Action, menu: Action
    ) -> None:
        super().__init__()
        self._problem = problem
        self._name, self._team, self._lift, self._menu = name, team, lift, menu

    def panels(self) -> Iterator[Canvas]:
        yield self.sheets.get("page", self._problem(), self._paint)

    def _paint(self) -> Canvas:
        page = starry(self.width, self.height, self.scale)
        x, y = self.width / 2, self.height / 2
        page.team_mark(self._team, x, y - 190, 64)
        page.text("PASS THE SCREEN TO", x, y - 112, theme.BRAND, theme.SECONDARY, "centre")
        colour = theme.TEAMS[self._team].colour
        page.text(self._name, x, y - 46, theme.BANNER._replace(tracking=2), colour, "centre", 1200)
        page.text(
            "Something is hidden, so the others should look away.",
            x,
            y + 22,
            theme.LARGE,
            align="centre",
        )
        # Enter and not Space, which the last player may still be pressing to end an activation.
        ready = Box(x - 170, y + 72, 340, 58)
        button(
            page,
            ready,
            "Show my view",
            self._lift,
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            style=theme.LARGE_STRONG,
        )
        button(page, Box(x - 80, y + 150, 160, theme.FIELD), "Main menu", self._menu)
        if problem := self._problem():
            warning = f"Not saved, so leaving would lose the latest orders: {problem}"
            page.text(warning, x, y + 226, theme.STRONG, theme.DAMAGE, "centre", 1400)
        return page
