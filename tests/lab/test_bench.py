import csv
import io
from dataclasses import replace
from fractions import Fraction

import pytest

from components.hexes import Hex
from components.map import Position
from game.battle.battle import Battle
from game.battle.verification import first_difference
from game.catalog.library import load_ship, ship_ids
from game.lab.controls import controls, with_control_set
from game.lab.range_curves import as_csv, curves
from game.lab.setup import ImpossibleError, LabSetup, Terrain
from game.lab.trials import endurance, roll_once
from systems.core.offers import Group
from systems.core.sliced_work import finish
from tests.support.battles import design
from tests.support.random_play import begin, random_orders


def raiders():
    return LabSetup.of_designs(load_ship("modules/raider"), load_ship("modules/raider"))


def set_knob(setup, ship, label, value):
    return with_control_set(
        setup, ship, next(it for it in controls(setup, ship) if it.label == label), value
    )


def test_the_curves_fall_as_the_source_says():
    blaster, _, torpedo = finish(curves(raiders()))
    # Maneuver 7 is 14 faces of the d20, less 1 or 2 an AU, and a 20 always hits.
    assert [odds.hit * 20 for odds in blaster.odds[:4]] == [14, 13, 12, 11]
    assert [odds.hit * 20 for odds in torpedo.odds[5:9]] == [4, 2, 1, 1]
    assert blaster.odds[4].wear == pytest.approx(0.5 * 3.5)


def test_crew_power_and_shields_change_the_odds():
    setup = raiders()
    setup = set_knob(setup, setup.attacker, "Gunner bonus", 3)
    setup = set_knob(setup, setup.attacker, "Blaster 1 power", 2)
    setup = set_knob(setup, setup.target, "Pilot skill", 1)
    setup = set_knob(setup, setup.target, "Shields power", 0)
    odds = setup.attack.forecast(setup.view)
    assert odds.hit == Fraction(12, 20)
    assert odds.wear == pytest.approx(0.6 * 5.5)


@pytest.mark.parametrize("ship", ship_ids())
def test_every_knob_of_every_ship_turns_to_both_ends_or_says_why(ship):
    setup = LabSetup.of_designs(load_ship(ship), load_ship(ship))
    for place, control in enumerate(controls(setup, setup.attacker)):
        for value in {control.values[0], control.values[-1]} - {control.value}:
            try:
                changed = with_control_set(setup, setup.attacker, control, value)
            except ImpossibleError:
                assert control.label.endswith("power")
                continue
            same = [it for it in controls(changed, setup.attacker) if it.label == control.label]
            assert same[0].value == value, (place, control.label)
            assert changed.refusal(changed.attack) or changed.attack.forecast(changed.view)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda it: it.painted(Hex(0, 0), Terrain.PLANET), "A planet is in the way"),
        (lambda it: it.painted(Hex(2, -1), Terrain.NEBULA), "The target is hidden"),
        (lambda it: set_knob(it, it.attacker, "Blaster 1 damage", 1), "Damaged"),
        (lambda it: set_knob(it, it.target, "Engine damage", 10), "Raider 2 is already out"),
    ],
)
def test_an_impossible_attack_says_why(change, reason):
    setup = change(raiders())
    assert setup.refusal(setup.attack) == reason


def test_a_ship_and_a_planet_cannot_share_a_hex():
    setup = raiders().painted(Hex(0, 0), Terrain.PLANET)
    with pytest.raises(ImpossibleError, match="inside a planet"):
        setup.moved(setup.target, Hex(0, 0))
    with pytest.raises(ImpossibleError, match="already is"):
        setup.painted(Hex(2, -1), Terrain.PLANET)


def test_a_torpedo_is_rolled_through_to_its_arrival():
    setup, faces = raiders(), [20, 5, 6]
    lines = roll_once(replace(setup, weapon="raider-1/torpedo"), lambda _: faces.pop(0))
    assert [line.roll.faces for line in lines if line.roll] == [(20,), (5, 6)]
    assert lines[-1].words == "Raider 2: hull 12 → 1"


def test_the_sampled_rounds_bracket_the_exact_figure():
    """A d6 against 4 HUL alone: out at once on 4 or more, and by the second on 33 in 36."""
    ship = load_ship("void/standard")
    setup = LabSetup.of_designs(ship, ship).moved("standard-2", Hex(0, 0))
    setup = set_knob(set_knob(setup, setup.target, "Shields", 0), setup.target, "Hull", 4)
    *_, tally = endurance(setup, setup.attack)
    for place, exact in enumerate((1 / 2, 33 / 36)):
        _, low, high = tally.share(place)
        assert low < exact < high < low + 0.11


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", 'Über, "the" Ναυς'])
def test_the_table_opens_in_a_spreadsheet_and_no_name_is_a_formula(name):
    content = finish(as_csv(LabSetup.of_designs(design(name=name, weapons=["halberd"]), design())))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["Attacker"] for row in rows} == {name if name[0] == "Ü" else f"'{name}"}
    # Maneuver 10, and 2d4 less a shield of 1.
    assert [rows[2][key] for key in ("Range (AU)", "Hit", "Expected damage")] == [
        "2",
        "0.55",
        "2.2",
    ]
    assert (rows[3]["Hit"], rows[3]["Refused because"]) == ("", "Out of range")


@pytest.mark.parametrize(
    "scenario", ["modules/shadows", "flotilla/three-way", "void/wreckers", "solar/siege"]
)
def test_a_position_from_a_battle_holds_nothing_hidden_and_plays_on_to_its_end(scenario):
    battle, played_on = begin(scenario, 2), 0
    for number, (side, order) in enumerate(
        random_orders(battle, 2, shunned=(Group.LEAVE, Group.JUMP))
    ):
        view = battle.view(side)
        if number % 20 == 19:
            setup = LabSetup.of_view(view, order.ship)
            assert setup.view.each(Position) == [
                it for it in view.each(Position) if setup.view.has(it[0], Position)
            ]
            if not setup.play_refusal and played_on < 2:
                copy, played_on = Battle.begin(setup.opening(), 1), played_on + 1
                for its_side, its_order in random_orders(copy, 1):
                    copy.submit(its_side, its_order)
                assert first_difference(copy.record()) is None
        battle.submit(side, order)
    assert played_on
