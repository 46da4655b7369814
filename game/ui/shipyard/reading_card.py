"""What was understood from each line of a stat block."""

import pygame

from game.catalog.modules.stat_blocks import Line, Reading
from game.ui import theme
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button

_WIDTH, _PAD, _COLUMN = 1000, 28, 440
_LAST_ROW = 690


def reading_card(
    reading: Reading, use: Action, cancel: Action, scale: float, screen: pygame.Rect
) -> Canvas:
    card = Canvas(Box(0, 0, _WIDTH, 880), scale, theme.PANEL)
    card.text(
        "Part of it is strange" if reading.strange else "The stat block", _PAD, 42, theme.TITLE
    )
    for x, caption in ((_PAD, "YOU WROTE"), (2 * _PAD + _COLUMN, "UNDERSTOOD AS")):
        card.caption(caption, x, 86)
    y, lines = 104.0, list(reading.lines)
    if len(lines) > 12:
        lines.sort(key=lambda line: not line.strange)
    while lines and y < _LAST_ROW:
        y = _row(card, lines.pop(0), y)
    notes = (
        f"And {len(lines)} more lines." * bool(lines),
        "What is not understood goes under About, where it has no effect." * bool(reading.strange),
    )
    y = card.paragraph(" ".join(notes).strip(), _PAD, y + 6, _WIDTH - 2 * _PAD, theme.SMALL) + 10
    yes, no = Box(_WIDTH - _PAD - 464, y, 464, theme.BUTTON).columns(2, 10)
    label = "Use the rest" if reading.strange else "Use it"
    button(card, yes, label, use, key=pygame.K_RETURN, show_key=True, primary=True)
    button(card, no, "Cancel", cancel, key=pygame.K_ESCAPE, show_key=True)
    return card.centre_on(screen, y + 76)


def _row(card: Canvas, line: Line, top: float) -> float:
    card.rule(top, _PAD)
    left = card.paragraph(line.text, _PAD, top + 6, _COLUMN, theme.SMALL, most_lines=2)
    x, width = 2 * _PAD + _COLUMN, _WIDTH - 3 * _PAD - _COLUMN
    y = card.paragraph(" · ".join(line.meanings), x, top + 6, width, theme.SMALL, theme.TEXT, 2)
    strange = "; ".join(
        f"{piece!r}" + f" ({advice})" * bool(advice) for piece, advice in line.strange
    )
    y = card.paragraph(
        strange and f"Not understood: {strange}", x, y, width, theme.SMALL_STRONG, theme.DAMAGE, 2
    )
    return max(left, y) + 6
