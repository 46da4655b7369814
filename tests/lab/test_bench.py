import csv
import io
from dataclasses import replace
from fractions import Fraction

import pytest

from components.hexes import Hex
from components.space import Position
from game.battle.battle import Battle
from game.battle.verification import first_difference
from game.catalog.library import load_ship, ship_ids
from game.lab.bench import Bench, ImpossibleError, Terrain
from game.lab.curves import as_csv, curves
from game.lab.knobs import knobs, turned
from game.lab.trials import endurance, roll_once
from systems.core.offers import Group
from tests.playing import begin, random_orders
from tests.staging import design


def raiders():
    return Bench.of_designs(load_ship("modules/raider"), load_ship("modules/raider"))


def set_knob(bench, ship, label, value):
    return turned(bench, ship, next(it for it in knobs(bench, ship) if it.label == label), value)


def test_the_curves_fall_as_the_source_says():
    blaster, _, torpedo = curves(raiders())
    # Maneuver 7 is 14 faces of the d20, less 1 or 2 an AU, and a 20 always hits.
    assert [odds.hit * 20 for odds in blaster.odds[:4]] == [14, 13, 12, 11]
    assert [odds.hit * 20 for odds in torpedo.odds[5:9]] == [4, 2, 1, 1]
    assert blaster.odds[4].wear == pytest.approx(0.5 * 3.5)


def test_crew_power_and_shields_change_the_odds():
    bench = raiders()
    bench = set_knob(bench, bench.attacker, "Gunner bonus", 3)
    bench = set_knob(bench, bench.attacker, "Blaster 1 power", 2)
    bench = set_knob(bench, bench.target, "Pilot skill", 1)
    bench = set_knob(bench, bench.target, "Shields power", 0)
    odds = bench.attack.forecast(bench.view)
    assert odds.hit == Fraction(12, 20)
    assert odds.wear == pytest.approx(0.6 * 5.5)


@pytest.mark.parametrize("ship", ship_ids())
def test_every_knob_of_every_ship_turns_to_both_ends_or_says_why(ship):
    bench = Bench.of_designs(load_ship(ship), load_ship(ship))
    for place, knob in enumerate(knobs(bench, bench.attacker)):
        for value in {knob.values[0], knob.values[-1]} - {knob.value}:
            try:
                changed = turned(bench, bench.attacker, knob, value)
            except ImpossibleError:
                assert knob.label.endswith("power")
                continue
            same = [it for it in knobs(changed, bench.attacker) if it.label == knob.label]
            assert same[0].value == value, (place, knob.label)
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
    bench = change(raiders())
    assert bench.refusal(bench.attack) == reason


def test_a_ship_and_a_planet_cannot_share_a_hex():
    bench = raiders().painted(Hex(0, 0), Terrain.PLANET)
    with pytest.raises(ImpossibleError, match="inside a planet"):
        bench.moved(bench.target, Hex(0, 0))
    with pytest.raises(ImpossibleError, match="already is"):
        bench.painted(Hex(2, -1), Terrain.PLANET)


def test_a_torpedo_is_rolled_through_to_its_arrival():
    bench, faces = raiders(), [20, 5, 6]
    lines = roll_once(replace(bench, weapon="raider-1/torpedo"), lambda _: faces.pop(0))
    assert [line.roll.faces for line in lines if line.roll] == [(20,), (5, 6)]
    assert lines[-1].words == "Raider 2: hull 12 → 1"


def test_the_sampled_rounds_bracket_the_exact_figure():
    """A d6 against 4 HUL alone: out at once on 4 or more, and by the second on 33 in 36."""
    ship = load_ship("void/standard")
    bench = Bench.of_designs(ship, ship).moved("standard-2", Hex(0, 0))
    bench = set_knob(set_knob(bench, bench.target, "Shields", 0), bench.target, "Hull", 4)
    *_, tally = endurance(bench, bench.attack)
    for place, exact in enumerate((1 / 2, 33 / 36)):
        _, low, high = tally.share(place)
        assert low < exact < high < low + 0.11


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", 'Über, "the" Ναυς'])
def test_the_table_opens_in_a_spreadsheet_and_no_name_is_a_formula(name):
    content = as_csv(Bench.of_designs(design(name=name, weapons=["halberd"]), design()))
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
            bench = Bench.of_view(view, order.ship)
            assert bench.view.each(Position) == [
                it for it in view.each(Position) if bench.view.has(it[0], Position)
            ]
            if not bench.play_refusal and played_on < 2:
                copy, played_on = Battle.begin(bench.opening(), 1), played_on + 1
                for its_side, its_order in random_orders(copy, 1):
                    copy.submit(its_side, its_order)
                assert first_difference(copy.record()) is None
        battle.submit(side, order)
    assert played_on
