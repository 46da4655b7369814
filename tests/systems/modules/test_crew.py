import pytest

from components.crew import Duty, Health
from components.hull import Hull
from components.modules.parts import Air, Condition, Reactor
from components.power import Power
from components.victory import Lost
from systems.core.common_events import ShipActed
from systems.crew.modules.changing_station import Assign
from systems.crew.modules.repairs import Repair, RepairJob, Trouble
from systems.power.modules.allocation import SetPower
from systems.power.modules.supply import free_power, supply
from tests.support.battles import design, duel

HELM = [{"station": "cockpit"}, {"station": "engine"}]
SENSORS = RepairJob(Trouble.DAMAGE, "a/sensors")


def with_idlers(number, **fields):
    return duel(design(crew=[*HELM, *[{}] * number], **fields))


def damage(drill, part):
    return drill.get(f"a/{part}", Condition).damage


def test_two_people_repair_six_points_in_three_rounds():
    drill = with_idlers(2).set("a/sensors", Condition, damage=6)
    assert [damage(drill.finish_round(), "sensors") for _ in range(3)] == [4, 2, 0]
    assert drill.get("a/sensors", Power).points == 1


def test_idle_crew_put_out_fires_then_mend_life_support_shields_engine_and_weapons():
    drill = with_idlers(1).set("a/sensors", Condition, damage=1, burning=True)
    order = ("atmosphere", "shields", "blaster", "sensors")
    for part in order[:3]:
        drill.set(f"a/{part}", Condition, damage=1)
    assert drill.finish_round().get("a/sensors", Condition) == Condition(damage=1)
    for done in range(1, 5):
        drill.finish_round()
        assert [damage(drill, part) for part in order] == [0] * done + [1] * (4 - done)


@pytest.mark.parametrize("spare", [False, True])
def test_the_log_says_when_a_mended_module_takes_power_from_another(spare):
    drill = with_idlers(1).set("a/sensors", Condition, damage=1)
    drill.give(SetPower("a", "a/shields", 3))
    drill.set("a", Reactor, output=supply(drill.world, "a") - free_power(drill.world, "a") + spare)
    assert drill.end("a").get("a/shields", Power).points == 2 + spare
    told = ["takes power from its shields for the mended sensors"]
    assert [it.words for it in drill.events(ShipActed)] == ([] if spare else told)


def test_a_repair_drone_repairs_only_with_power():
    drill = with_idlers(0, drones=["repair"]).set("a/sensors", Condition, damage=5)
    assert damage(drill.finish_round().finish_round(), "sensors") == 3
    assert damage(drill.give(SetPower("a", "a/repair-drone", 0)).finish_round(), "sensors") == 3


def test_ten_damage_cannot_be_repaired_in_battle():
    drill = with_idlers(1).set("a/sensors", Condition, damage=10)
    assert drill.refusal(Repair("a", "a/crew-3", SENSORS))
    assert damage(drill.finish_round(), "sensors") == 10


def test_each_crew_member_works_a_station_or_repairs_but_not_both():
    drill = (
        duel(distance=5)
        .set("a/sensors", Condition, damage=3)
        .give(Repair("a", "a/crew-1", SENSORS))
    )
    assert damage(drill, "sensors") == 2
    assert not drill.reach("a")
    drill.finish_round().move("a", (0, 4))
    assert "busy" in drill.refusal(Repair("a", "a/crew-1", SENSORS))
    assert "busy" in drill.refusal(Assign("a", "a/crew-1", "a/blaster"))


def test_changing_station_is_free_and_swaps_with_whoever_is_there():
    drill = duel().give(Assign("a", "a/crew-2", "a/cockpit"))
    assert drill.get("a/crew-1", Duty).station == "a/engine"
    assert drill.reach("a")


def test_without_gravity_changing_station_takes_the_activation_and_repairs_take_two():
    drill = with_idlers(1).set("a/sensors", Condition, damage=2).give(SetPower("a", "a/gravity", 0))
    assert not drill.give(Assign("a", "a/crew-3", "a/cockpit")).reach("a")
    assert [damage(drill.finish_round(), "sensors") for _ in range(5)] == [2, 2, 1, 1, 0]


def test_the_air_clock_rises_while_the_recycler_is_off_and_then_falls():
    drill = duel().give(SetPower("a", "a/atmosphere", 0))
    assert [drill.finish_round().get("a", Air).clock for _ in range(2)] == [1, 2]
    drill.give(SetPower("a", "a/atmosphere", 1))
    assert [drill.finish_round().get("a", Air).clock for _ in range(3)] == [1, 0, 0]


def test_a_breach_runs_the_clock_until_two_repairs_close_it():
    drill = with_idlers(1).set("a", Air, clock=5, breach=2)
    assert [drill.finish_round().get("a", Air).clock for _ in range(3)] == [6, 5, 4]


def test_from_ten_on_the_clock_the_crew_works_at_half_pace():
    drill = with_idlers(1).set("a", Air, clock=15).set("a/sensors", Condition, damage=2)
    assert [damage(drill.finish_round(), "sensors") for _ in range(4)] == [2, 1, 1, 0]


@pytest.mark.parametrize(("clock", "cap"), [(9, 30), (10, 25), (20, 20), (50, 5)])
def test_thin_air_caps_hit_points(clock, cap):
    drill = duel(design(modules=["cockpit"], crew=[{"hit_points": 30}])).set(
        "a", Air, clock=clock - 1
    )
    assert drill.finish_round().get("a/crew-1", Health).points == cap


def test_after_six_minutes_nobody_stands():
    drill = duel(design(modules=["cockpit"], crew=[{}])).set("a", Air, clock=59)
    assert drill.finish_round().get("a", Lost).cause == "no crew member stands"


def test_a_gunner_cannot_give_the_same_modifier_twice():
    crew = [{"station": "weapons-control", "attack": 6}, {"station": "blaster-2"}]
    drill = duel(design(weapons=["blaster"] * 2, crew=crew), distance=0).fire(
        "a", "blaster-1", "b", 1
    )
    drill.give(Assign("a", "a/crew-2", "a/blaster-1"))
    assert drill.odds("a", "blaster-2", "b").hit * 20 == 11


def test_crew_who_are_short_of_air_can_still_be_hurt():
    drill = duel().set("b", Hull, points=0).set("b", Air, clock=12).finish_round()
    assert drill.fire("a", "blaster", "b", 20, 6, 1).get("b/crew-2", Health).points == 3
