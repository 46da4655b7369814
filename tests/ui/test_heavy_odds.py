import pytest

from systems.attacks.firing import Fire
from tests.extremes import EXTREMES, face_off
from tests.ui.driver import Player, text_faults


def aiming(name):
    return Player.going_first(face_off(name), ("human", "turret"))


@pytest.mark.parametrize("name", EXTREMES)
def test_the_card_for_the_heaviest_ships_fills_in_and_says_if_it_is_an_estimate(name):
    player = aiming(name).hover("red")
    assert ("estimate" in player.text()) == bool(player.scene.intent.odds.trials)
    assert not text_faults(player.scene)


def test_too_many_ways_to_follow_are_sampled_close_to_the_truth():
    player = aiming("twenty d60 guns").hover("red")
    assert "estimate: 2,000 trials" in player.text()
    view, volley = player.scene.intent.aim.view, player.scene.intent.odds
    for gun, sampled in zip(player.scene.intent.aim.guns, volley.hits, strict=True):
        exact = Fire("blue", "red", gun.id).first_glance(view)
        assert not exact.trials
        assert sampled == pytest.approx(exact.hit, abs=0.05)
