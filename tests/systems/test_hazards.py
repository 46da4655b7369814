import pytest

from components.hexes import Hex, disc
from components.hull import Hull
from components.shields import ShieldPool
from game.catalog.files import CatalogError
from game.lab.overlay_list import DANGER
from game.lab.overlays import Subject
from systems.core.mechanic import round_end_perils
from systems.core.sliced_work import finish
from systems.hazards.announced import hazards, marked_next_round
from tests.support import flotilla, solar, void
from tests.support.battles import ScriptedBattle, design, duel, label

HERE = (0, 2)


def hazard(kind, *places, **keys):
    return {"hazards": [{"kind": kind, "at": [*map(label, places)], "begins": 1} | keys]}


def on_a(kind):
    """Options that put ship "a", 2 AU south of the centre, in the way of a hazard."""
    match kind:
        case "flare":
            return {"marks": hazard(kind, HERE, towards="south-east"), "opening_rolls": [6, 5, 3]}
        case "drift":
            return {"marks": hazard(kind, (-2, 2), towards="south-east")}
    return {"marks": hazard(kind, HERE)}


def struck(drill, kind, *rolls):
    next_round = (6, 5, 1) if kind == "flare" else ()
    return drill.end("a").end("b", *rolls, *next_round)


def marked(drill):
    return hazards(drill.world)[0].marked


def apart(marks, **options):
    ships = ([(name, design(), at)] for name, at in (("a", (8, 0)), ("b", (-8, 0))))
    return ScriptedBattle(*ships, marks=marks, **options)


def test_a_flare_crosses_the_map_until_a_planet_shades_it():
    marks = hazard("flare", (0, 0), towards="south")
    # The last die picks the middle one of five lanes.
    assert marked(apart(marks, opening_rolls=[6, 5, 3])) == {Hex(0, r) for r in range(-8, 9)}
    shaded = apart(marks, opening_rolls=[6, 5, 3], planets=[(0, 1)])
    assert marked(shaded) == {Hex(0, r) for r in range(-8, 1)}
    assert {abs(it.q) for it in marked(apart(marks, opening_rolls=[6, 5, 1]))} == {2}


def test_rocks_mark_their_next_two_hexes_and_come_round_again():
    drill = apart(hazard("drift", (0, 5), towards="south"))
    assert marked(drill) == {Hex(0, 6), Hex(0, 7)}
    assert marked(drill.finish_round()) == {Hex(0, 8), Hex(0, -8)}


def test_a_storm_waits_for_its_round_and_spreads_only_as_often_as_it_may():
    drill = apart(hazard("storm", (0, 0), begins=2, spreads=2))
    sizes = [len(marked(drill)), *(len(marked(drill.finish_round())) for _ in range(4))]
    assert sizes == [0, 1, 7, 19, 19]
    assert marked(drill) == {*disc(Hex(0, 0), 2)}


@pytest.mark.parametrize(
    ("marks", "hexes"),
    [
        (hazard("drift", (0, 5), towards="south"), {Hex(0, 8), Hex(0, -8)}),
        (hazard("storm", (0, 0), spreads=1), {*disc(Hex(0, 0), 1)}),
        (hazard("storm", (0, 0), spreads=1, begins=2), {Hex(0, 0)}),
        (hazard("storm", (0, 0), begins=3), set()),
        (hazard("flare", (0, 0), begins=2), set()),
    ],
)
def test_all_but_a_flare_can_be_foreseen_a_round_ahead(marks, hexes):
    assert {at for it in marked_next_round(apart(marks).world).all for at in it.marked} == hexes


def test_a_storm_with_no_hexes_starts_at_the_edge():
    assert len(marked(duel(marks=hazard("storm")))) == 6 * 8


def test_a_ship_that_gets_clear_or_flies_through_is_not_struck():
    drill = duel(marks=hazard("storm", HERE)).move("a", (0, 3)).finish_round()
    assert drill.get("a", Hull).points == 20


@pytest.mark.parametrize(
    ("kind", "rolls", "hull"),
    [("flare", (3, 2), 15), ("drift", (4, 3), 14), ("storm", (2, 5), 15)],
)
def test_in_modules_only_rocks_meet_the_shield_of_1(kind, rolls, hull):
    drill = duel(**on_a(kind))
    assert struck(drill, kind, *rolls).get("a", Hull).points == hull


@pytest.mark.parametrize(("kind", "dice", "past_shields"), [("drift", 10, 0), ("storm", 5, 1)])
def test_in_flotilla_each_success_is_1_damage(kind, dice, past_shields):
    drill = flotilla.skirmish(**on_a(kind))
    hull, shields = drill.get("a", Hull).points, drill.get("a", ShieldPool).points
    struck(drill, kind, 5, *[4] * (dice - 1))
    assert drill.get("a", Hull).points == hull - past_shields
    assert drill.get("a", ShieldPool).points == shields - (not past_shields)


@pytest.mark.parametrize(
    ("kind", "rolls", "lost"),
    [("flare", (7,), 7), ("drift", (10,), 0), ("drift", (11, 2, 3), 5), ("storm", (4,), 4)],
)
def test_in_void_it_lands_on_the_shields_unless_a_hul_test_shrugs_off_rocks(kind, rolls, lost):
    drill = void.meeting(**on_a(kind))
    assert struck(drill, kind, *rolls).get("a", ShieldPool).points == 10 - lost


@pytest.mark.parametrize(("rolls", "lost"), [((17,), 0), ((14, 3, 4), 7)])
def test_in_solar_it_attacks_with_a_score_of_16(rolls, lost):
    drill = solar.clash(distance=4, **on_a("storm"))
    hull = drill.get("a", Hull).points
    assert struck(drill, "storm", *rolls).get("a", Hull).points == hull - lost


def test_previews_and_the_threat_overlay_count_it():
    view = duel(target=design(weapons=[]), **on_a("flare")).view("a")
    assert [it.wear for it in round_end_perils(view, "a")] == [5]  # the mean of 2d4
    cells = finish(DANGER.survey(Subject(view, "a", None, "b"))).cells
    assert cells[Hex(*HERE)].value == 5
    assert Hex(0, 3) not in cells or cells[Hex(0, 3)].value == 0


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        (hazard("drift", HERE), "drift needs at and towards"),
        (hazard("flare", spreads=1), "flare takes no spreads"),
        (hazard("storm", towards="north"), "storm takes no towards"),
        (hazard("storm", at=["Z1"]), "not a hex of this map"),
        (hazard("comet"), "comet|flare"),
    ],
)
def test_a_hazard_that_makes_no_sense_is_named(marks, message):
    with pytest.raises(CatalogError, match=message):
        duel(marks=marks)
