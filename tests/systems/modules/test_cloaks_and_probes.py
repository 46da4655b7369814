import pytest

from components.hexes import Hex
from components.hull import Hull
from components.modules.hull import Morale
from components.modules.parts import Condition
from components.power import Power
from components.victory import Fate
from components.weapons import Launcher
from systems.attacks.firing import Fire
from systems.attacks.modules.aimed_shots import FireAimed
from systems.cargo.modules.arms_and_tractor_beams import Pull
from systems.cargo.modules.docking_bays import LaunchFromBay
from systems.drones.modules.laser_drones import SendDrone
from systems.drones.modules.probe_drones import SendProbe
from systems.drones.probes import SteerProbe
from systems.hacking.modules import BreakIn
from systems.ordnance.modules import Lock
from systems.power.modules.allocation import SetPower
from systems.sensors.modules.cloaks import SwitchCloak
from systems.sensors.modules.communications import DemandSurrender
from systems.sensors.sight import markers
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import fate, fitted, hacker, sees, where

USED = "That power has been used in this activation"
COMMS = "communications"
CLOAKS = ["cloak", "advanced-cloak"]
OBVIOUS_ACTS = [
    (Fire("a", "b", "a/blaster"), [1]),
    (Lock("a", "b", "a/torpedo"), [1]),
    (BreakIn("a", "b"), [6]),
    (Pull("a", "b", "a/tractor-beam"), [1]),
    (SendDrone("a", "a/laser-drone", "b"), []),
    (SendProbe("a", "a/probe-drone", Hex(0, 0)), []),
]


def lurker(cloak):
    ship = hacker(
        *(cloak, "tractor-beam", "docking-bay"),
        engine={"kind": "basic", "space": 20},
        weapons=["blaster", "torpedo"],
        drones=["laser", "probe"],
        craft=["tug"],
    )
    return duel(ship).give(SwitchCloak("a"))


@pytest.mark.parametrize("cloak", CLOAKS)
def test_a_cloak_hides_a_ship_from_any_sensors_and_leaves_a_marker(cloak):
    drill = lurker(cloak).move("a", (0, 1)).give(SetPower("b", "b/sensors", 6))
    assert not any(sees(drill, each, 1) for each in ("a", "a/tug"))
    assert [marker.position.hex for marker in markers(drill.view("b"))] == [Hex(0, 2)]


@pytest.mark.parametrize(("order", "rolls"), OBVIOUS_ACTS)
def test_what_a_plain_cloak_forbids_reveals_an_advanced_one(order, rolls):
    assert lurker("cloak").refusal(order) == "Not while cloaked"
    assert sees(lurker("advanced-cloak").give(order, *rolls), "a", 1)


@pytest.mark.parametrize("cloak", CLOAKS)
def test_launching_a_craft_reveals_until_every_enemy_has_acted(cloak):
    drill = lurker(cloak).give(LaunchFromBay("a", "a/tug"))
    drill.view("b")
    assert sees(drill, "a", 1)
    assert not sees(drill.end("b"), "a", 1)


def test_a_cloak_switches_only_as_the_first_order():
    assert duel(fitted("cloak")).move("a", (0, 1)).refusal(SwitchCloak("a"))
    drill = lurker("cloak")
    assert drill.refusal(SwitchCloak("a")) == "Only as the first order"
    assert sees(drill.finish_round().give(SwitchCloak("a")), "a", 1)


def test_a_cloak_keeps_its_power_and_falls_when_damaged():
    drill = duel(fitted("cloak")).give(SwitchCloak("a")).finish_round()
    assert drill.refusal(SetPower("a", "a/cloak", 0)) == USED
    assert sees(drill.set("a/cloak", Condition, damage=1), "a", 1)


def test_a_ship_that_meets_a_cloaked_one_stops_and_reveals_it():
    drill = duel(fitted("cloak"), distance=1).give(SwitchCloak("a")).move("b", (0, 2))
    assert where(drill, "b") == Hex(0, 1)
    assert sees(drill, "a", 1)
    assert not drill.battle.can_undo(1)


def test_sensor_power_does_not_tell_the_range_of_a_cloaked_ship():
    drill = duel(fitted("cloak"), distance=3).give(SwitchCloak("a"))
    assert drill.give(SetPower("b", "b/sensors", 5)).get("b/sensors", Power).used == 0


def test_cloaking_breaks_locks_both_ways():
    drill = duel(fitted("cloak", weapons=["torpedo"]), design(weapons=["torpedo"]))
    drill.give(Lock("a", "b", "a/torpedo"), 20).give(Lock("b", "a", "b/torpedo"), 20)
    drill.give(SwitchCloak("a"))
    assert [drill.get(f"{ship}/torpedo", Launcher).lock for ship in "ab"] == [None, None]


def test_an_escort_hides_with_its_ship():
    drill = duel(fitted("cloak", drones=["anti-missile"])).give(SwitchCloak("a"))
    assert not sees(drill.move("a", (1, 1)), "a/anti-missile-drone", 1)


@pytest.mark.parametrize(
    ("cloak", "rolls", "hull"), [(CLOAKS[0], [], 20), (CLOAKS[1], [20, 4], 17)]
)
def test_a_blind_ships_laser_drone_holds_fire(cloak, rolls, hull):
    drill = duel(fitted(cloak, drones=["laser"])).end("a", 1).finish_round()
    assert drill.give(SwitchCloak("a")).end("a", *rolls).get("b", Hull).points == hull


def probing(*modules, **options):
    drill = duel(fitted(*modules, drones=["probe"]), **options)
    return drill.give(SendProbe("a", "a/probe-drone", Hex(0, 0)))


@pytest.mark.parametrize("murk", [{"fog": True}, {"nebulae": [(0, 0)]}])
def test_a_probe_flies_one_au_a_round_and_sees_two_while_powered(murk):
    drill = probing(distance=4, **murk).finish_round()
    assert (where(drill, "a/probe-drone"), sees(drill, "b")) == (Hex(0, 3), False)
    assert sees(drill.finish_round(), "b")
    drill.give(SetPower("a", "a/probe-drone", 0))
    assert not sees(drill, "b")
    assert where(drill.finish_round(), "a/probe-drone") == Hex(0, 2)


def test_a_blind_ship_hears_nothing_from_its_probe():
    drill = probing("cloak", distance=3, fog=True).finish_round()
    assert sees(drill, "b")
    assert not sees(drill.give(SwitchCloak("a")), "b")


def test_a_probe_is_steered_in_secret():
    drill = probing(distance=5)
    told = len(drill.battle.reports(1))
    drill.give(SteerProbe("a", "a/probe-drone", Hex(3, 2)))
    assert not any(report.event.tell(str) for report in drill.battle.reports(1)[told:])
    assert where(drill.end("a"), "a/probe-drone") == Hex(1, 4)


def test_sensors_find_a_probe_and_are_then_used():
    drill = probing(distance=4).give(SetPower("b", "b/sensors", 2))
    assert not sees(drill, "a/probe-drone", 1)
    assert sees(drill.give(SetPower("b", "b/sensors", 3)), "a/probe-drone", 1)
    assert drill.refusal(SetPower("b", "b/sensors", 2)) == USED


def test_a_move_cannot_be_taken_back_while_a_probe_is_unaccounted_for():
    assert duel(fitted(drones=["probe"]), distance=5).move("b", (0, 1)).battle.can_undo(1)
    assert not probing(distance=5).move("b", (0, 1)).battle.can_undo(1)


def test_a_probe_that_spots_for_a_shot_keeps_its_power():
    drill = probing(distance=3, fog=True).finish_round().fire("a", "blaster", "b", 1)
    assert drill.refusal(SetPower("a", "a/probe-drone", 0)) == USED


@pytest.mark.parametrize(("points", "seen"), [(2, False), (3, True)])
def test_sensors_give_sight_in_fog(points, seen):
    assert sees(duel(distance=3, fog=True).give(SetPower("a", "a/sensors", points)), "b") is seen


def spotters(far, near, **options):
    """Ship "c" is alongside the enemy, and "a" is 6 AU off."""
    allies = [("a", fitted(*far, weapons=["torpedo"]), (0, 6))]
    allies += [("c", fitted(*near, weapons=["torpedo"]), (0, 1))]
    return ScriptedBattle(allies, [("b", design(), (0, 0))], **options)


LINKS = [
    ([COMMS], [COMMS], True),
    ([COMMS], ["long-range-communications"], True),
    ([COMMS], [], False),
    ([], [COMMS], False),
]


@pytest.mark.parametrize(("far", "near", "linked"), LINKS)
def test_allies_share_sight_in_fog_only_if_both_have_a_console(far, near, linked):
    drill = spotters(far, near, fog=True)
    drill.view("a")
    assert sees(drill, "b") is linked


@pytest.mark.parametrize(("far", "near", "linked"), LINKS)
def test_and_so_too_with_locks_which_are_not_spent(far, near, linked):
    drill = spotters(far, near).give(Lock("c", "b", "c/torpedo"), 20)
    drill.fire("a", "torpedo", "b", *([] if linked else [1]))
    assert sees(drill, "a/torpedo@1") is linked
    assert drill.get("c/torpedo", Launcher).lock == "b"


@pytest.mark.parametrize("fog", [False, True])
def test_a_console_that_has_been_relied_on_keeps_its_power(fog):
    drill = spotters([COMMS], [COMMS], fog=fog)
    if not fog:
        drill.give(Lock("c", "b", "c/torpedo"), 20)
    drill.fire("a", "torpedo", "b", *[1] * fog)
    assert drill.refusal(SetPower("a", "a/communications", 0)) == USED


@pytest.mark.parametrize("far", [[], [COMMS]])
def test_a_lock_in_fog_does_not_depend_on_what_an_unlinked_ally_sees(far):
    drill = spotters(far, [], fog=True).give(Lock("c", "b", "c/torpedo"), 20)
    drill.view("a")
    assert drill.get("c/torpedo", Launcher).lock == "b"


@pytest.mark.parametrize(("dice", "outcome"), [((4, 4), None), ((4, 5), Fate.SURRENDERED)])
def test_a_ship_at_no_hull_may_be_asked_once_to_surrender(dice, outcome):
    drill, demand = duel(fitted(COMMS), design(morale=8)), DemandSurrender("a", "b")
    assert drill.refusal(demand) == "It still has hull"
    assert fate(drill.set("b", Hull, points=0).give(demand, *dice), "b") is outcome
    if not outcome:
        assert drill.finish_round().refusal(demand) == "It has refused once"


def test_a_ship_without_morale_never_surrenders():
    drill = duel(fitted(COMMS)).set("b", Hull, points=0)
    assert not drill.find("b", Morale)
    assert drill.refusal(DemandSurrender("a", "b")) == "It never surrenders"


@pytest.mark.parametrize(
    ("station", "points", "need"),
    [("science-station", 1, 13), ("science-station", 0, 15), (None, 1, 15)],
)
def test_a_manned_and_powered_science_station_halves_the_aiming_penalty(station, points, need):
    ship = fitted("science-station", hands=[{"station": "blaster"}, {"station": station}])
    drill = duel(ship, distance=1).set("b", Hull, points=0)
    drill.set("a/science-station", Power, wanted=points)
    odds = FireAimed("a", "b", "a/blaster", "b/engine").forecast(drill.view("a"))
    assert odds.hit * 20 == 21 - need


def test_a_torpedo_in_fog_follows_what_its_own_ship_sees():
    drill = spotters([COMMS], [], fog=True).fire("c", "torpedo", "b", 20)
    assert drill.end("b", 3, 4).get("b", Hull).points == 13
