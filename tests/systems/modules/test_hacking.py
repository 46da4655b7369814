import pytest

from components.crew import Duty
from components.hull import Hull
from components.map import Arc
from components.modules.parts import Condition
from components.modules.shields import Deflector
from components.power import Power
from components.weapons import Launcher
from systems.attacks.firing import Fire
from systems.core.offers import Group, offers
from systems.hacking.modules import (
    BreakIn,
    CutPower,
    DropLock,
    Eject,
    Misdirect,
    Modulate,
    hackers_in,
    has_access,
)
from systems.ordnance.modules import Lock
from systems.power.modules.allocation import SetPower
from systems.sensors.modules.cloaks import SwitchCloak
from systems.shields.modules import shield_state
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import fitted, hacker, power, sees

BREAK_IN, CUT = BreakIn("a", "b"), CutPower("a", "b", "b/blaster")


def inside(target=None, attacker=None, **options):
    return duel(attacker or hacker(), target, **options).give(BREAK_IN, 1).finish_round()


def access(drill):
    return has_access(drill.world, "a", "b")


@pytest.mark.parametrize(
    ("air", "face", "gained"), [(1, 4, True), (1, 5, False), (0, 3, True), (0, 4, False)]
)
def test_breaking_in_is_a_tech_check_one_lower_without_air(air, face, gained):
    drill = duel(hacker()).set("a/atmosphere", Power, wanted=air).give(BREAK_IN, face)
    assert access(drill) is gained


@pytest.mark.parametrize("distance", [0, 1, 5])
def test_it_takes_one_power_and_one_for_each_au(distance):
    assert power(duel(hacker(), distance=distance).give(BREAK_IN, 1), "a/hacking") == 1 + distance


@pytest.mark.parametrize(
    ("ship", "options", "reason"),
    [
        (hacker(), {"distance": 6}, "Needs 7 power"),
        (hacker(), {"distance": 1, "nebulae": [(0, 0)]}, "A nebula is in the way"),
        (hacker(), {"nebulae": [(0, 2)]}, "A nebula is in the way"),
        (fitted("hacking"), {}, "Nobody is at a hacking station"),
    ],
)
def test_what_stops_a_hacker(ship, options, reason):
    assert duel(ship, **options).refusal(BREAK_IN) == reason


def test_one_check_an_activation_and_its_power_stays_used():
    drill = duel(hacker()).give(BREAK_IN, 1)
    assert drill.refusal(CUT) == "One check an activation"
    assert drill.refusal(SetPower("a", "a/hacking", 2))
    assert drill.refusal(SetPower("a", "a/atmosphere", 0))
    assert drill.refusal(SetPower("a", "a/blaster", 3)) is None


def test_a_second_station_stands_in_for_a_damaged_one():
    hands = [{"station": "hacking-1", "tech": 1}, {"station": "hacking-2", "tech": 5}]
    drill = duel(fitted("hacking", "hacking", hands=hands)).set("a/hacking-1", Condition, damage=3)
    assert access(drill.give(BREAK_IN, 5))


def test_nobody_else_learns_of_a_break_in_or_of_whom():
    def told(target, face):
        drill = ScriptedBattle(
            [("a", hacker(), (0, 2))], [("b", design(), (0, 0)), ("c", design(), (2, 0))]
        )
        drill.give(BreakIn("a", target), face)
        assert drill.refusal(Modulate("b")) == "No hacker has been found"
        return drill.battle.reports(1)

    assert told("b", 1) == told("b", 6) == told("c", 1)


def test_nothing_is_worked_without_access():
    assert duel(hacker()).refusal(CUT) == "No access"


@pytest.mark.parametrize("known", [False, True])
def test_any_failure_boots_the_hacker(known):
    drill = inside()
    if known:
        drill.give(CutPower("a", "b", "b/sensors"), 1).finish_round()
    drill.give(CUT, 5)
    assert (access(drill), power(drill, "b/blaster")) == (False, 1)


def test_a_cut_lasts_through_the_next_activation_and_gives_the_hacker_away():
    drill = inside().give(CUT, 4)
    assert hackers_in(drill.view("b"), "b") == ("a",)
    assert drill.refusal(Fire("b", "a", "b/blaster")) == "Hacked"
    assert drill.refusal(SetPower("b", "b/blaster", 2)) == "Hacked"
    assert power(drill.end("b"), "b/blaster") == 1


def test_a_cut_engine_cannot_borrow_power_to_move():
    assert not inside().give(CutPower("a", "b", "b/engine"), 1).reach("b")


def test_a_cut_anti_missile_drone_is_still_off_when_the_torpedo_arrives():
    drill = inside(design(drones=["anti-missile"]), hacker(weapons=["torpedo"]))
    drill.give(CutPower("a", "b", "b/anti-missile-drone"), 1).fire("a", "torpedo", "b", 20)
    assert drill.end("b", 3, 4).get("b", Hull).points == 13


def test_cutting_a_revealed_ships_cloak_keeps_it_in_sight():
    drill = duel(hacker(), fitted("advanced-cloak")).give(BREAK_IN, 1)
    drill.give(SwitchCloak("b")).fire("b", "blaster", "a", 1)
    assert sees(drill.give(CutPower("a", "b", "b/advanced-cloak"), 1).end("a"), "b")


def test_shields_are_redirected():
    assert inside().give(Misdirect("a", "b", Arc.AFT), 1).get("b", Deflector).arc is Arc.AFT


def test_a_lock_is_dropped():
    drill = duel(hacker(), design(weapons=["torpedo"])).give(BREAK_IN, 1)
    drill.give(Lock("b", "a", "b/torpedo"), 20).give(DropLock("a", "b", "b/torpedo"), 1)
    assert drill.get("b/torpedo", Launcher).lock is None


@pytest.mark.parametrize(("face", "stays"), [(3, False), (4, True)])
def test_a_counter_hack_is_a_tech_check_that_takes_the_activation(face, stays):
    drill = inside(fitted(hands=[{"tech": 3}])).give(CUT, 1).give(Eject("b", "b/crew-3"), face)
    assert access(drill) is stays
    assert drill.get("b/crew-3", Duty).away


def test_a_counter_hack_shows_the_odds_of_the_best_technician():
    view = inside(fitted(hands=[{"tech": 4}])).give(CUT, 1).view("b")
    shown = {offer.label: offer.words for offer in offers(view, "b", [Group.HACK])}
    assert shown["Counter-hack"] == "67%"  # 4 or less on a d6


def test_modulating_ejects_and_lowers_the_shields_until_the_next_activation():
    drill = inside().give(CUT, 1).give(Modulate("b"))
    assert not access(drill)
    assert shield_state(drill.view("a"), "b").strength == 0
    assert shield_state(drill.view("b"), "b").strength == 1


def test_a_ship_with_no_shields_up_cannot_modulate():
    drill = inside().give(CutPower("a", "b", "b/shields"), 1)
    assert drill.refusal(Modulate("b")) == "Its shields are down"
