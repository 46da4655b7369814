import pygame
import pytest

from systems.attacks.firing import Fire
from systems.core.offers import Group
from tests.support.extreme_ships import EXTREMES, face_off
from tests.support.window import Player, text_faults


def aiming(name):
    return Player.going_first(face_off(name), ("human", "turret"))


@pytest.mark.parametrize("name", EXTREMES)
def test_the_card_for_the_heaviest_ships_fills_in_and_says_if_it_is_an_estimate(name):
    player = aiming(name).hover("red")
    assert ("estimate" in player.text()) == bool(player.scene.preview.odds.trials)
    assert not text_faults(player.scene)


def test_too_many_ways_to_follow_are_sampled_close_to_the_truth():
    player = aiming("twenty d60 guns").hover("red")
    assert "estimate: 2,000 trials" in player.text()
    view, volley = player.scene.preview.aim.view, player.scene.preview.odds
    for gun, sampled in zip(player.scene.preview.aim.guns, volley.hits, strict=True):
        exact = Fire("blue", "red", gun.id).first_glance(view)
        assert not exact.trials
        assert sampled == pytest.approx(exact.hit, abs=0.05)


@pytest.mark.parametrize("name", EXTREMES)
def test_every_ready_weapon_keeps_its_key_and_a_button_leads_to_it(name):
    player = Player.going_first(face_off(name), ("human", "turret"), (1280, 720))
    weapons = [it.label for it in player.scene.picker.options.group(Group.ATTACK) if not it.refusal]
    armed = set()
    for key in range(pygame.K_1, pygame.K_9 + 1):
        spot = next((it for it, _ in player.spots().values() if it.key == key), None)
        if spot and spot.name.removeprefix("key for ") in weapons:
            armed.add(player.key(key).scene.picker.armed.label)
            player.key(pygame.K_ESCAPE)
    assert armed >= set(weapons[:6])
    listed = {*player.spots()}
    if "Weapons" in listed:
        listed |= {*player.click("Weapons").spots()}
    assert listed >= set(weapons[:8])
