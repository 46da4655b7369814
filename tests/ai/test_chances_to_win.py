"""The chance to win that a player is shown."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from components.hull import Hull
from components.identity import BATTLE
from components.modules.parts import Condition
from components.shields import ShieldPool
from components.turns import Turn
from components.victory import Beacons
from game.ai.lookahead.win_model import chances_to_win, tempered
from game.catalog.books import BOOKS, book_info
from game.catalog.library import load_ship
from systems.core.state import Change
from tests.support.battles import ScriptedBattle, design, duel


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_chances_are_even_in_a_mirror_and_fall_with_harm(rulebook):
    ship = load_ship(book_info(rulebook).cost_estimate.ship)
    drill = duel(ship, ship)
    view = drill.battle.view(0)
    second = view.changed([Change(BATTLE, Turn, replace(view.one(Turn), team=1))])
    assert fmean(chances_to_win(it)[0] for it in (view, second)) == pytest.approx(0.5, abs=0.02)
    ours, theirs = chances_to_win(drill.set("a", Hull, points=1).battle.view(0))
    assert ours < 0.45
    assert ours + theirs == pytest.approx(1)


def test_a_ship_near_a_beacon_loses_nothing_by_acting_before_the_beacons_score():
    drill = duel(*[design(weapons=[])] * 2, distance=4, beacon=(0, 2))
    assert chances_to_win(drill.move("a", (0, 3)).end("a").view("b"))[0] == pytest.approx(
        0.5, abs=0.02
    )


@pytest.mark.parametrize(("hull", "chance"), [(11, 0.5), (10, 1)])
def test_in_the_last_round_the_score_gives_the_chances_and_a_draw_is_even(hull, chance):
    """Nobody has a gun, and half of a hull of 20 scores."""
    drill = duel(*[design(weapons=[])] * 2, round_limit=1).set("b", Hull, points=hull)
    assert chances_to_win(drill.battle.view(0)) == [chance, 1 - chance]


def test_a_stronger_fleet_has_no_chance_if_it_cannot_stop_the_winning_beacon_point():
    drill = ScriptedBattle(
        [("a", design(weapons=[], cost=60), (0, 6))],
        [("b", design(weapons=[], cost=10), (0, -4))],
        beacon=(0, -4),
        rules={"beacon_goal": 2},
    )
    drill.finish_round().set("battle", Beacons, points=(1, 1)).set("b", Hull, points=1)
    assert chances_to_win(drill.battle.view(0))[0] < 0.02


@pytest.mark.parametrize(("burning", "lost"), [(False, False), (True, True)])
def test_a_ship_that_is_about_to_burn_out_has_no_chance(burning, lost):
    drill = duel(distance=8)
    for ship in "ab":
        drill.set(ship, Hull, points=0)
    drill.end("a").set("a/engine", Condition, damage=9, burning=burning)
    assert (chances_to_win(drill.battle.view(1))[0] == 0) == lost


def test_a_likely_winning_shot_shows_in_the_chances_before_it_is_fired():
    drill = duel(*["void/standard"] * 2, distance=3)
    drill.set("a", Hull, points=1).set("b", Hull, points=1)
    drill.set("a", ShieldPool, points=0).set("b", ShieldPool, points=0)
    assert chances_to_win(drill.battle.view(0))[0] > 0.8


@pytest.mark.parametrize(
    ("shares", "shown"), [((0.9, 0.1), (0.75, 0.25)), ((1, 0), (1, 0)), ((0.5, 0.5), (0.5, 0.5))]
)
def test_half_the_certainty_takes_the_root_of_the_odds(shares, shown):
    assert tempered(np.array(shares), {"certainty": 128}).tolist() == pytest.approx(shown)
