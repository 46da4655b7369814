"""Each course and chase is flown again as real orders in a real battle."""

import pytest

from components.flotilla.departments import StandingOrders
from components.flotilla.ship import Drive
from components.hexes import Hex
from components.map import Position
from components.shields import ShieldPool
from components.weapons import Warhead
from game.catalog.library import load_ship
from game.lab.chase import chase, pursuers
from game.lab.course import drawn_to, legs
from game.lab.setup import LabSetup
from game.lab.speeds import jumps_in_words, speed_chart, speed_in_words
from systems.attacks.firing import Fire
from systems.core.sliced_work import finish
from systems.movement.geometry import bearing_between
from systems.movement.moves import Move
from tests.support.battles import ScriptedBattle

SHIPS = ["modules/raider", "flotilla/fighter", "void/standard", "solar/corsair"]


def staged(ours, theirs, here=(0, 4), there=(0, 0), **terrain):
    battle = ScriptedBattle([("a", ours, here)], [("b", theirs, there)], **terrain)
    for ship, _ in battle.world.each(StandingOrders):
        battle.set(ship, StandingOrders, skills=())
    return battle, LabSetup.of_view(battle.view("a"), "a")


def fly(battle, ship, path):
    if path:
        last = (battle.get(ship, Position).hex, *path)[-2]
        battle.give(Move(ship, path, last.facing_to(path[-1])))


@pytest.mark.parametrize("ship", SHIPS)
def test_each_leg_is_a_legal_move(ship):
    """All four fly 2 AU. Seven steps, of which the second costs 2, take five rounds or four."""
    rocks = [] if ship.startswith("void") else [(0, 2)]  # where Void would roll
    battle, setup = staged(ship, ship, there=(3, 0), asteroids=rocks)
    course = drawn_to(setup, (), Hex(0, -3))
    plotted = legs(setup, course)
    assert [len(it.path) for it in plotted] == ([1, 1, 2, 2, 1] if rocks else [2, 2, 2, 1])
    for leg in plotted:
        fly(battle, "a", leg.path)
        assert battle.get("a", Position).hex == leg.end.hex
        assert battle.get("a", Position).facing == leg.end.facing
        assert bearing_between(battle.world, "a", "b").arc == leg.its_arc
        battle.finish_round()


def test_going_back_over_a_course_rubs_it_out():
    _, setup = staged("solar/corsair", "solar/corsair", there=(3, 0))
    course = drawn_to(setup, (), Hex(0, 0))
    assert drawn_to(setup, course, Hex(0, 2)) == (Hex(0, 3), Hex(0, 2))
    assert drawn_to(setup, course, Hex(0, 4)) == ()


@pytest.mark.parametrize("ship", SHIPS)
@pytest.mark.parametrize("runs", [True, False])
def test_a_chase_round_a_planet_is_one_that_the_ships_can_fly(ship, runs):
    battle, setup = staged(ship, ship, here=(0, 5), there=(0, -1), planets=[(0, 2)])
    found, first = finish(chase(setup, "a", runs)), {}
    for number, stage in enumerate(found.stages, 1):
        fly(battle, "a", stage.pursuer)
        assert bearing_between(battle.world, "a", "b").distance == stage.nearest
        for weapon in found.shots.keys() - first.keys():
            if not weapon.endswith("ram") and not battle.refusal(shot := Fire("a", "b", weapon)):
                first[weapon] = number, shot.forecast(battle.view("a")).hit
        fly(battle, "b", stage.quarry)
        battle.finish_round()
    assert first
    assert first == {it: (found.shots[it].round, found.shots[it].odds.hit) for it in first}
    if not runs:
        # The planet makes it 7 steps, at 2 a round.
        assert found.verdict == "Caught in round 4."


@pytest.mark.parametrize(
    ("speed", "verdict"),
    [(0, "arrives in round 1"), (2, "arrives in round 2"), (3, "runs dry in round 2, 2 AU short")],
)
def test_a_torpedo_flies_as_it_does_in_a_battle(speed, verdict):
    """From 5 AU its launch leaves it 2 short. Then it flies 3 AU, twice."""
    battle, _ = staged("flotilla/fighter", "flotilla/fighter", here=(0, 6), there=(0, 1))
    setup = LabSetup.of_view(battle.set("b", Drive, speed=speed or 2).view("a"), "a")
    found = finish(chase(setup, "a/torpedo", runs=bool(speed)))
    assert verdict in found.verdict
    shields = battle.fire("a", "torpedo", "b", 5, 2, 2).get("b", ShieldPool).points
    for stage in found.stages:
        assert battle.world.each(Warhead)
        fly(battle, "b", stage.quarry)
        battle.finish_round()
    assert not battle.world.each(Warhead)
    assert battle.get("b", ShieldPool).points == shields - 3 * ("arrives" in verdict)


def test_a_drone_closes_by_the_difference_in_speed():
    """It flies 2 AU after a ship that stays 5 AU away."""
    setup = LabSetup.of_designs(load_ship("modules/carrier"), load_ship("modules/raider"))
    setup = setup.moved(setup.target, Hex(3, -1))
    found = finish(chase(setup, pursuers(setup)[-1], runs=False))
    assert [it.nearest for it in found.stages] == [3, 1, 0]


@pytest.mark.parametrize(
    ("ship", "line", "speeds"),
    [
        ("modules/raider", "Speedy", [0, 2, 3, 4]),
        ("flotilla/fighter", "Fast", [3, 4, 5, 6, 7]),
        ("void/standard", "Cruising", [2] * 9 + [3] * 6 + [4]),  # ENG 3 to 18
        ("solar/corsair", "Dashing", [2] * 6 + [4] * 5 + [6] * 5),  # Maneuverability 4 to 19
    ],
)
def test_the_speed_chart_follows_the_rules(ship, line, speeds):
    _, setup = staged(ship, ship)
    assert speed_chart(setup.view, "a").lines[line] == speeds
    assert speed_in_words(setup.view, "a")[0] == "2 AU"


def test_a_jump_is_timed_and_a_well_is_marked():
    _, setup = staged("void/standard", "void/standard", there=(4, -4), planets=[(1, 2)])
    assert jumps_in_words(setup.view, "a").startswith("Jump: gone in round 2. In a planet's")
    assert [it.in_a_well for it in legs(setup, drawn_to(setup, (), Hex(-3, 4)))] == [False, False]
    assert legs(setup, (Hex(0, 3),))[0].in_a_well
