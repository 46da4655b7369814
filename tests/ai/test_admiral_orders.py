"""How the admiral runs a ship: its power, crew, evasion, torpedoes and boarders."""

import pytest

from components.crew import Crew
from components.hull import Hull
from components.map import Arc
from components.modules.parts import Condition
from components.modules.shields import Deflector
from components.shields import ShieldPool
from components.solar.ship import Stance
from components.turns import Turn
from components.victory import RoundLimit
from game.ai.advice import adviser, plan_activation
from game.ai.bot import decide
from game.ai.lookahead.planned_value import PlannedValue
from game.ai.lookahead.plans import JudgedPlan
from game.ai.search_memory import SearchMemory
from game.ai.targeting import best_shot
from game.ai.weights import weights_for
from game.battle.battle import Battle
from systems.attacks.exposure import contact
from systems.attacks.firing import Fire
from systems.boarding.flotilla.boarding import Board
from systems.core.fleets import enemy_ships
from systems.core.sliced_work import finish
from systems.crew.modules.changing_station import Assign
from systems.crew.modules.repairs import Repair
from systems.crew.solar import Jam
from systems.movement.moves import Face, Move, Withdraw
from systems.movement.solar import PilotEvade
from systems.power.modules.allocation import SetPower
from systems.rounds.activations import EndActivation
from systems.shields.modules import DirectShields
from tests.ai.test_officer import activation, of_kind
from tests.ai.test_officer_flotilla import kinds_of_order
from tests.ai.test_officer_modules import doomed_at_the_edge, kinds
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.flotilla import action, crew, vessel
from tests.support.modules import fitted
from tests.support.plans import shot_and_beacon, staying
from tests.support.solar import FAIL, clash, hands, starship


@pytest.mark.parametrize(("hull", "target"), [(20, "b"), (0, "b/torpedo@1")])
def test_it_turns_from_a_stricken_enemy_only_for_a_torpedo_that_it_can_ill_afford(hull, target):
    stranded = design(weapons=["blaster"], crew=[{"station": "blaster"}])
    theirs = [("b", design(weapons=["torpedo"], cost=5), (0, 0)), ("c", design(weapons=[]), (0, 6))]
    drill = ScriptedBattle([("a", stranded, (0, 1))], theirs).end("a")
    drill.fire("b", "torpedo", "a", 20).end("b").end("c").set("b", Hull, points=0)
    drill.set("b/sensors", Condition, damage=16)
    drill.set("a", Hull, points=hull).set("a/sensors", Condition, damage=14 * (not hull))
    shots = [it for it in activation(drill, bot="admiral") if isinstance(it, Fire)]
    assert [it.target for it in shots] == [target]


def test_it_switches_off_idle_sensors_to_overpower_its_gun():
    # Air, gravity, shields, engine, sensors and the blaster take all 6.
    drill = duel(design(engine={"kind": "basic", "space": 6}), design(weapons=[]))
    drill.give(Face("a", 0))
    orders = activation(drill, bot="admiral")
    shot = orders.index(Fire("a", "b", "a/blaster"))
    assert orders[shot - 2 : shot] == [SetPower("a", "a/sensors", 0), SetPower("a", "a/blaster", 2)]


def test_it_turns_on_the_spot_to_hold_a_hex_without_being_a_sitting_target():
    drill = clash(distance=6, beacon=(0, 3), rules={"beacon_reach": 0, "beacon_goal": 1})
    drill.set("battle", Turn, round=2).set("a", Stance, sitting=True)
    kinds = kinds_of_order(drill, bot="admiral")
    assert (Face in kinds, Move in kinds) == (True, False)


@pytest.mark.parametrize(("shields", "boards"), [(0, False), (1, False), (6, True)])
def test_it_keeps_its_security_aboard_when_it_could_be_boarded_in_turn(shields, boards):
    guards = [vessel("Mule", crew=crew(*["security"] * it)) for it in (3, 2, 6)]
    drill = action([("a", guards[0], (0, 1))], [("b", guards[1], (0, 0)), ("c", guards[2], (1, 0))])
    drill.set("a", ShieldPool, points=shields).set("b", ShieldPool, points=0).give(Face("a", 0))
    assert (Board in kinds_of_order(drill, bot="admiral")) == boards


def by_plan(drill, attackers, unseen=None, **fields):
    """The kinds of order that it gives for a plan to stay."""
    admiral = adviser()
    admiral.judged = [JudgedPlan(staying(drill, **fields), 0, 0, None, attackers, unseen or {})]
    return [*map(type, activation_of(admiral, drill))]


def activation_of(admiral, drill):
    """With every d20 showing 14."""
    given = []
    battle = Battle(drill.give(Face("a", 0)).battle.snapshot(), lambda sides: min(sides, FAIL))
    while not isinstance(order := decide(admiral, battle.view(0), 0), EndActivation):
        given.append(order)
        battle.submit(0, order)
    return given


@pytest.mark.parametrize(
    ("attacks", "beacon", "evades"), [(0.25, (0, 0), False), (0.25, None, True), (2, (0, 0), True)]
)
def test_a_slight_threat_is_not_worth_a_fumble_that_would_keep_it_from_a_beacon(
    attacks, beacon, evades
):
    """With no gun, it has no aim to spoil."""
    drill = clash(starship(weapons=[], crew=hands("pilot")), beacon=beacon)
    assert (PilotEvade in by_plan(drill, {"b": attacks})) == evades


@pytest.mark.parametrize(("attacks", "evades"), [(0, False), (1, True)])
def test_it_spoils_its_aim_to_evade_only_if_it_expects_to_be_fired_on(attacks, evades):
    assert (PilotEvade in by_plan(clash(), {"b": attacks})) == evades


@pytest.mark.parametrize(("hides", "jams"), [(False, True), (True, False)])
def test_it_jams_an_enemy_that_will_fire_on_an_ally_unless_that_gives_it_away(hides, jams):
    drill = clash(
        starship(weapons=[], crew=hands("pilot", "technician")), None, 4, nebulae=[(0, 2)]
    )
    assert (Jam in by_plan(drill, {"b": 0}, hides=hides)) == jams


@pytest.mark.parametrize(("rounds_left", "leaves"), [(1, False), (0, True)])
def test_a_doomed_ship_leaves_only_when_the_score_is_about_to_settle_the_battle(
    rounds_left, leaves
):
    drill = doomed_at_the_edge().set("battle", RoundLimit, rounds=1 + rounds_left)
    assert (Withdraw in kinds(drill, "officer", "admiral")) == leaves


@pytest.mark.parametrize(("distance", "fires"), [(4, False), (1, True)])
def test_a_ship_that_hides_fires_nothing_at_all_unless_it_is_seen_anyway(distance, fires):
    drill = duel(design(weapons=["flak"]), distance=distance, nebulae=[(0, distance)])
    assert (Fire in by_plan(drill, {}, hides=True, target=None)) == fires


def test_it_moves_in_the_activation_in_which_it_mends_its_engine():
    drill = duel(fitted(hands=[{}]), design(weapons=[]), distance=6, beacon=(0, 4))
    drill.set("battle", Turn, round=2).set("a/engine", Condition, damage=1)
    given = kinds(drill, "officer", "admiral")
    assert Repair in given[: given.index(Move)]


@pytest.mark.parametrize(("damage", "takes_over"), [(0, True), (3, False)])
def test_its_best_shot_takes_a_gun_unless_there_is_something_to_repair(damage, takes_over):
    hands = [{"station": it} for it in ("cockpit", "engine", "blaster")]
    drill = duel(design(crew=[*hands, {"attack": 1}, {"attack": 5}]))
    drill.set("a/sensors", Condition, damage=damage)
    changes = of_kind(activation(drill, bot="admiral"), Assign)
    assert changes == [Assign("a", drill.get("a", Crew).members[-1], "a/blaster")] * takes_over


def test_its_last_spare_hand_is_kept_for_repairs():
    hands = [{"station": it} for it in ("cockpit", "engine", "blaster")]
    drill = duel(design(crew=[*hands, {"attack": 5}]))
    assert not of_kind(activation(drill, bot="admiral"), Assign)


@pytest.mark.parametrize(("attacks", "evades"), [(0, False), (1, True)])
def test_it_evades_the_fire_that_it_expects_from_a_hidden_enemy(attacks, evades):
    drill = clash(starship(weapons=[], crew=hands("pilot")), None, 8, nebulae=[(0, -4)])
    like = contact(clash().view("a"), "b")
    assert not enemy_ships(drill.view("a"), "a")
    assert (PilotEvade in by_plan(drill, {"b": attacks}, {"b": like})) == evades


@pytest.mark.parametrize(("hull", "boards_first"), [(1, False), (20, True)])
def test_it_sends_no_party_to_a_ship_that_it_is_about_to_destroy(hull, boards_first):
    raider, prize = (vessel("Mule", crew=crew(*["security"] * it)) for it in (6, 1))
    drill = action([("a", raider, (0, 1))], [("b", prize, (0, 0))])
    drill.set("b", ShieldPool, points=0).set("b", Hull, points=hull, maximum=20)
    admiral = adviser()
    admiral.judged = [JudgedPlan(staying(drill), 0, 0, None, {})]
    order = decide(admiral, drill.give(Face("a", 0)).view("a"), 0)
    assert isinstance(order, Board) == boards_first


@pytest.mark.parametrize(("nebula", "launches"), [((0, -1), False), ((0, -7), True)])
def test_it_keeps_its_few_torpedoes_from_a_ship_that_can_slip_into_a_nebula(nebula, launches):
    drill = duel(*["flotilla/fighter"] * 2, distance=4, nebulae=[nebula])
    judged = JudgedPlan(staying(drill), 0, 0, None, {})
    now = PlannedValue(
        drill.view("a"), weights_for("admiral", None, "flotilla"), SearchMemory(), judged
    )
    assert bool(finish(best_shot(now))) == launches


def test_it_powers_its_engine_to_fire_before_a_move_that_takes_it_out_of_range():
    """Its halberd reaches 2 AU, and the beacon is a boosted move beyond that."""
    drill = shot_and_beacon(hull=20, beacon=(0, 5))
    plan = plan_activation(drill.view("a"), 0)
    assert plan.first == SetPower("a", "a/engine", 2)
    assert (plan.target, plan.shoots_first, plan.path[-1]) == ("b", True, (0, 4))


def test_it_spreads_its_shields_against_fire_from_hiding():
    drill = duel(design(weapons=[]), None, 7, nebulae=[(0, 0)]).set("a", Deflector, arc=Arc.FORE)
    admiral, like = adviser(), contact(duel().view("a"), "b")
    admiral.judged = [JudgedPlan(staying(drill), 0, 0, None, {"b": 1}, {"b": like})]
    assert DirectShields("a", None) in activation_of(admiral, drill)
