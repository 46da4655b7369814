from fractions import Fraction

import pytest

from components.hull import Hull
from components.map import Position
from components.modules.drones import LaserDrone
from components.modules.parts import Condition
from components.weapons import Launcher, Warhead
from systems.attacks.firing import Fire
from systems.drones.modules.laser_drones import SendDrone
from systems.movement.moves import Withdraw
from systems.ordnance.modules import Lock
from systems.power.modules.allocation import SetPower
from tests.support.battles import ScriptedBattle, design, duel

BOAT = design(weapons=["torpedo"])
TORPEDO = "a/torpedo@1"
LAUNCH = Fire("a", "b", "a/torpedo")


def launched(target=None, distance=2, **options):
    return duel(BOAT, target, distance, **options).fire("a", "torpedo", "b", 20)


def test_the_lock_takes_two_for_each_au():
    assert duel(BOAT, distance=3).odds("a", "torpedo", "b").hit == Fraction(5, 20)
    assert not duel(BOAT, distance=3).fire("a", "torpedo", "b", 15).world.each(Warhead)


@pytest.mark.parametrize(("distance", "left"), [(0, 0), (1, 1), (3, 1), (4, 1), (7, 4)])
def test_the_free_flight_stops_one_short(distance, left):
    assert launched(distance=distance).get(TORPEDO, Position).hex == (0, left)


def test_it_strikes_when_its_target_ends_and_ignores_shields():
    drill = launched().end("a")
    assert drill.get("b", Hull).points == 20
    assert drill.end("b", 3, 4).get("b", Hull).points == 13
    assert not drill.world.components(TORPEDO)


def test_it_can_be_outrun_and_has_three_flights():
    runner = design(engine={"kind": "speedy", "space": 12})
    drill = ScriptedBattle([("a", BOAT, (0, 8))], [("b", runner, (0, 3))]).fire(
        "a", "torpedo", "b", 20
    )
    for refuge, chaser in (((0, 0), (0, 2)), ((0, -3), (0, -1))):
        assert drill.move("b", refuge).end("b").get(TORPEDO, Position).hex == chaser
    drill.move("b", (0, -6)).end("b")
    assert not drill.world.components(TORPEDO)
    assert drill.get("b", Hull).points == 20


def test_it_flies_round_a_planet():
    drill = launched(distance=6, planets=[(1, 1)]).move("b", (1, 0)).end("b", 1, 1)
    visited = [
        c.value.hex
        for r in drill.battle.history
        for c in r.changes
        if c.kind is Position and c.value
    ]
    assert (1, 1) not in visited
    assert drill.get("b", Hull).points == 18


def test_it_is_lost_when_its_target_hides():
    drill = launched(distance=3, nebulae=[(0, -1)]).move("b", (0, -1)).end("b")
    assert not drill.world.components(TORPEDO)


def test_the_tube_reloads_through_the_next_activation():
    drill = launched().end("b", 1, 1)
    assert drill.refusal(LAUNCH) == "Reloading"
    assert not drill.finish_round().refusal(LAUNCH)


def test_a_tube_that_is_reloading_says_so_even_with_no_power():
    drill = launched().end("b", 1, 1).give(SetPower("a", "a/torpedo", 0))
    assert drill.refusal(LAUNCH) == "Reloading"


def test_a_kept_lock_needs_no_roll_and_is_spent_by_the_launch():
    drill = duel(BOAT).give(Lock("a", "b", "a/torpedo"), 14).finish_round().give(LAUNCH)
    assert drill.find("a/torpedo@2", Warhead)
    assert drill.get("a/torpedo", Launcher).lock is None


def test_a_lock_is_lost_when_the_target_hides():
    drill = duel(BOAT, nebulae=[(0, -1)]).give(Lock("a", "b", "a/torpedo"), 14).move("b", (0, -1))
    assert drill.get("a/torpedo", Launcher).lock is None


def test_flak_shoots_a_torpedo_down_with_no_range_penalty():
    drill = launched(design(weapons=["flak", "blaster"]), distance=5)
    assert drill.odds("b", "flak", TORPEDO).hit == Fraction(9, 20)
    assert drill.odds("b", "blaster", TORPEDO).hit == Fraction(7, 20)
    assert drill.fire("b", "flak", TORPEDO, 12).end("b").get("b", Hull).points == 20


def test_flak_does_not_reach_a_torpedo_past_two():
    drill = launched(design(weapons=["flak"]), distance=6)
    assert drill.refusal(Fire("b", TORPEDO, "b/flak")) == "Out of range"


GUARDED = design(drones=["anti-missile"])


@pytest.mark.parametrize(("rolls", "hull"), [((4,), 20), ((5, 2, 2), 16)])
def test_an_anti_missile_drone_stops_four_in_six_and_moves_with_its_ship(rolls, hull):
    assert launched(GUARDED).move("b", (1, 0)).end("b", *rolls).get("b", Hull).points == hull


def test_an_anti_missile_drone_tries_twice_a_round():
    drill = duel(design(weapons=["torpedo"] * 3), GUARDED)
    for tube in (1, 2, 3):
        drill.fire("a", f"torpedo-{tube}", "b", 20)
    assert drill.end("b", 1, 1, 3, 3).get("b", Hull).points == 14


def test_an_unpowered_drone_drifts_idle():
    drill = launched(GUARDED).give(SetPower("b", "b/anti-missile-drone", 0)).move("b", (1, 0))
    assert drill.end("b", 2, 2).get("b/anti-missile-drone", Position).hex == (0, 0)


HUNTER = design(drones=["laser"], crew=[{"station": "weapons-control", "attack": 5}])


def test_a_laser_drone_closes_two_au_and_fires_unmodified():
    drill = duel(HUNTER, distance=5).give(SendDrone("a", "a/laser-drone", "b")).end("a", 9)
    assert drill.get("a/laser-drone", Position).hex == (0, 3)
    # At 3 AU and at 1 it needs the target's Maneuver of 10, and no more.
    assert drill.end("a", 10, 6).get("b", Hull).points == 15
    far = duel(HUNTER, distance=5, asteroids=[(0, 0)]).give(SendDrone("a", "a/laser-drone", "b"))
    assert far.end("a", 10, 6).get("b", Hull).points == 15


def test_a_laser_drone_with_no_orders_takes_the_nearest():
    drill = ScriptedBattle(
        [("a", HUNTER, (0, 5))], [("b", design(), (0, 0)), ("c", design(), (3, 2))]
    )
    assert drill.end("a", 1).get("a/laser-drone", LaserDrone).quarry == "c"


def test_damaged_drone_control_stops_every_drone():
    drill = duel(HUNTER).set("a/drone-control", Condition, damage=2)
    assert drill.refusal(SendDrone("a", "a/laser-drone", "b")) == "Drone control is damaged"


def test_any_damage_destroys_a_drone():
    drill = duel(HUNTER).end("a", 1).fire("b", "blaster", "a/laser-drone", 12)
    assert not drill.world.components("a/laser-drone")


def test_a_drone_flies_to_where_its_quarry_was_last_seen():
    drill = duel(HUNTER, distance=6, nebulae=[(0, -1)]).end("a", 1).move("b", (0, -1)).end("a")
    assert drill.get("a/laser-drone", Position).hex == (0, 2)


def test_a_lock_alone_forecasts_no_damage():
    odds = Lock("a", "b", "a/torpedo").forecast(duel(BOAT).view("a"))
    assert (odds.hit, odds.hull_loss) == (Fraction(7, 20), {0: 1})


def test_a_failed_lock_on_another_ship_keeps_the_first():
    drill = ScriptedBattle(
        [("a", BOAT, (0, 2))], [("b", design(), (0, 0)), ("c", design(), (1, 0))]
    )
    drill.give(Lock("a", "b", "a/torpedo"), 20).finish_round().fire("a", "torpedo", "c", 1)
    assert drill.get("a/torpedo", Launcher).lock == "b"


def test_a_ship_withdraws_with_its_drones_in_the_bay():
    drill = ScriptedBattle(
        [("a", "modules/carrier", (0, 8)), ("c", design(cost=99), (1, 1))],
        [("b", design(), (0, 0))],
    )
    assert not drill.give(Withdraw("a")).find("a/laser-drone-1", Position)
