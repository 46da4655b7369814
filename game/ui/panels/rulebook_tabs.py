"""A row with a button for each rulebook."""

from collections.abc import Callable
from functools import partial

from game.catalog.books import BOOKS, book_info
from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import button


def rulebook_tabs(
    page: Canvas,
    row: Box,
    gap: float,
    current: str,
    choose: Callable[[str], object],
    style: theme.Style = theme.STRONG,
) -> None:
    for box, rulebook in zip(row.columns(len(BOOKS), gap), BOOKS, strict=True):
        title, action = book_info(rulebook).title, partial(choose, rulebook)
        button(page, box, title, action, selected=rulebook == current, style=style)
