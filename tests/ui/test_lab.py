import random
import re

import pygame
import pytest

from components.hexes import Hex
from components.hull import Hull
from components.map import HexMap, Position
from game.catalog.books import BOOKS, book_info
from game.catalog.reference_search import topic_for
from game.lab.overlay_list import OVERLAYS
from game.ui.map.overlays import heat_layer
from game.ui.panels.map_tools import LENS_KEYS
from tests.support.battles import design, scenario
from tests.support.window import Player, text_faults
from tests.tools.random_input import monkey


def lab(size=(1600, 900)):
    return Player(size).click("Rules Lab").wait()


def test_dragging_the_target_to_2_au_shows_the_new_odds():
    player = lab()
    # Maneuver 7, gunner +2 and −1 an AU.
    assert "BLASTER AT 4 AU | 60%" in player.wait().text()
    player.drag(player.pixel("raider"), player.pixel(Hex(0, 0)))
    assert "BLASTER AT 2 AU | 70%" in player.wait().text()


def test_ships_weapons_and_knobs_are_chosen_by_mouse():
    player = lab().click("Target").click("Cruiser").click("Weapon").click("Halberd")
    assert "HALBERD AT 4 AU | Out of range" in player.wait().text()
    assert not player.enabled("Roll it")
    player.click("Weapon").click("Blaster").click("Edit target").click("Pilot skill −")
    # Maneuver 4, with pilots of 1 and 1.
    assert "BLASTER AT 4 AU | 65%" in player.wait().text()
    assert player.click("Swap").scene.setup.attacker == "cruiser"


def test_a_right_click_turns_a_ship_and_terrain_is_painted_by_dragging():
    player = lab().click("raider", pygame.BUTTON_RIGHT)
    assert player.scene.setup.place("raider").facing == 0
    player.click("Asteroids").drag(player.pixel(Hex(2, -1)), player.pixel(Hex(2, 0))).wait()
    assert player.scene.view.one(HexMap).asteroids == {Hex(2, -1), Hex(2, 0)}
    assert "BLASTER AT 4 AU | 50%" in player.wait().text()
    assert "where something already is" in player.click("Planet").click(Hex(2, -1)).text()


def test_a_pinned_set_up_stays_beside_the_next():
    player = lab().click("Pin").click("Gunner bonus +")
    assert "65% | to hit | pinned 60%" in player.wait().text()
    assert "Pinned blaster" in player.text()


def test_what_is_sampled_says_so_and_gives_its_interval():
    text = lab().click("Void").click("Rounds").wait().text()
    assert "Sampled from 400 trials, with 95% intervals" in text
    assert re.search(r"≈\d+% \(\d+–\d+\)", text)


def test_roll_it_shows_one_die_at_a_time():
    player = lab().click("Roll it")
    assert "Roll d20: to hit" in player.text()
    assert "needs 9+" not in player.text()
    assert "needs 9+" in player.key(pygame.K_SPACE).text()


def test_play_from_here_starts_with_the_attacker_acting_where_it_was():
    player = lab().click("Edit target").click("Hull −").click("Play from here").instantly().wait()
    options = player.scene.picker.options
    assert options.ship == "frigate"
    assert options.view.get("raider", Hull).points == 11
    assert options.view.get("raider", Position).hex == Hex(2, -1)


def test_the_lab_opens_on_a_copy_of_what_the_player_sees_and_leads_back():
    fleets = [("a", design(), (0, 4))], [("b", design(), (0, 1)), ("c", design(), (5, -5))]
    player = Player.going_first(scenario(*fleets, nebulae=[(5, -5)]), ("human", "turret"))
    before, battle_scene = player.battle.snapshot(), player.scene
    player.key(pygame.K_l).wait()
    assert [ship for ship, _ in player.scene.view.each(Position)] == ["a", "b"]
    player.drag(player.pixel("b"), player.pixel(Hex(0, 3))).key(pygame.K_ESCAPE)
    assert player.scene is battle_scene
    assert player.battle.snapshot() == before


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_overlay_is_a_key_away_in_battle_and_has_a_legend(rulebook):
    player, titles = Player.in_battle(f"{rulebook}/duel", ("human", "turret")), set()
    for key in LENS_KEYS:
        heat = player.key(key).wait().scene.map.heat
        assert heat.title.upper() in player.text()
        assert bool(heat.legend) == bool(heat.cells)
        assert not text_faults(player.scene)
        titles.add(heat.title)
    assert len(titles) == len(OVERLAYS)


def test_both_exports_write_files_that_open(home):
    player = lab().click("Export PNG")
    assert "Exported" in player.text()
    player.click("OK").click("Export CSV")
    (picture,), (table,) = (list(home.glob(f"exports/*.{kind}")) for kind in ("png", "csv"))
    assert pygame.image.load(picture).get_size() == (1600, 900)
    assert table.read_text("utf-8-sig").startswith("Attacker,Target,Weapon")


def test_an_export_that_cannot_be_written_says_why(home):
    home.mkdir(exist_ok=True)
    (home / "exports").write_text("in the way")
    assert "Not exported" in lab().click("Export CSV").text()


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
@pytest.mark.parametrize("rulebook", BOOKS)
def test_no_text_is_clipped_or_overlaps(rulebook, size):
    player = lab(size).click(book_info(rulebook).title).click("Pin")
    for tab in ("Spread", "By range"):
        assert not text_faults(player.click(tab).wait().scene)


def test_a_tooltip_leads_to_its_rule_and_the_reference_is_searched_by_typing():
    player = Player.in_battle("void/duel").hover("Evade").key(pygame.K_F1)
    topic = topic_for("void", "Evade", "")
    assert topic.passages[0].text[:30] in player.text()
    assert {"Source", "Ruling"} & {*player.text().split(" | ")}
    found = [name for name in player.type("SHRINE").spots() if name.startswith("topic")]
    assert 0 < len(found) < 6
    assert "Nothing in this rulebook" in player.type(" zzz").text()
    assert player.key(pygame.K_ESCAPE).enabled("End activation")
    assert "Close" in player.click("Hull", pygame.BUTTON_RIGHT).spots()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_topic_of_the_reference_fits(rulebook):
    player = lab((1280, 720)).click(book_info(rulebook).title).click("Rules")
    for name in [name for name in player.spots() if name.startswith("topic")]:
        assert not text_faults(player.click(name).scene), name


def test_random_input_breaks_nothing():
    player, chaos = lab((1280, 720)), random.Random(5)
    for _ in range(60):
        if not hasattr(player.scene, "setup"):
            player.navigation.lab()
        monkey(player, chaos, 4)
    assert player.scene


def test_choosing_one_ship_leaves_the_other_as_it_was_set():
    player = lab().click("Weapon").click("Torpedo").click("Gunner bonus +").click("Hull −")
    player.click("Target").click("Cruiser")
    assert "TORPEDO AT 4 AU" in player.text()
    assert "Hull | 15" in player.text()
    player.click("Swap").click("Attacker").click("Frigate")
    setup = player.scene.setup
    assert [setup.view.get(it, Hull).points for it in (setup.attacker, setup.target)] == [16, 15]


def test_roll_it_names_each_die_and_cuts_no_line_short():
    player, ship = Player(), design(name="Her Majesty's Longest Ship", maneuver=0)
    player.navigation.lab((ship, ship))
    player.frame().click("Roll it")
    while "Roll again" not in player.text():
        player.key(pygame.K_SPACE)
    (card,) = player.scene.live_sheets()
    assert "to hit · needs" in player.text()
    assert not [words for words, _ in card.texts if words.endswith("…")]
    assert not text_faults(player.scene)


def test_the_summary_says_what_the_chance_is_of():
    assert "% | to lock" in lab().click("Weapon").click("Torpedo").wait().text()


def test_a_weapon_that_can_never_be_used_is_left_off_the_key():
    text = lab().click("Solar").click("Attacker").click("Station").wait().text()
    assert "Ram" not in text.split(" | ")


def test_a_battles_ships_are_listed_with_their_teams():
    player = Player.in_battle("modules/duel").key(pygame.K_l).frame().click("Attacker")
    assert all(f"{side.name} · " in player.text() for side in player.battle.setting.sides)


@pytest.mark.parametrize(("tool", "title"), [("Move", "Moving and facing"), ("Erase", "Terrain")])
def test_a_tool_leads_to_its_own_rule(tool, title):
    tip = lab().spots()[tool][0].tip
    assert {topic_for(book, tip.title, tip.body).title for book in BOOKS} == {title}


def test_a_long_reading_stays_inside_its_hex():
    player = lab((1280, 720)).click("overlay Travel").wait()
    heat, radius = player.scene.map.heat, player.scene.map.camera.radius
    layer = heat_layer(heat, player.scene.map.chart, 1)
    assert max(list(layer(at, radius))[-1][0].get_width() for at in heat.cells) <= 1.7 * radius


def test_a_rams_summary_gives_the_rammers_own_loss():
    player = lab().click("Solar").click("Target").click("Station").click("Weapon").click("Ram")
    player.drag(player.pixel("station"), player.pixel("corsair"))
    # It passes 60% of the time, and then loses all of its 20 Hull.
    assert "Own loss 12.00 · 60% out" in player.wait().text()
    assert not text_faults(player.scene)


def test_a_course_is_dragged_and_exported(home):
    """The frigate flies 1 AU, and 2 with one more power."""
    player = lab().click("Course")
    player.drag(*map(player.pixel, (Hex(-2, 0), Hex(-2, -3))))
    assert "4 | E3 | 1 of 1 | N" in player.text()
    assert "2 | E3 | 2 of 2 | N" in player.click("Engine power +").text()
    assert "Speedy: 3 AU" in player.spots()["chart Power 2"][0].tip.body
    player.click("Export CSV")
    (file,) = (home / "exports").iterdir()
    assert "2,E3,2 of 2,N," in file.read_text("utf-8-sig")


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_pursuer_has_a_chase(rulebook):
    player = lab().click(book_info(rulebook).title).click("Speed").wait()
    assert not text_faults(player.scene)
    for pursuer in [it for it in player.click("Chase").spots() if it.startswith("pursuer")]:
        assert "Distance by round" in player.click(pursuer).click("Stays").wait().text()
        assert not text_faults(player.scene)


def test_one_set_of_rules_is_pinned_against_another():
    """At 4 AU a Void attack is Impaired to a d4, unless the full range reaches it."""
    player = lab().click("Void").wait().click("Pin").click("House rules").click("Full range +")
    text = player.click("Back").wait().text()
    assert "House rules: 1" in text
    assert player.scene.pinned.one.wear < player.scene.chart_data.one.wear
    assert "House rules in play" in player.click("Rules").text()
