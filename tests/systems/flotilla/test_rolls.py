from fractions import Fraction
from math import floor

import pytest
from icepool import d

from components.flotilla.departments import Department, DepartmentMember, Skill, SupportBonuses
from components.flotilla.ship import CargoHold, Fault, Faults, Load
from components.flotilla.weapons import PoolWeapon
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.shields import ShieldPool
from systems.attacks.firing import Fire, FireAll
from systems.cargo.flotilla.hold_and_mining import MineOre
from systems.core.offers import Group, offers
from systems.crew.flotilla.dice_pools_and_stress import pool_of
from systems.crew.flotilla.standing_orders import ToggleStandingOrder
from systems.crew.flotilla.support_rolls import (
    Advise,
    Burn,
    Evade,
    Overcharge,
    Patch,
    Refill,
    TakeAim,
    Treat,
)
from systems.crew.flotilla.transfers import SwitchDepartment, Transfer
from systems.objectives.score import score
from systems.sensors.flotilla import Scan
from systems.shields.flotilla import Brace
from tests.support.flotilla import HIT, MISS, ONE, action, crew, skirmish, stressed, vessel

LASER = "basic-laser"


def dice(drill, skill, ship="a"):
    return pool_of(drill.world, ship, skill).dice().number


def shields(drill):
    return drill.get("b", ShieldPool).points


@pytest.mark.parametrize(("pool", "printed"), list(enumerate((33, 55, 70, 80, 87, 91), 1)))
def test_the_sources_table_of_chances(pool, printed):
    chance = skirmish(vessel(crew=crew(*["security"] * (pool - 1)))).odds("a", LASER, "b").hit
    assert chance == 1 - Fraction(2, 3) ** pool
    # The source rounds some of them down and some up.
    assert printed in (floor(100 * chance), floor(100 * chance) + 1)


def test_a_shot_shows_its_chances_of_stress_and_of_breaking():
    ones = 3 @ (d(6) == 1)
    expected = {"stress": ones.probability(">=", 1), "breaks": ones.probability(">=", 2)}
    assert skirmish().odds("a", LASER, "b").mishaps == (expected,)


def test_a_supporting_roll_shows_its_dice_and_chances():
    [targeting] = [
        o for o in offers(skirmish().view("a"), "a", [Group.SUPPORT]) if o.label == "Targeting"
    ]
    assert targeting.words == "2d6 · 56% · stress 31%"


def test_each_further_success_adds_damage_and_every_shot_spends_ammo():
    drill = skirmish().fire("a", LASER, "b", 5, 6, 4)
    assert (shields(drill), drill.get(f"a/{LASER}", PoolWeapon).ammo) == (4, 5)
    assert (
        drill.finish_round().fire("a", LASER, "b", 2, 3, 4).get(f"a/{LASER}", PoolWeapon).ammo == 4
    )


def test_a_one_stresses_one_member_and_two_break_the_weapon():
    drill = skirmish().fire("a", LASER, "b", ONE, MISS, MISS)
    assert (dice(drill, Skill.WEAPONS), drill.get(f"a/{LASER}", PoolWeapon).damaged) == (2, False)
    drill.finish_round().fire("a", LASER, "b", ONE, ONE)
    assert (dice(drill, Skill.WEAPONS), drill.get(f"a/{LASER}", PoolWeapon).damaged) == (1, True)
    assert dice(drill.finish_round().give(Brace("a"), ONE), Skill.WEAPONS) == 1


def test_security_rolls_twice_and_the_others_once():
    drill = skirmish(vessel(cargo=["heavy-laser"])).give(TakeAim("a"), MISS, MISS)
    assert drill.refusal(Scan("a")) == "No Science roll left"
    drill.fire("a", LASER, "b", *[MISS] * 3)
    assert drill.refusal(Fire("a", "b", f"a/{LASER}")) == "Fired"
    assert (
        drill.give(Brace("a"), *[MISS] * 3).refusal(Fire("a", "b", "a/heavy-laser"))
        == "No Security roll left"
    )


@pytest.mark.parametrize(
    ("facing", "asteroids", "pool"),
    [("north", [], 4), ("south", [(0, 0)], 2), ("north", [(0, 0)], 3)],
)
def test_astern_adds_a_die_and_cover_takes_one(facing, asteroids, pool):
    drill = action(
        [("a", vessel(), (0, 2))], [("b", vessel(), (0, 0), facing)], asteroids=asteroids
    )
    assert drill.odds("a", LASER, "b").hit == 1 - Fraction(2, 3) ** pool


def test_targeting_and_power_add_dice_to_the_next_attack_only():
    drill = (
        skirmish(vessel(cargo=["heavy-laser"]))
        .give(TakeAim("a"), HIT, HIT)
        .give(Overcharge("a"), HIT, HIT)
    )
    drill.fire("a", LASER, "b", *[MISS] * 6).fire("a", "heavy-laser", "b", MISS, MISS, HIT)
    assert shields(drill) == 4


def test_aim_and_fire_chains_the_standing_rolls_and_forecasts_the_whole_chain():
    drill = skirmish(vessel("Mule", cargo=["lasers"]), standing=[Skill.TARGETING, Skill.POWER])
    success = d(6) >= 5
    pool = 3 + 2 @ success + (2 @ success).clip(0, 1)
    first_hits = pool.map(lambda n: n @ success).probability(">=", 1)
    assert FireAll("a", "b").forecast(drill.view("a")).hits[0] == first_hits
    drill.give(FireAll("a", "b"), HIT, ONE, HIT, MISS, HIT, HIT, ONE, MISS, MISS, HIT, MISS)
    assert shields(drill) == 2
    assert stressed(drill, "a") == [Department.SCIENCE, Department.SECURITY]


def test_standing_orders_refill_steer_and_can_be_changed():
    drill = skirmish(standing=[Skill.POWER, Skill.STEERING]).set(f"a/{LASER}", PoolWeapon, ammo=0)
    drill.end("a", HIT, MISS, HIT, HIT, MISS)
    assert (drill.get(f"a/{LASER}", PoolWeapon).ammo, drill.get("a", SupportBonuses).evasion) == (
        6,
        2,
    )
    drill.give(ToggleStandingOrder("b", Skill.STEERING)).end("b")
    assert drill.get("b", SupportBonuses).evasion == 0


def test_the_shields_roll_stops_damage_until_the_next_activation():
    drill = skirmish().give(Brace("b"), HIT, HIT, MISS).fire("a", LASER, "b", HIT, HIT, HIT)
    assert shields(drill) == 5
    drill.give(Brace("b"), HIT, HIT, HIT).finish_round().view("b")
    assert drill.get("b", ShieldPool).braced == 0


def test_steering_takes_dice_off_attacks_but_never_the_last():
    drill = skirmish().give(Evade("b"), HIT, HIT, HIT)
    assert drill.odds("a", LASER, "b").hit == Fraction(1, 3)


def test_engines_add_an_au_a_success():
    reach = skirmish(distance=7).give(Burn("a"), HIT, HIT, MISS).reach("a")
    assert max(Hex(0, 7).distance(where) for where in reach) == 4


def test_communication_lends_an_ally_one_die_for_one_roll():
    drill = action(
        [("a", vessel(), (0, 5)), ("c", vessel(), (0, 2))], [("b", vessel(), (0, 0), "south")]
    )
    drill.give(Advise("a", "c"), HIT, HIT, HIT).give(Evade("c"), *[MISS] * 4).fire(
        "c", LASER, "b", *[MISS] * 3
    )
    assert drill.get("c", SupportBonuses).advice == 0


def test_only_an_empty_laser_is_refilled():
    drill = skirmish().set("a/torpedo", PoolWeapon, ammo=0).set(f"a/{LASER}", PoolWeapon, ammo=1)
    assert all(drill.refusal(Refill("a", f"a/{weapon}")) for weapon in (LASER, "torpedo"))


@pytest.mark.parametrize(("rolls", "left"), [((HIT, MISS), (Fault.ENGINES,)), ((HIT, HIT), ())])
def test_two_successes_patch_a_system(rolls, left):
    drill = skirmish().set("a", Faults, present=(Fault.ENGINES,))
    assert drill.give(Patch("a", Fault.ENGINES), *rolls).get("a", Faults).present == left


@pytest.mark.parametrize("fit", [{"cargo": ["med-bay"]}, {"upgrades": ["med-bay"]}])
def test_a_med_bay_relieves_stress(fit):
    treat = Treat("a", "a/crew-3")
    assert (
        skirmish().set("a/crew-3", DepartmentMember, stressed=True).refusal(treat) == "No med bay"
    )
    drill = skirmish(vessel(**fit)).set("a/crew-3", DepartmentMember, stressed=True)
    assert not stressed(drill.give(treat, HIT, MISS), "a")


def test_mining_fills_a_slot_with_ore_that_counts_in_the_score():
    assert skirmish(distance=6, asteroids=[(0, 3)]).refusal(MineOre("a")) == "No asteroids in range"
    assert (
        skirmish(vessel(cargo=["cargo"] * 3), asteroids=[(0, 3)]).refusal(MineOre("a"))
        == "The hold is full"
    )
    drill = skirmish(asteroids=[(0, 4)]).give(MineOre("a"), HIT, HIT, MISS)
    assert [stowed.load for stowed in drill.get("a", CargoHold).contents] == [Load.ORE]
    assert score(drill.world, 0) == 2


def test_educated_and_specialised_crew():
    drill = skirmish(
        vessel(crew=crew("security", educated=True) + crew("science", speciality="medical"))
    )
    assert [dice(drill, skill) for skill in (Skill.WEAPONS, Skill.MEDICAL, Skill.TARGETING)] == [
        3,
        3,
        2,
    ]


def test_a_veteran_takes_the_first_stress_and_keeps_rolling():
    drill = skirmish(vessel(crew=crew("security") + crew("security", veteran=True)))
    assert dice(drill.give(Brace("a"), ONE, MISS, MISS), Skill.WEAPONS) == 3
    assert dice(drill.give(Brace("a"), ONE, MISS, MISS), Skill.WEAPONS) == 2


def test_cross_trained_crew_switch_only_before_the_first_roll():
    switch = SwitchDepartment("a", "a/crew-1")
    drill = skirmish(vessel(crew=crew("science", cross_trained="security"))).give(switch)
    assert (dice(drill, Skill.WEAPONS), dice(drill, Skill.SENSORS)) == (2, 1)
    assert drill.finish_round().refusal(switch) == "Only before the ship's first roll"


def test_crew_cross_to_an_ally_alongside_that_has_a_berth_or_a_stressed_colleague():
    def pair(ally, where=(0, 4)):
        return action([("a", vessel(), (0, 5)), ("c", ally, where)], [("b", vessel(), (0, 0))])

    transfer = Transfer("a", "a/crew-3", "c")
    assert pair(vessel(crew=[]), (0, 3)).refusal(transfer)
    assert pair(vessel()).refusal(transfer) == "No free berth"
    moved = pair(vessel(crew=[])).give(transfer)
    assert (dice(moved, Skill.WEAPONS), dice(moved, Skill.WEAPONS, "c")) == (2, 2)
    traded = pair(vessel()).set("c/crew-3", DepartmentMember, stressed=True).give(transfer)
    assert (dice(traded, Skill.WEAPONS), dice(traded, Skill.WEAPONS, "c")) == (2, 3)


def test_hull_is_lost_only_once_the_shields_are_spent_unless_the_weapon_pierces():
    drill = skirmish(vessel(cargo=["ion-lance", "heavy-laser"])).fire(
        "a", "ion-lance", "b", HIT, MISS, MISS
    )
    assert (shields(drill), drill.get("b", Hull).points) == (6, 8)
    drill.set("b", ShieldPool, points=1).fire("a", "heavy-laser", "b", HIT, MISS, MISS)
    assert (shields(drill), drill.get("b", Hull).points) == (0, 7)


def test_a_scan_shows_ships_in_a_nebula_within_medium_range():
    for distance, seen in ((5, True), (6, False)):
        drill = skirmish(distance=distance, nebulae=[(0, 0)]).give(Scan("a"), HIT, MISS)
        assert drill.battle.view(0).has("b", Position) is seen
