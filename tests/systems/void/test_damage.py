"""Attacks, their odds, the d12 and the Shrine."""

from fractions import Fraction

import icepool
import pytest

from components.hexes import Hex
from components.map import Position
from components.posts import ShipMind
from components.salvage import Salvage, Survivors
from components.shields import ShieldPool
from components.turns import AwaitingAnswer
from components.victory import CargoPoints, Fate, Lost
from components.void.ship import DisabledSystems, Stores
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.criticals.void.critical_table import Pray, Surrender
from systems.hacking.void import HackSystem
from systems.movement.moves import Face, Move
from systems.movement.void.gravdrive import DeclareJump
from systems.movement.void.manoeuvres import BurnHard, EvadeManoeuvre, LineUp
from systems.objectives.score import score
from systems.rounds.activations import Activate, EndActivation
from systems.sensors.void.scans_and_probes import ScanTask
from tests.support import void
from tests.support.void import FAIL, PASS, bare, escorted, hands, meeting, starship

FIRE, RETURN_FIRE = Fire("a", "b", "a/guns"), Fire("b", "a", "b/guns")
FLICKERING = ["flickering-shields"]
HEAVY = ["advanced-weapons"] * 3


def die(drill, order=FIRE):
    """The most that the attack can take off a ship with no Armour."""
    return max(order.forecast(drill.view(order.ship)).total_loss)


@pytest.mark.parametrize(
    ("target", "rolls", "left"),
    [
        (starship(), [6], (4, 10)),
        (starship("armour", "armour"), [5], (7, 10)),
        (bare("armour", "armour"), [1], (0, 10)),
        (starship(shields=4), [4], (0, 10)),
        (starship("armour", shields=2), [6, PASS], (0, 7)),
        (starship(quirks=FLICKERING), [5], (5, 10)),
        (starship(quirks=FLICKERING), [6, PASS], (10, 4)),
        (starship("armour", quirks=FLICKERING), [6, PASS], (10, 5)),
    ],
)
def test_armour_then_shields_then_hul(target, rolls, left):
    assert meeting(b=target).shoot(*rolls).finish_round().left("b") == left


def test_flickering_goes_by_the_die_that_is_rolled():
    drill = meeting(b=starship(quirks=FLICKERING), distance=4)
    assert drill.shoot(4, PASS).left("b") == (10, 6)


@pytest.mark.parametrize(("rolls", "off"), [([7], ()), ([8, void.JUMPDRIVE], ("jumpdrive",))])
def test_the_test_is_of_the_new_hul(rolls, off):
    assert meeting(b=bare()).shoot(3, *rolls).get("b", DisabledSystems).disabled == off


@pytest.mark.parametrize(("distance", "sides"), [(0, 6), (3, 6), (4, 4), (6, 4)])
def test_range(distance, sides):
    assert die(meeting(distance=distance)) == sides


def test_what_refuses_an_attack():
    assert meeting(distance=7).refusal(FIRE) == "Out of range"
    assert meeting(distance=4, planets=[(0, 2)]).refusal(FIRE) == "A planet is in the way"
    assert meeting().shoot(1).refusal(FIRE) == "Fired"
    assert meeting(starship(quirks=["absent-weapons"])).refusal(FIRE)


@pytest.mark.parametrize(("distance", "sides"), [(1, 6), (2, 4)])
def test_cover(distance, sides):
    assert die(meeting(distance=distance, asteroids=[(0, 0)])) == sides


def test_an_enhanced_d12_keeps_the_higher_of_two():
    drill = meeting(starship(*HEAVY), astern=True).give(LineUp("a", "b"), PASS)
    assert drill.shoot(3, 9).left("b") == (1, 10)


def test_enhanced_cancels_any_number_of_impairments():
    drill = meeting(starship("advanced-weapons"), astern=True, asteroids=[(0, 0)])
    assert die(drill.without("a", "targeting").give(LineUp("a", "b"), PASS)) == 8


@pytest.mark.parametrize("flickers", [False, True])
@pytest.mark.parametrize(("hul", "shields", "armour"), [(10, 0, 0), (4, 2, 1), (18, 5, 2)])
@pytest.mark.parametrize(
    ("weapons", "distance", "lined_up", "damage"),
    [
        ([], 2, False, icepool.d6),
        (HEAVY, 5, False, icepool.d4),
        ([], 2, True, icepool.d12),
        (HEAVY, 2, True, icepool.highest(icepool.d12, icepool.d12)),
    ],
)
def test_odds_match_icepool(weapons, distance, lined_up, damage, hul, shields, armour, flickers):
    target = starship(*["armour"] * armour, hul=hul, shields=shields, quirks=FLICKERING * flickers)
    drill = meeting(starship(*weapons), target, distance, astern=True)
    odds = (drill.give(LineUp("a", "b"), PASS) if lined_up else drill).odds("a", "guns", "b")

    def lost(roll):
        soaked = 0 if flickers and roll == damage.max_outcome() else shields
        return min(hul, max(0, roll - armour - soaked))

    loss = damage.map(lost)
    critical = loss.map(lambda n: icepool.d20 > hul - n if 0 < n < hul else False)
    assert odds.hull_loss == {n: loss.probability(n) for n in loss.outcomes()}
    assert (odds.hit, odds.out) == (1, loss.probability(hul))
    assert odds.critical == critical.probability(True)


@pytest.mark.parametrize(
    ("fitted", "crew", "deserted"),
    [
        ([], hands(), Fraction(1, 12 * 2**2)),
        ([], hands(*["bridge"] * 18), Fraction(1, 12 * 2**20)),
        ([], hands(*["quarters"] * 18), 0),
        (["intelligent-ship"], hands(), 0),
        (["shrine"], hands(), 0),
    ],
)
def test_the_odds_count_a_crew_that_all_falls(fitted, crew, deserted):
    # HUL 9 to 4 fails on 11 to 16 faces of the d20.
    odds = meeting(b=bare(*fitted, crew=crew)).odds("a", "guns", "b")
    assert odds.out == Fraction(81, 120) * deserted


@pytest.mark.parametrize(
    ("options", "critical", "out", "losses"),
    [
        ("--range 3", "0", "0", {"0": "1"}),
        ("--range 3 --shields 0", "27/40", "0", {str(n): "1/6" for n in range(1, 7)}),
        ("--range 4 --shields 1 --hull 2", "19/80", "1/2", {"0": "1/4", "1": "1/4", "2": "1/2"}),
    ],
)
def test_the_odds_command(voidhelm, options, critical, out, losses):
    printed = voidhelm(f"odds void/standard void/standard --weapon guns {options} --json").json
    assert printed == {"hit": "1", "critical": critical, "out": out, "hull_loss": losses}


def struck(face, *rolls, target=None, **options):
    return escorted(b=target or bare(), **options).critical(face, *rolls)


@pytest.mark.parametrize(
    ("face", "order", "reason"),
    [
        (void.JUMPDRIVE, DeclareJump("b"), "Jumpdrive off"),
        (void.GRAVDRIVE, EvadeManoeuvre("b"), "Gravdrive off"),
        (void.GRAVDRIVE, BurnHard("b"), "Gravdrive off"),
        (void.GRAVDRIVE, Ram("b", "a"), "Gravdrive off"),
        (void.SENSORS, RETURN_FIRE, "Out of range"),
        (void.SENSORS, ScanTask("b"), "Sensors off"),
        (void.COMPUTER, ScanTask("b"), "Computer off"),
        (void.COMPUTER, HackSystem("b", "a", "sensors"), "Computer off"),
        (void.COMPUTER, RETURN_FIRE, None),
        (void.LIFE_SUPPORT, RETURN_FIRE, None),
        (void.LIFE_SUPPORT, Surrender("b"), "Only with the reactor off"),
        (void.REACTOR, RETURN_FIRE, "Reactor off"),
        (void.REACTOR, Face("b", 3), "Reactor off"),
        (void.REACTOR, ScanTask("b"), "Reactor off"),
        (void.REACTOR, DeclareJump("b"), "Reactor off"),
    ],
)
def test_what_a_disabled_system_refuses(face, order, reason):
    assert struck(face).refusal(order) == reason


def test_gravdrive_off_is_one_au_every_second_round():
    drill = struck(void.GRAVDRIVE)
    assert len(drill.reach("b")) == 6
    assert not drill.move("b", (1, 0)).finish_round().reach("b")
    assert len(drill.finish_round().reach("b")) == 6


def test_targeting_off_impairs():
    assert die(struck(void.TARGETING), RETURN_FIRE) == 4


def test_sensors_off_still_attacks_alongside():
    assert struck(void.SENSORS, distance=1).refusal(RETURN_FIRE) is None


@pytest.mark.parametrize(("fuel", "left"), [(4, 2), (1, 1)])
def test_fuel_pods_halve_the_maximum_once(fuel, left):
    drill = meeting(b=bare()).set("b", Stores, fuel=fuel).critical(void.FUEL_PODS)
    assert drill.finish_round().critical(void.FUEL_PODS).get("b", Stores) == Stores(left, 2, 0)


@pytest.mark.parametrize("face", [void.SHIELDS, void.REACTOR])
def test_shields_fall_to_nothing(face):
    assert meeting(b=starship(quirks=FLICKERING)).shoot(6, FAIL, face).left("b") == (0, 4)


@pytest.mark.parametrize(
    ("face", "left"), [(void.BRIDGE, [10, 0, 10, 10, 10]), (void.QUARTERS, [10, 10, 10, 0, 10])]
)
def test_everyone_in_the_room_tests_str(face, left):
    target = bare(crew=hands("quarters", "quarters", "hold"))
    assert struck(face, 10, 11, target=target).strengths("b") == left


def test_a_ship_with_nobody_standing_is_out():
    assert struck(void.BRIDGE, FAIL, FAIL, target=bare(crew=hands())).get("b", Lost).fate == "out"


@pytest.mark.parametrize("face", [void.COMPUTER, void.REACTOR])
def test_an_intelligent_ship_fights_alone_until_it_is_off(face):
    drill = struck(void.BRIDGE, FAIL, FAIL, target=bare("intelligent-ship", crew=hands()))
    assert drill.reach("b")
    drill.finish_round().critical(face)
    assert (drill.get("b", ShipMind).awake, drill.get("b", Lost).fate) == (False, Fate.OUT)


def test_cargo_spills_as_crates_worth_two():
    drill = struck(void.CARGO, target=bare(crates=2))
    assert (drill.get("battle", Salvage).crates, score(drill.world, 1)) == ((Hex(0, 0),) * 2, 0)
    assert drill.move("a", (0, 0)).end("a").get("a", CargoPoints).points == 2


def test_a_hidden_ship_that_spills_its_cargo_is_seen_with_it():
    drill = meeting(bare(crates=1), distance=7, fog=True, asteroids=[(0, 6)])
    assert drill.move("a", (0, 6), FAIL, FAIL, 1, FAIL, void.CARGO).sees(1, "a")


def test_a_dead_ship_drifts_and_cannot_be_steered():
    drill = struck(void.REACTOR, distance=3).finish_round()
    assert drill.get("b", Position).hex == Hex(0, 1)
    assert drill.refusal(Face("b", drill.get("b", Position).facing)) == "Reactor off"


def test_a_ship_does_not_drift_on_top_of_its_move():
    drill = meeting(bare(), distance=5, asteroids=[(0, 4)])
    drill.move("a", (0, 4), FAIL, FAIL, 1, FAIL, void.REACTOR)
    assert drill.end("a").get("a", Position).hex == Hex(0, 4)


def test_surrender_saves_the_whole_crew():
    drill = struck(void.REACTOR).down("b/crew-3").give(Surrender("b"))
    assert (drill.get("b", Survivors), score(drill.world, 0)) == (Survivors(3, 3, 3), 15)


@pytest.mark.parametrize(
    ("reroll", "off"),
    [([], "targeting"), ([void.REACTOR], "reactor"), ([void.TARGETING], "targeting")],
)
def test_a_shrine_may_roll_again_once(reroll, off):
    drill = struck(void.TARGETING, target=bare("shrine"))
    assert (drill.battle.sides_to_act(), drill.get("b", DisabledSystems).disabled) == ([1], ())
    assert drill.battle.refusal(0, EndActivation("a")) == "b must answer first"
    drill.pray("b", *reroll, again=bool(reroll))
    assert (drill.battle.sides_to_act(), drill.get("b", DisabledSystems).disabled) == ([0], (off,))
    assert drill.battle.refusal(1, Pray("b", True)) == "Nothing is asked"


def test_a_shrine_is_asked_about_each_critical_of_a_move():
    drill = meeting(bare("shrine", eng=18), distance=6, asteroids=[(0, 5), (0, 4)])
    through_both, crash = Move("a", (Hex(0, 5), Hex(0, 4)), 0), (FAIL, FAIL, 1, FAIL)
    drill.give(through_both, *crash, void.JUMPDRIVE, *crash, void.REACTOR)
    drill.pray("a").pray("a", void.SENSORS, again=True)
    assert drill.get("a", DisabledSystems) == DisabledSystems(("jumpdrive", "sensors"))
    assert not drill.find("a", AwaitingAnswer)


def test_a_shrine_answers_between_activations_and_may_lose_the_battle():
    drill = escorted(bare("shrine", crew=hands()), bare(hul=1), distance=1).shoot(1, 1)
    drill.abandon("b").close_round("c", 2, FAIL, void.BRIDGE)
    assert drill.battle.refusal(0, Activate("a")) == "a must answer first"
    assert drill.pray("a", FAIL, FAIL).battle.outcome.winner == 1


def test_a_ram_can_set_both_shrines_asking():
    drill = meeting(bare("shrine"), bare("shrine"), 0)
    drill.give(Ram("a", "b"), 1, FAIL, void.SENSORS, FAIL, 1, FAIL, void.TARGETING)
    drill.pray("a").pray("b")
    assert [drill.get(ship, DisabledSystems).disabled for ship in "ab"] == [
        ("targeting",),
        ("sensors",),
    ]


def test_a_hidden_shrine_does_not_tell_the_enemy_its_d12():
    def told(face):
        drill = meeting(bare("shrine"), distance=7, fog=True, asteroids=[(0, 6)])
        return drill.move("a", (0, 6), FAIL, FAIL, 1, FAIL, face).pray("a").battle.reports(1)

    assert told(void.TARGETING) == told(void.REACTOR)


def test_shields_do_not_recharge_in_battle():
    assert meeting().shoot(4).rounds(3).get("b", ShieldPool).points == 6
