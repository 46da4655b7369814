from dataclasses import replace

import pygame
import pytest

from components.shields import ShieldPool
from game.ai.advice import adviser
from game.ai.bot import decide
from game.catalog.books import BOOKS
from game.catalog.library import load_scenario
from game.catalog.maps import MapPlan
from game.ui.battle.hint_button import _what_it_does
from systems.core.offers import Group, offers
from systems.objectives.missions import missions
from systems.rounds.activations import Activate
from tests.support.battles import scenario
from tests.support.flotilla import action, crew, vessel
from tests.support.solar import starship
from tests.support.window import Player, text_faults


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_whole_battle_can_be_played_on_hints(rulebook):
    player = Player.in_battle(f"{rulebook}/duel", ("human", "cadet"), size=(1280, 720))
    while not player.battle.outcome:
        given = len(player.battle.orders)
        player.key(pygame.K_i).wait()
        assert "THE ADMIRAL WOULD" in player.text()
        assert not text_faults(player.scene)
        player.key(pygame.K_i).wait()
        assert len(player.battle.orders) > given


def test_a_hint_is_the_admirals_order_and_gives_none_until_asked():
    player = Player.in_battle("modules/duel")
    view, given = player.scene.picker.options.view, len(player.battle.orders)
    player.click("Hint").wait()
    assert len(player.battle.orders) == given
    player.click("Do it").wait()
    assert (0, decide(adviser(), view, 0)) in player.battle.orders[given:]


def one_shot_from_either_end():
    """The dearer ship is in hand. The other must fire before the enemy can end it."""
    frail, unarmed = (
        starship(hull=1, cost=20),
        starship(cost=21, weapons=[], crew=[{"post": "pilot"}]),
    )
    ours = [("dear", unarmed, (0, 7)), ("frail", frail, (0, 1))]
    return Player.going_first(scenario(ours, [("foe", frail, (0, 0))]), ("human", "officer"))


def test_a_hint_takes_up_the_ship_that_should_act_first():
    player = one_shot_from_either_end()
    assert player.scene.picker.options.ship == "dear"
    text = " ".join(player.key(pygame.K_i).wait().text().replace("|", " ").split())
    assert "frail should act before dear" in text
    assert not player.battle.orders
    player.key(pygame.K_i).wait()
    assert player.battle.orders[0] == (0, Activate("frail"))


def test_a_hint_keeps_to_a_ship_that_the_player_has_picked():
    player = one_shot_from_either_end().key(pygame.K_TAB).key(pygame.K_TAB)
    player.key(pygame.K_i).wait().key(pygame.K_i).wait()
    assert player.battle.orders[0] == (0, Activate("dear"))


def test_a_hints_card_keeps_clear_of_the_ship_that_it_is_about():
    player = one_shot_from_either_end().key(pygame.K_i).wait()
    button = player.pixel("Do it")
    x, y = player.pixel("frail")
    player.scene.map.camera.pan(button[0] - x, button[1] - y)
    assert not player.frame().spots()["Do it"][1].collidepoint(player.pixel("frail"))
    assert abs(player.pixel("frail")[0] - button[0]) < 20


def test_a_hint_says_what_the_order_changes():
    """Lining up passes half the time at ENG 10, and then the d6 is a d12."""
    duel = load_scenario("void/duel")
    first, second = duel.plan.sides
    places = (
        {"at": "F7", "facing": "north"},
        {"at": "F6", "facing": "north", "shields": 0, "hull": 7},
    )
    sides = tuple(
        side.model_copy(update={"ships": (side.ships[0].model_copy(update=place),)})
        for side, place in zip((first, second), places, strict=True)
    )
    astern = duel.plan.model_copy(update={"map": MapPlan(radius=5), "sides": sides})
    player = Player.going_first(replace(duel, plan=astern), ("human", "cadet"))
    assert "1. Line up: " in player.key(pygame.K_i).wait().text()
    assert f"3.5 → {(3.5 + 6.5) / 2}" in player.text().replace(" | ", " ")


def test_skirmish_starts_a_random_battle_against_a_rank_with_a_temperament():
    player = Player().click("Skirmish").click("Random battle").click("Admiral").click("Sniper")
    assert not text_faults(player.scene)
    player.key(pygame.K_RETURN)
    assert player.navigation.match.players == ("human", "admiral:sniper")
    assert player.battle.setting.title.startswith("Action off")


def test_quick_battle_is_generated_once_a_battle_has_been_finished():
    player = Player().click("Quick battle")
    assert player.battle.setting.title == "First contact"
    finished = Player.in_battle("void/duel", ("officer", "officer"))
    assert finished.battle.outcome
    finished.navigation.match.autosave.wait()
    assert Player().click("Quick battle").battle.setting.title.startswith("Action off")


def test_the_mission_is_on_screen():
    player = Player.in_battle("modules/last-stand")
    assert "survive" in player.text().lower()


@pytest.mark.parametrize("scenario", ["solar/relief", "void/pilgrimage", "flotilla/prize"])
def test_a_mission_can_be_taken_into_the_lab_and_played_from_there(scenario):
    player = Player.in_battle(scenario, ("human", "cadet"))
    match = player.navigation.match
    player.key(pygame.K_l).wait().click("Play from here").instantly().wait()
    assert player.navigation.match is not match
    assert missions(player.battle.view(0)) == missions(match._battle.view(0))


def test_a_hint_to_board_gives_the_chance_of_a_capture():
    raider, prize = (vessel("Mule", crew=crew(*["security"] * it)) for it in (6, 1))
    drill = action([("a", raider, (0, 1))], [("b", prize, (0, 0))]).set("b", ShieldPool, points=0)
    board = offers(drill.view("a"), "a", [Group.BOARD])[0].default.order
    assert "captures" in _what_it_does(drill.view("a"), board)
