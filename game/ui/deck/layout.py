"""Where each room goes: engines aft, the cockpit forward, weapons outboard, and a hull."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.deck.rooms import Deck, Room
from game.ui.widgets.canvas import Box

Point = tuple[float, float]

_GAP, _CORRIDOR, _WALL = 4, 30, 11
_STERN, _BOW = 0.3, 0.45  # in widths of a room
_WIDEST, _TALLEST = 128, 84


class DeckLayout(NamedTuple):
    rooms: list[tuple[Room, Box]]
    corridor: Box
    hull: list[Point]
    engines: list[Point]


def _width(room: Room) -> float:
    """In widths of a plain room."""
    return min(1.5, 0.9 + 0.1 * room.space)


def _length(row: Sequence[Room]) -> float:
    return sum(map(_width, row))


def _rows(rooms: Sequence[Room]) -> list[list[Room]]:
    """Port to starboard. The inner two are never the shorter, so that the hull tapers."""
    rows: list[list[Room]] = [[], [], [], []]
    inboard, outboard = (
        [it for it in rooms if it.deck is d] for d in (Deck.INBOARD, Deck.OUTBOARD)
    )
    while len(inboard) > len(outboard) + 3:
        outboard.insert(0, inboard.pop())
    while len(outboard) > len(inboard):
        inboard.append(outboard.pop())
    for listed, pair in ((inboard, rows[1:3]), (outboard, rows[::3])):
        for room in listed:
            min(pair, key=_length).append(room)
    return rows


def ship_length(rooms: Sequence[Room]) -> float:
    """In widths of a plain room."""
    return _STERN + 2 + max(1, *map(_length, _rows(rooms))) + _BOW


def _stack(rooms: Sequence[Room], x: float, middle: float, size: Point) -> list[tuple[Room, Box]]:
    """Across the ship at one end. `size` is a room's width, and the most for them all."""
    heights = [min(size[1], _TALLEST * _width(it) ** 1.5) for it in rooms]
    squeeze = min(1.0, size[1] / max(1.0, sum(heights)))
    y, found = middle - squeeze * sum(heights) / 2, []
    for room, height in zip(rooms, heights, strict=True):
        found.append((room, Box(x, y, size[0], squeeze * height).inset(_GAP / 2, _GAP / 2)))
        y += squeeze * height
    return found


def lay_out(rooms: Sequence[Room], area: Box, bow_to_the_left: bool = False) -> DeckLayout:
    rows, length, middle = _rows(rooms), ship_length(rooms), area.centre_y
    unit, beam = min(_WIDEST, area.w / length), area.h - 2 * _WALL - 4
    corridor = min(_CORRIDOR, beam / 9)
    height = min(_TALLEST, (beam - corridor) / (4 if rows[0] else 2))
    stern = area.centre_x + unit * (_STERN - length / 2)
    start, bow = stern + unit, stern + unit * (length - _STERN - _BOW)
    inner = corridor / 2 + height
    outer = inner + height * bool(rows[0])
    placed = []
    for row, top in zip(rows, (-inner - height, -inner, corridor / 2, inner), strict=True):
        x = start
        for room in row:
            box = Box(x, middle + top, unit * _width(room), height)
            placed.append((room, box.inset(_GAP / 2, _GAP / 2)))
            x = box.right
    aft = _stack([it for it in rooms if it.deck is Deck.AFT], stern, middle, (unit, 1.7 * outer))
    fore = _stack(
        [it for it in rooms if it.deck is Deck.FORE], bow - unit, middle, (unit, 2 * inner)
    )
    tail, nose = (max([corridor, *(middle - box.y for _, box in it)]) for it in (aft, fore))
    shoulder = start + unit * max(map(_length, rows[::3]))
    side = [
        (stern - _WALL, 0.55 * tail),
        (stern - _WALL / 3, tail + _WALL),
        (start - 0.3 * unit, tail + _WALL),
        (start - _WALL / 2, max(outer, tail) + _WALL),
        (shoulder + _WALL / 2, max(outer, tail) + _WALL),
        (shoulder + 0.25 * unit, inner + _WALL),
        (max(bow - 0.8 * unit, shoulder + 0.25 * unit), inner + _WALL),
        (bow + _WALL / 3, nose + _WALL),
        (bow + _BOW * unit - 2, 0.3 * corridor),
    ]
    hull = [(x, middle - out) for x, out in side] + [(x, middle + out) for x, out in side[::-1]]
    engines = [(stern - _WALL, middle + out * tail) for out in (-0.38, 0.38)]
    way = Box(start, middle - corridor / 2, bow - unit - start, corridor)
    layout = DeckLayout([*aft, *placed, *fore], way, hull, engines)
    return _mirrored(layout, 2 * area.centre_x) if bow_to_the_left else layout


def _mirrored(layout: DeckLayout, span: float) -> DeckLayout:
    return DeckLayout(
        [(room, box._replace(x=span - box.right)) for room, box in layout.rooms],
        layout.corridor._replace(x=span - layout.corridor.right),
        *([(span - x, y) for x, y in points] for points in (layout.hull, layout.engines)),
    )
