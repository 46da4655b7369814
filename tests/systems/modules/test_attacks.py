from fractions import Fraction

import pytest

from components.crew import Health
from components.hull import Hull
from components.map import Arc
from components.modules.hull import Morale
from components.modules.parts import Air, Condition
from components.modules.shields import Deflector
from components.victory import Fate, Lost
from systems.attacks.firing import Fire, FireAll
from systems.attacks.modules.aimed_shots import FireAimed
from systems.power.modules.allocation import SetPower
from systems.shields.modules import DirectShields
from tests.support.battles import BASICS, design, duel

HELM = [{"station": "cockpit"}, {"station": "engine"}]
# A plain ship's modules, in the order that the die reads them.
ENGINE, SHIELDS, BLASTER, SENSORS, COCKPIT, GRAVITY, AIR, CONTROL = range(1, 9)


def hull(drill):
    return drill.get("b", Hull).points


def gunship(*weapons, station=None, attack=0):
    return design(weapons=weapons, crew=[*HELM, {"station": station, "attack": attack}])


def opened(target=None, **options):
    return duel(target=target, **options).set("b", Hull, points=0)


def test_a_blaster_loses_one_to_hit_for_each_au():
    assert hull(duel(distance=3).fire("a", "blaster", "b", 12)) == 20
    assert hull(duel(distance=3).fire("a", "blaster", "b", 13, 5)) == 16


def test_a_natural_20_hits_and_a_natural_1_misses():
    assert duel(target=design(maneuver=30)).odds("a", "blaster", "b").hit == Fraction(1, 20)
    assert duel(target=design(maneuver=0), distance=0).odds("a", "blaster", "b").hit == Fraction(
        19, 20
    )


def test_a_gunner_divides_their_modifier_among_their_weapons():
    drill = duel(gunship("blaster", "blaster", station="weapons-control", attack=3), distance=0)
    chances = [drill.odds("a", f"blaster-{n}", "b").hit for n in (1, 2)]
    assert chances == [Fraction(13, 20), Fraction(12, 20)]


@pytest.mark.parametrize(
    ("modules", "crew", "need"),
    [
        (BASICS, [{"station": "cockpit", "pilot": 3}], 13),
        (BASICS, [{"pilot": 3}], 10),
        (["large-cockpit", "atmosphere"], [{"station": "large-cockpit", "pilot": 4}] * 2, 16),
        ([*BASICS, "premium-autopilot-4"], [{"station": "cockpit", "pilot": 1}], 14),
        (["cockpit"], [{"station": "cockpit", "pilot": 3}], 12),  # no air recycler
    ],
)
def test_pilots_add_to_maneuver_up_to_six(modules, crew, need):
    drill = duel(target=design(modules=modules, crew=crew), distance=0)
    assert drill.odds("a", "blaster", "b").hit == Fraction(21 - need, 20)


@pytest.mark.parametrize(("distance", "need"), [(1, 11), (2, 14)])
def test_cover_adds_two_beyond_one_au(distance, need):
    drill = duel(distance=distance, asteroids=[(0, 0)])
    assert drill.odds("a", "blaster", "b").hit == Fraction(21 - need, 20)


def test_attacks_take_two_off_without_gravity():
    drill = duel().give(SetPower("a", "a/gravity", 0))
    assert drill.odds("a", "blaster", "b").hit == Fraction(7, 20)


def test_each_powered_weapon_fires_once():
    shot = Fire("a", "b", "a/blaster")
    assert duel().fire("a", "blaster", "b", 1).refusal(shot) == "Fired"
    assert duel().give(SetPower("a", "a/blaster", 0)).refusal(shot) == "No power"
    assert "damaged" in duel().set("a/weapons-control", Condition, damage=1).refusal(shot)
    assert duel(planets=[(0, 1)]).refusal(shot) == "A planet is in the way"


def test_overpower_adds_damage():
    assert hull(duel().give(SetPower("a", "a/blaster", 3)).fire("a", "blaster", "b", 15, 4)) == 15


def test_a_halberd_has_no_penalty_and_no_reach_past_two():
    assert duel(gunship("halberd")).odds("a", "halberd", "b").hit == Fraction(11, 20)
    assert (
        duel(gunship("halberd"), distance=3).refusal(Fire("a", "b", "a/halberd")) == "Out of range"
    )


def test_a_halberd_breaches_on_a_rolled_eight_only():
    breached = duel(gunship("halberd")).fire("a", "halberd", "b", 10, 4, 4)
    assert breached.get("b", Air) == Air(clock=5, breach=2)
    boosted = duel(gunship("halberd")).give(SetPower("a", "a/halberd", 2))
    assert boosted.fire("a", "halberd", "b", 10, 4, 3).get("b", Air) == Air()


def test_flak_drops_shields_for_d6_rounds_and_does_no_damage():
    drill = duel(gunship("flak", "blaster")).fire("a", "flak", "b", 14, 2)
    assert hull(drill) == 20
    assert hull(drill.fire("a", "blaster", "b", 12, 3)) == 17
    assert hull(drill.finish_round().fire("a", "blaster", "b", 12, 3)) == 14
    assert hull(drill.finish_round().fire("a", "blaster", "b", 12, 3)) == 12


def test_overpowered_flak_aims_better():
    drill = duel(gunship("flak")).give(SetPower("a", "a/flak", 3))
    assert drill.odds("a", "flak", "b").hit == Fraction(9, 20)


@pytest.mark.parametrize(
    ("power", "arc", "absorbed"),
    [
        (0, None, 0),
        (1, None, 1),
        (2, None, 1),
        (3, None, 2),
        (5, None, 3),
        (1, Arc.FORE, 2),
        (5, Arc.FORE, 6),
        (5, Arc.AFT, 0),
        (1, Arc.UP, 0),
    ],
)
def test_shields(power, arc, absorbed):
    drill = duel()
    if power != 1:
        drill.give(SetPower("b", "b/shields", power))
    if arc:
        drill.give(DirectShields("b", arc))
    assert hull(drill.fire("a", "blaster", "b", 15, 8)) == 12 + absorbed


def test_shields_are_set_once_an_activation_and_stay_so():
    drill = duel().give(DirectShields("a", Arc.PORT))
    assert drill.refusal(DirectShields("a", None)) == "Already set in this activation"
    assert not drill.finish_round().refusal(DirectShields("a", None))
    assert drill.get("a", Deflector).arc is Arc.PORT


def test_damage_past_zero_hull_is_lost():
    drill = duel().set("b", Hull, points=2).fire("a", "blaster", "b", 15, 8)
    assert hull(drill) == 0
    assert not any(condition.damage for _, condition in drill.world.each(Condition))


def test_at_zero_hull_a_hit_strikes_a_module_and_its_operator():
    drill = opened().fire("a", "blaster", "b", 15, 4, COCKPIT)
    assert drill.get("b/cockpit", Condition) == Condition(damage=3)
    assert [drill.get(f"b/crew-{n}", Health).points for n in (1, 2)] == [5, 8]


@pytest.mark.parametrize(("rolled", "burning"), [(6, False), (7, True)])
def test_a_module_hit_for_six_catches_fire(rolled, burning):
    drill = opened().fire("a", "blaster", "b", 15, rolled, SENSORS)
    assert drill.get("b/sensors", Condition).burning is burning
    assert drill.finish_round().get("b/sensors", Condition).damage == rolled - 1 + burning


def test_fire_suppression_puts_out_any_fire_but_its_own():
    protected = design(modules=[*BASICS, "fire-suppression"])
    assert (
        not opened(protected)
        .fire("a", "blaster", "b", 15, 8, SENSORS)
        .get("b/sensors", Condition)
        .burning
    )
    assert (
        opened(protected)
        .fire("a", "blaster", "b", 15, 8, 8)
        .get("b/fire-suppression", Condition)
        .burning
    )


@pytest.mark.parametrize(
    ("already", "module", "out"),
    [
        ({"engine": 7}, ENGINE, False),
        ({"engine": 8}, ENGINE, True),
        ({"sensors": 9, "blaster": 8}, GRAVITY, False),
        ({"sensors": 9, "blaster": 9}, GRAVITY, True),
    ],
)
def test_a_ship_is_out_at_twenty_in_all_or_ten_on_its_engine(already, module, out):
    drill = opened(design(engine={"kind": "basic", "space": 20}))
    for part, damage in already.items():
        drill.set(f"b/{part}", Condition, damage=damage)
    drill.fire("a", "blaster", "b", 15, 3, module)
    assert bool(drill.find("b", Lost)) is out


def test_a_ship_with_nobody_standing_is_out():
    drill = opened(design(crew=[{"station": "cockpit", "hit_points": 2}]))
    assert drill.fire("a", "blaster", "b", 15, 3, COCKPIT).get("b", Lost).fate is Fate.OUT


@pytest.mark.parametrize(("dice", "surrenders"), [((4, 4), False), ((4, 5), True)])
def test_morale_is_rolled_on_first_reaching_zero_hull(dice, surrenders):
    drill = (
        duel(target="modules/raider")
        .set("b", Hull, points=1)
        .fire("a", "blaster", "b", 15, 3, *dice)
    )
    assert bool(drill.find("b", Lost)) is surrenders


def test_morale_is_rolled_again_when_half_the_crew_is_down():
    drill = (
        opened("modules/raider")
        .set("b", Morale, tested_hull=True)
        .set("b/crew-5", Health, points=0)
    )
    drill.fire("a", "blaster", "b", 15, 5, 3)  # two of five are down: no roll
    drill.finish_round().fire("a", "blaster", "b", 15, 5, 4, 6, 6)
    assert drill.get("b", Lost).fate is Fate.SURRENDERED


AIMED = FireAimed("a", "b", "a/blaster", "b/engine")


def test_an_aimed_shot_takes_four_off_and_picks_its_module():
    drill = opened(attacker=gunship("blaster", station="blaster"), distance=1)
    assert AIMED.forecast(drill.view("a")).hit == Fraction(6, 20)
    assert drill.give(AIMED, 15, 5).get("b/engine", Condition).damage == 4


def test_what_aiming_needs():
    marksman = gunship("blaster", station="blaster")
    assert duel(marksman, distance=1).refusal(AIMED) == "The target still has hull"
    assert opened(distance=1).refusal(AIMED) == "Needs a gunner of its own"
    busy = gunship("blaster", "halberd", station="weapons-control")
    assert opened(attacker=busy, distance=1).refusal(AIMED) == "Needs a gunner of its own"
    far = opened(attacker=marksman, distance=3)
    assert far.refusal(AIMED) == "Needs 3 power in sensors"
    assert not far.give(SetPower("a", "a/sensors", 3)).refusal(AIMED)


def test_fire_all_opens_with_flak_and_skips_what_cannot_reach():
    drill = duel(gunship("blaster", "halberd", "flak"), distance=3)
    assert hull(drill.give(FireAll("a", "b"), 16, 1, 13, 4)) == 16


def test_hull_is_rolled_from_hit_dice_when_it_is_not_stated():
    drill = duel(target=design(hull=None, hit_dice=3), opening_rolls=[8, 1, 5])
    assert drill.get("b", Hull) == Hull(14, 14)


def test_foam_that_is_powered_later_puts_out_what_is_burning():
    drill = duel(design(modules=[*BASICS, "fire-suppression"]))
    drill.give(SetPower("a", "a/fire-suppression", 0)).set("a/sensors", Condition, burning=True)
    assert (
        not drill.give(SetPower("a", "a/fire-suppression", 1)).get("a/sensors", Condition).burning
    )
