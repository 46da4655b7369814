"""The tables of the map that the playouts use agree with the rules."""

from itertools import product

import numpy as np
import pytest

from components.hexes import ORIGIN
from components.map import Position
from game.ai.lookahead.board import BLOCKED, FARTHEST, IN_COVER, board_round
from game.ai.lookahead.lanes import lanes_on
from systems.movement.crossfire import Flankers
from systems.movement.geometry import Geometry
from systems.movement.paths import approaches
from tests.support.random_play import begin


@pytest.mark.parametrize("name", ["void/fleet", "solar/fleet", "modules/fleet"])
def test_the_board_agrees_with_the_rules_of_sight_and_movement(name):
    geometry = Geometry.of(begin(name, 0).view(0))
    board = board_round(geometry, ORIGIN)
    for one, other in product(board.hexes[::5], board.hexes):
        bearing = geometry.bearing(Position(one), Position(other))
        usual = min(bearing.distance, FARTHEST) + IN_COVER * bearing.cover
        seen = board.sighting[board.index[one], board.index[other]]
        assert min(seen, BLOCKED) == (usual if bearing.clear else BLOCKED)
    for start in board.hexes[::9]:
        reach = {board.hexes[it] for it in np.flatnonzero(board.flight[board.index[start]] <= 3)}
        assert reach - {start} == {*approaches(geometry, frozenset([start]), 3, frozenset())}


@pytest.mark.parametrize("name", ["void/fleet", "solar/fleet"])
def test_the_lanes_agree_with_the_rule_that_a_move_stops_at_an_enemy(name):
    geometry = Geometry.of(begin(name, 0).view(0))
    board = board_round(geometry, ORIGIN)
    lanes, ends = lanes_on(board), np.arange(len(board.hexes))[:, None]
    for at, speed in product(range(0, len(board.hexes), 9), (1, 2, 4)):
        start, here = np.array([at]), board.hexes[at]
        for foe in np.flatnonzero(board.distance[at] <= 5):
            barriers = lanes.barriers(start, np.array([[foe]]), np.array([[True]]))
            reached = np.flatnonzero(lanes.reaches(np.array([speed]), start, ends, barriers))
            ruled = approaches(geometry, frozenset([here]), speed, frozenset([board.hexes[foe]]))
            assert {board.hexes[it] for it in reached} == {here, *ruled}


@pytest.mark.parametrize("name", ["void/fleet", "solar/fleet"])
def test_the_board_agrees_with_the_rule_of_crossfire(name):
    geometry = Geometry.of(begin(name, 0).view(0))
    board = board_round(geometry, ORIGIN)
    (sides, facing), at = board.flanks(2), board.index
    for target in board.hexes[::7]:
        near = [it for it in board.hexes if it.distance(target) <= 3]
        for one, ally in product(near, near):
            bearing = geometry.bearing(Position(one), Position(target), Flankers((ally,), 2))
            found = sides[at[target], at[one]] & facing[at[target], at[ally]]
            assert bool(found) == (bearing.crossfire and bearing.clear)
