"""The ship's log, with its dice."""

from collections.abc import Sequence

from components.voyage import LogLine
from game.ui import theme
from game.ui.panels.roll_log import roll_row
from game.ui.widgets.canvas import Box, Canvas
from systems.voyage.data import VoyageData
from systems.voyage.wording import DAY

_ROLL = 27
_MOST_ROLLS = 4  # of one line


def day_of(hour: int) -> int:
    return hour // DAY + 1


def log_sheet(
    box: Box, scale: float, data: VoyageData, lines: Sequence[LogLine], fresh: int
) -> Canvas:
    """Newest first, for as many as fit. The last `fresh` lines stand out."""
    log, y = Canvas(box, scale, theme.PANEL), 2.0
    for n, line in enumerate(reversed(lines)):
        if y + 42 > box.h:
            break
        when = f"Day {day_of(line.hour)} · {data.money(line.money)}"
        taken = log.text(when, box.w - 14, y + 10, theme.TINY, theme.DISABLED, "right")
        style, ink = (
            (theme.SMALL_STRONG, theme.TEXT) if n < fresh else (theme.SMALL, theme.SECONDARY)
        )
        room = min(5, int((box.h - y) // 19))
        y = log.paragraph(line.text, 14, y, box.w - 40 - taken, style, ink, most_lines=room)
        for roll in line.rolls[-_MOST_ROLLS:]:
            if y + _ROLL < box.h:
                roll_row(log, roll, y + 15, theme.ACCENT)
                y += _ROLL
        y += 7
    return log
