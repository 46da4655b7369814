from itertools import combinations

import pytest

from components.hexes import Hex, disc
from components.map import Arc, HexMap, Position
from game.catalog.house_rules import HouseRules
from systems.movement.geometry import Geometry, bearing_between, line_is_clear
from tests.support.battles import ScriptedBattle, design

HOME = Hex(0, 0)


@pytest.mark.parametrize(
    ("attacker", "arc"),
    [
        ((0, -3), Arc.FORE),
        ((1, -2), Arc.FORE),  # 30° off the bow
        ((1, -1), Arc.STARBOARD),  # 60°
        ((2, -3), Arc.FORE),  # 41°
        ((3, -4), Arc.STARBOARD),  # 46°
        ((1, 0), Arc.STARBOARD),
        ((1, 1), Arc.AFT),
        ((0, 1), Arc.AFT),
        ((-2, 1), Arc.PORT),
    ],
)
def test_fore_and_aft_are_within_45_degrees(attacker, arc):
    assert arc_of(Position(Hex(*attacker)), Position(HOME, facing=0)) is arc


def test_arcs_turn_with_the_ship():
    assert arc_of(Position(Hex(0, -3)), Position(HOME, facing=3)) is Arc.AFT
    assert arc_of(Position(Hex(0, -3)), Position(HOME, facing=1)) is Arc.PORT


def test_the_latest_arrival_attacks_from_above():
    drill = ScriptedBattle([("a", design(), (0, 1))], [("b", design(), (0, 0))]).move("a", (0, 0))
    assert bearing_between(drill.world, "a", "b").arc is Arc.UP
    assert bearing_between(drill.world, "b", "a").arc is Arc.DOWN


@pytest.mark.parametrize(("away", "astern"), [(1, True), (2, True), (3, False)])
def test_astern_is_the_aft_arc_within_two(away, astern):
    drill = ScriptedBattle([("a", design(), (0, away))], [("b", design(), (0, 0), "north")])
    assert bearing_between(drill.world, "a", "b").astern is astern


def test_a_planet_on_the_line_blocks_it():
    assert not line_is_clear(frozenset({Hex(0, 1)}), HOME, Hex(0, 3))
    assert line_is_clear(frozenset({Hex(1, 1), Hex(0, 4)}), HOME, Hex(0, 3))


@pytest.mark.parametrize("facing", range(6))
def test_a_line_along_a_border_is_blocked_only_by_both_sides(facing):
    left, right = HOME.step(facing), HOME.step((facing + 1) % 6)
    end = left.step((facing + 1) % 6)
    assert line_is_clear(frozenset({left}), HOME, end)
    assert line_is_clear(frozenset({right}), HOME, end)
    assert not line_is_clear(frozenset({left, right}), HOME, end)


def test_the_line_agrees_with_sampling_it_finely_from_either_end():
    planet = Hex(1, 0)

    def passes_through(start, end, shift):
        (x0, y0), (x1, y1) = start.centre, end.centre
        points = ((x0 + (x1 - x0) * n / 200, y0 + (y1 - y0) * n / 200) for n in range(201))
        return any(Hex.at(x + shift, y + 0.3 * shift) == planet for x, y in points)

    for start, end in combinations([h for h in disc(HOME, 2) if h != planet], 2):
        blocked = passes_through(start, end, 1e-4) and passes_through(start, end, -1e-4)
        assert line_is_clear(frozenset({planet}), start, end) is not blocked
        assert line_is_clear(frozenset({planet}), end, start) is not blocked


def arc_of(attacker, target):
    return Geometry(HexMap(9), HouseRules("modules").numbers()[0]).bearing(attacker, target).arc
