"""The ladder: its battles and their medals, and the one that is chosen."""

import math
from collections.abc import Callable
from functools import cache, partial

import pygame

from game.ai.by_name import RANKS
from game.catalog.books import book_info
from game.catalog.ladder import MEDALS, Rung, rungs
from game.catalog.library import load_scenario
from game.storage.wins import medals, next_rung
from game.ui import theme
from game.ui.map.preview import paint_preview
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button
from game.ui.widgets.shapes import badge

_ACROSS, _SIDE = 4, 420
_ICONS = {"win": "check", "feat": "flag", "admiral": "skull"}


def medal_words(rung: Rung) -> dict[str, str]:
    return {"win": "Win", "feat": rung.feat.words, "admiral": "Win against the admiral"}


def draw_medal(canvas: Canvas, medal: str, held: bool, x: float, y: float) -> None:
    ink = theme.OBJECTIVE if held else theme.BORDER
    canvas.image(badge(6, canvas.px(28), 0, ink if held else None, ink), x, y)
    canvas.icon(_ICONS[medal], x, y, 14, theme.SPACE if held else theme.DISABLED)


class LadderScene(FormPage):
    def __init__(self, begin: Callable[[Rung, str], None], back: Action) -> None:
        """`begin` takes the opponent too."""
        super().__init__("Ladder", back)
        self._begin, self._medals = begin, medals()
        self._choose(next_rung() or rungs()[0])

    def _choose(self, rung: Rung) -> None:
        self._rung, self._opponent = rung, rung.opponent

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        words = f"{sum(map(len, self._medals.values()))} of {len(MEDALS) * len(rungs())} medals"
        page.text(words, strip.x, strip.centre_y, theme.BODY, theme.SECONDARY)

    def paint(self, page: Canvas, area: Box) -> None:
        grid = Box(24, area.y + 24, area.w - _SIDE - 48, area.h - 36)
        pitch = grid.h / math.ceil(len(rungs()) / _ACROSS)
        for n, rung in enumerate(rungs()):
            row = grid.row(pitch * (n // _ACROSS), pitch - 12)
            self._card(page, row.columns(_ACROSS, 12)[n % _ACROSS], n + 1, rung)
        page.block(Box(area.w - _SIDE, area.y, 1, area.h), theme.BORDER)
        self._chosen(page, Box(area.w - _SIDE + 24, area.y + 20, _SIDE - 48, area.h - 44))

    def _card(self, page: Canvas, box: Box, number: int, rung: Rung) -> None:
        chosen, name = rung is self._rung, _scenario(rung.scenario).plan.name
        page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None, 8)
        page.text(f"{number}. {name}", box.x + 14, box.y + 24, theme.STRONG, room=box.w - 28)
        page.paragraph(rung.idea, box.x + 14, box.y + 40, box.w - 28, theme.SMALL, most_lines=3)
        title, y = book_info(rung.rulebook).title, box.bottom - 24
        page.text(title, box.x + 14, y, theme.SMALL, theme.DISABLED)
        for n, medal in enumerate(MEDALS):
            draw_medal(
                page, medal, medal in self._medals[rung.scenario], box.right - 90 + 32 * n, y
            )
        page.spot(name, box, partial(self._choose, rung))

    def _chosen(self, page: Canvas, area: Box) -> None:
        rung, scenario = self._rung, _scenario(self._rung.scenario)
        page.text(scenario.plan.name, area.x, area.y + 18, theme.TITLE, room=area.w)
        book = book_info(rung.rulebook)
        page.paragraph(
            f"{book.title} rules. {book.flavour}",
            area.x,
            area.y + 42,
            area.w,
            theme.SMALL,
            most_lines=2,
        )
        paint_preview(page, area.row(86, area.h - 370), scenario)
        for n, (medal, words) in enumerate(medal_words(rung).items()):
            y = area.bottom - 254 + 36 * n
            draw_medal(page, medal, medal in self._medals[rung.scenario], area.x + 14, y)
            page.text(words, area.x + 38, y, room=area.w - 38)
        self.caption(page, "Opponent", area.x, area.bottom - 136)
        for box, rank in zip(area.row_at(area.bottom - 118, 42).columns(3, 6), RANKS, strict=True):
            choose, tip = (
                partial(setattr, self, "_opponent", rank),
                Tip(rank.capitalize(), RANKS[rank]),
            )
            button(page, box, rank.capitalize(), choose, selected=rank == self._opponent, tip=tip)
        start = partial(self._begin, rung, self._opponent)
        button(
            page, area.foot(56), "Start", start, key=pygame.K_RETURN, show_key=True, primary=True
        )


_scenario = cache(load_scenario)
