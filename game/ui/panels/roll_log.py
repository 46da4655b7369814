"""Every die that the side has seen, newest first. Past activations fold into a line each."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from operator import attrgetter

import pygame

from components.dice import Roll
from components.identity import Id
from game.ui import theme
from game.ui.battle.playback import LogEntry
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import badge

_ROLL_ROW = 27
# Each die has the outline that it has on the table: corners, and the tilt of the first.
_OUTLINES = {4: (3, 0), 6: (4, 45), 8: (4, 0), 12: (5, 0), 20: (6, 0)}
_MOST_FACES = 8


def _groups(entries: Sequence[LogEntry]) -> Iterator[list[LogEntry]]:
    """Newest first, as is each one's own entries."""
    return (list(group) for _, group in groupby(reversed(entries), attrgetter("group")))


def _summary(group: Sequence[LogEntry]) -> str:
    """The harm that was done and the last alarm, or else the last thing worth a recap."""
    assert group[0].actor
    name, harm = group[0].actor[0], Counter[str]()
    for target, amount in (it.attack for it in reversed(group) if it.attack):
        harm[target] += amount
    alarm = next((it.text for it in group if it.alarming), "")
    taken = harm.pop(name, 0)  # from a torpedo, say, which strikes in its target's activation
    dealt = ", ".join(f"{who} ({it or 'unhurt'})" for who, it in harm.items())
    if dealt or taken:
        parts = f"→ {dealt}" * bool(dealt), f"takes {taken}" * bool(taken)
        return f"{name} {', and '.join(filter(None, parts))}" + f". {alarm}" * bool(alarm)
    return alarm or next((it.gist for it in group if it.gist), group[0].text)


class RollLog:
    def __init__(self) -> None:
        self._shut = False
        self._top: int | None = None  # the report of the first entry shown, while it is scrolled
        self._seen = 0  # the newest report when it was last not scrolled
        self._toggled: frozenset[int] = frozenset()  # groups that are not as they would be
        self._rows: list[tuple[pygame.Rect, set[Id]]] = []
        self._starts: list[int] = []  # of every row, newest first, as far as has been needed

    def shows(self, entries: Sequence[LogEntry]) -> Hashable:
        if entries and (self._top is None or self._top >= entries[-1].report):
            self._top, self._seen = None, entries[-1].report
        return id(entries), tuple(entries[-1:]), self._top, self._shut, self._toggled

    def ships_at(self, pixel: tuple[int, int]) -> set[Id]:
        return next((ships for rect, ships in self._rows if rect.collidepoint(pixel)), set())

    def _fold(self) -> None:
        """While it is scrolled, this goes back to the newest."""
        self._shut, self._top = not self._shut and self._top is None, None

    def _toggle(self, group: int) -> None:
        self._toggled ^= {group}

    def _scroll(self, steps: int) -> None:
        if starts := self._starts:
            place = sum(it > self._top for it in starts) if self._top is not None else 0
            self._top = starts[max(0, min(place + steps, len(starts) - 1))]

    def _lines(self, entries: Sequence[LogEntry]) -> Iterator[tuple[list[LogEntry], bool, bool]]:
        """Each with whether it stands for a folded group, and whether a click folds or opens it."""
        latest = next((it.group for it in reversed(entries) if it.actor), None)
        for group in _groups(entries):
            foldable = len(group) > 1 or bool(group[0].actor and group[0].rolls)
            if foldable and (group[0].group == latest) == (group[0].group in self._toggled):
                yield group, True, True
            else:
                yield from (([entry], False, foldable) for entry in group)

    def _heading(self, log: Canvas, entries: Sequence[LogEntry]) -> None:
        log.caption("ROLL LOG", 14, 22)
        new = sum(1 for _ in takewhile(lambda it: it.report > self._seen, reversed(entries)))
        note = "show" if self._shut else "newest first" if self._top is None else "to the newest"
        words, ink = (f"{new} new above", theme.OBJECTIVE) if new else (note, theme.SECONDARY)
        log.text(words, log.width - 14, 22, theme.SMALL, ink, "right")
        tip = Tip("Roll log", "Click to fold it away. The wheel scrolls it, and a line opens.")
        log.spot("Roll log", Box(4, 4, log.width - 8, 34), self._fold, tip)

    def paint(self, log: Canvas, entries: Sequence[LogEntry]) -> Canvas:
        self._heading(log, entries)
        log.on_scroll, self._rows, self._starts, y = self._scroll, [], [], 42.0
        for line, folded, foldable in () if self._shut else self._lines(entries):
            first = line[0]
            self._starts.append(first.report)
            if self._top is not None and line[-1].report > self._top:
                continue
            tallest = 62 if folded else 52 + 34 * bool(first.aside) + _ROLL_ROW * len(first.rolls)
            if y > 42 and y + tallest > log.height:
                break
            log.rule(y, 14)
            dice = len(log.spots)
            bottom = (_folded(log, line, y + 5) if folded else _entry(log, first, y + 5)) + 5
            box = Box(4, y, log.width - 8, min(bottom, log.height) - y)
            if foldable:
                heading = box.top(box.h if len(log.spots) == dice else 24)
                log.spot(f"log {first.report}", heading, partial(self._toggle, first.group))
            ships = {ship for entry in line for ship in entry.ships}
            self._rows.append((box.pixels(log.scale).move(log.rect.topleft), ships))
            y = bottom
        log.frame(y + 2)
        return log


def _folded(log: Canvas, group: Sequence[LogEntry], top: float) -> float:
    assert group[0].actor
    alarming = any(it.alarming for it in group)
    style, ink = (theme.SMALL_STRONG, theme.TEXT) if alarming else (theme.SMALL, theme.SECONDARY)
    log.team_mark(group[0].actor[1], 19, top + 9, 11)
    log.icon("chevron-down", log.width - 18, top + 9, 12, theme.DISABLED)
    return log.paragraph(_summary(group), 30, top, log.width - 58, style, ink, most_lines=3)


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
    label = log.text(str(roll.dice), 14, y, theme.TINY, theme.SECONDARY, room=40)
    corners, tilt = _OUTLINES.get(roll.dice.sides, (0, 0))
    size = min(29 if corners in (3, 4) else 27, 175 / min(_MOST_FACES, len(roll.faces)))
    pitch = min(26, 125 / min(_MOST_FACES, len(roll.faces)))
    x = max(62.0, 31 + label)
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
    words, room = roll.detail or roll.purpose, right - x + 7
    if log.measure(words, theme.TINY) > room:
        words = words.removeprefix("needs ")
    if log.measure(words, theme.TINY) <= room or (roll.detail and room > 43):
        log.text(words, x - 7, y, theme.TINY, theme.SECONDARY, room=room)
    faces = ", ".join(map(str, roll.faces))
    pool = f"Each {roll.success_on} or more is a success." if roll.success_on else ""
    about = " ".join(filter(None, (f"{roll.dice}: {faces}.", pool, roll.detail, roll.verdict)))
    log.spot("roll", Box(10, y - 13, log.width - 20, 26), tip=Tip(roll.purpose.capitalize(), about))
