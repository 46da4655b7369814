"""Things that fall in one place do not hide each other."""

from itertools import combinations

import pygame
from pygame import Rect

from game.ui.map.tokens import spread_downwards
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.charts import Series, line_chart
from tests.support.window import Player


def test_name_plates_stack_below_those_in_their_way():
    wanted = [Rect(0, 50, 60, 30), Rect(0, 0, 60, 30), Rect(0, 0, 60, 34), Rect(70, 10, 60, 30)]
    given = spread_downwards(wanted)
    assert [rect.topleft for rect in given] == [(0, 64), (0, 0), (0, 30), (70, 10)]
    assert not any(one.colliderect(other) for one, other in combinations(given, 2))


def test_equal_lines_of_a_chart_all_show():
    Player()
    lines = [Series("", [3, 2, 1], style) for style in range(3)]
    chart = Canvas(Box(0, 0, 400, 300), 1)
    plot = line_chart(chart, Box(0, 0, 400, 300), lines, "abc", str)
    x, y = plot.at(0, 3)
    near = chart.surface.subsurface(x - 8, y - 8, 30, 16)
    for line in lines:
        assert pygame.mask.from_threshold(near, line.ink, (2, 2, 2)).count() > 12
