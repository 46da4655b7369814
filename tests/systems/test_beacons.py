import pytest

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.map import Position
from components.numbers import TableNumbers
from components.sight import Cloaked
from components.victory import Beacons, Ending
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.files import CatalogError
from systems.core.beacon_places import beacons
from systems.core.state import Change
from systems.objectives.beacons import forces, taker
from tests.support.battles import ScriptedBattle, design, label, scenario

FAR = (0, -8)


def fleets(ours, theirs, **options):
    """Each ship is (cost, place)."""
    listed = (
        [(f"{side}{n}", design(cost=cost), at) for n, (cost, at) in enumerate(ships)]
        for side, ships in (("a", ours), ("b", theirs))
    )
    return ScriptedBattle(*listed, **({"beacon": (0, 0)} | options))


def points_after(drill, rounds):
    for _ in range(rounds):
        drill.finish_round()
    return drill.get(BATTLE, Beacons).points


def jumping(*places):
    return {"beacons": [{"at": label(it), "jumps": True} for it in places]}


@pytest.mark.parametrize(
    ("ours", "theirs", "points"),
    [
        ([(10, (0, 1))], [(99, (0, -2))], (1, 0)),
        ([(10, (0, 1)), (10, (1, 0))], [(19, (0, 0))], (1, 0)),
        ([(10, (0, 1)), (10, (1, 0))], [(20, (0, 0))], (0, 0)),
        ([(10, (0, 1)), (10, (1, 0))], [(21, (0, 0))], (0, 1)),
        ([(10, (0, 1)), (12, (0, 1))], [(15, (0, 0))], (0, 1)),
        ([(10, (0, 1)), (16, (0, 1))], [(15, (0, 0))], (1, 0)),
    ],
)
def test_the_greater_force_within_1_au_scores_from_round_2(ours, theirs, points):
    drill = fleets(ours, theirs)
    assert points_after(drill, 1) == (0, 0)
    assert points_after(drill, 1) == points


def test_a_shared_hex_counts_for_whoever_was_there_first_until_it_leaves():
    drill = fleets([(10, (0, 1))], [(30, (0, 2))]).move("b0", (0, 1))
    assert forces(drill.world, ORIGIN) == {0: 10}
    drill.finish_round().move("a0", (1, 0))
    assert forces(drill.world, ORIGIN) == {0: 10, 1: 30}


def test_a_cloaked_ship_neither_counts_nor_keeps_a_hex():
    view = fleets([(30, (0, 1))], [(10, (0, 1))]).view("a0")
    assert forces(view, ORIGIN) == {0: 30}
    assert forces(view.changed([Change("a0", Cloaked, Cloaked())]), ORIGIN) == {1: 10}


@pytest.mark.parametrize("murk", [{"fog": True}, {"nebulae": [(0, 1), (0, 2)]}])
def test_a_ship_that_counts_is_seen_by_all_and_one_further_out_is_not(murk):
    drill = fleets([(10, (0, 1)), (10, (0, 2))], [(10, FAR)], **murk)
    theirs = drill.battle.view(1)
    assert theirs.has("a0", Position)
    assert not theirs.has("a1", Position)
    assert taker(theirs, ORIGIN) == 0


def test_four_points_and_the_lead_win():
    drill = fleets([(10, (0, 1))], [(10, FAR)])
    assert (points_after(drill, 4), drill.battle.outcome) == ((3, 0), None)
    outcome = drill.finish_round().battle.outcome
    assert (outcome.winner, outcome.ending) == (0, Ending.BEACON)


def test_level_teams_play_on_past_the_goal_and_a_beacon_may_be_worth_more():
    pair = {"beacons": [{"at": label(it), "worth": 2} for it in ((0, 3), (0, -3))]}
    drill = fleets([(10, (0, 4))], [(10, (0, -4))], beacon=None, marks=pair)
    assert (points_after(drill, 3), drill.battle.outcome) == ((4, 4), None)
    drill.move("b0", (0, -5))
    assert (points_after(drill, 1), drill.battle.outcome.winner) == ((6, 4), 0)


def test_a_scenario_may_set_the_goal():
    drill = fleets([(10, (0, 1))], [(10, FAR)], rules={"beacon_goal": 1})
    assert (points_after(drill, 2), drill.battle.outcome.winner) == ((1, 0), 0)


@pytest.mark.parametrize(
    ("start", "winner"), [((4, 3), None), ((5, 3), 0), ((1, 0), None), ((2, 0), 0)]
)
def test_a_scenario_may_ask_for_a_lead_as_well_as_a_goal(start, winner):
    drill = fleets([(10, (0, 1))], [(10, FAR)], rules={"beacon_goal": 3, "beacon_lead": 3})
    drill.set(BATTLE, Beacons, points=start)
    points_after(drill, 2)
    assert (drill.battle.outcome and drill.battle.outcome.winner) == winner


def test_a_battle_that_began_under_the_rule_of_being_alone_keeps_it():
    def first_round(theirs):
        drill = fleets([(30, (0, 1))], [(10, theirs)])
        drill.set(BATTLE, TableNumbers, beacon_by_force=False, beacon_first_round=1)
        return points_after(drill, 1)

    assert (first_round((0, -1)), first_round(FAR)) == ((0, 0), (1, 0))


def test_a_jumping_beacon_scores_where_it_is_and_then_goes_where_it_said():
    drill = fleets(
        [(10, (0, 3))], [(10, FAR)], beacon=None, marks=jumping((0, 2)), opening_rolls=[1]
    )
    (announced,) = beacons(drill.world)
    assert beacons(drill.finish_round().world) == (announced,)
    drill.end("a0").end("b0", 1)
    assert drill.get(BATTLE, Beacons).points == (1, 0)
    assert beacons(drill.world)[0].hex == announced.next


@pytest.mark.parametrize("starts", [[(0, 2), (0, -2)], [(0, -2), (2, 0), (-2, 2)]])
@pytest.mark.parametrize("seed", range(8))
def test_jumps_are_3_au_to_open_space_2_to_4_au_out_and_stay_even(starts, seed):
    planets = [Hex(3, -1), Hex(-1, -2), Hex(2, 1)]
    ships = ([(name, design(), at)] for name, at in (("a", (0, 8)), ("b", FAR)))
    contents = deploy(scenario(*ships, planets=planets, marks=jumping(*starts)))
    listed = beacons(Battle.begin(contents, seed).view(0))
    for beacon in listed:
        assert beacon.hex.distance(beacon.next) == 3
        assert 2 <= beacon.next.distance(ORIGIN) <= 4
        assert beacon.next not in planets
    assert len({it.next for it in listed}) == len(starts)
    assert [sum(axis) for axis in zip(*(it.next for it in listed), strict=True)] == [0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"marks": jumping((0, 2))}, "beacon or beacons, not both"),
        ({"beacon": None, "marks": jumping((0, 2), (0, 2))}, "two beacons at I11"),
        ({"planets": [(0, 0)]}, "the beacon at I9 is inside a planet"),
    ],
)
def test_impossible_beacons_are_named(options, message):
    with pytest.raises(CatalogError, match=message):
        fleets([(10, (0, 1))], [(10, FAR)], **options)
