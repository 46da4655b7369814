"""The list of lessons."""

from collections.abc import Callable
from functools import partial

import pygame

from game.catalog.books import book_info
from game.catalog.lessons import lessons
from game.ui import preferences, theme
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import SELECTED, key_cap


class TutorialScene(FormPage):
    def __init__(self, begin: Callable[[int], None], back: Action) -> None:
        super().__init__("Tutorial", back)
        self._begin = begin

    def paint(self, page: Canvas, area: Box) -> None:
        done, left, top = preferences.current.lessons_done, area.centre_x - 660, area.centre_y - 340
        page.text(
            "Each lesson takes a minute or two. The first three are all that you need to play.",
            left,
            top,
            theme.LARGE,
            theme.SECONDARY,
        )
        upcoming = next((it for it in lessons() if it.id not in done), None)
        for n, lesson in enumerate(lessons()):
            box, chosen = (
                Box(left, top + 40 + 166 * (n // 3), 1320, 152).columns(3, 16)[n % 3],
                lesson is upcoming,
            )
            page.plate(
                box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None, 8
            )
            page.icon(lesson.icon, box.x + 44, box.y + 38, 40, theme.ACCENT)
            page.text(lesson.title, box.x + 82, box.y + 38, theme.FIGURE, room=box.w - 100)
            page.paragraph(lesson.about, box.x + 24, box.y + 70, box.w - 48, most_lines=2)
            page.text(
                f"{book_info(lesson.rulebook).title} rules",
                box.x + 24,
                box.bottom - 26,
                theme.SMALL,
                theme.DISABLED,
            )
            if lesson.id in done:
                page.icon("check", box.right - 76, box.bottom - 26, 18, theme.POWER)
                page.text(
                    "Done", box.right - 24, box.bottom - 26, theme.STRONG, theme.POWER, "right"
                )
            elif chosen:
                key_cap(page, pygame.K_RETURN, box.right - 24, box.bottom - 26, theme.TEXT)
            page.spot(
                lesson.title, box, partial(self._begin, n), key=pygame.K_RETURN if chosen else None
            )
