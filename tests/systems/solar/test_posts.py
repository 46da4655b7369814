"""What pilots and technicians may choose, and who may take their place."""

from fractions import Fraction

import pytest

from components.crew import Duty
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.solar.ship import Destruction, Durability, Harm, Stance
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.core.mechanic import readout_of
from systems.crew.posts import TakePost
from systems.crew.solar import BoostEngines, BoostWeapons, Jam, RepairHarm
from systems.movement.moves import Face
from systems.movement.solar import Dash, HoldSteady, PilotEvade
from tests.support.solar import (
    CRITICAL,
    FAIL,
    FUMBLE,
    GUNNER,
    PASS,
    PILOT,
    SAFE,
    TECHNICIAN,
    alongside,
    clash,
    downfall,
    faces,
    fell,
    hands,
    harmed,
    hull,
    of_scale,
    starship,
)

LASER, RAM, JAM = Fire("a", "b", "a/laser"), Ram("a", "b"), Jam("a", "b")
CHOICES = [Dash("a"), PilotEvade("a"), HoldSteady("a"), RAM]
TRICKS = [BoostWeapons("a"), BoostEngines("a"), JAM]
TWO_TECHNICIANS = starship(
    crew=hands("pilot", "gunner") + hands("technician", intellect=9) + hands("technician")
)


def name_of(order):
    return type(order).__name__


def speed(drill):
    return max(map(drill.get("a", Position).hex.distance, drill.reach("a")), default=0)


def overtaken():
    """Ship "b" has entered the hex of "a", which has yet to move."""
    return clash(distance=1).move("b", (0, 1)).finish_round()


@pytest.mark.parametrize(("maneuverability", "au"), [(1, 1), (9, 1), (10, 2), (14, 2), (15, 3)])
def test_speed_is_a_fifth_of_maneuverability_and_a_dash_doubles_it(maneuverability, au):
    drill = clash(starship(maneuverability=maneuverability))
    assert speed(drill) == au
    assert speed(drill.give(Dash("a"))) == 2 * au
    assert drill.refusal(LASER) == "Dashing"
    assert (speed(drill.finish_round()), drill.refusal(LASER)) == (au, None)


def test_the_slowest_ship_can_still_enter_asteroids():
    assert Hex(0, 0) in clash(starship(maneuverability=1), asteroids=[(0, 0)]).reach("a")


def test_a_station_does_not_move():
    drill = clash(of_scale("space-station"))
    assert speed(drill) == 0
    assert all(map(drill.refusal, [*CHOICES, BoostEngines("a"), Face("a", 1)]))


def test_evading_lasts_until_the_next_activation():
    drill = clash().give(PilotEvade("a"), PASS)
    assert (faces(drill), speed(drill)) == ((10, 1), 2)
    assert faces(drill.move("a", (1, 0)), "b", "a") == (7, 1)
    assert faces(drill.move("b", (1, -1)).finish_round()) == (11, 1)
    assert faces(drill.move("a", (0, 1)), "b", "a") == (11, 1)


def test_a_ship_that_did_not_move_is_4_less_difficult_to_hit_until_it_does():
    drill = clash(distance=7)
    assert faces(drill) == (13 - 2 - 4, 1)
    assert faces(drill, "b", "a") == (13 - 2 - 4 + 4, 1)
    assert faces(drill.finish_round().move("a", (0, 3)), "b", "a") == (13 - 2 - 4, 1)


def test_a_ship_cannot_hold_steady_twice_running():
    drill = clash().give(HoldSteady("a")).finish_round()
    assert drill.refusal(HoldSteady("a")) == "It did not move last time"
    assert drill.move("a", (1, 0)).finish_round().refusal(HoldSteady("a")) is None


def test_a_ship_that_has_fired_is_told_how_not_to_be_a_sitting_target():
    def warned():
        return any("Yet to move" in it for it in readout_of(drill.view("a"), "a"))

    drill = clash()
    assert not warned()
    drill.fire("a", "laser", "b", FAIL)
    assert warned()
    drill.give(Face("a", drill.get("a", Position).facing))
    assert not warned()
    assert not drill.end("a").get("a", Stance).sitting


def test_a_station_is_never_a_sitting_target():
    assert not clash("solar/station").end("a").get("a", Stance).sitting


@pytest.mark.parametrize(
    ("agility", "maneuverability", "face", "evading"),
    [(13, 12, 1, True), (13, 12, 13, False), (9, 12, 9, True), (9, 12, 10, False)],
)
def test_maneuverability_caps_the_pilots_agility(agility, maneuverability, face, evading):
    ship = starship(maneuverability=maneuverability, crew=hands("pilot", agility=agility))
    assert clash(ship).give(PilotEvade("a"), face).get("a", Stance).evading is evading


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (13, 2)),
        ({"distance": 3}, (11, 2)),
        ({"target": starship(maneuverability=10)}, (13, 2)),
        ({"astern": True}, (13, 3)),
    ],
)
def test_holding_steady_gives_up_the_move_for_a_better_shot(options, expected):
    drill = clash(**options).give(HoldSteady("a"))
    assert (faces(drill), speed(drill)) == (expected, 0)
    assert speed(drill.finish_round()) == 2


@pytest.mark.parametrize("order", [Dash("a"), HoldSteady("a"), BoostEngines("a")], ids=name_of)
def test_what_bears_on_the_move_comes_before_it(order):
    assert clash().move("a", (1, 1)).refusal(order) == "Already moved"


@pytest.mark.parametrize("first", CHOICES, ids=name_of)
def test_the_pilot_makes_one_choice_even_if_it_fails(first):
    drill = (
        overtaken()
        .set("a", Stance, sitting=False)
        .give(first, *[FAIL] * isinstance(first, PilotEvade | Ram))
    )
    assert {drill.refusal(order) for order in CHOICES} == {"The pilot has chosen"}


def test_the_pilot_chooses_before_the_attack_and_a_ram_takes_its_place():
    drill = overtaken().give(LASER, FAIL)
    assert {drill.refusal(order) for order in CHOICES} == {"It has attacked"}
    assert alongside().give(RAM, FAIL).refusal(LASER)


@pytest.mark.parametrize(("face", "left"), [(1, (12, 15)), (12, (12, 15)), (13, (15, 20))])
def test_in_a_ram_each_takes_half_the_others_hull_less_armour(face, left):
    drill = alongside(starship(armour=7), starship(armour=2)).set("a", Hull, points=15)
    drill.give(RAM, face)
    assert (hull(drill, "a"), hull(drill)) == left
    assert drill.get("a", Destruction) == drill.get("b", Destruction) == Destruction()


def test_a_ram_needs_the_same_hex():
    assert clash(distance=1).refusal(RAM) == "Only in the same hex"


def test_a_ram_is_scaled_both_ways():
    drill = alongside(target=of_scale("vehicle", hull=24)).give(RAM, PASS)
    assert (hull(drill, "a"), hull(drill)) == (14, 4)


def test_a_ram_shows_its_odds_for_both_ships():
    view = alongside(starship(hull=10)).view("a")
    assert RAM.forecast(view).hull_loss == {0: Fraction(2, 5), 5: Fraction(3, 5)}
    assert RAM.recoil(view).out == Fraction(3, 5)


@pytest.mark.parametrize(("own", "other", "winner"), [(20, 10, 0), (10, 20, 1)])
def test_a_ram_can_wreck_either_ship_and_hurts_both(own, other, winner):
    drill = alongside(starship(hull=own), starship(hull=other)).give(RAM, PASS, *[SAFE] * 3)
    assert sorted((hull(drill, "a"), hull(drill))) == [0, 15]
    assert drill.battle.outcome.winner == winner


@pytest.mark.parametrize("order", [PilotEvade("a"), RAM], ids=name_of)
def test_a_pilots_fumble_loses_the_helm_for_the_next_activation_alone(order):
    drill = overtaken().give(order, FUMBLE)
    assert speed(drill) == 2
    assert speed(drill.finish_round()) == 0
    assert {drill.refusal(order) for order in CHOICES} == {"Lost to a fumble"}
    assert drill.refusal(LASER) is None
    assert speed(drill.finish_round()) == 2


def test_boosted_weapons_add_a_d4_in_this_activation():
    drill = clash().give(BoostWeapons("a"), CRITICAL, SAFE).give(LASER, PASS, 5, 4)
    assert hull(drill) == 10
    assert hull(drill.finish_round().give(LASER, PASS, 5)) == 4


def test_boosted_engines_add_1_au_which_a_dash_does_not_double():
    drill = clash().give(BoostEngines("a"), 1, SAFE)
    assert speed(drill) == 3
    assert speed(drill.give(Dash("a"))) == 5
    assert speed(drill.finish_round()) == 2


@pytest.mark.parametrize("boost", TRICKS[:2], ids=name_of)
@pytest.mark.parametrize(
    ("before", "rolls", "after"),
    [(4, [PASS, 4], 4), (4, [PASS, 5], 3), (4, [FAIL], 4), (1, [PASS, 1], 1), (1, [PASS, 2], 0)],
)
def test_a_boost_that_works_calls_for_a_durability_roll(boost, before, rolls, after):
    drill = clash().set("a", Durability, points=before).give(boost, *rolls)
    assert drill.get("a", Durability).points == after
    assert downfall(drill, "a") == (None if after else "it has no power")


@pytest.mark.parametrize("trick", TRICKS, ids=name_of)
def test_a_technician_does_one_thing_even_if_it_fails(trick):
    drill = clash().give(trick, FAIL)
    assert drill.get("a", Stance) == drill.get("b", Stance) == Stance()
    assert {drill.refusal(order) for order in TRICKS} == {"No technician is free"}


@pytest.mark.parametrize("trick", TRICKS, ids=name_of)
def test_a_technicians_fumble_loses_the_next_activation_alone(trick):
    drill = clash().give(trick, FUMBLE).finish_round()
    assert drill.refusal(trick) == "No technician is free"
    assert drill.finish_round().refusal(trick) is None


def test_jamming_hinders_the_targets_next_activation_alone():
    drill = clash().give(Jam("b", "a"), PASS).move("b", (0, 1)).finish_round()
    assert faces(drill) == (9, 1)
    assert faces(drill.move("b", (0, 0)).finish_round()) == (11, 1)


def test_jamming_reaches_5_au():
    assert clash(distance=5).refusal(JAM) is None
    assert clash(distance=6).refusal(JAM) == "Only within 5 AU"


@pytest.mark.parametrize("trick", TRICKS, ids=name_of)
def test_a_second_technician_cannot_stack_the_same_trick(trick):
    drill = clash(TWO_TECHNICIANS).give(trick, PASS, *[SAFE] * (trick != JAM))
    assert drill.refusal(trick).startswith("Already")


def test_the_cleverest_technician_works_first():
    drill = harmed(clash(TWO_TECHNICIANS), "a", Harm.FIRE, Harm.BREACH)
    drill.give(RepairHarm("a", Harm.FIRE), 13).give(RepairHarm("a", Harm.BREACH), 10)
    assert drill.get("a", Destruction).harms == (Harm.BREACH,)


def test_a_post_with_nobody_standing_cannot_be_worked():
    assert speed(fell(clash(), f"a/{PILOT}")) == 0
    assert fell(clash(), f"a/{GUNNER}").refusal(LASER) == "No gunner"
    assert fell(clash(), f"a/{TECHNICIAN}").refusal(JAM) == "No technician is free"


def test_whoever_takes_a_vacant_post_works_it_with_their_own_score_and_leaves_their_own():
    ship = starship(crew=hands("pilot", "gunner") + hands("technician", agility=9))
    drill = fell(clash(ship), f"a/{GUNNER}").give(TakePost("a", f"a/{TECHNICIAN}", "a/laser"))
    assert faces(drill) == (7, 1)
    assert drill.refusal(JAM) == "No technician is free"


@pytest.mark.parametrize(
    ("member", "work"),
    [
        (PILOT, lambda drill: drill.move("a", (1, 1))),
        (PILOT, lambda drill: drill.give(Face("a", 1))),
        (PILOT, lambda drill: drill.give(HoldSteady("a"))),
        (PILOT, lambda drill: drill.give(PilotEvade("a"), FAIL)),
        (GUNNER, lambda drill: drill.give(LASER, FAIL)),
        (TECHNICIAN, lambda drill: drill.give(JAM, FAIL)),
    ],
)
def test_nobody_works_two_posts_in_one_activation(member, work):
    drill = clash(starship(weapons=["laser", "lance"]))
    order = TakePost("a", f"a/{member}", "a/lance")
    assert drill.refusal(order) is None
    assert "is busy" in work(drill).refusal(order)


def test_a_post_must_be_vacant_and_its_taker_standing():
    drill = fell(clash(), f"a/{GUNNER}")
    assert drill.refusal(TakePost("a", f"a/{TECHNICIAN}", "a/helm")) == "That post is not vacant"
    for member in (f"a/{GUNNER}", f"b/{GUNNER}", "nobody"):
        assert drill.refusal(TakePost("a", member, "a/laser")) == "They cannot work"


def test_a_spare_hand_takes_a_vacant_post_unasked():
    drill = fell(clash(starship(crew=hands("pilot", "gunner", None))), f"a/{PILOT}")
    assert speed(drill) == 2
    assert drill.get("a/crew-3", Duty).station == "a/helm"
