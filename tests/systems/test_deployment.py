import pytest

from components.hexes import Hex
from components.identity import BATTLE
from components.map import Position
from components.turns import Deploying, Turn
from systems.rounds.activations import Activate, EndActivation, RoundBegan
from systems.rounds.deployment import Deploy, KeepPlaces
from tests.support.battles import ScriptedBattle, design


def lined_up(zones=((0, 4), (0, -4)), **options):
    fleets = (
        [(f"{side}{n}", design(), (n, row)) for n in (0, 1)] for side, row in (("a", 4), ("b", -4))
    )
    return ScriptedBattle(*fleets, zones=zones, **options)


def test_teams_take_turns_to_place_a_ship_and_then_round_1_begins():
    drill, turns = lined_up(), []
    for ship, where in (("a1", (0, 3)), ("b0", (0, -5)), ("a0", (0, 4))):
        turns.append(drill.get(BATTLE, Turn).team)
        drill.give(Deploy(ship, Hex(*where)))
    assert (turns, drill.events(RoundBegan)) == ([0, 1, 0], [])
    drill.give(Deploy("b1", Hex(-1, -3)), 6, 5)
    assert [it.number for it in drill.events(RoundBegan)] == [1]
    places = [drill.get(it, Position).hex for it in ("a0", "a1", "b0", "b1")]
    assert places == [(0, 4), (0, 3), (0, -5), (-1, -3)]


def test_one_order_keeps_all_of_a_sides_places():
    drill = lined_up().give(KeepPlaces("a0"))
    assert [ship for ship, _ in drill.world.each(Deploying)] == ["b0", "b1"]
    assert drill.get("a1", Position).hex == (1, 4)


def test_a_side_with_no_zone_waits():
    drill = lined_up(zones=(None, (0, -4)))
    assert drill.battle.sides_to_act() == [1]
    assert drill.battle.refusal(0, Activate("a0")) == "It is not your turn"


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Deploy("a0", Hex(0, 2)), "Only in its zone"),
        (Deploy("a0", Hex(0, 3)), "Only in its zone"),
        (Deploy("a0", Hex(1, 4)), "Another ship is there"),
        (EndActivation("a0"), "The ships are still being placed"),
    ],
)
def test_what_cannot_be_done_while_deploying(order, refusal):
    assert lined_up(planets=[(0, 3)]).refusal(order) == refusal


def test_no_ship_is_placed_once_the_battle_is_under_way():
    assert lined_up(zones=()).refusal(Deploy("a0", Hex(0, 3))) == "It is in place"
