import pytest

from components.crew import Duty, Health
from components.hexes import Hex
from components.map import Position
from components.modules.parts import Condition
from components.power import Power
from components.victory import Fate, Lost
from systems.movement.moves import Face, Move, Withdraw
from systems.power.modules.allocation import SetPower
from systems.power.modules.supply import supply
from tests.support.battles import BASICS, ScriptedBattle, design, duel


def farthest(drill, boost):
    start = drill.get("a", Position).hex
    return max(start.distance(h) for h, route in drill.reach("a").items() if route.boost == boost)


@pytest.mark.parametrize(
    ("kind", "speed", "power"), [("basic", 1, 10), ("speedy", 2, 10), ("workhorse", 1, 20)]
)
def test_the_three_engines(kind, speed, power):
    drill = duel(design(engine={"kind": kind, "space": 10}), distance=4)
    assert supply(drill.world, "a") == power
    assert [farthest(drill, boost) for boost in (0, 1, 2)] == [speed, speed + 1, speed + 2]
    assert max(route.boost for route in drill.reach("a").values()) == 2


def test_a_long_move_borrows_overpower_and_returns_it_next_activation():
    # Seven power: six systems and one point of overpower.
    drill = duel(design(engine={"kind": "basic", "space": 7}), distance=5)
    drill.give(SetPower("a", "a/blaster", 2)).move("a", (0, 3))
    assert (drill.get("a/engine", Power).points, drill.get("a/blaster", Power).points) == (2, 1)
    drill.finish_round().view("a")
    assert (drill.get("a/engine", Power).points, drill.get("a/blaster", Power).points) == (1, 2)


def test_power_spent_on_a_shot_cannot_also_move_the_ship():
    drill = duel(design(engine={"kind": "basic", "space": 7}), distance=5)
    drill.give(SetPower("a", "a/blaster", 2)).fire("a", "blaster", "b", 1)
    assert {route.boost for route in drill.reach("a").values()} == {0}


def test_asteroids_cost_two_but_one_hex_is_always_allowed():
    drill = duel(distance=5, asteroids=[(0, 4)])
    reach = drill.reach("a")
    assert reach[Hex(0, 4)].boost == 0
    assert reach[Hex(0, 3)].boost == 2


def test_planets_and_the_edge_cannot_be_entered():
    drill = duel(distance=8, planets=[(0, 7)])
    assert Hex(0, 7) not in drill.reach("a")
    assert drill.refusal(Move("a", (Hex(0, 9),), 3)) == "The path leaves open space"


def test_an_enemy_hex_ends_a_move():
    drill = duel(distance=1)
    assert Hex(0, 0) in drill.reach("a")
    assert "ends the move" in drill.refusal(Move("a", (Hex(0, 0), Hex(0, -1)), 0))


def test_a_ship_moves_once():
    drill = duel(distance=5).move("a", (0, 4))
    assert drill.refusal(Move("a", (Hex(0, 3),), 0)) == "Already moved"


def test_running_away_shows_the_stern():
    drill = duel(distance=3)
    legal = [f for f in range(6) if not drill.refusal(Move("a", (Hex(0, 4),), f))]
    assert legal == [2, 3, 4]


def test_the_default_facing_is_the_best_for_the_nearest_enemy():
    drill = duel(distance=4).move("a", (1, 3))
    assert drill.get("a", Position).facing == 0


def test_a_ship_that_stays_turns_sixty_degrees_and_no_more():
    drill = duel().give(Face("a", 1))
    assert drill.refusal(Face("a", 2))
    assert not drill.refusal(Face("a", 5))
    assert not drill.reach("a")


@pytest.mark.parametrize(
    ("entity", "kind", "fields", "reason"),
    [
        ("a/engine", Condition, {"damage": 1}, "The engine is damaged"),
        ("a/cockpit", Condition, {"damage": 1}, "No pilot at a working cockpit"),
        ("a/crew-1", Duty, {"station": None}, "No pilot at a working cockpit"),
    ],
)
def test_what_stops_a_ship(entity, kind, fields, reason):
    assert duel().set(entity, kind, **fields).refusal(Move("a", (Hex(0, 1),), 0)) == reason


def test_an_autopilot_flies_without_a_pilot():
    drill = duel(design(modules=[*BASICS, "autopilot"], crew=[{}]), distance=5).move("a", (0, 2))
    assert drill.get("a", Position).hex == (0, 2)


def test_someone_takes_over_from_a_fallen_pilot():
    drill = duel().set("a/crew-1", Health, points=0)
    assert drill.reach("a")
    assert drill.get("a/crew-2", Duty).station == "a/cockpit"


def test_withdrawing_is_from_the_edge_only():
    assert duel(distance=7).refusal(Withdraw("a")) == "Only from the edge of the map"
    fleet = [("a", design(), (0, 8)), ("c", design(), (0, 5))]
    drill = ScriptedBattle(fleet, [("b", design(), (0, 0))]).give(Withdraw("a"))
    assert drill.get("a", Lost).fate is Fate.WITHDRAWN
    assert drill.find("a", Position) is None
    assert drill.battle.sides_to_act() == [1]
