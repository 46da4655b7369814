"""One attack, taken through die by die."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from game.catalog.library import fresh_seed
from game.lab.setup import LabSetup
from game.lab.trials import Line, roll_once
from game.ui import theme
from game.ui.panels.roll_log import roll_row
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button
from game.ui.widgets.typesetting import wrapped
from systems.attacks.gunnery import gunnery_of, show_working
from systems.core.chance import Stream

_ZOOM, _WIDTH, _ROW = 1.55, 420, 28
_MOST_LINES = 12


class DiceCard:
    def __init__(self, setup: LabSetup, redraw: Action, close: Action) -> None:
        self._bench, self._redraw, self._close = setup, redraw, close
        self._lines: list[Line] = []
        self._shown = 0
        self._throw()

    def _throw(self) -> None:
        self._lines, self._shown = roll_once(self._bench, Stream(str(fresh_seed())).face), 0

    def _advance(self) -> None:
        """Shows the next roll, with all that follows from it."""
        if self._shown == len(self._lines):
            self._throw()
        self._shown += 1
        while self._shown < len(self._lines) and not self._lines[self._shown].roll:
            self._shown += 1
        self._redraw()

    def _rows(self, card: Canvas) -> Iterator[Line]:
        """Each roll says what it was for, and long news runs on to another row."""
        for roll, words in self._lines[: self._shown]:
            if roll:
                about = " · ".join(dict.fromkeys(filter(None, (roll.purpose, roll.detail))))
                yield Line(replace(roll, detail=about), "")
            else:
                rows = wrapped(words, theme.SMALL, card.scale, card.px(_WIDTH - 28))
                yield from (Line(None, row) for row in rows)

    def paint(self, scale: float, screen: pygame.Rect) -> Canvas:
        setup, view = self._bench, self._bench.view
        attack = setup.attack
        assert attack
        card = Canvas(Box(0, 0, _WIDTH, 540), scale * _ZOOM, theme.PANEL)
        gun, defender = attack.guns(view)[0], gunnery_of(view).defender(view, attack.target)
        title = f"{view.name(gun.id)} → {view.name(attack.target)}"
        card.text(title, 14, 22, theme.STRONG, room=_WIDTH - 28)
        card.paragraph(
            show_working(gun.factors(defender, attack.bearing(view))),
            14,
            33,
            _WIDTH - 28,
            theme.TINY,
            most_lines=2,
        )
        card.rule(70, 14)
        y = 76.0
        for line in list(self._rows(card))[-_MOST_LINES:]:
            if line.roll:
                roll_row(card, line.roll, y + _ROW / 2, theme.ACCENT)
            else:
                card.text(line.words, 14, y + _ROW / 2, theme.SMALL, room=_WIDTH - 28)
            y += _ROW
        coming = self._lines[self._shown].roll if self._shown < len(self._lines) else None
        label = (
            f"Roll {coming.dice}: {coming.purpose}"
            if coming
            else "Roll again"
            if self._shown
            else "Go"
        )
        bottom = 84 + _ROW * _MOST_LINES
        style = theme.SMALL_STRONG
        button(
            card,
            Box(14, bottom, _WIDTH - 128, theme.SMALL_BUTTON),
            label,
            self._advance,
            key=pygame.K_SPACE,
            show_key=True,
            primary=True,
            style=style,
            name="Next die",
        )
        button(
            card,
            Box(_WIDTH - 108, bottom, 94, theme.SMALL_BUTTON),
            "Close",
            self._close,
            style=style,
        )
        return card.centre_on(screen, bottom + 46)
