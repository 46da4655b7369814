import pytest

from components.hexes import Hex
from components.map import Position
from game.ui.map.annotations import torpedo_outlook
from tests.support.battles import design, duel


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ((0, 0), "Strikes when you end"),
        ((0, -2), "Falls short this time"),
        ((1, 0), "Loses you if unseen"),
    ],
)
def test_the_warning_follows_the_rules_of_flight_and_hiding(where, words):
    drill = duel(design(weapons=["torpedo"]), distance=5, nebulae=[(1, 0)])
    view = drill.fire("a", "torpedo", "b", 20).view("b")  # it is 2 AU off, and flies 3
    assert torpedo_outlook(view, "a/torpedo@1", Position(Hex(*where)))[0] == words
