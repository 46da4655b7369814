import pytest

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.map import Position
from components.modules.parts import Reactor
from components.power import Power
from components.turns import Turn
from components.void.ship import System
from systems.attacks.firing import Fire, ready_guns
from systems.attacks.ramming import Ram
from systems.objectives.beacons import forces
from systems.rounds.beacon_runs import BeaconRun, runs
from tests.support import flotilla, void
from tests.support.battles import design, duel


def scoring(drill):
    return drill.set(BATTLE, Turn, round=2)


def approach(distance=6, **options):
    """Ship "a" flies 2 AU, and ship "b" is on the beacon."""
    return scoring(void.meeting(distance=distance, **({"beacon": (0, 0)} | options)))


def south(*rows):
    return BeaconRun("a", tuple(Hex(0, it) for it in rows), 0)


@pytest.mark.parametrize(
    ("meeting", "ship", "furthest"),
    [
        (void.meeting, void.starship(), 2 + 3),
        (flotilla.skirmish, flotilla.vessel(), 2 + 3),
        (duel, design(), 3 + 2),  # with the engine at full power
    ],
)
def test_a_run_is_longer_than_the_longest_move_by_the_rulebooks_figure(meeting, ship, furthest):
    def goals(distance):
        return {*runs(scoring(meeting(ship, distance=distance, beacon=(0, 0))).view("a"), "a")}

    assert goals(furthest + 1) == {Hex(0, 1)}
    assert goals(furthest + 2) == set()


def test_a_ship_that_runs_counts_at_the_beacon_and_cannot_attack_until_it_next_acts():
    drill = approach().give(south(5, 4, 3, 2, 1))
    assert forces(drill.world, ORIGIN) == {0: 20, 1: 20}
    assert drill.refusal(Fire("a", "b", "a/guns")) == "On a run"
    assert ready_guns(drill.end("a").finish_round().view("a"), "a")


def test_nor_can_it_ram_though_it_has_no_guns():
    drill = approach(4, a=void.starship(quirks=["absent-weapons"])).give(south(3, 2, 1, 0))
    assert drill.refusal(Ram("a", "b")) == "On a run"


def test_a_run_must_end_at_a_beacon():
    assert approach().refusal(south(5, 4, 3, 2)) == "A run ends at a beacon"


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda it: it.shoot(1), "It has attacked"),
        (lambda it: it.move("a", (1, 5)), "Already moved"),
        (lambda it: it.set(BATTLE, Turn, round=1), "The beacons do not score in this round"),
        (lambda it: it.without("a", System.GRAVDRIVE), "It is too slow"),
    ],
)
def test_what_rules_a_run_out(spoil, reason):
    drill = spoil(approach())
    assert drill.refusal(south(5, 4, 3, 2, 1)) == reason
    assert not runs(drill.view("a"), "a")


def test_a_scenario_can_switch_runs_off():
    drill = approach(rules={"beacon_runs": False})
    assert drill.refusal(south(5, 4, 3, 2, 1)) == "This battle has no beacon runs"


def test_a_modules_engine_pays_only_for_its_own_part_of_a_run():
    drill = scoring(duel(distance=5, beacon=(0, 0))).give(south(4, 3, 2, 1))
    assert drill.get("a", Position).hex == (0, 1)
    assert drill.get(drill.get("a", Reactor).engine, Power).points == 2
