"""Drawing a deck plan: its hull, its rooms, and the people in them."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from game.ui import theme
from game.ui.deck.layout import DeckLayout
from game.ui.deck.rooms import Person, Room
from game.ui.panels.ship.section import initials
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import badge
from game.ui.widgets.typesetting import lettering

_PLATING = theme.mix(theme.RAISED, theme.GRID, 0.14)
_NARROW = 62  # a room with less width shows only signs
_BADGE = 23


def draw_hull(canvas: Canvas, layout: DeckLayout, colour: theme.Colour) -> None:
    for x, y in layout.engines:
        for reach, share in ((22, 0.12), (15, 0.3), (9, 0.75)):
            glow, centre = theme.mix(theme.SPACE, colour, share), (canvas.px(x), canvas.px(y))
            pygame.draw.aacircle(canvas.surface, glow, centre, reach * canvas.scale)
    outline = [(canvas.px(x), canvas.px(y)) for x, y in layout.hull]
    pygame.draw.polygon(canvas.surface, _PLATING, outline)
    for ink, width in ((theme.mix(_PLATING, theme.GRID, 0.4), 5), (colour, 1)):
        for start, end in pairwise([*outline, outline[0]]):
            pygame.draw.aaline(canvas.surface, ink, start, end, max(1, canvas.px(width)))
    canvas.plate(layout.corridor, theme.mix(_PLATING, theme.SPACE, 0.35), radius=2)


def hatch(canvas: Canvas, box: Box, colour: theme.Colour) -> None:
    area = canvas.surface.subsurface(box.inset(2, 2).pixels(canvas.scale))
    width, height = area.size
    for x in range(-height, width, max(4, canvas.px(9))):
        pygame.draw.line(area, colour, (x, height), (x + height, 0))


def trouble_colour(icon: str) -> theme.Colour:
    return {"fire": theme.FLAME, "hack": theme.OVERPOWER}.get(icon, theme.DAMAGE)


def draw_room(canvas: Canvas, room: Room, box: Box, edge: theme.Colour | None = None) -> None:
    """All but its people and its power."""
    off = room.power is not None and not room.power.points
    ink = theme.DISABLED if off and not room.trouble else theme.TEXT
    if room.trouble:
        shade = trouble_colour(room.trouble.icon)
        canvas.plate(box, theme.mix(theme.PANEL, shade, 0.18), edge or shade, 3)
        hatch(canvas, box, theme.mix(theme.PANEL, shade, 0.34))
    else:
        shade = theme.SECONDARY
        canvas.plate(box, theme.SPACE if off else theme.PANEL, edge or theme.BORDER, 3)
    if edge:
        canvas.plate(box.inset(1, 1), None, edge, 3)
    if box.w < _NARROW or box.h < 40:
        sign, size = room.trouble.icon if room.trouble else room.icon, min(17, box.w - 4, box.h - 4)
        canvas.icon(sign, box.centre_x, box.y + min(14, box.h / 2), size, ink)
        return
    roomy = canvas.measure(room.name, theme.TINY) + 28 <= box.w
    if roomy:
        canvas.icon(room.icon, box.x + 13, box.y + 12, 14, ink)
    left = box.x + (24 if roomy else 6)
    canvas.text(room.name, left, box.y + 12, theme.TINY, ink, room=box.right - left - 2)
    if room.trouble:
        canvas.icon(room.trouble.icon, box.x + 13, box.y + 29, 14, shade)
        canvas.text(room.trouble.words, box.x + 23, box.y + 29, theme.TINY, shade, room=box.w - 25)
    elif room.status and not room.power:
        canvas.text(room.status, box.x + 6, box.y + 29, theme.TINY, shade, room=box.w - 10)
    elif room.status and box.h >= 56:
        x, y = box.right - 5, box.y + 48
        canvas.text(room.status, x, y, theme.TINY, theme.OBJECTIVE, "right", box.w - 32)


def pip_area(room: Room, box: Box) -> Box | None:
    """Where its power is shown, if it is."""
    shown = room.power and not room.trouble and box.h >= 40
    return Box(box.x + 5, box.y + 20, min(66, box.w - 10), 20) if shown else None


def badge_boxes(people: Sequence[Person], row: Box) -> list[tuple[Person, Box]]:
    """They overlap if they must, so that all are shown."""
    size = min(_BADGE, row.w, row.h)
    pitch = min(size + 2, (row.w - size) / max(1, len(people) - 1))
    top = row.centre_y - size / 2
    return [(one, Box(row.x + n * pitch, top, size, size)) for n, one in enumerate(people)]


def draw_person(
    canvas: Canvas, one: Person, name: str, box: Box, colour: theme.Colour, held: bool = False
) -> None:
    """A hurt one's ring is broken, and a stressed one has a sign."""
    ink = theme.DAMAGE if one.state else colour
    x, y, whole = box.centre_x, box.centre_y, one.health >= 1
    fill = theme.OBJECTIVE if held else theme.SPACE
    canvas.image(badge(0, canvas.px(box.w), 0, fill, ink if whole else theme.BORDER), x, y)
    if 0 < one.health < 1:
        sweep = math.pi / 2, math.pi / 2 + math.tau * one.health
        pygame.draw.arc(canvas.surface, ink, box.pixels(canvas.scale), *sweep, max(1, canvas.px(2)))
    if not one.health or (whole and one.state):
        canvas.icon("threat" if one.health else "skull", x, y, 0.6 * box.w, theme.DAMAGE)
    else:
        style, shade = theme.TINY._replace(size=10), theme.SPACE if held else theme.TEXT
        canvas.image(lettering(initials(name), style, canvas.scale, shade), x, y)


def room_tip(room: Room) -> Tip:
    status = f": {room.status}" * bool(room.status)
    return Tip(room.name + status, room.about, room.trouble and room.trouble.words.capitalize())
