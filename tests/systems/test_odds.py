"""Forecasts against icepool, which shares no code with them."""

from fractions import Fraction

import pytest
from icepool import Vector, d
from icepool import map as each_outcome

from components.hull import Hull
from components.shields import ShieldPool
from game.catalog.library import load_ship
from game.lab.single_attack import try_attacks
from systems.attacks.firing import FireAll
from tests.support.battles import design, duel
from tests.support.flotilla import skirmish

RAIDER, FRIGATE = load_ship("modules/raider"), load_ship("modules/frigate")


def try_attack(*set_up, **state):
    return try_attacks(*set_up, **state)[0]


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}


def hits(maneuver, modifier):
    return d(20).map(lambda face: face == 20 or (face != 1 and face + modifier >= maneuver))


@pytest.mark.parametrize("distance", [0, 2, 7, 20])
@pytest.mark.parametrize("hull", [12, 3])
@pytest.mark.parametrize(
    ("weapon", "penalty", "damage"), [("blaster", 1, (d(8) - 1)), ("torpedo", 2, 2 @ d(8))]
)
def test_one_attack(weapon, penalty, damage, distance, hull):
    odds = try_attack(RAIDER, RAIDER, weapon, distance, hull).odds
    landed = hits(7, -penalty * distance)
    assert odds.hit == landed.probability(True)
    assert odds.hull_loss == chances(landed.if_else(damage.clip(0, hull), 0))
    assert (odds.critical, odds.out) == (0, 0)
    emptied = landed.probability(True) * damage.probability(">=", hull)
    assert odds.surrender == emptied * (2 @ d(6)).probability(">", 8)


def test_at_zero_hull_only_a_heavy_hit_on_the_engine_is_fatal():
    odds = try_attack(RAIDER, RAIDER, "torpedo", 2, hull=0).odds
    assert odds.critical == Fraction(1, 2)
    assert odds.out == Fraction(1, 2) * Fraction(1, 10) * (2 @ d(8)).probability(">=", 10)


def test_a_hit_that_the_shields_stop_strikes_no_module():
    odds = try_attack(RAIDER, RAIDER, "blaster", 0, hull=0, shields=3).odds
    assert odds.critical == Fraction(14, 20) * Fraction(5, 8)


def test_a_volley_follows_flak_through_to_the_later_shots():
    drill = duel(design(weapons=["flak", "blaster", "halberd"])).set("b", Hull, points=9)

    def loss(dropped, blaster, halberd):
        shield = 0 if dropped else 1
        return min(9, max(0, blaster - shield) + max(0, halberd - shield))

    shots = hits(10, -4), hits(10, -2).if_else(d(8), 0), hits(10, 0).if_else(2 @ d(4), 0)
    assert FireAll("a", "b").forecast(drill.view("a")).hull_loss == chances(
        each_outcome(loss, *shots)
    )


def test_a_forecast_counts_the_anti_missile_drone():
    drill = duel(design(weapons=["torpedo"]), design(drones=["anti-missile"]))
    through = hits(10, -4).if_else(d(6) > 4, False)
    assert drill.odds("a", "torpedo", "b").hull_loss == chances(through.if_else(2 @ d(8), 0))


def test_the_range_leaves_drones_and_presets_out():
    odds = try_attack(FRIGATE, FRIGATE, "torpedo", 1).odds
    assert odds.hull_loss[0] == 1 - hits(8 + 2, 1 - 2).probability(True)


def test_a_flotilla_volley_carries_stress_from_the_torpedo_to_the_laser():
    drill = skirmish().set("b", ShieldPool, points=2)
    rolled = d(6).map(lambda face: Vector((face >= 5, face == 1)))

    def laser_after(torpedo):
        successes, ones = torpedo
        warhead = 2 + successes if successes else 0
        return ((2 if ones else 3) @ (d(6) >= 5) + warhead - 2).clip(0, 9)

    assert FireAll("a", "b").forecast(drill.view("a")).hull_loss == chances(
        (3 @ rolled).map(laser_after)
    )
