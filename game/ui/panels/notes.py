"""The cards over the map that say whose turn it is, and what they should know."""

from collections.abc import Sequence
from typing import NamedTuple

from game.lab.review import Mistake
from game.ui import theme
from game.ui.battle.playback import LogEntry
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button
from game.ui.widgets.typesetting import measure

_WIDTH = theme.LOG_WIDTH
_MOST_LINES = 6


class Note(NamedTuple):
    title: str
    lines: tuple[tuple[int | None, str], ...]  # each with the team that it concerns, if any
    colour: theme.Colour = theme.BORDER


def recap(entries: Sequence[LogEntry]) -> Note | None:
    """The alarms first claim the few lines there are, and then the latest of the rest."""
    news = [entry for entry in entries if entry.gist]
    kept = sorted(news, key=lambda entry: (entry.alarming, entry.report))[-_MOST_LINES:]
    lines: list[tuple[int | None, str]] = [
        (entry.team, entry.gist) for entry in news if entry in kept
    ]
    if len(news) > len(kept):
        lines.append((None, f"And {len(news) - len(kept)} more in the roll log."))
    return Note("Since your turn", tuple(lines)) if lines else None


def turn_sign(name: str, team: int, corner: tuple[float, float], scale: float) -> Canvas:
    colour, room = theme.TEAMS[team].colour, min(220, measure(name, theme.FIGURE, scale))
    width = room + 52 + measure("to play", theme.LARGE, scale) + 8
    sign = Canvas(Box(*corner, width, 42), scale, theme.mix(theme.PANEL, colour, 0.2))
    sign.team_mark(team, 22, 21, 17)
    x = 40 + sign.text(name, 40, 21, theme.FIGURE, room=221)
    sign.text("to play", x + 7, 22, theme.LARGE, colour)
    sign.frame(42, colour)
    sign.solid = False
    return sign


def note_card(
    note: Note, close: Action | None, corner: tuple[float, float], scale: float
) -> Canvas:
    card = Canvas(Box(*corner, _WIDTH, 480), scale, theme.PANEL)
    y = 7 + card.paragraph(note.title.upper(), 14, 11, _WIDTH - 56, theme.CAPTION, most_lines=2)
    for team, line in note.lines:
        if team is not None:
            card.team_mark(team, 19, y + 9, 11)
        x = 14 if team is None else 30
        y = (
            card.paragraph(
                line, x, y, _WIDTH - x - 12, theme.SMALL, theme.TEXT, 10 if team is None else 2
            )
            + 3
        )
    card.frame(y + 9, note.colour)
    card.solid = False
    if close:
        card.icon("close", _WIDTH - 20, 21, 15, theme.SECONDARY)
        card.spot("Close note", Box(_WIDTH - 36, 5, 31, 31), close, Tip("Close"))
    return card


def mistake_card(
    mistake: Mistake, again: Action | None, corner: tuple[float, float], scale: float
) -> Canvas:
    card, room = Canvas(Box(*corner, _WIDTH, 460), scale, theme.PANEL), _WIDTH - 28
    card.caption(f"THIS COST ABOUT {mistake.cost:.0%}", 14, 21)
    y = card.paragraph(
        f"{mistake.swing.ship} {mistake.played}.", 14, 36, room, theme.SMALL, most_lines=3
    )
    y = card.paragraph(
        f"Better: {mistake.gist}.", 14, y + 6, room, theme.SMALL_STRONG, theme.OBJECTIVE, 4
    )
    y = card.paragraph(mistake.why, 14, y + 4, room, theme.SMALL, most_lines=5)
    orders = f"In full: {mistake.better.words}."
    y = card.paragraph(orders, 14, y + 6, room, theme.TINY, most_lines=8) + 8
    if again:
        button(
            card,
            Box(14, y, room, 34),
            "Try again from here",
            again,
            icon="undo",
            style=theme.SMALL_STRONG,
        )
    card.frame(y + 46 * bool(again), theme.DAMAGE)
    return card
