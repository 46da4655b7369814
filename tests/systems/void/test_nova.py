"""The countdown, abandoning ship, and survivors."""

from fractions import Fraction

import pytest

from components.salvage import Survivors
from components.void.ship import Countdown, GoingNova
from systems.attacks.firing import Fire
from systems.boarding.void import LaunchShuttle
from systems.cargo.void import Haul
from systems.core.mechanic import perils_of
from systems.crew.void.abandoning_ship import AbandonShip
from systems.hazards.void.nova import CountedDown, WentNova, countdown_words
from systems.objectives.score import score
from systems.sensors.void.scans_and_probes import ScanTask
from tests.support.void import FAIL, PASS, bare, escorted, hands, meeting, starship, wrecked

PODS = "b/survivors-pod"


def escapes(drill, rounds=3):
    """How many are off the ship after each step."""
    drill.abandon("b")
    return [drill.finish_round().get("b", Survivors).escaped for _ in range(rounds)]


@pytest.mark.parametrize("countdown", [1, 3, 6])
def test_the_core_goes_nova_after_a_d6_of_further_rounds(countdown):
    drill = wrecked(countdown=countdown).rounds(countdown)
    assert countdown_words(drill.battle.view(0), "b") == "Nova as this round ends"
    assert drill.finish_round().events(WentNova) == [WentNova("b", 3)]
    assert [it.rounds for it in drill.events(CountedDown)] == list(range(countdown, 0, -1))
    assert drill.strengths("b") == [0, 0, 0]


def test_the_nova_deals_a_d12_to_friend_and_foe_within_one_au():
    drill = wrecked(countdown=1, distance=1, consort=(0, -1)).abandon("b")
    drill.close_round("c", 12, PASS, 3)
    assert (drill.left("a"), drill.left("c")) == ((0, 8), (7, 10))


def test_one_nova_can_start_another():
    drill = wrecked(countdown=1, c=bare(), consort=(0, -1)).abandon("b")
    assert drill.close_round("c", 10, 2, *[FAIL] * 3).events(WentNova) == [
        WentNova("b", 3),
        WentNova("c", 3),
    ]


def test_a_wreck_can_only_be_abandoned():
    drill = wrecked()
    assert drill.refusal(Fire("b", "a", "b/guns")) == "It is not in play"
    assert drill.refusal(AbandonShip("c")) == "The ship is not lost"


@pytest.mark.parametrize(
    ("fitted", "room", "away"),
    [
        ([], "engine room", [0, 0, 3]),
        ([], "hold", [0, 1, 3]),
        (["lifepods"], "quarters", [1, 3, 3]),
        (["lifepods", "lifepods"], "engine room", [2, 3, 3]),
        (["shipskin-projector"], "projector", [1, 3, 3]),
        (["shuttle-bay"], "shuttle bay", [1, 3, 3]),
        (["vault"], "engine room", [3, 3, 3]),
    ],
)
def test_each_way_out_takes_a_round_a_step(fitted, room, away):
    assert escapes(wrecked(*fitted, crew=hands(room))) == away


@pytest.mark.parametrize(("fitted", "places"), [("lifepods", 12), ("shuttle-bay", 8)])
def test_those_with_no_place_take_the_airlock(fitted, places):
    assert escapes(wrecked(fitted, crew=hands(*["engine room"] * 12))) == [0, places, 14]


def test_a_shuttle_that_is_away_is_no_way_out():
    drill = escorted(b=bare("shuttle-bay", hul=1), distance=3)
    drill.give(LaunchShuttle("b", "a", ("b/crew-3",))).finish_round().shoot(1, 6)
    assert escapes(drill) == [0, 0, 2]


@pytest.mark.parametrize(("countdown", "dead"), [(2, 3), (3, 0)])
def test_three_steps_need_three_rounds(countdown, dead):
    drill = wrecked(countdown=countdown).abandon("b").rounds(countdown - 1)
    drill.close_round("c", *[FAIL] * dead)
    assert drill.events(WentNova) == [WentNova("b", dead)]


@pytest.mark.parametrize(("room", "dead"), [("hold", 1), ("vault", 0)])
def test_the_fallen_survive_only_in_the_vault(room, dead):
    drill = wrecked("vault", countdown=3, crew=hands(room)).down("b/crew-3")
    assert drill.abandon("b").rounds(3).events(WentNova) == [WentNova("b", dead)]


@pytest.mark.parametrize(("countdown", "escaped", "dives"), [(1, 0, 1), (2, 1, 2), (3, 3, 0)])
def test_a_countdown_is_played_out_when_the_battle_ends(countdown, escaped, dives):
    drill = meeting(b=bare(hul=1, crew=hands("hold"))).shoot(1, countdown, *[FAIL] * dives)
    assert drill.battle.outcome.scores == (20, 0)
    assert (drill.get("b", Survivors).escaped, drill.find("b", GoingNova)) == (escaped, None)


@pytest.mark.parametrize("system", ["computer", "reactor"])
@pytest.mark.parametrize("side", [0, 1])
def test_with_no_computer_nobody_can_tell_the_countdown(system, side):
    def known(countdown):
        drill = escorted(b=bare(hul=1)).without("b", system).shoot(1, countdown)
        battle = drill.abandon("b").rounds(2).battle
        view = battle.view(side)
        assert not view.each(Countdown)
        assert countdown_words(view, "b") == "Nova: nobody knows when"
        return view.contents(), battle.reports(side), perils_of(view, "ac"[side])

    assert known(3) == known(6)


def adrift(**options):
    """One of the three has launched a lifepod, and round 3 is starting."""
    return wrecked("lifepods", crew=hands("quarters"), **options).abandon("b").finish_round()


def test_survivors_count_pro_rata_once_an_ally_has_them():
    drill = adrift(consort=(0, -2))
    assert score(drill.world, 0) == 20
    assert score(drill.move("c", (0, 0)).end("c").world, 0) == 20 - Fraction(5, 3)
    assert score(drill.finish_round().world, 0) == 15


def test_a_tractor_picks_survivors_up():
    drill = adrift(c=starship("tractor-beam")).finish_round().give(Haul("c", PODS))
    assert score(drill.world, 0) == 15


def test_prisoners_are_not_saved_and_survivors_are_no_target():
    drill = adrift(a=starship("tractor-beam"))
    assert drill.refusal(Fire("a", PODS, "a/guns")) == "Survivors are no target"
    assert drill.give(Haul("a", PODS)).get("b", Survivors) == Survivors(3, 1, 0)


def test_a_rescuer_in_a_nebula_shows_itself():
    """The wreck's count of the saved is public, and would give it away."""
    victim = bare("vault", hul=1)
    drill = escorted(b=victim, consort=(0, -1), nebulae=[(0, 0), (0, -1)]).give(ScanTask("a"), PASS)
    drill.shoot(1, 6).abandon("b").finish_round().move("c", (0, 0))
    assert not drill.sees(0, "c")
    assert drill.end("c").sees(0, "c")
