"""The gunner's d20, its Difficulty, and the damage."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from components.hull import Hull
from components.solar.ship import Destruction, Harm, Stance
from systems.attacks.firing import Fire, FireAll
from systems.checks.solar import Check, Verdict
from systems.core.chance import Roller
from systems.movement.solar import HoldSteady
from tests.support.solar import (
    CRITICAL,
    FAIL,
    FUMBLE,
    PASS,
    SAFE,
    clash,
    downfall,
    faces,
    hands,
    harmed,
    hull,
    of_scale,
    starship,
)

LASER = Fire("a", "b", "a/laser")
TWO_GUNS = starship(weapons=["lance", "blaster"], crew=hands("pilot", "gunner", "gunner"))
LETTERS = {Verdict.FAIL: ".", Verdict.PASS: "p", Verdict.CRITICAL: "C", Verdict.FUMBLE: "F"}


@pytest.mark.parametrize(
    ("score", "difficulty", "width", "each_face"),
    [
        (13, 0, 0, "ppppppppppppp......F"),
        (13, 2, 1, "..ppppppppppC......F"),
        (13, 2, 2, "..pppppppppCC......F"),
        (13, 2, 3, "..ppppppppCCC......F"),
        (13, 11, 3, "...........CC......F"),
        (13, 12, 1, "............C......F"),
        (13, 13, 3, "...................F"),
        (13, 25, 1, "...................F"),
        (19, 0, 1, "ppppppppppppppppppCF"),
        (1, 0, 3, "C..................F"),
    ],
)
def test_a_test_passes_above_the_difficulty_and_up_to_the_score(
    score, difficulty, width, each_face
):
    check = Check(score, difficulty, width)
    verdicts = (check.roll(Roller(lambda _, face=face: face), "") for face in range(1, 21))
    assert "".join(map(LETTERS.get, verdicts)) == each_face


@pytest.mark.parametrize(
    ("rolls", "left", "destruction"),
    [
        ([2], 20, 0),
        ([3, 1], 18, 0),
        ([PASS, 8], 11, 0),
        ([CRITICAL, 4, 1, 6], 15, 1),
        ([FAIL], 20, 0),
        ([FUMBLE], 20, 0),
    ],
)
def test_a_corsair_hits_a_corsair_on_3_to_13(rolls, left, destruction):
    drill = clash().give(LASER, *rolls)
    assert (hull(drill), drill.get("b", Destruction).score) == (left, destruction)
    assert drill.refusal(LASER) == "Fired"


@pytest.mark.parametrize(
    ("maneuverability", "difficulty"), [(1, 0), (8, 0), (9, 0), (10, 1), (13, 2), (14, 3), (19, 5)]
)
def test_an_agile_target_is_difficult(maneuverability, difficulty):
    assert faces(clash(target=starship(maneuverability=maneuverability))) == (13 - difficulty, 1)


@pytest.mark.parametrize(("distance", "added"), [(1, 0), (2, 0), (3, 2), (5, 2), (6, 4), (8, 4)])
def test_so_is_a_distant_one(distance, added):
    assert faces(clash(distance=distance)) == (11 - added, 1)


def test_there_is_no_shot_beyond_8_au_or_through_a_planet():
    assert clash(distance=9).refusal(LASER) == "Out of range"
    assert clash(planets=[(0, 0)]).refusal(LASER) == "A planet is in the way"


@pytest.mark.parametrize(("distance", "where", "added"), [(1, (0, 0), 0), (2, (0, -1), 2)])
def test_cover_counts_beyond_1_au(distance, where, added):
    assert faces(clash(distance=distance, asteroids=[where])) == (11 - added, 1)


@pytest.mark.parametrize(("distance", "expected"), [(1, (11, 2)), (2, (11, 2)), (3, (9, 1))])
def test_criticals_are_wider_from_astern(distance, expected):
    assert faces(clash(distance=distance, astern=True)) == expected


def test_the_terms_of_difficulty_add_up():
    gunner = hands("pilot") + hands("gunner", agility=19)
    drill = clash(starship(targeting=19, crew=gunner), distance=3, asteroids=[(0, -1)])
    harmed(drill, "a", Harm.FIRE, score=3).view("a")
    drill.set("a", Stance, evading=True, jammed=True).set("b", Stance, evading=True)
    agile, far, cover, evaded, evading, jammed, fire = 2, 2, 2, 4, 1, 2, 3
    assert faces(drill) == (19 - (agile + far + cover + evaded + evading + jammed + fire), 1)


@pytest.mark.parametrize(("agility", "targeting"), [(16, 10), (10, 16)])
def test_targeting_caps_the_gunners_agility(agility, targeting):
    ship = starship(targeting=targeting, crew=hands("pilot", "gunner", agility=agility))
    assert clash(ship).give(LASER, 10, 1, 1, 6).get("b", Destruction).score == 1
    assert hull(clash(ship).give(LASER, 11)) == 20


@pytest.mark.parametrize(("face", "left"), [(1, 20), (2, 20), (3, 19), (8, 14)])
def test_armour_comes_off_the_damage(face, left):
    assert hull(clash(target=starship(armour=3)).give(LASER, PASS, face)) == left


@pytest.mark.parametrize(
    ("attacker", "target", "scaled"),
    [
        ("vehicle", "vehicle", 9),
        ("vehicle", "starship", 4),
        ("vehicle", "space-station", 2),
        ("starship", "vehicle", 18),
        ("starship", "starship", 9),
        ("starship", "space-station", 4),
        ("space-station", "vehicle", 36),
        ("space-station", "starship", 18),
        ("space-station", "space-station", 9),
    ],
)
def test_each_scale_halves_or_doubles_the_damage_before_armour(attacker, target, scaled):
    drill = clash(of_scale(attacker), of_scale(target, hull=50, armour=1))
    assert hull(drill.give(LASER, PASS, 8)) == 50 - (scaled - 1)


def test_a_fumble_loses_the_gun_for_the_next_activation_alone():
    drill = clash().give(LASER, FUMBLE).finish_round()
    assert drill.refusal(LASER) == "Lost to a fumble"
    assert drill.reach("a")
    assert drill.finish_round().refusal(LASER) is None


def test_each_gunner_fires_until_the_target_is_gone():
    assert hull(clash(TWO_GUNS).give(FireAll("a", "b"), PASS, 3, 4, PASS, 6)) == 7
    drill = clash(TWO_GUNS, starship(hull=7)).give(FireAll("a", "b"), PASS, 3, 4, *[SAFE] * 3)
    assert downfall(drill) == "it falls apart"


def chances(die):
    return {face: Fraction(ways, die.denominator()) for face, ways in die.items() if ways}


def shot(state, damage, hits, criticals):
    """The rules again, for icepool. A state is (Hull, Destruction, exploded)."""

    def after(face, rolled, doom):
        points, score, exploded = state
        if exploded or not points or face not in hits:
            return state
        points, critical = max(0, points - rolled), face in criticals
        return points, score + critical, bool(critical and points and doom <= score + 1)

    return icepool.map(after, d(20), damage, d(6))


@pytest.mark.parametrize(("points", "score"), [(20, 0), (9, 0), (5, 2), (12, 5)])
def test_the_odds_of_a_steady_volley_from_astern_agree_with_icepool(points, score):
    drill = harmed(clash(TWO_GUNS, starship(armour=1), astern=True), "b", score=score)
    drill.set("b", Hull, points=points).give(HoldSteady("a"))
    hits, criticals = range(1, 14), (11, 12, 13)
    end = shot((points, score, False), 2 @ d(6) - 1, hits, criticals).map(
        lambda *state: shot(state, d(6) - 1, hits, criticals), star=True
    )
    odds = FireAll("a", "b").forecast(drill.view("a"))
    assert odds.hull_loss == chances(end.map(lambda left, *_: points - left, star=True))
    assert odds.out == chances(end.map(lambda left, _, gone: gone or not left, star=True))[True]


CORSAIRS = "odds solar/corsair solar/corsair"


@pytest.mark.parametrize(("distance", "hits"), [(0, 11), (2, 11), (3, 9), (6, 7), (8, 7)])
def test_the_odds_command(voidhelm, distance, hits):
    hit = Fraction(hits, 20)
    losses = {"0": str(1 - hit)} | {str(points): str(hit / 8) for points in range(2, 10)}
    printed = voidhelm(f"{CORSAIRS} --weapon laser --range {distance} --json").json
    assert printed == {"hit": str(hit), "critical": "1/20", "out": "1/120", "hull_loss": losses}


def test_the_odds_command_with_a_hurt_target(voidhelm):
    # Five faces of the d8 finish it, and a critical with one of the other three may.
    out = Fraction(11, 20) * Fraction(5, 8) + Fraction(1, 20) * Fraction(3, 8) / 6
    printed = voidhelm(f"{CORSAIRS} --weapon laser --range 1 --hull 5 --json").json
    assert (printed["out"], printed["hull_loss"]["5"]) == (str(out), "11/32")


def test_the_odds_command_with_a_ram(voidhelm):
    printed = voidhelm(f"{CORSAIRS} --weapon ram --range 0 --json").json
    losses = {"0": "2/5", "10": "3/5"}
    assert printed == {"hit": "3/5", "critical": "0", "out": "0", "hull_loss": losses}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("laser --range 9", "out of range"),
        ("ram --range 1", "same hex"),
        ("lance --range 1", "unknown weapon"),
        ("laser --range 1 --hull 0", "already out"),
        ("laser --range 1 --shields 1", "--shields"),
    ],
)
def test_the_odds_command_refuses_what_the_rules_forbid(voidhelm, options, cause):
    assert cause in voidhelm(f"{CORSAIRS} --weapon {options}").complaint
