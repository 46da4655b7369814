"""Things that fall in one place do not hide each other."""

from itertools import combinations

import pygame
import pytest

from components.dice import Dice, Roll
from components.hexes import ORIGIN, disc
from components.weapons import Warhead
from game.ui import theme
from game.ui.map.piece_positions import places
from game.ui.map.plates import piece_bodies
from game.ui.panels.roll_log import roll_row
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.charts import Series, line_chart
from systems.attacks.firing import FireAll
from tests.support.battles import design, duel, scenario
from tests.support.window import Player


def test_equal_lines_of_a_chart_all_show():
    Player()
    lines = [Series("", [3, 2, 1], style) for style in range(3)]
    chart = Canvas(Box(0, 0, 400, 300), 1)
    plot = line_chart(chart, Box(0, 0, 400, 300), lines, "abc", str)
    x, y = plot.at(0, 3)
    near = chart.surface.subsurface(x - 8, y - 8, 30, 16)
    for line in lines:
        assert pygame.mask.from_threshold(near, line.ink, (2, 2, 2)).count() > 12


def crowd(size):
    """Twelve ships on seven hexes round a beacon, with long names."""
    hexes = [*disc(ORIGIN, 1), *disc(ORIGIN, 1)]
    fleets = (
        [(f"{name} {n}", design(), at) for n, at in enumerate(hexes[start : start + 6])]
        for name, start in (("Indefatigable", 0), ("Bellerophon", 6))
    )
    return Player.going_first(scenario(*fleets, beacon=(0, 0)), ("human", "turret"), size)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("zoom", [0, -3])
def test_in_a_crowd_no_plate_covers_a_ship_or_a_plate_or_hides_under_a_panel(size, zoom):
    player = crowd(size)
    scene = player.hover(ORIGIN).wheel(zoom).move((0, 0)).wait().scene
    plates = [it.rect for it in scene.map._plates]
    assert len(plates) == 13
    assert not any(one.colliderect(other) for one, other in combinations(plates, 2))
    ships = piece_bodies(scene.map.camera, scene.view, places(scene.view))
    covers = [*ships, *(sheet.rect for sheet in scene.panels())]
    assert all(plate.collidelist(covers) < 0 for plate in plates)


def test_a_click_on_an_enemys_plate_fires_at_it():
    fleets = [("a", design(), (0, 1))], [("b", design(), (0, 0))]
    player = Player.going_first(scenario(*fleets), ("human", "turret"))
    plate = next(it.rect for it in player.scene.map._plates if it.label.ship == "b")
    player.click(plate.center)
    assert player.battle.orders[-1][1] == FireAll("a", "b")


def test_a_beacons_count_keeps_clear_of_the_name_of_a_ring_of_reach():
    fleets = [("a", design(), (0, -1))], [("b", design(), (0, -5))]
    plan = scenario(*fleets, beacon=(0, 2), rules={"beacon_first_round": 1})
    player = Player.going_first(plan, ("human", "turret"), (1280, 720))
    scene = player.hover(ORIGIN).wheel(-3).move((0, 0)).wait().scene
    tags = scene.paint_under_pieces(pygame.Surface((1280, 720)))
    assert tags
    assert all(it.rect.collidelist(tags) < 0 for it in scene.map._plates)


def test_a_long_verdict_leaves_room_for_the_number_that_a_roll_needed():
    Player()
    log = Canvas(Box(0, 0, theme.LOG_WIDTH, 40), 1)
    roll = Roll("Hack", Dice(1, 20), (7,), "needs ≤12", "target's SYS passes")
    roll_row(log, roll, 20, theme.TEXT)
    words, drawn = log.texts[-1]
    assert words.endswith("≤12")
    assert drawn.width >= log.measure(words, theme.TINY)


def test_a_wide_dice_label_keeps_clear_of_the_first_die():
    Player()
    log = Canvas(Box(0, 0, theme.LOG_WIDTH, 40), 1)
    roll_row(log, Roll("damage", Dice(2, 10, 12), (10, 10), "", ""), 20, theme.TEXT)
    (_, label), (_, face), *_ = log.texts
    assert face.centerx - 13 >= label.right  # a die is 26 wide


def test_plates_keep_clear_of_a_torpedo_too():
    view = duel(design(weapons=["torpedo"]), distance=7).fire("a", "torpedo", "b", 20).view("a")
    (torpedo,) = view.columns[Warhead]
    camera, placed = crowd((1280, 720)).scene.map.camera, places(view)
    middle = camera.to_screen(placed[torpedo].point)
    assert any(it.center == middle for it in piece_bodies(camera, view, placed))
