"""Programs, backup power, crashes and DEX."""

import pytest

from components.crew import Health
from components.salvage import Survivors
from components.void.ship import System
from systems.attacks.firing import Fire
from systems.boarding.void import BoardByAirlock, RecallBoarders
from systems.crew.void.programs import RerouteLifeSupport, RunProgram
from systems.criticals.void.disabled_systems import outage
from tests.support.void import FAIL, PASS, bare, hands, meeting, starship, wrecked

HAND = "a/crew-3"


@pytest.mark.parametrize(("distance", "roll", "mean"), [(4, 10, 3.5), (4, 11, 2.5), (5, 10, 2.5)])
def test_a_firing_solution_is_a_sys_test_for_one_more_au_at_full_strength(distance, roll, mean):
    drill = meeting(distance=distance).give(RunProgram("a", None), roll)
    assert drill.odds("a", "guns", "b").wear == pytest.approx(mean)


def test_a_bypass_lasts_one_activation():
    drill = meeting().without("a", "targeting").give(RunProgram("a", System.TARGETING), PASS)
    assert drill.odds("a", "guns", "b").wear == pytest.approx(3.5)
    assert drill.finish_round().odds("a", "guns", "b").wear == pytest.approx(2.5)


def test_a_program_needs_the_computer():
    assert meeting().without("a", "computer").refusal(RunProgram("a", None)) == "Computer off"


def test_life_support_powers_a_dead_ship_for_one_activation():
    assert meeting().refusal(RerouteLifeSupport("a")) == "Only with the reactor off"
    drill = meeting().without("a", "reactor").give(RerouteLifeSupport("a")).shoot(6)
    assert drill.left("b") == (4, 10)
    drill.finish_round()
    assert drill.refusal(Fire("a", "b", "a/guns")) == "Reactor off"
    assert drill.refusal(RerouteLifeSupport("a")) == "Life support is off"


@pytest.mark.parametrize(("rolls", "shields"), [((FAIL, 10), 10), ((FAIL, 11, 8), 2)])
def test_a_ship_that_hits_an_asteroid_tests_hul_to_crash_safely(rolls, shields):
    assert meeting(asteroids=[(0, 1)]).move("a", (0, 1), *rolls).left("a") == (shields, 10)


def test_boarders_who_hold_the_targeting_impair_its_attacks():
    drill = meeting(b=bare(), distance=0).give(BoardByAirlock("a", "b", (HAND,), System.TARGETING))
    assert outage(drill.world, "b", System.TARGETING)
    assert not outage(drill.give(RecallBoarders("a", "b"), PASS).world, "b", System.TARGETING)


@pytest.mark.parametrize(("rolls", "strength"), [((14,), 10), ((15, 4), 6)])
def test_a_boarder_who_falls_back_tests_dex_or_takes_a_blow(rolls, strength):
    drill = meeting(starship(crew=[*hands(), {"dex": 14}]), bare(), 0)
    drill.give(BoardByAirlock("a", "b", (HAND,))).give(RecallBoarders("a", "b"), *rolls)
    assert drill.get(HAND, Health).points == strength


def test_one_step_from_safety_a_dex_test_gets_them_out():
    # Two rounds: to the airlock, and into a suit. The way out is the third step.
    drill = wrecked(countdown=2).abandon("b").finish_round()
    drill.close_round("c", 10, 11, 20)
    assert drill.get("b", Survivors).escaped == 1
