"""What the review makes of a battle."""

import pytest

from components.hull import Hull
from components.map import Position
from components.shields import ShieldPool
from components.turns import Activated
from components.void.ship import DisabledSystems
from game.ai.advice import PlannedActivation, adviser, plan_activation
from game.battle.activations import activations
from game.battle.battle import Battle
from game.lab.review import (
    Mistake,
    Swing,
    _as_played,
    _costliest,
    _usual_chances,
    _with_other_dice,
    review,
)
from game.lab.review_words import planned_in_words, played_in_words, risk_in_words
from systems.core.offers import Group, offers
from systems.crew.flotilla.support_rolls import Burn
from systems.movement.solar import HoldSteady
from systems.movement.void.manoeuvres import BurnHard
from systems.rounds.activations import Activate, EndActivation
from tests.ai.test_officer_flotilla import POSITIONS
from tests.support.battles import ScriptedBattle, design, duel, label
from tests.support.flotilla import action, crew, vessel
from tests.support.plans import shot_and_beacon
from tests.support.solar import FAIL, clash, hands, starship
from tests.support.void import PASS, bare, meeting


@pytest.mark.parametrize("by_drone", [True, False])
def test_a_ship_that_fired_by_drone_or_on_a_ship_that_it_found_did_not_hold_its_fire(by_drone):
    own = design(weapons=[], drones=["laser"]) if by_drone else design()
    drill = duel(own, distance=2, nebulae=[] if by_drone else [(0, 0)])
    if by_drone:
        drill.end("a", 1)
    else:
        drill.move("a", (0, 1)).fire("a", "blaster", "b", 1)
    played = activations(drill.battle.record())[0]
    plan = _as_played(adviser().value(played.seen, "a"), [it for _, it in played.orders])
    assert played_in_words(played, plan).endswith("and fired on b")


def test_a_shot_before_a_move_is_told_in_that_order():
    drill = duel().fire("a", "blaster", "b", 1).move("a", (0, 3))
    played = activations(drill.battle.record())[0]
    plan = _as_played(adviser().value(played.seen, "a"), [it for _, it in played.orders])
    assert played_in_words(played, plan) == f"fired on b and moved to {label((0, 3))}"


def test_the_short_advice_names_the_burn_that_its_move_needs():
    view = POSITIONS[Burn]().view("a")
    assert planned_in_words(view, plan_activation(view, 0)).endswith("fires on b, after Engines")


def test_a_boarding_is_part_of_what_was_played():
    raider, prize = (vessel("Mule", crew=crew(*["security"] * it)) for it in (6, 1))
    drill = action([("a", raider, (0, 1))], [("b", prize, (0, 0))]).set("b", ShieldPool, points=0)
    battle = Battle(drill.battle.snapshot(), lambda sides: sides)
    battle.submit(0, Activate("a"))
    battle.submit(0, offers(battle.view(0), "a", [Group.BOARD])[0].default.order)
    battle.submit(0, EndActivation("a"))
    played = activations(battle.record())[0]
    plan = _as_played(adviser().value(played.seen, "a"), [it for _, it in played.orders])
    assert played_in_words(played, plan).endswith(", made no attack and fought aboard b")


def test_a_chance_that_was_passed_over_twice_in_a_round_is_marked_once():
    def mistake(place, number, ship, cost):
        better = PlannedActivation(ship, None, (), (), "foe", False, None, None)
        return Mistake(Swing(place, number, "", 0, (), (), ()), cost, "", better, "", "")

    made = (
        (1, 2, "a", 0.2),
        (2, 2, "a", 0.3),
        (3, 2, "b", 0.1),
        (4, 3, "a", 0.05),
        (5, 4, "a", 0.04),
    )
    assert [it.swing.place for it in _costliest(mistake(*it) for it in made)] == [2, 3, 4]


def test_a_miss_is_put_down_to_the_dice():
    def dice(*rolls):
        drill = duel(design(weapons=["halberd"]), distance=1, round_limit=3)
        drill.fire("a", "halberd", "b", *rolls)
        while not drill.battle.outcome:
            drill.finish_round()
        return review(drill.battle.record(), []).swings[0]

    miss, hit = dice(1), dice(20, 4, 3)
    assert miss.choice == hit.choice
    assert miss.dice[0] < 0 < hit.dice[0]


def test_a_question_that_only_other_dice_raise_does_not_cut_the_activation_short():
    drill = meeting(b=bare("shrine")).shoot(1, PASS).end("a")
    played = activations(drill.battle.record())[0]
    ends = [_with_other_dice(played, seed) for seed in range(20)]
    assert any(it.get("b", DisabledSystems).disabled for it in ends)
    assert all(it.has("a", Activated) for it in ends)


def test_a_burn_that_fails_with_other_dice_is_not_taken_for_a_choice_to_stay():
    drill = meeting(distance=5).give(BurnHard("a"), PASS).move("a", (0, 2)).end("a")
    played = activations(drill.battle.record())[0]
    ends = [_with_other_dice(played, seed) for seed in range(20)]
    assert {it and it.get("a", Position).hex for it in ends} == {None, (0, 2)}


def test_a_mistake_is_judged_on_what_the_player_could_see():
    def mistakes(where):
        drill = ScriptedBattle(
            [("a", design(), (0, 3))],
            [("b", design(), where)],
            fog=True,
            beacon=(0, 0),
            round_limit=3,
        )
        while not drill.battle.outcome:
            drill.finish_round()
        return [(it.cost, it.better) for it in review(drill.battle.record(), [0]).mistakes]

    assert mistakes((-7, 0)) == mistakes((7, -7)) != []


@pytest.mark.parametrize("steadies", [True, False])
def test_a_last_shot_is_a_mistake_only_if_the_ship_did_not_hold_steady_for_it(steadies):
    unarmed = starship(weapons=[], crew=hands("pilot"))
    drill = clash(starship(crew=hands("pilot", "gunner")), unarmed, distance=1, round_limit=1)
    drill.set("b", Hull, points=1).set("a", Hull, points=10)
    if steadies:
        drill.give(HoldSteady("a"))
    drill.fire("a", "laser", "b", FAIL).finish_round()
    assert bool(review(drill.battle.record(), [0]).mistakes) != steadies


def test_advice_that_waits_on_a_roll_gives_its_odds():
    """Its Navigation has three dice, and each succeeds 1 time in 3."""
    view = POSITIONS[Burn]().view("a")
    words = risk_in_words(view, plan_activation(view, 0).plan)
    assert words.startswith(f"The dice allow that {1 - (2 / 3) ** 3:.0%} of the time. If not, ")


def test_a_roll_that_decides_the_battle_is_tried_until_its_odds_show(monkeypatch):
    """The first eight falls of the dice flatter a shot that wins 1 time in 8."""
    falls = iter([1, 1, 1, 0, 0, 0, 0, 0, *[0] * 16, *[1, 0, 0, 0, 0, 0, 0, 0] * 9])
    monkeypatch.setattr("game.lab.review.chances_to_win", lambda _: [it := next(falls), 1 - it])
    (played,) = activations(duel().end("a").battle.record())[:1]
    assert _usual_chances(played) == pytest.approx([1 / 8, 7 / 8], abs=0.01)


def test_a_move_after_a_miss_is_judged_knowing_of_the_miss():
    drill = shot_and_beacon(hull=4, beacon=(0, -2))
    planned = plan_activation(drill.battle.view(0), 0)
    drill.give(planned.first).fire("a", "halberd", "b", 1)
    hinted = plan_activation(drill.view("a"), 0).path[-1]
    assert hinted != planned.path[-1]
    drill.move("a", hinted).finish_round()
    assert not review(drill.battle.record(), [0]).mistakes
