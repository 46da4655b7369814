"""Doors, gravity tricks, trimmed thrusters, drained power and suffocation."""

from fractions import Fraction

import pytest

from components.hull import Hull
from components.modules.gadgets import GravityPull
from components.modules.parts import Air, Condition, Fittings, Role
from components.power import Power
from components.victory import Fate
from systems.boarding.modules import Teleport
from systems.boarding.parties import disband
from systems.crew.modules.doors_and_gravity import SetGravity, SwitchDoors, VentFires
from systems.crew.modules.stations import maneuver
from systems.hacking.modules import BreakIn, DrainPower
from systems.hazards.modules.fire import fires
from systems.movement.modules.engines import TrimThrusters
from systems.power.modules.allocation import SetPower
from systems.power.modules.presets import UsePreset
from tests.support.battles import design, duel
from tests.support.modules import UNSHIELDED, damage, fate, fitted, hacker, health, power

MARINES = "a/crew-3", "a/crew-4", "a/crew-5"
BOARDER = fitted("teleporter", hands=[{}] * 3)


def boarded(room=None, modules=("door-shielding",)):
    """Three boarders on "b", which has two crew and unpowered doors."""
    drill = duel(BOARDER, fitted(*modules, basics=UNSHIELDED), 0)
    for doors in drill.get("b", Fittings).of(Role.DOORS):
        drill.set(doors, Power, wanted=0)
    return drill.give(Teleport("a", "b", MARINES, room))


def test_venting_puts_out_every_fire_for_five_on_the_air_clock_and_needs_no_power():
    drill = duel(fitted("door-shielding")).set("a/door-shielding", Power, wanted=0)
    assert drill.refusal(VentFires("a")) == "Nothing is burning"
    drill.set("a/blaster", Condition, burning=True).set("a/sensors", Condition, burning=True)
    drill.give(VentFires("a"))
    assert (fires(drill.world, "a"), drill.get("a", Air).clock) == ((), 5)


@pytest.mark.parametrize("modules", [(), ("door-shielding",)])
def test_there_is_no_venting_without_door_control_that_works(modules):
    drill = duel(fitted(*modules)).set("a/blaster", Condition, burning=True)
    for module in modules:
        drill.set(f"a/{module}", Condition, damage=1)
    assert drill.refusal(VentFires("a")) == "It has no door control that works"


def test_behind_locked_doors_one_boarder_fights_and_none_sabotages():
    # Open: two pairs miss, and the third boarder does 3 to the engine.
    drill = boarded().end("a", 1, 1, 1, 1, 3).set("b/engine", Condition, damage=0)
    drill.give(SwitchDoors("b")).end("b").end("a", 1, 1)
    assert damage(drill, "b/engine") == 0


@pytest.mark.parametrize(("face", "hurt"), [(15, False), (16, True)])
def test_under_heavy_gravity_a_boarder_needs_sixteen(face, hurt):
    drill = boarded().end("a", 1, 1, 1, 1, 1).give(SetGravity("b", GravityPull.HEAVY)).end("b")
    drill.end("a", face, *[2] * hurt, 1, 1, 1, 1)
    assert health(drill, "b") == [6 if hurt else 8, 8]


def test_a_module_is_off_while_boarders_hold_it_and_is_the_one_that_they_wreck():
    drill = boarded("b/blaster")
    assert power(drill, "b/blaster") == 0
    assert damage(drill.end("a", 1, 1, 1, 1, 3), "b/blaster") == 3


def test_it_works_again_once_they_have_gone():
    drill = boarded("b/sensors").edit(lambda table: disband(table, "b", "a"))
    assert power(drill, "b/sensors") == 1


def test_sideways_gravity_doubles_a_repair_and_spoils_the_aim():
    drill = duel(fitted(hands=[{}])).set("a/sensors", Condition, damage=5)
    plain = drill.odds("a", "blaster", "b").hit
    drill.give(SetGravity("a", GravityPull.SIDEWAYS))
    assert plain - drill.odds("a", "blaster", "b").hit == Fraction(2, 20)
    assert damage(drill.end("a"), "a/sensors") == 3
    assert drill.odds("a", "blaster", "b").hit == plain


def test_the_gravity_cannot_be_turned_after_a_shot():
    drill = duel().fire("a", "blaster", "b", 1)
    assert "relied on" in drill.refusal(SetGravity("a", GravityPull.SIDEWAYS))


def test_trimming_takes_two_more_power_for_two_maneuver_until_the_next_activation():
    drill = duel().give(TrimThrusters("a"))
    assert (power(drill, "a/engine"), maneuver(drill.world, "a")) == (3, 12)
    assert not drill.reach("a")
    drill.view("b")
    assert maneuver(drill.world, "a") == 12
    assert maneuver(drill.view("a"), "a") == 10


def test_trimming_needs_the_operator_and_the_power():
    pilot_alone = design(crew=[{"station": "cockpit"}, {}])
    assert duel(pilot_alone).refusal(TrimThrusters("a")) == "It needs an engine operator"
    weak = design(engine={"kind": "basic", "space": 7})  # six systems, and one point over
    assert duel(weak).refusal(TrimThrusters("a")) == "Needs 3 power"


def test_a_hacker_drains_four_power_through_the_next_activation():
    drill = duel(hacker(), design(engine={"kind": "basic", "space": 7}))
    drill.give(BreakIn("a", "b"), 1).finish_round().give(DrainPower("a", "b"), 1)
    # Three points are left, for the air, the gravity and the shields.
    parts = "atmosphere", "gravity", "shields", "engine", "blaster", "sensors"
    assert [power(drill, f"b/{it}") for it in parts] == [1, 1, 1, 0, 0, 0]
    assert power(drill.end("b"), "b/blaster") == 1


def test_a_breach_with_no_recycler_suffocates_the_crew_in_six_rounds():
    drill = duel(round_limit=20).set("b/atmosphere", Condition, damage=10).set("b", Air, breach=2)
    for _ in range(4):
        drill.finish_round()
    assert (drill.get("b", Air).clock, health(drill, "b")) == (40, [8, 8])
    assert health(drill.finish_round(), "b") == [5, 5]
    assert fate(drill.finish_round(), "b") is Fate.OUT


def on_attack(ship):
    return duel(ship).give(UsePreset("a", "Attack"))


@pytest.mark.parametrize(
    "module", ["teleporter", "fire-suppression", "door-shielding", "science-station", "cloak"]
)
def test_a_preset_gives_nothing_to_what_cannot_act(module):
    ship = fitted(module, engine={"kind": "basic", "space": 30})
    assert power(on_attack(ship), f"a/{module}") == 0


def test_a_preset_keeps_up_until_power_is_set_by_hand():
    def after_damage(drill):
        drill.end("a").set("a", Hull, points=10).view("a")
        return power(drill, "a/fire-suppression")

    ship = fitted("fire-suppression")
    assert after_damage(on_attack(ship)) == 1
    assert after_damage(on_attack(ship).give(SetPower("a", "a/sensors", 0))) == 0
