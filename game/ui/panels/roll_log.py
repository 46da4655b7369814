"""Every die that the side has seen, newest first."""

from collections.abc import Hashable, Sequence

from components.dice import Roll
from game.ui import theme
from game.ui.battle.playback import LogEntry
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import badge

LOG_HEIGHT = 460
_ROLL_ROW = 27
# Each die has the outline that it has on the table: corners, and the tilt of the first.
_OUTLINES = {4: (3, 0), 6: (4, 45), 8: (4, 0), 12: (5, 0), 20: (6, 0)}
_MOST_FACES = 8


class RollLog:
    def __init__(self) -> None:
        self._shut, self._back = False, 0

    def shows(self, entries: Sequence[LogEntry]) -> Hashable:
        self._back = max(0, min(self._back, len(entries) - 1))
        return id(entries), tuple(entries[-1:]), self._back, self._shut

    def _fold(self) -> None:
        self._shut, self._back = not self._shut, 0

    def _scroll(self, steps: int) -> None:
        self._back += steps

    def paint(self, log: Canvas, entries: Sequence[LogEntry]) -> Canvas:
        log.caption("ROLL LOG", 14, 22)
        note = (
            "show" if self._shut else f"{self._back} newer above" if self._back else "newest first"
        )
        log.text(note, log.width - 14, 22, theme.SMALL, theme.SECONDARY, "right")
        tip = Tip("Roll log", "Click to fold it away. The wheel scrolls it.")
        log.spot("Roll log", Box(4, 4, log.width - 8, 34), self._fold, tip)
        log.on_scroll = self._scroll
        y = 42.0
        for entry in () if self._shut else reversed(entries[: len(entries) - self._back]):
            if (
                y > 42
                and y + 52 + 34 * bool(entry.aside) + _ROLL_ROW * len(entry.rolls) > log.height
            ):
                break
            log.rule(y, 14)
            y = _entry(log, entry, y + 6) + 6
        log.frame(y + 2)
        return log


def _entry(log: Canvas, entry: LogEntry, top: float) -> float:
    x, colour = 14, theme.TEXT
    if entry.team is not None:
        log.team_mark(entry.team, 19, top + 9, 11)
        x, colour = 30, theme.TEAMS[entry.team].colour
    style = theme.SMALL_STRONG if entry.rolls or entry.alarming else theme.SMALL
    ink = colour if entry.rolls else theme.TEXT if entry.alarming else theme.SECONDARY
    y = log.paragraph(entry.text, x, top, log.width - x - 12, style, ink, most_lines=2)
    y = log.paragraph(entry.aside, 14, y, log.width - 26, theme.TINY, theme.DISABLED, most_lines=2)
    for roll in entry.rolls:
        if y + _ROLL_ROW < log.height:
            roll_row(log, roll, y + 15, colour)
            y += _ROLL_ROW
    return y


def _die_colours(roll: Roll, value: int, colour: theme.Colour) -> tuple[theme.Colour, ...]:
    """Its fill, edge and figure. In a pool, a success is solid and a 1 is red."""
    faint, edge = theme.mix(theme.PANEL, colour, 0.14), theme.mix(theme.PANEL, colour, 0.8)
    if not roll.success_on:
        return faint, edge, theme.TEXT
    if value >= roll.success_on:
        return colour, colour, theme.SPACE
    return theme.PANEL, theme.DISABLED, theme.DAMAGE if value == 1 else theme.SECONDARY


def roll_row(log: Canvas, roll: Roll, y: float, colour: theme.Colour) -> None:
    log.text(str(roll.dice), 14, y, theme.TINY, theme.SECONDARY, room=40)
    corners, tilt = _OUTLINES.get(roll.dice.sides, (0, 0))
    size = min(29 if corners in (3, 4) else 27, 175 / min(_MOST_FACES, len(roll.faces)))
    pitch = min(26, 125 / min(_MOST_FACES, len(roll.faces)))
    x = 62.0
    for value in roll.faces[:_MOST_FACES]:
        fill, edge, figure = _die_colours(roll, value, colour)
        log.image(badge(corners, log.px(size), tilt, fill, edge), x, y + (corners == 3))
        log.text(str(value), x, y + 2 * (corners == 3), theme.DIE, figure, "centre")
        x += pitch
    ink = theme.DAMAGE if roll.verdict.startswith("=") else theme.TEXT
    right = log.width - 14
    right -= (
        log.text(roll.verdict, right, y, theme.SMALL_STRONG, ink, "right", max(66, right - x - 30))
        + 6
    )
    if right - x > (36 if roll.detail else log.measure(roll.purpose, theme.TINY) - 7):
        log.text(
            roll.detail or roll.purpose, x - 7, y, theme.TINY, theme.SECONDARY, room=right - x + 7
        )
    faces = ", ".join(map(str, roll.faces))
    pool = f"Each {roll.success_on} or more is a success." if roll.success_on else ""
    about = " ".join(filter(None, (f"{roll.dice}: {faces}.", pool, roll.detail, roll.verdict)))
    log.spot("roll", Box(10, y - 13, log.width - 20, 26), tip=Tip(roll.purpose.capitalize(), about))
