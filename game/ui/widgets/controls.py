"""Buttons, pips and pop-up cards."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.ui import theme
from game.ui.keys import key_name
from game.ui.theme import Colour
from game.ui.widgets import shapes
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.text_field import TextField

SELECTED = theme.mix(theme.PANEL, theme.ACCENT, 0.16)
_ROW = 36
_LEAST_WRAPPED = 80  # any narrower, and two lines say no more than one


def key_cap(canvas: Canvas, key: int, right: float, y: float, colour: Colour) -> float:
    """Draws a key's name, and returns its width."""
    name = key_name(key)
    box = Box(0, y - 9, canvas.measure(name, theme.KEY) + 11, 18)
    box = box._replace(x=right - box.w)
    canvas.plate(box, None, theme.mix(theme.RAISED, colour, 0.55), radius=4)
    canvas.text(name, box.centre_x, y, theme.KEY, colour, "centre")
    return box.w


def button(
    canvas: Canvas,
    box: Box,
    label: str,
    action: Action | None,
    *,
    icon: str | None = None,
    tip: Tip | None = None,
    key: int | None = None,
    show_key: bool = False,
    primary: bool = False,
    selected: bool = False,
    style: theme.Style = theme.STRONG,
    name: str = "",
) -> None:
    """With no action it is disabled. With no label it takes its name from its tip."""
    if action is None:
        fill, edge, ink = theme.PANEL, theme.BORDER, theme.DISABLED
    elif primary:
        fill, edge, ink = theme.ACCENT, theme.ACCENT, theme.SPACE
    elif selected:
        fill, edge, ink = SELECTED, theme.ACCENT, theme.TEXT
    else:
        fill, edge, ink = theme.RAISED, theme.BORDER, theme.TEXT
    canvas.plate(box, fill, edge)
    room = box.w
    if key and show_key:
        room -= key_cap(canvas, key, box.right - 14, box.centre_y, ink) + 14
    icon_size = style.size + 3 if icon else 0
    lead = icon_size + 6 if icon and label else icon_size
    x = box.x + (room - lead - min(canvas.measure(label, style), room - lead - 8)) / 2
    if icon:
        canvas.icon(icon, x + icon_size / 2, box.centre_y, icon_size, ink)
    if label:
        canvas.text(label, x + lead, box.centre_y, style, ink, room=room - lead - 8)
    canvas.spot(name or label or (tip.title if tip else ""), box, action, tip, key)


def meter(canvas: Canvas, box: Box, colours: Sequence[Colour]) -> None:
    """One segment a point, or a plain bar if they would be too thin to count."""
    rect, count = box.pixels(canvas.scale), max(1, len(colours))
    gap = min(canvas.px(3), rect.width // count // 3)
    for n, colour in enumerate(colours):
        left, right = (rect.x + (rect.width + gap) * edge // count for edge in (n, n + 1))
        cell = pygame.Rect(left, rect.y, right - left - gap, max(1, rect.height))
        if cell.width > 7:
            shapes.plate(canvas.surface, cell, colour, None, canvas.px(2))
        else:
            canvas.surface.fill(colour, cell)


def gauge(points: int, maximum: int, colour: Colour) -> list[Colour]:
    return [colour] * points + [theme.BORDER] * (maximum - points)


def tooltip(tip: Tip, topic: str, key: int | None, scale: float) -> Canvas:
    card = Canvas(Box(0, 0, 300, 380), scale, theme.RAISED)
    cap = key_cap(card, key, 288, 20, theme.SECONDARY) + 6 if key else 0
    y = card.paragraph(
        tip.title, theme.SMALL_PAD, 9, 276 - cap, theme.STRONG, theme.TEXT, most_lines=2
    )
    if tip.body:
        y = card.paragraph(tip.body, theme.SMALL_PAD, y + 2, 276, theme.SMALL)
    if effect := tip.effect and tip.effect():
        y = card.paragraph(effect, theme.SMALL_PAD, y + 4, 276, theme.SMALL, theme.POWER, 4)
    if tip.refusal:
        y = card.paragraph(
            tip.refusal, theme.SMALL_PAD, y + 4, 276, theme.SMALL_STRONG, theme.DAMAGE, 3
        )
    card.text(
        f"{key_name(pygame.K_F1)} or right-click: {topic}",
        theme.SMALL_PAD,
        y + 14,
        theme.TINY,
        theme.ACCENT,
        room=276,
    )
    card.frame(y + 30, theme.DISABLED)
    card.solid = False
    return card


class Item(NamedTuple):
    label: str
    action: Action | None
    detail: str = ""
    icon: str | None = None
    tip: Tip | None = None


class Menu(NamedTuple):
    title: str
    items: Sequence[Item]
    anchor: tuple[int, int]  # on the screen


def popup(menu: Menu, scale: float, screen: pygame.Rect) -> Canvas:
    """A list that opens above its anchor, in as many columns as it needs."""
    per_column = int((screen.height / scale - 160) // _ROW)
    columns = -(-len(menu.items) // per_column)
    width = min(440.0, screen.width / scale / max(1, columns))
    height = 46 + _ROW * min(per_column, len(menu.items))
    card = Canvas(Box(0, 0, width * columns, height), scale, theme.PANEL)
    card.text(
        menu.title.replace("→", "at").upper(),
        14,
        21,
        theme.CAPTION,
        theme.SECONDARY,
        room=width - 28,
    )
    for n, item in enumerate(menu.items):
        row = Box(6 + width * (n // per_column), 40 + _ROW * (n % per_column), width - 12, _ROW - 3)
        ink = theme.TEXT if item.action else theme.DISABLED
        card.plate(row, theme.RAISED if item.action else theme.PANEL, radius=4)
        if item.icon:
            card.icon(item.icon, row.x + 18, row.centre_y, 18, ink)
        x = row.x + (36 if item.icon else 10)
        x += card.text(item.label, x, row.centre_y, theme.BODY, ink, room=row.right - x - 40)
        shade = theme.SECONDARY if item.action else theme.DISABLED
        room = row.right - x - 22
        if card.measure(item.detail, theme.SMALL) <= room or room < _LEAST_WRAPPED:
            card.text(item.detail, row.right - 10, row.centre_y, theme.SMALL, shade, "right", room)
        else:
            card.paragraph(item.detail, x + 12, row.y + 2, room, theme.TINY, shade, 2, leading=1.05)
        card.spot(item.label, row, item.action, item.tip)
    card.frame(height, theme.ACCENT)
    card.rect.bottomleft = menu.anchor
    card.rect.clamp_ip(screen)
    return card


class Dialog(NamedTuple):
    title: str
    body: str
    answers: Sequence[
        tuple[str, Action | None, int | None]
    ]  # label, action, key; the first is the default
    field: TextField | None = None


def dialog(question: Dialog, scale: float, screen: pygame.Rect) -> Canvas:
    card = Canvas(Box(0, 0, 520, 620), scale, theme.PANEL)
    card.text(question.title, theme.PAD, 42, theme.TITLE, room=464)
    y = card.paragraph(" ".join(question.body.split()), theme.PAD, 72, 464, most_lines=14) + 22
    if question.field:
        question.field.paint(card, Box(theme.PAD, y - 8, 464, 44), focused=True)
        y += 54
    across = len(question.answers) if len(question.answers) <= 4 else 3
    rows = [Box(theme.PAD, y + 56 * n, 464, 48) for n in range(-(-len(question.answers) // across))]
    boxes, y = [box for row in rows for box in row.columns(across, 10)], rows[-1].y
    for n, (box, (label, action, key)) in enumerate(zip(boxes, question.answers, strict=False)):
        button(card, box, label, action, key=key, show_key=box.w > 120, primary=n == 0)
    return card.centre_on(screen, y + 76)
