"""A page of things to type, choose and count."""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import pygame

from game.catalog.fields import unquoted
from game.ui import theme
from game.ui.scenes.page import Page
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, button
from game.ui.widgets.text_field import PASTE, TextField

T = TypeVar("T")

_INPUTS = (
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.TEXTEDITING,
    PASTE,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEWHEEL,
)
_PAGER = 36


class _Editing(NamedTuple):
    name: str
    field: TextField
    commit: Callable[[str], object]


class FormPage(Page):
    """It is drawn again after any key or click."""

    def __init__(self, title: str, back: Action) -> None:
        super().__init__(title, back)
        self._edition = 0
        self._editing: _Editing | None = None
        self._fields: list[_Editing] = []  # those on the page, in the order of Tab
        self._pages: dict[str, int] = {}

    @property
    def shows(self) -> Hashable:
        return self._edition

    def refresh(self) -> None:
        self._edition += 1

    def handle(self, event: pygame.event.Event) -> None:
        """While something is being typed, Enter and Escape finish it and do nothing else."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if self._editing and key in (pygame.K_RETURN, pygame.K_ESCAPE):
            self._finish_typing(keep=key == pygame.K_RETURN)
            return
        if key and event.pressed == pygame.K_TAB and self._fields and not self.modal:
            self._tab_to_next(-1 if event.mod & pygame.KMOD_SHIFT else 1)
            return
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._finish_typing()
        super().handle(event)
        if event.type in _INPUTS:
            self.refresh()

    def leave(self) -> None:
        self._finish_typing()

    def _finish_typing(self, keep: bool = True) -> None:
        if editing := self._editing:
            self._editing = self.typing = None
            if keep and not editing.field.selected:
                editing.commit(editing.field.value)
            self.refresh()

    def _tab_to_next(self, step: int) -> None:
        left = self._editing and self._editing.name
        self._finish_typing()
        self.live_sheets()  # paints the page again, as what was typed may have changed its fields
        names = [it.name for it in self._fields]
        if names and not self.modal:
            place = names.index(left) + step if left and left in names else min(step, 0)
            self._type_in(self._fields[place % len(names)])
            self.refresh()

    def _paint_whole(self) -> Canvas:
        self._fields = []
        return super()._paint_whole()

    def _type_in(self, editing: _Editing) -> None:
        self._editing, self.typing = editing, editing.field

    def caption(self, page: Canvas, words: str, x: float, y: float, room: float = 600) -> None:
        page.text(words.upper(), x, y, theme.CAPTION, theme.SECONDARY, room=room)

    def entry(
        self,
        page: Canvas,
        box: Box,
        name: str,
        text: str,
        commit: Callable[[str], object],
        *,
        blank: str = "",
        most_letters: int = 80,
    ) -> None:
        field = TextField(text, most_letters)
        self._fields.append(editing := _Editing(name, field, commit))
        if self._editing and self._editing.name == name:
            self._editing.field.paint(page, box, focused=True)
            return
        field.paint(page, box, focused=False)
        if not text:
            page.text(blank, box.x + 11, box.centre_y, theme.BODY, theme.DISABLED, room=box.w - 20)
        page.spot(name, box, partial(self._type_in, editing))

    def chooser(
        self,
        page: Canvas,
        box: Box,
        name: str,
        label: str,
        items: Sequence[Item],
        title: str = "",
        tip: Tip | None = None,
    ) -> None:
        page.plate(box, theme.RAISED, theme.BORDER)
        style = (
            theme.STRONG if page.measure(label, theme.STRONG) < box.w - 40 else theme.SMALL_STRONG
        )
        page.text(label, box.x + 10, box.centre_y, style, room=box.w - 36)
        page.icon("chevron-down", box.right - 16, box.centre_y, 16, theme.SECONDARY)
        anchor = page.px(box.x), page.px(box.bottom + 50 + 36 * len(items))
        page.spot(name, box, partial(self.pick, title or name, items, anchor), tip)

    def stepper(
        self,
        page: Canvas,
        box: Box,
        name: str,
        value: int,
        values: range,
        commit: Callable[[int], object],
        tip: Tip | None = None,
        reading: str = "",
    ) -> None:
        """The figure can also be typed. One that is out of range gets a message."""

        def typed(text: str) -> None:
            number = unquoted(text.replace("−", "-"))
            if isinstance(number, int) and values.start <= number < values.stop:
                commit(number)
            else:
                self.tell(
                    name, f"It must be a whole number from {values.start} to {values.stop - 1}."
                )

        side = min(box.h, box.w / 3.2)
        middle = Box(box.x + side + 2, box.y, box.w - 2 * side - 4, box.h)
        for sign, step, x in (("−", -values.step, box.x), ("+", values.step, box.right - side)):
            goal = min(max(value + step, values.start), values.stop - 1)
            action = partial(commit, goal) if (goal - value) * step > 0 else None
            button(page, Box(x, box.y, side, box.h), sign, action, name=f"{name} {sign}")
        editing = self._editing if self._editing and self._editing.name == name else None
        page.plate(middle, theme.SPACE, theme.ACCENT if editing else theme.BORDER)
        words = editing.field.text if editing else reading or str(value)
        ink = theme.ACCENT if editing else theme.SECONDARY if reading else theme.TEXT
        page.text(words, middle.centre_x, box.centre_y, theme.STRONG, ink, "centre", middle.w - 4)
        self._fields.append(
            _Editing(
                name, TextField(str(value), len(str(values.stop)) + 2 * (values.start < 0)), typed
            )
        )
        page.spot(name, middle, partial(self._type_in, self._fields[-1]), tip)

    def turn_to_end(self, name: str) -> None:
        self._pages[name] = sys.maxsize

    def paged(
        self, page: Canvas, area: Box, name: str, rows: Sequence[T], pitch: float
    ) -> Iterator[tuple[Box, T]]:
        """The rows that fit, each with its box, and buttons for the rest."""
        fit = int(area.h // pitch)
        each = fit if len(rows) <= fit else int((area.h - _PAGER) // pitch)
        last = max(0, len(rows) - 1) // each
        number = self._pages[name] = min(self._pages.get(name, 0), last)
        if last:
            earlier, count, later = area.row_at(area.bottom - _PAGER + 4, _PAGER - 4).columns(3, 4)
            page.text(
                f"{number + 1} of {last + 1}",
                count.centre_x,
                count.centre_y,
                theme.SMALL,
                theme.SECONDARY,
                "centre",
            )
            for box, label, goal in (
                (earlier, "Previous", number - 1),
                (later, "Next", number + 1),
            ):
                turn = partial(self._pages.__setitem__, name, goal) if 0 <= goal <= last else None
                button(page, box, label, turn, style=theme.SMALL_STRONG, name=f"{label} {name}")
        for n, row in enumerate(rows[number * each : (number + 1) * each]):
            yield area.row_at(area.y + n * pitch, pitch - 5), row

    def broken_file(self, page: Canvas, box: Box, path: Path, problem: str) -> None:
        page.plate(box, theme.PANEL, theme.DAMAGE)
        page.icon("threat", box.x + 22, box.centre_y, 20, theme.DAMAGE)
        page.text(path.name, box.x + 44, box.centre_y, theme.BODY, theme.DAMAGE, room=box.w - 54)
        page.spot(path.name, box, partial(self.tell, "This file has a fault", problem))
