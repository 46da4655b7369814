import pygame
import pytest

from components.hexes import Hex
from components.map import Position
from components.turns import Deploying
from systems.attacks.firing import ready_guns
from tests.support.battles import design, label, scenario
from tests.support.window import Player

PEOPLE = ("human", "turret")


def meeting(**options):
    fleets = [("a", design(cost=30), (0, 2))], [("b", design(cost=20), (0, -1))]
    return Player.going_first(scenario(*fleets, **options), PEOPLE)


def test_hovering_says_what_standing_there_would_change():
    player = meeting(beacon=(0, 0))
    player.hover(Hex(0, 1))
    assert "takes beacon I9, 30 to 20" in player.scene.hint()
    player.hover(Hex(0, 3))
    assert "beacon" not in player.scene.hint()


@pytest.mark.parametrize(("beacon", "hides"), [((0, 0), False), ((0, -3), True)])
def test_hovering_says_that_a_nebula_hides_a_ship_only_away_from_a_beacon(beacon, hides):
    player = meeting(beacon=beacon, nebulae=[(0, 1)]).hover(Hex(0, 1))
    assert ("nebula: hides a ship" in player.scene.hint()) is hides


def test_hovering_names_a_hazard_and_its_harm():
    player = meeting(marks={"hazards": [{"kind": "storm", "at": [label((0, 1))], "begins": 1}]})
    player.hover(Hex(0, 1))
    assert "Storm as this round ends: d6, and no shields for d2 rounds" in player.scene.hint()


def test_a_click_in_the_zone_places_the_ship_and_one_outside_does_not():
    player = meeting(zones=[(0, 3)])
    player.click(Hex(0, 1))
    assert player.battle.view(0).has("a", Deploying)
    player.click(Hex(1, 3))
    assert player.battle.view(0).get("a", Position).hex == (1, 3)
    assert not player.battle.view(0).each(Deploying)


def test_a_hint_on_where_to_start_does_not_give_the_danger_there_as_its_reason():
    shown = meeting(zones=[(0, 3)]).key(pygame.K_i).wait().text()
    assert "1. Place: " in shown
    assert "First:" not in shown


def test_space_starts_the_battle_as_placed():
    player = meeting(zones=[(0, 3)])
    assert "Start as placed" in player.text()
    player.key(pygame.K_SPACE)
    assert not player.battle.view(0).each(Deploying)
    assert player.battle.view(0).get("a", Position).hex == (0, 2)


def test_one_click_makes_a_beacon_run_and_the_line_first_says_what_it_costs():
    player = meeting(beacon=(4, 2), rules={"beacon_first_round": 1})
    player.hover(Hex(3, 2))
    assert player.scene.hint().startswith("Move to")
    player.hover(Hex(5, 2))
    assert "instead of attacking · takes beacon" in player.scene.hint()
    player.click(Hex(5, 2))
    assert player.battle.view(0).get("a", Position).hex == (5, 2)
    assert not ready_guns(player.battle.view(0), "a")
