"""The admiral's search, and the model that it judges by."""

from itertools import product

import numpy as np
import pytest

from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.map import Position
from components.modules.parts import Condition
from components.victory import Beacons
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.board import BLOCKED, FARTHEST, IN_COVER, board_round
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.win_model import chances_to_win
from game.arena.bot_battle import fight
from game.catalog.books import BOOKS, book_info
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship, scenario_from
from systems.movement.crossfire import Flankers
from systems.movement.geometry import Geometry
from systems.movement.paths import approaches
from systems.objectives.beacons import winning_total
from tests.ai.test_officer import activation
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.random_play import begin

FAST = design(engine={"kind": "speedy", "space": 12})


@pytest.mark.parametrize("name", ["void/fleet", "solar/fleet", "modules/fleet"])
def test_the_board_agrees_with_the_rules_of_sight_and_movement(name):
    geometry = Geometry.of(begin(name, 0).view(0))
    board = board_round(geometry, ORIGIN)
    for one, other in product(board.hexes[::5], board.hexes):
        bearing = geometry.bearing(Position(one), Position(other))
        usual = min(bearing.distance, FARTHEST) + IN_COVER * bearing.cover
        seen = board.sighting[board.index[one], board.index[other]]
        assert seen == (usual if bearing.clear else BLOCKED)
    for start in board.hexes[::9]:
        reach = {board.hexes[it] for it in np.flatnonzero(board.flight[board.index[start]] <= 3)}
        assert reach - {start} == {*approaches(geometry, frozenset([start]), 3, frozenset())}


def test_it_gives_up_a_shot_to_stop_the_beacon_point_that_would_lose_the_battle():
    drill = ScriptedBattle(
        [("a", FAST, (0, 4))],
        [("b", design(cost=5), (0, 0)), ("c", design(cost=5), (0, 6))],
        beacon=(0, 0),
        rules={"beacon_goal": 2},
    )
    drill.finish_round().set("battle", Beacons, points=(0, 1))
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(ORIGIN) <= 1


def test_it_stays_on_a_beacon_that_is_about_to_win_it_the_battle():
    drill = duel(FAST, design(weapons=[]), distance=6, beacon=(0, 6), rules={"beacon_goal": 2})
    drill.finish_round().set("battle", Beacons, points=(1, 0))
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(Hex(0, 6)) <= 1


def test_it_takes_the_ship_that_its_fleet_cannot_lose_out_of_reach():
    halberds = design(weapons=["halberd"] * 3)
    drill = ScriptedBattle(
        [
            ("a", design(cost=30, engine={"kind": "speedy", "space": 12}), (0, 1)),
            ("d", design(), (4, 0)),
        ],
        [("b", halberds, (0, 0))],
    )
    drill.set("a", Hull, points=0).set("a/sensors", Condition, damage=12)
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(ORIGIN) >= 4


@pytest.mark.parametrize("rulebook", BOOKS)
def test_an_admiral_that_is_resumed_at_any_order_gives_the_same_one(rulebook):
    battle, bots, past = (
        begin(f"{rulebook}/fleet", 4),
        [make_bot("admiral", 4, 0), make_bot("cadet", 4, 1)],
        [],
    )
    while (sides := battle.sides_to_act()) and len(past) < 30:
        view = battle.view(side := sides[0])
        order = decide(bots[side], view, side)
        if side == 0:
            resumed = make_bot("admiral", 4, 0)
            for earlier in past:
                resumed.recall(earlier)
            assert decide(resumed, view, 0) == order
            past.append(view)
        battle.submit(side, order)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_chances_are_even_in_a_mirror_and_fall_with_harm(rulebook):
    ship = load_ship(book_info(rulebook).cost_estimate.ship)
    drill = duel(ship, ship)
    assert chances_to_win(drill.battle.view(0)) == pytest.approx([0.5, 0.5], abs=0.02)
    ours, theirs = chances_to_win(drill.set("a", Hull, points=1).battle.view(0))
    assert ours < 0.45
    assert ours + theirs == pytest.approx(1)


def test_it_plays_a_map_that_is_wider_than_its_board():
    content = load_scenario("modules/duel").plan.model_dump(exclude_unset=True, mode="json")
    sides = [
        it | {"ships": [{"ship": "modules/frigate", "at": at}]}
        for it, at in zip(content["sides"], ("E20", "AK20"), strict=True)
    ]
    wide = scenario_from(content | {"map": {"radius": 20, "beacon": "U21"}, "sides": sides})
    assert fight(deploy(wide), ["admiral", "turret"], 1).winning_sides == (0,)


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


@pytest.mark.parametrize("points", [(0, 0), (2, 0), (1, 3), (5, 4), (6, 6)])
def test_the_playouts_agree_with_the_rules_on_the_points_that_would_win(points):
    drill = duel(beacon=(0, 0), rules={"beacon_goal": 4, "beacon_lead": 2})
    view = drill.set("battle", Beacons, points=points).view("a")
    short = [winning_total(view, team) - points[team] for team in (0, 1)]
    assert Playouts.of(view).points_short[0].tolist() == short
