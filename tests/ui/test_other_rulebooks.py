"""Void, Solar and the Modules gadgets, played with real input events."""

import random

import pygame
import pytest

from components.hexes import Hex
from components.identity import Craft
from components.shields import ShieldPool
from components.turns import Evacuating, Turn
from components.victory import CargoPoints, Fate, Lost
from components.void.ship import DisabledSystems, System
from game.catalog.void.rolled_ships import roll_ship
from game.ui import preferences
from tests.support import solar, void
from tests.support.battles import design, from_content, scenario
from tests.support.flotilla import vessel
from tests.support.window import Player, text_faults
from tests.tools.random_input import monkey

PEOPLE = ("human", "human")


def starship(**fields):
    scores = {"hul": 10, "eng": 10, "sys": 10, "shields": 0}
    return from_content(
        {"rulebook": "void", "name": "T", "class": "T", "cost": 10} | scores | fields
    )


def facing(ours, theirs, gap=2, more=(), players=PEOPLE, **options):
    fleets = [("a", ours, (0, gap), "north")], [("b", theirs, (0, 0), "south"), *more]
    return Player.going_first(scenario(*fleets, **options), players)


def script(player, *faces):
    """The next dice, after which the battle's own come back."""
    roller, queue = player.battle._roller, list(faces)
    usual = roller._face
    roller._face = lambda sides: queue.pop(0) if queue else usual(sides)
    return player


def test_a_ship_is_rolled_with_its_dice_shown_and_then_flown():
    player = Player().click("Skirmish").click("Void").click("Roll a ship")
    player.scene.rolled = rolled = roll_ship(4)
    player.frame()
    assert "HUL | What it can take | " + " | ".join(map(str, rolled.dice["hul"])) in player.text()
    assert not text_faults(player.scene)
    view = player.click("Fly it").battle.view(0)
    assert view.get("slow-comet", ShieldPool).maximum == sum(rolled.dice["shields"])


def test_enter_rolls_an_unarmed_ship_again_instead_of_flying_it():
    player = Player().click("Skirmish").click("Void").click("Roll a ship")
    player.scene.rolled = unarmed = roll_ship(-1, lambda sides: 6)
    assert "no weapons" in player.frame().text()
    assert player.enabled("Fly it unarmed")
    assert player.key(pygame.K_RETURN).scene.rolled != unarmed


def test_a_shrine_asks_its_owner_in_the_middle_of_the_enemys_activation():
    player = facing(starship(), starship(subsystems=["shrine"]))
    script(player, 3, 20, 12).click("b").wait()
    assert "the critical falls on the reactor" in player.text()
    assert not text_faults(player.scene)
    script(player, 3).click("Roll again").wait()
    assert player.battle.view(0).get("b", DisabledSystems).disabled == (System.TARGETING,)
    assert player.scene.picker.options.ship == "a"


def test_a_lost_ship_is_abandoned_with_one_click():
    player = facing(starship(), starship(hul=2, cost=1), more=[("c", starship(), (5, -5))])
    script(player, 6, 4).click("b").wait().end_activation()
    while "b" not in player.scene.controller.choosable():
        player.end_activation()
    player.click("ship b")
    assert "Nova as round 5 ends" in player.text()
    assert "counting down" in player.click("End activation").text()
    player.click("Go back").click("Abandon ship").wait()
    assert not player.battle.view(1).has("b", Evacuating)


def test_a_wreck_is_offered_after_the_ships_that_can_fight():
    player = facing(starship(), starship(hul=2, cost=11), more=[("c", starship(cost=10), (5, -5))])
    script(player, 6, 4).click("b").wait().end_activation()
    while "b" not in player.scene.controller.choosable():
        player.end_activation()
    assert player.scene.controller.choosable() == ["c", "b"]


def test_hovering_asteroids_names_the_test_that_they_call_for():
    player = facing(starship(), starship(), asteroids=[(1, 2)])
    assert "ENG test (50%), then HUL test, or d8" in player.hover(Hex(1, 2)).text()


def test_a_rams_card_shows_what_it_costs_the_rammer():
    player = facing("solar/corsair", "solar/corsair", gap=0).click("Ram").hover("b")
    # Agility 13 capped at 12 passes 60% of the time, for half of 20 Hull.
    assert "This ship's own loss, expected | 6.0" in player.text()


def test_the_destruction_roll_is_kept_out_of_the_log_while_the_die_tumbles():
    player = facing("solar/corsair", "solar/corsair")
    preferences.change(speed="normal")
    script(player, 13, 1, 1, 2).click("b")
    while "communications are lost" not in player.text():
        player.frame(seconds=0.05)
    for _ in range(40):
        assert "against Destruction" not in player.frame(seconds=0.05).text()
    assert "rolls 2 against Destruction 1" in player.wait().text()


def test_a_hacker_breaks_in_by_two_clicks_and_sees_the_odds_first():
    player = facing("modules/prowler", design(), gap=1, players=("human", "turret"))
    player.click("Hack").hover("b")
    assert "83% for access · 2 power" in player.text()
    assert "Inside b" in script(player, 5).click("b").wait().text()


def test_a_tractor_beam_takes_a_crate_that_is_clicked_on_the_map():
    player = facing("modules/interdictor", design(), gap=5, salvage=[(1, 4)])
    player.click("Tractor").click(Hex(1, 4)).wait()
    assert player.battle.view(0).get("a", CargoPoints).points == 2


def test_a_plotted_jump_leaves_as_the_ship_is_given_its_next_order():
    player = facing(starship(), starship(), gap=7, players=("human", "turret"))
    player.click("More").click("Jump").wait().end_activation()
    assert "tries its jump" in player.hover((900, 10)).text()
    player.click(Hex(1, 6)).wait()
    assert player.battle.view(0).get("a", Lost).fate is Fate.JUMPED


@pytest.mark.parametrize(
    "name", ["void/wreckers", "solar/siege", "modules/shadows", "modules/picket"]
)
def test_every_ships_panel_fits_and_random_input_breaks_nothing(name):
    player = Player.in_battle(name, size=(1280, 720))
    for ship in player.scene.controller.choosable():
        assert not text_faults(player.click(f"ship {ship}").scene)
    first = player.plain_activation().battle
    given = len(first.orders)
    monkey(player, random.Random(name), 120)
    # Random input may start another battle, or undo, but what was played stays played.
    assert len(first.orders) >= given > 0


def test_a_click_on_an_enemy_fires_nothing_while_another_order_wants_its_target():
    player = facing("modules/prowler", "modules/carrier", players=("human", "turret"))
    drone = next(craft for craft, _ in player.scene.view.each(Craft))
    assert "is not one of its targets" in player.click("Hack").hover(drone).text()
    given = len(player.battle.orders)
    assert len(player.click(drone).wait().battle.orders) == given


def test_a_groups_button_names_its_only_order():
    assert "Craft | shuttle to b" in facing("void/reaver", "void/hauler", gap=1).text()


def test_a_novas_hatching_explains_itself_beyond_the_ships_reach():
    player = facing(starship(), starship(hul=2, cost=1), gap=3, more=[("c", starship(), (5, -5))])
    script(player, 6, 4).click("b").wait()
    assert "Nova as round 5 ends" in player.hover(Hex(0, -1)).text()


def test_the_log_does_not_blame_a_ship_for_the_torpedo_that_strikes_it():
    player = facing(design(weapons=["torpedo"]), design(weapons=[]), 5, players=("human", "turret"))
    script(player, 20).click("b").wait()
    script(player, 3, 4).key(pygame.K_SPACE).wait()
    while player.battle.view(0).one(Turn).round < 3:
        player.key(pygame.K_SPACE).wait()
    assert "b takes 7" in player.text()


def test_a_button_keeps_the_capital_of_a_ships_name():
    fleets = (
        [("a", "flotilla/fighter", (0, 1))],
        [("Wasp", "flotilla/fighter-craft", (0, 0)), ("Far", "flotilla/mule", (0, -4))],
    )
    assert "board Wasp" in Player.going_first(scenario(*fleets), PEOPLE).text()


@pytest.mark.parametrize(
    ("ships", "dice", "lost"),
    [
        (
            ("solar/corsair", solar.starship(armour=1, weapons=[], crew=solar.hands("pilot"))),
            (10, 4),
            4 + 1 - 1,
        ),  # d8+1, less Armour
        ((design(), design(weapons=[])), (19, 4), 4 - 1),  # d8, less shields
    ],
)
def test_a_folded_activation_gives_the_damage_without_what_was_stopped(ships, dice, lost):
    player = script(facing(*ships, players=("human", "turret")), *dice).click("b").wait()
    assert f"a → b ({lost})" in player.key(pygame.K_SPACE).wait().text()


def test_a_folded_critical_hit_names_its_attacker():
    ships = "void/standard", void.bare()
    player = script(facing(*ships, players=("human", "turret")), 1, void.FAIL, void.SENSORS)
    assert "a → b (1). " in player.click("b").wait().key(pygame.K_SPACE).wait().text()


@pytest.mark.parametrize(("distance", "damage"), [(2, "3.5"), (6, "2.5")])
def test_a_void_guns_button_gives_the_damage_at_this_range(distance, damage):
    """A d6, or a d4 when it is Impaired."""
    player = facing(starship(), starship(), distance)
    assert f"Fire | {damage} to b" in player.text()


def test_a_void_guns_button_names_the_target_that_it_would_hurt_most():
    player = facing(
        starship(), starship(quirks=["armour-plating"]), 1, more=[("c", starship(), (2, 0))]
    )
    assert "Fire | 3.5 to c" in player.text()


def test_hovering_warns_of_a_mine_once_it_has_been_found():
    player = facing(vessel(cargo=["mine"]), vessel(), gap=5).click("Mine").click(Hex(0, 3))
    player.end_activation().key(pygame.K_RETURN).wait()
    assert "mine" not in player.hover(Hex(0, 2)).scene.hint()
    script(player, 6, 3).click("Science").click("Sensors").wait()
    assert "sets off a mine" in player.hover(Hex(0, 2)).scene.hint()
