from fractions import Fraction

import pytest

from components.flotilla.departments import DepartmentMember, Skill
from components.flotilla.ship import CargoHold, Fault, Faults
from components.flotilla.weapons import Armament, PoolWeapon
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.shields import ShieldPool
from components.victory import Beacons, CargoPoints, Fate, Lost
from components.weapons import Warhead
from systems.attacks.firing import Fire
from systems.cargo.flotilla.hold_and_mining import unload
from systems.core.mechanic import perils_of
from systems.crew.flotilla.dice_pools_and_stress import pool_of
from systems.crew.flotilla.standing_orders import ToggleStandingOrder
from systems.crew.flotilla.support_rolls import Advise
from systems.movement.flotilla import SwitchEngines
from systems.movement.moves import perils_on
from systems.ordnance.flotilla import LayMine
from systems.sensors.flotilla import Scan
from systems.shields.flotilla import Brace, SwitchShields
from tests.support.flotilla import HIT, MISS, ONE, action, skirmish, stressed, vessel

LASER = "basic-laser"


def critical(*rolls, target=None):
    drill = skirmish(target=target).set("b", ShieldPool, points=0)
    return drill.fire("a", LASER, "b", HIT, HIT, MISS, *rolls)


def test_the_d8_needs_two_successes_and_hull_damage():
    two_or_more = Fraction(7, 27)
    assert skirmish().odds("a", LASER, "b").critical == 0
    assert skirmish().set("b", ShieldPool, points=0).odds("a", LASER, "b").critical == two_or_more
    assert skirmish().set("b", ShieldPool, points=2).odds("a", LASER, "b").critical == Fraction(
        1, 27
    )


def test_1_damages_a_weapon():
    assert critical(1, 2).refusal(Fire("b", "a", "b/torpedo")) == "Damaged"


def test_2_leaves_the_ship_floating_along_its_facing():
    drill = critical(2)
    assert not drill.reach("b")
    assert drill.refusal(SwitchEngines("b")) == "The engines are crippled"
    assert drill.end("b").get("b", Position).hex == (0, 1)


def test_3_limits_range_and_needs_a_science_success_for_each_attack():
    drill = critical(3)
    assert drill.odds("b", LASER, "a").hit == Fraction(5, 9) * Fraction(19, 27)
    drill.fire("b", LASER, "a", MISS, ONE)
    assert (drill.get(f"b/{LASER}", PoolWeapon).ammo, stressed(drill, "b")) == (6, ["science"])
    assert drill.move("b", (0, -1)).refusal(Fire("b", "a", "b/torpedo")) == "Out of range"


def test_4_stops_the_shields_roll():
    assert critical(4).refusal(Brace("b")) == "The emitter is damaged"


def test_5_destroys_something_in_the_hold_or_does_nothing():
    drill = critical(5, 1, target=vessel(cargo=["missile", "cargo"]))
    assert "b/missile" not in drill.get("b", Armament).weapons
    assert len(drill.get("b", CargoHold).contents) == 1
    assert critical(5).get("b", Hull).points == 7
    assert critical(5, target=vessel(cargo=["shuttle"])).get("b/shuttle", Lost).fate is Fate.OUT


def test_6_kills_a_crew_member():
    drill = critical(6, 3)
    assert drill.get("b/crew-3", DepartmentMember).down
    assert pool_of(drill.world, "b", Skill.WEAPONS).dice().number == 2


def test_7_takes_a_die_off_every_roll():
    world = critical(7).world
    assert [pool_of(world, "b", s).dice().number for s in (Skill.WEAPONS, Skill.POWER)] == [2, 1]


def test_8_stops_communication_dice_and_shared_sight():
    assert critical(8).get("b", Faults).present == (Fault.COMMUNICATIONS,)
    pair = [("a", vessel(), (0, 5)), ("c", vessel(), (0, 1))]
    drill = action(pair, [("b", vessel(), (0, 0))], nebulae=[(0, 0)])
    assert drill.view("a").has("b", Position)
    drill.set("c", Faults, present=(Fault.COMMUNICATIONS,))
    assert not drill.view("a").has("b", Position)
    assert drill.refusal(Advise("a", "c")) == "Communications blackout"
    assert drill.view("c").has("b", Position)


def test_an_explosion_catches_ships_within_one_au_on_a_five_or_six():
    others = [("b", vessel(), (0, 0), "south"), ("c", vessel(), (1, 0)), ("d", vessel(), (0, -2))]
    drill = (
        action([("a", vessel(), (0, 1))], others)
        .set("b", ShieldPool, points=0)
        .set("b", Hull, points=1)
    )
    drill.fire("a", LASER, "b", HIT, MISS, MISS, 4, 5)
    assert drill.get("b", Lost).fate is Fate.OUT
    assert [drill.get(ship, ShieldPool).points for ship in "acd"] == [6, 4, 6]


def test_a_floating_ship_stops_at_a_planet():
    drill = skirmish(distance=4, planets=[(0, 2)]).give(SwitchEngines("a"))
    assert [drill.finish_round().get("a", Position).hex for _ in range(2)] == [(0, 3), (0, 3)]


def test_a_torpedo_rolls_at_launch_and_carries_its_successes():
    assert not skirmish().fire("a", "torpedo", "b", *[MISS] * 3).world.each(Warhead)
    drill = (
        skirmish(distance=5)
        .set("b", ShieldPool, points=3)
        .fire("a", "torpedo", "b", HIT, HIT, MISS)
    )
    assert drill.get("a/torpedo@1", Position).hex == (0, 2)
    assert drill.end("b", 7).get("b", Hull).points == 8


@pytest.mark.parametrize(
    ("ship", "weapon", "distance", "left"),
    [(vessel("Archer"), "torpedo", 5, 1), (vessel(cargo=["missile"]), "missile", 8, 3)],
)
def test_fast_shots_fly_five(ship, weapon, distance, left):
    drill = skirmish(ship, distance=distance).fire("a", weapon, "b", HIT, MISS, MISS)
    assert drill.get(f"a/{weapon}@1", Position).hex == (0, left)


def test_a_torpedo_has_two_flights_of_fuel():
    drill = skirmish(target=vessel("Fighter craft"), distance=5).fire(
        "a", "torpedo", "b", HIT, MISS, MISS
    )
    assert drill.move("b", (0, -3)).end("b").world.each(Warhead)
    assert not drill.move("b", (0, -6)).end("b").world.each(Warhead)
    assert drill.get("b", Hull).points == 4


def test_only_a_laser_shoots_a_torpedo_down():
    drill = skirmish().fire("a", "torpedo", "b", HIT, MISS, MISS)
    assert drill.refusal(Fire("b", "a/torpedo@1", "b/torpedo")) == "Only a laser can hit that"
    assert not drill.fire("b", LASER, "a/torpedo@1", HIT, MISS, MISS).world.each(Warhead)


MINE = "a/mine@1"


def mined():
    return skirmish(vessel(cargo=["mine"]), distance=5).give(LayMine("a", "a/mine", Hex(0, 3)))


def test_a_mine_is_laid_within_short_range_and_hidden():
    assert (
        skirmish(vessel(cargo=["mine"])).refusal(LayMine("a", "a/mine", Hex(0, 5)))
        == "Out of range"
    )
    battle = mined().battle
    assert battle.view(0).has(MINE, Position)
    assert not battle.view(1).components(MINE)
    assert "@" not in repr(battle.reports(1))


def test_a_mine_rolls_its_layers_pool_without_stress_against_the_first_enemy_near():
    drill = mined().move("a", (0, 4)).move("b", (0, 2), HIT, HIT, ONE)
    assert drill.get("b", ShieldPool).points == 2
    assert not stressed(drill, "a")
    assert not drill.world.components(MINE)


def test_a_scan_finds_a_mine_unknown_to_its_owner_and_a_laser_clears_it():
    drill = mined().give(Scan("b"), HIT, MISS)
    assert drill.battle.view(1).has(MINE, Position)
    assert "found" not in repr(drill.battle.reports(0))
    assert (
        not drill.move("b", (0, 1)).fire("b", LASER, MINE, HIT, MISS, MISS).world.components(MINE)
    )


def test_a_mine_that_has_been_found_is_a_peril_once_on_any_way_near_it():
    """Three dice each succeed 1 time in 3. A hit does 3, and 1 for each further success."""
    drill = mined()
    assert not perils_of(drill.view("b"), "b")
    assert not perils_of(drill.view("a"), "a")
    perils = perils_of(drill.give(Scan("b"), HIT, MISS).view("b"), "b")
    (met,) = perils_on(perils, (Hex(0, 1), Hex(0, 2), Hex(0, 3)))
    assert met.wear == pytest.approx((12 * 3 + 6 * 4 + 1 * 5) / 27)
    assert not perils_on(perils, (Hex(0, 1),))


def test_a_ship_goes_round_a_mine_that_it_has_found():
    drill = mined().give(Scan("b"), HIT, MISS).set("b", Position, hex=Hex(0, 1))
    assert drill.reach("b")[Hex(-1, 3)].path[0] == Hex(-1, 2)
    assert drill.reach("b")[Hex(1, 2)].path[0] == Hex(1, 1)


def stealthed(**options):
    drill = skirmish(vessel(upgrades=["stealth-field"]), **options)
    return drill.give(SwitchShields("a")).give(SwitchEngines("a"))


def test_a_stealth_field_hides_a_floating_ship_with_its_shields_off_even_from_a_scan():
    assert (
        skirmish().give(SwitchShields("a")).give(SwitchEngines("a")).battle.view(1).has("a", Hull)
    )
    drill = stealthed().give(Scan("b"), HIT, HIT)
    assert not drill.battle.view(1).has("a", Hull)
    assert drill.move("b", (0, 1)).battle.view(1).has("a", Hull)


def test_an_attack_reveals_it_and_shields_that_are_off_stop_nothing():
    drill = stealthed().fire("a", LASER, "b", *[MISS] * 3).fire("b", LASER, "a", HIT, MISS, MISS)
    assert drill.get("a", Hull).points == 8
    assert not drill.end("b").battle.view(1).has("a", Hull)


def test_shields_switch_only_as_a_first_order():
    assert skirmish().move("a", (0, 1)).refusal(SwitchShields("a"))


def test_a_stealthed_ship_holds_no_beacon_and_concedes_half_its_cost():
    drill = stealthed(distance=5, beacon=(0, 4), round_limit=2).finish_round().finish_round()
    assert drill.get("battle", Beacons).points == (0, 0)
    assert drill.battle.outcome.scores == (0, 5)


def test_uncloaking_for_the_shot_does_not_dodge_being_revealed():
    drill = stealthed().give(SwitchEngines("a")).fire("a", LASER, "b", *[MISS] * 3)
    assert drill.give(SwitchEngines("a")).view("b").has("a", Hull)


def test_a_move_that_might_have_found_a_mine_or_a_stealthed_ship_cannot_be_undone():
    for drill in (mined(), stealthed(distance=6)):
        assert not drill.move("b", (0, -1)).battle.can_undo(1)
    cleared = mined().move("b", (0, 2), *[MISS] * 3).finish_round()
    assert cleared.move("b", (0, 1)).battle.can_undo(1)


def test_a_scan_in_force_finds_a_mine_as_it_is_laid():
    drill = skirmish(target=vessel(cargo=["mine"]), distance=4).give(Scan("a"), HIT, MISS)
    assert drill.give(LayMine("b", "b/mine", Hex(0, 2))).battle.view(0).has("b/mine@1", Position)


def test_changing_a_standing_order_is_not_the_first_order():
    assert not skirmish().give(ToggleStandingOrder("a", Skill.POWER)).refusal(SwitchShields("a"))


def test_losing_something_in_the_hold_keeps_the_points_for_a_crate():
    drill = skirmish(vessel(cargo=["cargo"]), salvage=[(0, 2)]).end("a")
    assert drill.get("a", CargoPoints).points == 2
    drill.edit(lambda table: unload(table, "a", table.get("a", CargoHold).contents[0]))
    assert drill.get("a", CargoPoints).points == 2
