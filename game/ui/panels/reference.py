"""The rules reference, as a card over any screen."""

from functools import lru_cache, partial
from itertools import accumulate

import pygame

from game.catalog.house_rules import HouseRules
from game.catalog.reference_search import search
from game.catalog.reference_topics import Origin, Passage, Topic, source_of
from game.ui import theme
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import SELECTED, button
from game.ui.widgets.text_field import TextField

_SIZE = (1300, 800)
_LIST, _ROW, _TAG = 300, 36, 78
_STRIDE = 90
_MARKS = {Origin.SOURCE: ("Source", theme.OBJECTIVE), Origin.RULING: ("Ruling", theme.ACCENT)}


class Reader:
    def __init__(
        self, house: HouseRules, topic: Topic | None, redraw: Action, close: Action
    ) -> None:
        self.field = TextField("", 40, selected=False)
        self._house, self._rulebook, self._topic = house, house.rulebook, topic
        self._redraw, self._close = redraw, close
        self._query, self._offset = "", 0.0

    def _read(self, topic: Topic) -> None:
        self._topic, self._offset = topic, 0
        self._redraw()

    def _switch(self, rulebook: str) -> None:
        self._rulebook = rulebook
        self._redraw()

    def _scroll(self, steps: int) -> None:
        self._offset += _STRIDE * steps
        self._redraw()

    def paint(self, scale: float, screen: pygame.Rect) -> Canvas:
        card = Canvas(Box(0, 0, *_SIZE), scale, theme.PANEL)
        found = search(self._rulebook, self.field.value, self._house)
        if self._query != self.field.value or self._topic not in found:
            self._query, self._topic, self._offset = self.field.value, next(iter(found), None), 0
        card.text("Rules", 20, 34, theme.TITLE)
        rulebook_tabs(card, Box(_LIST + 24, 14, 440, theme.FIELD), 5, self._rulebook, self._switch)
        close = Box(card.width - 136, 14, 120, theme.FIELD)
        button(card, close, "Close", self._close, key=pygame.K_ESCAPE, show_key=True)
        card.rule(66)
        card.block(Box(_LIST, 66, 1, card.height), theme.BORDER)
        self._index(card, found)
        page = Box(_LIST + 24, 78, card.width - _LIST - 48, card.height - 130)
        if self._topic:
            self._page(card, page, self._topic)
        else:
            card.text(
                "Nothing in this rulebook has all of those words.", page.x, page.y + 24, theme.LARGE
            )
        credit = f"Source: from {source_of(self._rulebook)}. Ruling: Voidhelm's own."
        card.text(credit, page.x, card.height - 24, theme.SMALL, theme.SECONDARY, room=page.w - 100)
        card.on_scroll = self._scroll
        return card.centre_on(screen, card.height)

    def _index(self, card: Canvas, found: list[Topic]) -> None:
        self.field.paint(card, Box(theme.SMALL_PAD, 78, _LIST - 24, 40), focused=True)
        if not self.field.text:
            card.text("Type to search", theme.WIDE_PAD, 98, theme.BODY, theme.DISABLED)
        pitch = min(_ROW, (card.height - 140) / max(1, len(found)))
        place = found.index(self._topic) if self._topic else 0
        for n, topic in enumerate(found):
            box, key = (
                Box(theme.SMALL_PAD, 128 + n * pitch, _LIST - 24, pitch - 1),
                {-1: pygame.K_UP, 1: pygame.K_DOWN}.get(n - place),
            )
            if n == place:
                card.plate(box, SELECTED, theme.ACCENT, 4)
            ink = theme.TEXT if topic.rulebook else theme.SECONDARY
            card.text(topic.title, box.x + 10, box.centre_y, theme.BODY, ink, room=box.w - 16)
            card.spot(f"topic {topic.title}", box, partial(self._read, topic), key=key)

    def _page(self, card: Canvas, box: Box, topic: Topic) -> None:
        sheet = _typeset(topic, box.w, card.scale)
        hidden = max(0.0, sheet.height - box.h)
        self._offset = min(max(self._offset, 0), hidden)
        window, rect = Box(0, self._offset, box.w, box.h).pixels(card.scale), box.pixels(card.scale)
        card.surface.blit(sheet.surface, rect, window)
        shift = rect.x, rect.y - window.y
        card.texts += [(words, at.move(shift)) for words, at in sheet.texts if window.contains(at)]
        if hidden:
            share = box.h / sheet.height
            bar = Box(box.right + 10, box.y + self._offset * share, 4, box.h * share)
            card.plate(bar, theme.DISABLED, radius=2)
            for n, (label, steps, key) in enumerate(
                (("↑", -5, pygame.K_PAGEUP), ("↓", 5, pygame.K_PAGEDOWN))
            ):
                place = Box(box.right - 82 + 44 * n, card.height - 42, 38, 32)
                button(card, place, label, partial(self._scroll, steps), key=key)


@lru_cache(maxsize=2)
def _typeset(topic: Topic, width: float, scale: float) -> Canvas:
    """It is set once to find its height, on a sheet that is too short to show it."""
    height = _set(Canvas(Box(0, 0, width, 1), scale, theme.PANEL), topic)
    sheet = Canvas(Box(0, 0, width, height), scale, theme.PANEL)
    _set(sheet, topic)
    return sheet


def _set(sheet: Canvas, topic: Topic) -> float:
    sheet.text(topic.title, 0, 22, theme.TITLE)
    y, room = 54.0, sheet.width - _TAG
    for passage in topic.passages:
        word, ink = _MARKS[passage.origin]
        sheet.plate(Box(0, y, _TAG - 14, 21), theme.mix(theme.PANEL, ink, 0.13), radius=4)
        sheet.text(word, (_TAG - 14) / 2, y + 10.5, theme.SMALL_STRONG, ink, "centre")
        if passage.text:
            y = sheet.paragraph(passage.text, _TAG, y, room, theme.BODY, theme.TEXT, 40) + 4
        y = (_table(sheet, passage, y, room) if passage.rows else y) + 10
    return y


def _table(sheet: Canvas, passage: Passage, y: float, room: float) -> float:
    """Narrow columns take what they need, and the wide ones share the rest."""
    needs = [
        18 + max(sheet.measure(cell, theme.SMALL_STRONG) for cell in column)
        for column in zip(*passage.rows, strict=True)
    ]
    widths, left = list(needs), room
    for done, n in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[n] = min(needs[n], left / (len(needs) - done))
        left -= widths[n]
    for number, row in enumerate(passage.rows):
        style, ink = (theme.SMALL, theme.TEXT) if number else (theme.SMALL_STRONG, theme.SECONDARY)
        edges = accumulate(widths, initial=float(_TAG))
        y = 3 + max(
            sheet.paragraph(cell, x, y + 2, width - 12, style, ink)
            for cell, x, width in zip(row, edges, widths, strict=False)
        )
        sheet.block(Box(_TAG, y, sum(widths), 1), theme.BORDER)
    return y + 4
