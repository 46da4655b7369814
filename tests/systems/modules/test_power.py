import pytest

from components.crew import Duty
from components.hull import Hull
from components.map import Position
from components.modules.parts import Condition
from components.power import Power
from systems.attacks.exposure import Exposure
from systems.attacks.modules.aimed_shots import FireAimed
from systems.crew.modules.repairs import Repair, RepairJob, Trouble
from systems.power.modules.allocation import SetPower
from systems.power.modules.presets import UsePreset
from systems.power.modules.supply import free_power, supply
from tests.support.battles import design, duel

SYSTEMS = ("atmosphere", "gravity", "shields", "engine", "blaster", "sensors")


def points(drill):
    return [drill.get(f"a/{system}", Power).points for system in SYSTEMS]


def with_power(space):
    return duel(design(engine={"kind": "basic", "space": space}))


def test_each_system_takes_one_and_the_controls_none():
    drill = duel()
    assert points(drill) == [1] * 6
    assert free_power(drill.world, "a") == 6
    assert drill.find("a/weapons-control", Power) is None


def test_overpower_has_limits():
    drill = duel()
    assert [bool(drill.refusal(SetPower("a", "a/blaster", n))) for n in (3, 4)] == [False, True]
    assert [bool(drill.refusal(SetPower("a", "a/shields", n))) for n in (5, 6)] == [False, True]


def test_allocation_carries_over():
    drill = duel().give(SetPower("a", "a/shields", 3)).give(SetPower("a", "a/sensors", 0))
    drill.finish_round().view("a")
    assert points(drill) == [1, 1, 3, 1, 1, 0]


def test_a_point_comes_from_overpower_but_never_switches_a_system_off():
    drill = with_power(7).give(SetPower("a", "a/shields", 2)).give(SetPower("a", "a/blaster", 2))
    assert points(drill) == [1, 1, 1, 1, 2, 1]
    assert "No power to spare" in drill.refusal(SetPower("a", "a/blaster", 3))


def test_used_power_stays_put_until_the_next_activation():
    drill = duel().give(SetPower("a", "a/blaster", 2)).fire("a", "blaster", "b", 1)
    assert "used" in drill.refusal(SetPower("a", "a/blaster", 1))
    assert not drill.finish_round().refusal(SetPower("a", "a/blaster", 0))


def test_moving_power_needs_an_operator():
    drill = duel().set("a/crew-2", Duty, station=None)
    assert "engine operator" in drill.refusal(SetPower("a", "a/blaster", 2))
    assert {route.boost for route in drill.reach("a").values()} == {0}


def test_when_power_falls_overpower_goes_first_then_systems_in_order():
    drill = with_power(8).give(SetPower("a", "a/shields", 3))
    drill.set("a/engine", Condition, damage=2)
    assert supply(drill.world, "a") == 6
    # The damaged engine draws nothing itself, which leaves one point of overpower.
    assert points(drill) == [1, 1, 2, 0, 1, 1]
    assert points(drill.set("a/engine", Condition, damage=5)) == [1, 1, 1, 0, 0, 0]
    assert points(drill.set("a/engine", Condition, damage=0)) == [1, 1, 3, 1, 1, 1]


def test_presets():
    assert points(with_power(8).give(UsePreset("a", "Attack"))) == [1, 1, 1, 1, 3, 1]
    assert points(with_power(8).give(UsePreset("a", "Run"))) == [1, 1, 1, 3, 1, 1]
    assert points(with_power(7).give(UsePreset("a", "Defend"))) == [1, 1, 3, 1, 1, 0]


def test_sensors_that_aimed_a_shot_and_gravity_that_steadied_it_stay_put():
    drill = duel(design(crew=[{"station": "blaster"}, {"station": "engine"}]), distance=3)
    drill.set("b", Hull, points=0).give(SetPower("a", "a/sensors", 4))
    drill.give(FireAimed("a", "b", "a/blaster", "b/engine"), 1)
    assert [bool(drill.refusal(SetPower("a", "a/sensors", n))) for n in (3, 2)] == [False, True]
    assert "used" in drill.refusal(SetPower("a", "a/gravity", 0))


def test_sensors_that_found_a_hidden_ship_stay_put():
    drill = duel(distance=3, nebulae=[(0, 0)]).give(SetPower("a", "a/sensors", 3))
    assert "used" in drill.refusal(SetPower("a", "a/sensors", 2))


def test_a_repair_does_not_take_back_power_that_has_been_used():
    ship = design(
        engine={"kind": "basic", "space": 7},
        crew=[{"station": "cockpit"}, {"station": "engine"}, {}],
    )
    drill = duel(ship, distance=6).set("a/weapons-control", Condition, damage=1).move("a", (0, 3))
    drill.give(Repair("a", "a/crew-3", RepairJob(Trouble.DAMAGE, "a/weapons-control")))
    assert points(drill) == [1, 1, 1, 3, 1, 0]


def test_a_loan_comes_back_even_if_other_power_is_moved_meanwhile():
    drill = duel(design(engine={"kind": "basic", "space": 8}), distance=6)
    drill.give(SetPower("a", "a/blaster", 3)).move("a", (0, 3)).give(SetPower("a", "a/sensors", 0))
    drill.finish_round().view("a")
    assert points(drill) == [1, 1, 1, 1, 3, 0]


def test_a_threat_counts_the_power_that_the_enemy_will_have_back():
    drill = duel(design(engine={"kind": "basic", "space": 8}), distance=6)
    view = drill.give(SetPower("a", "a/blaster", 3)).move("a", (0, 3)).view("b")
    [(_, wear)] = Exposure(view, "b").threats(view.get("b", Position))
    assert wear == pytest.approx(8 / 20 * (4.5 + 2 - 1))
