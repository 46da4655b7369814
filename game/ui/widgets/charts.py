"""Line charts and histograms. Each series has a shape as well as a colour."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import Point, badge
from systems.core.offers import percent

_CORNERS = (0, 4, 3, 5, 6, 4)
_STEPS = (0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 250, 1000)
_AXIS = 40
_ASIDE = 6


def inks() -> tuple[theme.Colour, ...]:
    return theme.ACCENT, theme.OBJECTIVE, theme.OVERPOWER, theme.POWER, theme.FLAME, theme.DAMAGE


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]  # by place on the x axis
    style: int | None  # None for a pinned one, which is dashed
    bold: bool = False
    intervals: Sequence[tuple[float, float]] = ()
    team_look: bool = False  # its style is a team

    @property
    def ink(self) -> theme.Colour:
        colours = [it.colour for it in theme.TEAMS] if self.team_look else inks()
        return theme.TEXT if self.style is None else colours[self.style % len(colours)]


class Plot(NamedTuple):
    """Where a line chart's values fall on its canvas."""

    area: Box
    places: int
    top: float

    def at(self, place: int, value: float) -> tuple[float, float]:
        area = self.area
        return area.x + 8 + (area.w - 16) * place / max(
            1, self.places - 1
        ), area.bottom - area.h * value / self.top


def stroke(
    canvas: Canvas, ink: theme.Colour, start: Point, end: Point, width: float, dash: float = 0
) -> None:
    first, last = Vector2(start) * canvas.scale, Vector2(end) * canvas.scale
    length = first.distance_to(last)
    piece = canvas.px(dash) or max(1, math.ceil(length))
    for offset in range(0, math.ceil(length), 2 * piece):
        ends = first.move_towards(last, offset), first.move_towards(last, offset + piece)
        pygame.draw.aaline(canvas.surface, ink, *ends, max(1, canvas.px(width)))


def _mark(canvas: Canvas, series: Series, x: float, y: float) -> None:
    if series.style is not None:
        corners = _CORNERS[series.style % len(_CORNERS)]
        tilt, size = 45 * (series.style == 1), 9 if corners == 0 else 12
        canvas.image(badge(corners, canvas.px(size), tilt, series.ink, None), x, y)


def _key(canvas: Canvas, box: Box, lines: Sequence[Series]) -> float:
    """Returns the y at which it ends."""
    x, y = box.x, box.y + 8
    for series in lines:
        style = theme.SMALL_STRONG if series.bold else theme.SMALL
        width = min(box.w, 34 + canvas.measure(series.name, style))
        if x + width > box.right:
            x, y = box.x, y + 18
        stroke(canvas, series.ink, (x, y), (x + 18, y), 2, 4 * (series.style is None))
        _mark(canvas, series, x + 9, y)
        canvas.text(series.name, x + 23, y, style, series.ink, room=box.w - 24)
        x += width
    return y + 10


def line_chart(
    canvas: Canvas,
    box: Box,
    lines: Sequence[Series],
    ticks: Sequence[str],
    words: Callable[[float], str],
    place_name: str = "{}",
) -> Plot:
    """`place_name` heads the figures that are read out under the pointer."""
    top = _key(canvas, box, lines) + 14
    figures = [v for it in lines for v in (*it.values, *(high for _, high in it.intervals)) if v]
    most = max(figures, default=1)
    step = next((step for step in _STEPS if 5 * step >= most), most)
    area = Box(box.x + _AXIS, top, box.w - _AXIS, box.bottom - 24 - top)
    plot = Plot(area, len(ticks), step * math.ceil(most / step - 1e-9))
    for n in range(round(plot.top / step) + 1):
        y = plot.at(0, n * step)[1]
        canvas.block(area.row_at(y, 1), theme.RAISED if n else theme.DISABLED)
        canvas.text(words(n * step), area.x - 7, y, theme.TINY, theme.SECONDARY, "right")
    for place, tick in enumerate(ticks):
        if place % (1 + len(ticks) // 16) == 0:
            canvas.text(
                tick, plot.at(place, 0)[0], area.bottom + 14, theme.TINY, theme.SECONDARY, "centre"
            )
        readings = ((it.name, value) for it in lines for value in it.values[place : place + 1])
        body = " ".join(f"{name}: {words(it)}." for name, it in readings if it is not None)
        half = (area.w - 16) / max(1, len(ticks) - 1) / 2
        left, right = (
            max(area.x, plot.at(place, 0)[0] - half),
            min(area.right, plot.at(place, 0)[0] + half),
        )
        title = place_name.format(tick)
        canvas.spot(
            f"chart {title}",
            Box(left, area.y, right - left, area.h),
            tip=Tip(title, body or "Nothing."),
        )
    drawn = Counter[tuple[int, float]]()
    for series in sorted(lines, key=lambda it: it.bold):
        _trace(canvas, plot, series, drawn)
    return plot


def _trace(canvas: Canvas, plot: Plot, series: Series, drawn: Counter[tuple[int, float]]) -> None:
    """A point that earlier lines have `drawn` is set aside, so that it hides none of them."""
    points: list[Point | None] = []
    for place, value in enumerate(series.values[: plot.places]):
        if value is None:
            points.append(None)
            continue
        x, y = plot.at(place, value)
        points.append((x + _ASIDE * drawn[place, round(y)], y))
        drawn[place, round(y)] += series.style is not None
    for start, end in pairwise(points):
        if start and end:
            stroke(
                canvas,
                series.ink,
                start,
                end,
                2.6 if series.bold else 1.4,
                5 * (series.style is None),
            )
    for n, interval in enumerate(series.intervals):
        low, high = (plot.at(n, end) for end in interval)
        stroke(canvas, series.ink, low, high, 1)
        for x, y in (low, high):
            canvas.block(Box(x - 4, y, 9, 1), series.ink)
    for point in filter(None, points):
        _mark(canvas, series, *point)


def histogram(
    canvas: Canvas,
    box: Box,
    losses: Mapping[int, Fraction],
    pinned: Mapping[int, Fraction] | None = None,
) -> None:
    """A pinned spread is drawn as a tick across each bar."""
    pinned = pinned or {}
    most, tallest = max([*losses, *pinned]), max([*losses.values(), *pinned.values()])
    cells = box.columns(most + 1, 4 if most < 14 else 2 if most < 40 else 0)
    every, base = 1 if most < 19 else 5 * (1 + most // 70), box.bottom - 22
    peak = max(losses, key=losses.__getitem__)

    def height(chance: Fraction) -> float:
        return max(2, (box.h - 38) * float(chance / tallest))

    for points, cell in enumerate(cells):
        chance, other = losses.get(points, Fraction(0)), pinned.get(points, Fraction(0))
        if chance:
            bar = cell.row_at(base - height(chance), height(chance))
            canvas.plate(bar, theme.DAMAGE if points else theme.DISABLED, radius=2)
            if cell.w >= 28 or points == peak:
                x = min(max(cell.centre_x, box.x + 12), box.right - 12)
                y = base - height(max(chance, other)) - 9
                canvas.text(percent(chance), x, y, theme.TINY, theme.TEXT, "centre")
        if other:
            canvas.block(cell.row_at(base - height(other) - 1, 2), theme.TEXT)
        if points % every == 0:
            canvas.text(
                str(points), cell.centre_x, base + 10, theme.TINY, theme.SECONDARY, "centre"
            )
