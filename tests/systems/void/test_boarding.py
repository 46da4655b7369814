"""Boarding by airlock and by shuttle."""

import pytest

from components.boarding import Boarded
from components.crew import Duty, Health
from components.hexes import Hex
from components.map import Position
from components.victory import Fate, Lost
from systems.boarding.void import (
    BoardByAirlock,
    LaunchShuttle,
    RecallBoarders,
    RecallShuttle,
    brawl,
    has_shuttle,
)
from systems.criticals.void.critical_table import Surrender
from systems.objectives.score import score
from tests.support.void import FAIL, PASS, bare, escorted, hands, meeting, starship

PILOT, GUNNER, HAND = (f"a/crew-{n}" for n in (1, 2, 3))
STORM, SHUTTLE = BoardByAirlock("a", "b", (HAND,)), "a/shuttle"


def boarded(party=(HAND,), a=None, b=None):
    return escorted(a, b or bare(crew=hands()), distance=0).give(BoardByAirlock("a", "b", party))


@pytest.mark.parametrize(
    ("target", "distance", "party", "reason"),
    [
        (bare(), 1, (HAND,), "Only in the same hex"),
        (starship(shields=1), 0, (HAND,), "Its Shields are up"),
        (bare(), 0, (PILOT, GUNNER, HAND), "Someone must stay aboard"),
        (bare(), 0, (HAND, HAND), "That party cannot go"),
        (bare(), 0, ("b/crew-1",), "That party cannot go"),
        (bare(), 0, (), "That party cannot go"),
    ],
)
def test_what_refuses_boarding(target, distance, party, reason):
    assert meeting(b=target, distance=distance).refusal(BoardByAirlock("a", "b", party)) == reason


def test_a_gunner_who_has_fired_cannot_board():
    drill = meeting(b=starship(shields=1), distance=0).shoot(1)
    assert drill.refusal(BoardByAirlock("a", "b", (GUNNER,)))
    assert drill.refusal(STORM) is None


def test_a_victim_tests_the_str_that_is_left():
    drill = boarded().end("a", 4, 6, 2, 8, 3, 5)
    assert (drill.strengths("b"), drill.get(HAND, Health).points) == ([6, 10], 5)


def test_blows_are_simultaneous():
    drill = boarded().end("a", 4, 7, 2, 9)
    assert (drill.strengths("b"), drill.get(HAND, Health).points) == ([0, 10], 0)
    assert not drill.find("b", Boarded)


@pytest.mark.parametrize(("quirks", "sides"), [([], 6), (["reinforced-bulkheads"], 4)])
def test_bulkheads_impair_only_the_boarders(quirks, sides):
    raid = brawl(meeting(b=bare(quirks=quirks)).world, "b")
    assert (raid.boarders.damage.sides, raid.defenders.damage.sides) == (sides, 6)


@pytest.mark.parametrize("fitted", [[], ["intelligent-ship"]])
def test_boarders_capture_a_ship_with_no_defender_and_come_home(fitted):
    drill = boarded((GUNNER, HAND), b=bare(*fitted, crew=hands()))
    drill.end("a", 1, FAIL, 1, FAIL, 3, PASS, 1, FAIL)
    assert (drill.get("b", Lost).fate, score(drill.world, 0)) == (Fate.CAPTURED, 20)
    assert drill.strengths("a") == [10, 7, 0]


def test_a_party_falls_back_only_from_the_same_hex():
    assert boarded().move("a", (0, 1)).refusal(RecallBoarders("a", "b")) == "Only in the same hex"
    drill = boarded().give(RecallBoarders("a", "b"), PASS).end("a")
    assert (drill.strengths("a"), drill.find("b", Boarded)) == ([10] * 3, None)


def test_a_party_goes_down_with_a_wreck():
    drill = boarded(b=bare(hul=1)).shoot(1, 6)
    assert (drill.strengths("a"), drill.find("b", Boarded)) == ([10] * 2, None)


def test_a_party_comes_home_from_a_ship_that_surrenders():
    drill = boarded().end("a", *[1, PASS] * 3).without("b", "reactor").give(Surrender("b"))
    assert drill.strengths("a") == [10, 10, 8]


def test_a_gunner_who_returns_does_not_share_the_post_with_the_mind():
    drill = boarded((GUNNER,), starship("intelligent-ship", crew=hands()))
    drill.end("a", *[1, PASS] * 3).finish_round().give(RecallBoarders("a", "b"), PASS)
    assert [drill.get(one, Duty).station for one in ("a/mind", GUNNER)] == ["a/guns", None]


def launched(target, distance=2):
    drill = meeting(starship("shuttle-bay"), target, distance)
    return drill.give(LaunchShuttle("a", "b", (HAND,))).finish_round()


def test_a_shuttle_flies_one_au_boards_and_goes_home():
    drill = launched(bare(crew=hands()))
    assert drill.get(SHUTTLE, Position).hex == Hex(0, 1)
    drill.end("a", 1, PASS, 1, FAIL)
    assert drill.strengths("b") == [9, 10]
    assert not has_shuttle(drill.rounds(2).world, "a")
    assert has_shuttle(drill.finish_round().world, "a")


def test_a_shuttle_waits_for_the_shields_to_fall():
    drill = launched(starship(shields=2)).rounds(2)
    assert not drill.find("b", Boarded)
    assert drill.shoot(2).end("a", *[1, PASS] * 4).find("b", Boarded)


def test_a_recalled_shuttle_brings_its_party_back():
    drill = launched(bare()).give(RecallShuttle("a")).end("a")
    assert (drill.strengths("a"), has_shuttle(drill.world, "a")) == ([10] * 3, True)


@pytest.mark.parametrize(("damage", "flies"), [(2, True), (3, False)])
def test_a_shuttle_has_three_hul_and_its_party_shares_its_fate(damage, flies):
    drill = launched(bare(), 5).fire("b", "guns", SHUTTLE, damage)
    assert bool(drill.find(SHUTTLE, Position)) == bool(drill.find(HAND, Health)) == flies


def test_a_shuttle_holds_eight():
    drill = meeting(starship("shuttle-bay", crew=hands(*["hold"] * 9)))
    party = tuple(f"a/crew-{n}" for n in range(3, 12))
    assert drill.refusal(LaunchShuttle("a", "b", party)) == "It holds 8"
    assert drill.refusal(LaunchShuttle("a", "b", party[:8])) is None
