from components.crew import Duty
from components.modules import Condition
from components.power import Power
from systems.power.allocation import SetPower, UsePreset
from systems.power.supply import free_power, supply
from tests.staging import design, duel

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
