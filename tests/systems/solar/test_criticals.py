"""The d6 table, the Destruction Roll, repairs, and who survives."""

import pytest

from components.crew import Health
from components.hull import Hull
from components.map import Position
from components.salvage import Survivors
from components.solar.ship import Destruction, Durability, Harm, Stance
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.crew.posts import TakePost
from systems.crew.solar import BoostEngines, BoostWeapons, Jam, RepairHarm
from systems.movement.solar import PilotEvade
from tests.support.battles import ScriptedBattle
from tests.support.solar import (
    CRITICAL,
    FAIL,
    FUMBLE,
    GUNNER,
    PASS,
    PILOT,
    SAFE,
    UNSAFE,
    alongside,
    clash,
    downfall,
    faces,
    fell,
    hands,
    harmed,
    hull,
    starship,
    vitality,
)

LASER = Fire("a", "b", "a/laser")
# With no technician, nothing is repaired unasked.
PAIR = starship(crew=hands("pilot", "gunner"))
HOLDS = 6


def suffering(*harms, ship=PAIR, **fields):
    """Ending the activation of "b" ends the round."""
    return harmed(clash(target=ship), "b", *harms, **fields)


def struck(drill, *rolls):
    """A critical for 2 damage."""
    return drill.give(LASER, CRITICAL, 1, *rolls)


def test_the_crimson_nebula_loses_her_communications_and_holds_together():
    drill = clash(target="solar/crimson-nebula").give(LASER, CRITICAL, 7, 1, 2)
    assert drill.get("b", Destruction) == Destruction(1, (Harm.COMMUNICATIONS,))
    assert (hull(drill), downfall(drill)) == (12, None)
    assert drill.refusal(Jam("b", "a")) == "No communications"


def test_the_crimson_nebula_needed_to_roll_above_1():
    drill = clash(target="solar/crimson-nebula").give(LASER, CRITICAL, 7, 1, 1, *[SAFE] * 3)
    assert downfall(drill) == "it explodes"


@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ([1], Destruction(1, (Harm.COMMUNICATIONS,))),
        ([2], Destruction(1, (Harm.DISCHARGE,))),
        ([3], Destruction(1, (Harm.FIRE,))),
        ([4], Destruction(1, (Harm.RADIATION,), radiation=1)),
        ([5], Destruction(1, (Harm.BREACH,))),
        ([6, 3], Destruction(1, (Harm.LIFE_SUPPORT,), air=3)),
    ],
)
def test_the_table_and_that_nothing_bites_at_once(rolls, after):
    drill = struck(clash(), *rolls, HOLDS)
    assert (drill.get("b", Destruction), vitality(drill)) == (after, [8, 8, 8])


@pytest.mark.parametrize("score", range(1, 7))
def test_it_explodes_on_a_d6_up_to_its_new_destruction(score):
    drill = struck(suffering(score=score - 1), 1, score, SAFE, SAFE)
    assert downfall(drill) == "it explodes"
    if score < 6:
        assert downfall(struck(suffering(score=score - 1), 1, score + 1)) is None


def test_a_critical_counts_even_if_armour_stops_its_damage():
    drill = struck(clash(target=starship(armour=9)), 1, HOLDS)
    assert (hull(drill), drill.get("b", Destruction).score) == (20, 1)


def test_a_ship_works_as_well_as_ever_until_it_falls_apart_with_no_table():
    drill = clash().set("a", Hull, points=1).set("b", Hull, points=2)
    assert faces(drill) == (11, 1)
    assert downfall(struck(drill, *[SAFE] * 3)) == "it falls apart"
    assert drill.get("b", Destruction).harms == ()


def test_a_ship_without_communications_neither_shares_sight_nor_is_told():
    def sees_b(ship, *deaf):
        drill = ScriptedBattle(
            [("a", PAIR, (0, 6)), ("c", PAIR, (0, 5))], [("b", PAIR, (0, 0))], fog=True
        )
        for each in deaf:
            harmed(drill, each, Harm.COMMUNICATIONS)
        return drill.view(ship).has("b", Position)

    assert sees_b("a")
    assert sees_b("c", "c")
    assert not sees_b("a", "c")
    assert not sees_b("a", "a")


@pytest.mark.parametrize(("harm", "gun"), [(Harm.DISCHARGE, [1]), (Harm.FIRE, [])])
def test_each_round_the_unlucky_take_the_destruction_score(harm, gun):
    drill = suffering(harm, score=3).end("b", 3, 4, *gun)
    assert vitality(drill) == [8, 5]
    assert vitality(drill.end("b", 6, 6, *gun)) == [5, 2]
    assert vitality(drill.end("b", 1, 6, *gun)) == [5, 0]
    assert vitality(drill.end("b", 6, *gun)) == [2, 0]
    assert downfall(drill) is None
    assert downfall(drill.end("b", 6)) == "no crew member stands"


def test_each_has_their_own_luck_and_each_harm_its_own_roll():
    ship = starship(crew=hands("pilot", luck=5) + hands("gunner", luck=1))
    drill = suffering(Harm.DISCHARGE, Harm.FIRE, ship=ship, score=2).end("b", 5, 2, 6, 2)
    assert vitality(drill) == [6, 4]


@pytest.mark.parametrize(
    ("order", "more", "worked"),
    [
        (LASER, [1], lambda drill: hull(drill) < 20),
        (Ram("a", "b"), [], lambda drill: hull(drill) < 20),
        (PilotEvade("a"), [], lambda drill: drill.get("a", Stance).evading),
        (BoostWeapons("a"), [SAFE], lambda drill: drill.get("a", Stance).boosted),
        (BoostEngines("a"), [SAFE], lambda drill: drill.get("a", Stance).thrust),
        (Jam("a", "b"), [], lambda drill: drill.get("b", Stance).jammed),
    ],
)
def test_fire_adds_the_destruction_score_to_working_any_system(order, more, worked):
    def burning():
        stage = alongside if isinstance(order, Ram) else clash
        return harmed(stage(target=starship(maneuverability=8)), "a", Harm.FIRE, score=3)

    assert not worked(burning().give(order, 3))
    assert worked(burning().give(order, 4, *more))


@pytest.mark.parametrize(("level", "dose"), [(1, []), (2, [4]), (3, [6]), (4, [8])])
def test_radiation_doses_those_who_fail_physique(level, dose):
    drill = suffering(Harm.RADIATION, radiation=level, score=4).end("b", 1, FAIL, *dose, SAFE)
    assert vitality(drill) == [8, 8 - max(dose, default=1)]
    rolls = [roll for report in drill.battle.history for roll in report.rolls]
    assert [roll.dice.sides for roll in rolls if roll.purpose == "dose"] == dose


@pytest.mark.parametrize(("before", "after"), [(1, 2), (2, 3), (3, 4), (4, 4)])
def test_radiation_worsens_each_time_that_it_is_rolled(before, after):
    drill = struck(suffering(Harm.RADIATION, radiation=before), 4, HOLDS)
    assert drill.get("b", Destruction) == Destruction(2, (Harm.RADIATION,), after)


def test_a_leak_drains_durability_until_the_ship_has_no_power():
    drill = suffering(Harm.RADIATION, radiation=1)
    for face, left in [(4, 4), (5, 3), (4, 2), (3, 1), (1, 1), (2, 0)]:
        assert downfall(drill) is None
        assert (
            drill.end("b", PASS, PASS, face, *[1] * bool(left)).get("b", Durability).points == left
        )
    assert downfall(drill) == "it has no power"


def test_a_repaired_leak_starts_again_at_light():
    drill = suffering(Harm.RADIATION, ship=starship(), radiation=3).end("b", PASS)
    assert struck(drill, 4, HOLDS).get("b", Destruction).radiation == 1


@pytest.mark.parametrize(("face", "holds"), [(2, False), (3, True), (13, True), (14, False)])
def test_a_breach_costs_the_next_activation_of_whoever_fails_physique(face, holds):
    drill, shot = suffering(Harm.BREACH, score=2).end("b", PASS, face), Fire("b", "a", "b/laser")
    assert drill.refusal(shot) == (None if holds else "The gunner is holding on")
    assert drill.reach("b")
    assert drill.end("b", PASS, PASS).refusal(shot) is None
    assert vitality(drill) == [8, 8]


def test_whoever_is_holding_on_does_nothing_else():
    ship = starship(weapons=["laser", "lance"])
    drill = suffering(Harm.BREACH, ship=ship).end("b", FAIL, FAIL, PASS, FAIL)
    assert not drill.reach("b")
    assert drill.refusal(RepairHarm("b", Harm.BREACH)) == "No technician is free"
    assert "holding on" in drill.refusal(TakePost("b", f"b/{PILOT}", "b/lance"))


def test_a_fumble_is_swept_out_through_the_breach():
    drill = suffering(Harm.BREACH).end("b", PASS, FUMBLE)
    assert vitality(drill) == [8, 0]
    assert downfall(drill.end("b", FUMBLE)) == "no crew member stands"


@pytest.mark.parametrize("air", [1, 2, 3])
def test_the_crew_suffocates_after_d3_of_its_own_activations(air):
    drill = struck(clash(target=PAIR), 6, air, HOLDS)
    for _ in range(air):
        assert downfall(drill) is None
        drill.end("b")
    assert (downfall(drill), vitality(drill)) == ("its crew has no air", [0, 0])


def test_a_ship_that_has_acted_this_round_loses_no_air_until_its_next_activation():
    drill = clash().fire("b", "laser", "a", CRITICAL, 1, 6, 1, HOLDS).finish_round()
    assert downfall(drill.end("a", PASS), "a") is None
    assert drill.get("a", Destruction) == Destruction(1)


def test_life_support_that_fails_again_gives_no_fresh_air():
    drill = struck(suffering(Harm.LIFE_SUPPORT, air=1), 6, HOLDS)
    assert drill.get("b", Destruction) == Destruction(2, (Harm.LIFE_SUPPORT,), air=1)


@pytest.mark.parametrize("harm", Harm)
@pytest.mark.parametrize(("face", "repaired"), [(3, False), (4, True), (13, True), (14, False)])
def test_every_repair_tests_intellect_against_destruction_alone(harm, face, repaired):
    drill = harmed(clash(), "a", *Harm, score=3, radiation=1, air=2).give(
        RepairHarm("a", harm), face
    )
    after = drill.get("a", Destruction)
    assert (set(after.harms), after.score) == ({*Harm} - ({harm} if repaired else set()), 3)


def test_only_what_is_wrong_can_be_repaired():
    assert clash().refusal(RepairHarm("a", Harm.FIRE)) == "Nothing is wrong there"


def test_a_free_technician_repairs_the_most_urgent_harm_unasked():
    drill = harmed(clash(), "a", Harm.FIRE, Harm.LIFE_SUPPORT, air=1).end("a", PASS)
    assert drill.get("a", Destruction).harms == (Harm.FIRE,)


def test_one_who_has_worked_does_not():
    drill = harmed(clash(), "a", Harm.LIFE_SUPPORT, air=1).give(Jam("a", "b"), PASS).end("a")
    assert downfall(drill, "a") == "its crew has no air"


def test_a_fumble_in_an_unasked_repair_loses_the_next_activation_alone():
    drill, mend = harmed(clash(), "a", Harm.COMMUNICATIONS), RepairHarm("a", Harm.COMMUNICATIONS)
    assert drill.end("a", FUMBLE).finish_round().refusal(mend) == "No technician is free"
    assert drill.finish_round().refusal(mend) is None


@pytest.mark.parametrize("end", [(CRITICAL, 1, 1, 1), (PASS, 8)], ids=["explodes", "falls apart"])
@pytest.mark.parametrize(
    ("luck", "left", "conceded"),
    [
        ((4, 5, 6), [0, 0, 0], 24),
        ((3, 4, 4), [8, 0, 0], 22),
        ((4, 3, 1), [0, 8, 8], 20),
        ((1, 2, 3), [8, 8, 8], 18),
    ],
)
def test_each_lucky_survivor_saves_a_share_of_a_quarter_of_the_cost(end, luck, left, conceded):
    drill = clash(target=starship(cost=24, hull=9)).give(LASER, *end, *luck)
    assert vitality(drill) == left
    assert drill.battle.outcome.scores == (conceded, 0)


def test_those_already_down_make_no_luck_roll():
    drill = fell(clash(target=starship(hull=2)), f"b/{GUNNER}").give(LASER, PASS, 1, SAFE, UNSAFE)
    assert drill.get("b", Survivors) == Survivors(crew=3, escaped=1, saved=1)


def test_a_wreck_suffers_no_more():
    drill = ScriptedBattle([("a", PAIR, (0, 2))], [("b", PAIR, (0, 0)), ("c", PAIR, (3, 0))])
    harmed(drill, "b", Harm.FIRE, Harm.LIFE_SUPPORT, air=1).set("b", Hull, points=1)
    drill.give(LASER, PASS, 1, SAFE, SAFE).finish_round().finish_round()
    assert drill.get(f"b/{PILOT}", Health).points == 8


def test_harms_bite_before_the_last_round_is_scored():
    drill = clash(target=PAIR, round_limit=1).set("a", Hull, points=10)
    harmed(drill, "b", Harm.BREACH).end("b", FUMBLE, FUMBLE)
    assert (drill.battle.outcome.winner, drill.battle.outcome.scores) == (0, (20, 10))
