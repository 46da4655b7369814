import random

import pygame
import pytest

from components.crew import Duty
from components.hexes import Hex
from components.hull import Hull
from components.identity import Ship
from components.map import Arc, Position
from components.modules.shields import Deflector
from components.power import Power
from game.catalog.library import load_scenario, scenario_ids
from game.match.match import Match
from game.storage.autosave import Autosave
from game.storage.battle_file import Seat
from game.ui.battle.playback import Playback
from game.ui.battle.player_controller import PlayerController
from game.ui.map.piece_positions import places
from systems.attacks.firing import Fire, FireAll
from systems.core.fleets import enemy_ships
from systems.core.offers import Group
from systems.movement.moves import Move
from systems.rounds.activations import Activate, EndActivation
from systems.sensors.flotilla import Scan
from tests.support.battles import design, duel, scenario
from tests.support.flotilla import skirmish
from tests.support.window import Player, text_faults
from tests.tools.random_input import monkey

ARMED = design(weapons=["blaster", "halberd"])


def facing_off(distance=4, own=ARMED, **options):
    fleets = [("a", own, (0, distance - 2))], [("b", design(), (0, -2))]
    return Player.going_first(scenario(*fleets, **options), ("human", "turret"))


def own_orders(player):
    return [type(order) for side, order in player.battle.orders if side == 0]


def test_a_plain_activation_is_three_inputs():
    player = facing_off().click(Hex(0, 1)).click("b").key(pygame.K_SPACE).wait()
    assert own_orders(player) == [Activate, Move, FireAll, EndActivation]


def test_three_quick_inputs_do_not_wait_for_the_animations():
    player = facing_off().click("Instant").click(Hex(0, 1)).click("b").key(pygame.K_SPACE)
    assert own_orders(player) == [Activate, Move, FireAll, EndActivation]


def test_quick_battle_is_played_to_its_result_by_mouse_and_offers_a_rematch():
    player = Player().click("Quick battle").instantly().wait()
    for _ in range(25):
        if "Rematch" not in player.spots():
            player.plain_activation()
    first = player.battle
    assert first.outcome
    assert not text_faults(player.scene)
    assert player.click("Rematch").battle is not first
    assert player.battle.setting == first.setting


def test_skirmish_chooses_scenario_side_and_opponent():
    player = Player().click("Skirmish").click("Fleet action").click("side Amber").click("Turret")
    assert "two beacons that jump" in player.text()
    match = player.click("Start battle").navigation.match
    assert (match._battle.setting.title, match.players) == ("Fleet action", ("turret", "human"))


def test_hovering_an_enemy_shows_the_chance_and_each_modifier():
    shown = facing_off().hover("b").text()
    assert "35% | to hit" in shown  # Maneuver 10 at 4 AU needs 14
    assert "range 4 AU | −4" in shown


def test_hovering_a_hex_shows_the_shots_from_there_and_the_reply():
    shown = facing_off(own=design()).hover(Hex(0, 1)).text()
    assert "40% | to hit | from the hovered hex" in shown
    # 40% of a d8 with 2 overpower, less a shield of 3.
    assert "enemy fire: 1.4 damage expected" in shown


def test_a_disabled_button_says_why_and_a_chosen_weapon_fires_alone():
    player = facing_off()
    assert not player.enabled("Halberd")
    assert "out of range" in player.text()
    player.click(Hex(0, 0)).click("Halberd").click("b")
    assert player.battle.orders[-1] == (0, Fire("a", "b", "a/halberd"))


def test_ending_with_a_good_shot_unused_asks_once():
    player = facing_off().key(pygame.K_SPACE)
    assert not player.battle.orders
    assert own_orders(player.key(pygame.K_SPACE)) == [Activate, EndActivation]


def test_pips_presets_crew_and_shields_answer_to_the_mouse():
    player = facing_off().click("pip a/sensors 3")
    assert player.scene.view.get("a/sensors", Power).points == 3
    assert player.click("Run").scene.view.get("a/engine", Power).points == 3
    player.click("a/crew-1 in crew").click("Blaster")
    assert player.scene.view.get("a/crew-1", Duty).station == "a/blaster"
    assert player.click("Shields").click("Aft").scene.view.get("a", Deflector).arc is Arc.AFT


def test_undo_goes_back_to_before_the_ship_was_chosen():
    player = facing_off().click(Hex(0, 1)).click("Undo")
    assert player.scene.view.get("a", Position).hex == (0, 2)
    assert not player.battle.orders
    assert not player.click("b").enabled("Undo")


def test_an_enemy_can_be_inspected_but_not_commanded():
    player = facing_off().click("b", pygame.BUTTON_RIGHT)
    assert "module b/engine" in player.spots()
    assert "pip b/engine 1" not in player.spots()
    assert "pip a/engine 1" in player.key(pygame.K_ESCAPE).spots()


def test_dragging_pans_without_giving_an_order_and_the_wheel_zooms_on_the_pointer():
    player = facing_off()
    x, y = start = player.pixel(Hex(0, 1))
    assert player.drag(start, (x + 90, y + 40)).pixel(Hex(0, 1)) == (x + 90, y + 40)
    assert not player.battle.orders
    radius = player.scene.map.camera.radius
    assert player.wheel(2).scene.map.camera.radius > radius
    assert player.scene.pointer.hex == (0, 1)


def test_the_overlays_print_the_rules_figures():
    player = facing_off(own=design()).click("Range").wait()
    assert [player.scene.map.heat.cells[Hex(0, r)][1] for r in (2, 1, -3)] == ["55%", "50%", "30%"]
    assert player.click("Threat").wait().scene.map.heat.cells[Hex(0, 1)][1] == "1.4"


def test_a_hull_bar_falls_when_the_shot_lands():
    battle = duel().fire("a", "blaster", "b", 15, 5).battle
    playback, hulls = Playback(battle.opening_view(0), battle.reports(0)), []
    while not playback.caught_up:
        playback.update(0.05, 1)
        hulls.append((playback.view.get("b", Hull).points, bool(playback.effects)))
    assert hulls[2] == (20, True)
    assert hulls[-1][0] == 16


def test_help_opens_and_closes():
    player = facing_off().click("How to play")
    assert "Click an enemy" in player.text()
    assert "End activation" in player.click("Got it").spots()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1300, 1000)])
@pytest.mark.parametrize("identity", scenario_ids())
def test_no_text_is_clipped_or_overlaps(identity, size):
    player = Player.in_battle(identity, seating(identity), size=size)
    for ship, _ in player.scene.view.each(Ship):
        if ship in places(player.scene.view):
            assert not text_faults(player.hover(ship).scene)
            assert not text_faults(player.click(ship, pygame.BUTTON_RIGHT).scene)


def seating(identity):
    return ["human"] + ["officer"] * (len(load_scenario(identity).plan.sides) - 1)


def test_a_name_is_only_a_name():
    names = "<b>x</b> {0} %s Ωмега", "W" * 300
    fleets = [[(name, ARMED, (0, r))] for name, r in zip(names, (2, 0), strict=True)]
    player = Player.in_battle(scenario(*fleets), ("human", "turret"))
    assert "<b>x</b>" in player.text()
    assert not text_faults(player.hover(Hex(0, 1)).scene)
    assert not text_faults(player.plain_activation().scene)


@pytest.mark.parametrize("identity", ["modules/fleet", "flotilla/fleet"])
def test_random_input_never_breaks_the_screen(identity):
    player = Player.in_battle(identity, seating(identity))
    battle = player.battle
    monkey(player, random.Random(identity), 250)
    assert any(side == 0 for side, _ in battle.orders)


def test_no_shot_is_offered_at_a_ship_that_activating_would_lose_sight_of():
    drill = skirmish(distance=4, nebulae=[(0, 0)]).give(Scan("a"), 6, 6).finish_round()
    match = Match(drill.battle, [Seat("human")] * 2, Autosave(drill.battle))
    assert drill.battle.view(0).has("b", Position)
    assert not PlayerController(match, 0).options().about(Group.VOLLEY).choices


def test_the_attack_card_leaves_the_log_clear_after_a_shot_until_the_pointer_moves_on():
    player = Player()
    player.navigation.lesson(1)
    foe = enemy_ships(player.instantly().wait().scene.view, player.scene.shown_ship)[0]
    assert "damage expected" in player.hover(foe).text()
    assert "No shot" not in player.click(foe).wait().text()
    assert "No shot" in player.hover((400, 200)).hover(foe).text()
