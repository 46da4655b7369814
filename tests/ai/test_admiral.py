"""The admiral's search, and the model that it judges by."""

import numpy as np
import pytest

from components.crew import Crew
from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.identity import Ship
from components.map import Position
from components.modules.parts import Condition
from components.shields import ShieldPool
from components.solar.ship import Stance
from components.turns import Activated, Evacuating, Turn
from components.victory import Beacons, Fate, Lost, RoundLimit
from game.ai.advice import adviser, plan_activation
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.heats import judge, rank_plans
from game.ai.lookahead.planned_value import PlannedValue
from game.ai.lookahead.plans import JudgedPlan, courses_by_hex, plans_along, proposals
from game.ai.lookahead.replies import Replies
from game.ai.lookahead.settings import ONE
from game.ai.lookahead.win_model import chances_to_win
from game.ai.movement import weigh
from game.ai.reasons import _for_safety, reason_for_plan
from game.ai.search_memory import SearchMemory
from game.ai.targeting import best_shot
from game.ai.weights import weights_for
from game.arena.bot_battle import fight
from game.battle.battle import Battle
from game.catalog.books import BOOKS, book_info
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship, scenario_from
from systems.attacks.exposure import contact
from systems.attacks.firing import Fire
from systems.boarding.flotilla.boarding import Board
from systems.core.fleets import enemy_ships
from systems.core.sliced_work import finish
from systems.crew.flotilla.support_rolls import Burn
from systems.crew.modules.changing_station import Assign
from systems.crew.modules.repairs import Repair
from systems.crew.solar import BoostEngines, Jam
from systems.movement.moves import Face, Move, Withdraw
from systems.movement.solar import HoldSteady, PilotEvade
from systems.power.modules.allocation import SetPower
from systems.rounds.activations import Activate, EndActivation
from tests.ai.test_officer import activation, of_kind
from tests.ai.test_officer_flotilla import POSITIONS, kinds_of_order
from tests.ai.test_officer_modules import doomed_at_the_edge, kinds
from tests.support.battles import ScriptedBattle, design, duel, label
from tests.support.flotilla import action, crew, vessel
from tests.support.modules import fitted
from tests.support.random_play import begin
from tests.support.solar import FAIL, clash, hands, starship

FAST = design(engine={"kind": "speedy", "space": 12})
OFFICERS = 0, 0  # each team's style


def test_it_gives_up_a_shot_to_stop_the_beacon_point_that_would_lose_the_battle():
    drill = ScriptedBattle(
        [("a", FAST, (0, 4))],
        [("b", design(cost=5), (0, 0)), ("c", design(cost=5), (0, 6))],
        beacon=(0, 0),
        rules={"beacon_goal": 2},
    )
    drill.finish_round().set("battle", Beacons, points=(0, 1))
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(ORIGIN) <= 1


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


def test_it_stays_on_a_beacon_that_is_about_to_win_it_the_battle():
    drill = duel(FAST, design(weapons=[]), distance=6, beacon=(0, 6), rules={"beacon_goal": 2})
    drill.finish_round().set("battle", Beacons, points=(1, 0))
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(Hex(0, 6)) <= 1


def test_it_takes_the_ship_that_its_fleet_cannot_lose_out_of_reach():
    halberds = design(weapons=["halberd"] * 3)
    drill = ScriptedBattle(
        [
            ("a", design(cost=30, engine={"kind": "speedy", "space": 12}), (0, 1)),
            ("d", design(), (4, 0)),
        ],
        [("b", halberds, (0, 0))],
    )
    drill.set("a", Hull, points=0).set("a/sensors", Condition, damage=12)
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex.distance(ORIGIN) >= 4


@pytest.mark.parametrize("rulebook", BOOKS)
def test_an_admiral_that_is_resumed_at_any_order_gives_the_same_one(rulebook):
    battle, bots, past = (
        begin(f"{rulebook}/fleet", 4),
        [make_bot("admiral", 4, 0), make_bot("cadet", 4, 1)],
        [],
    )
    while (sides := battle.sides_to_act()) and len(past) < 30:
        view = battle.view(side := sides[0])
        order = decide(bots[side], view, side)
        if side == 0:
            resumed = make_bot("admiral", 4, 0)
            for earlier in past:
                resumed.recall(earlier)
            assert decide(resumed, view, 0) == order
            past.append(view)
        battle.submit(side, order)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_chances_are_even_in_a_mirror_and_fall_with_harm(rulebook):
    ship = load_ship(book_info(rulebook).cost_estimate.ship)
    drill = duel(ship, ship)
    assert chances_to_win(drill.battle.view(0)) == pytest.approx([0.5, 0.5], abs=0.05)
    ours, theirs = chances_to_win(drill.set("a", Hull, points=1).battle.view(0))
    assert ours < 0.45
    assert ours + theirs == pytest.approx(1)


def test_a_ship_near_a_beacon_loses_nothing_by_acting_before_the_beacons_score():
    drill = duel(*[design(weapons=[])] * 2, distance=4, beacon=(0, 2))
    assert chances_to_win(drill.move("a", (0, 3)).end("a").view("b"))[0] == pytest.approx(
        0.5, abs=0.02
    )


@pytest.mark.parametrize(("hull", "chance"), [(11, 0.5), (10, 1)])
def test_in_the_last_round_the_score_gives_the_chances_and_a_draw_is_even(hull, chance):
    """Nobody has a gun, and half of a hull of 20 scores."""
    drill = duel(*[design(weapons=[])] * 2, round_limit=1).set("b", Hull, points=hull)
    assert chances_to_win(drill.battle.view(0)) == [chance, 1 - chance]


def test_it_plays_a_map_that_is_wider_than_its_board():
    content = load_scenario("modules/duel").plan.model_dump(exclude_unset=True, mode="json")
    sides = [
        it | {"ships": [{"ship": "modules/frigate", "at": at}]}
        for it, at in zip(content["sides"], ("E20", "AK20"), strict=True)
    ]
    wide = scenario_from(content | {"map": {"radius": 20, "beacon": "U21"}, "sides": sides})
    for seed in (1, 2):
        assert fight(deploy(wide), ["admiral", "turret"], seed).winning_sides == (0,)


def test_it_switches_off_idle_sensors_to_overpower_its_gun():
    # Air, gravity, shields, engine, sensors and the blaster take all 6.
    drill = duel(design(engine={"kind": "basic", "space": 6}), design(weapons=[]))
    drill.give(Face("a", 0))
    orders = activation(drill, bot="admiral")
    shot = orders.index(Fire("a", "b", "a/blaster"))
    assert orders[shot - 2 : shot] == [SetPower("a", "a/sensors", 0), SetPower("a", "a/blaster", 2)]


def test_it_plans_no_shots_before_a_move_that_needs_their_power():
    view = duel(design(weapons=["halberd"]), distance=2).view("a")
    plans = [it for it in proposals(adviser().value(view, "a")) if it.course.shoot_first]
    assert {it.where.distance(Hex(0, 2)) for it in plans} == {1}


def test_it_boosts_and_then_dashes_to_a_beacon_that_neither_would_reach():
    drill = duel(*["solar/corsair"] * 2, distance=6, beacon=(0, 0)).set("battle", Turn, round=2)
    plans = proposals(adviser().value(drill.view("a"), "a"))
    there = [it for it in plans if it.where == Hex(0, 1)]  # 2 AU, doubled, and 1 more
    assert [(it.opening, it.chance) for it in there] == [(BoostEngines("a"), pytest.approx(0.65))]


def test_it_says_so_when_it_moves_for_a_beacon():
    drill = duel(FAST, design(weapons=[]), distance=8, beacon=(0, 4)).set("battle", Turn, round=2)
    admiral = make_bot("admiral", 0, 0)
    while not isinstance(order := decide(admiral, drill.view("a"), 0), Move):
        drill.give(order, *[1] * isinstance(order, Fire))
    assert order.path[-1].distance(Hex(0, 4)) <= 1
    assert "beacon" in admiral.reason.tell(str)


def staying(drill, **fields):
    plans = proposals(adviser().value(drill.view("a"), "a"))
    return next(it for it in plans if not it.course.move)._replace(**fields)


def test_it_expects_the_enemy_to_go_for_a_beacon_that_it_leaves_alone():
    drill = duel(design(weapons=[]), FAST, distance=6, beacon=(0, -3)).set("battle", Turn, round=2)
    reply = Replies(drill.view("a"), OFFICERS).to(staying(drill))
    assert reply.ship == "b"
    assert reply.where.distance(Hex(0, -3)) <= 1


@pytest.mark.parametrize(("target", "answered"), [(None, None), ("b", "a")])
def test_it_expects_no_shot_at_a_ship_that_stays_hidden(target, answered):
    drill = duel(distance=4, nebulae=[(0, 4)])
    assert Replies(drill.view("a"), OFFICERS).to(staying(drill, target=target)).target == answered


def test_it_expects_an_enemy_whose_boost_fails_to_dash_for_the_beacon_instead():
    """A move is 2 AU, a boost 1 more, and a dash 4. The beacon's reach begins 3 AU off."""
    drill = clash(distance=2, beacon=(0, -5)).set("battle", Turn, round=2)
    reply = Replies(drill.view("a"), OFFICERS).to(staying(drill))
    assert reply.chance == pytest.approx(13 / 20)
    assert max(it.where.distance(Hex(0, -5)) for it in (reply, reply.fallback)) <= 1


def test_it_expects_no_reply_from_an_enemy_that_has_acted():
    drill = duel().set("battle", Turn, round=2)
    drill.edit(lambda table: table.put("b", Activated(0)))
    assert Replies(drill.view("a"), OFFICERS).to(staying(drill)) is None


def test_it_turns_on_the_spot_to_hold_a_hex_without_being_a_sitting_target():
    drill = clash(distance=6, beacon=(0, 3), rules={"beacon_reach": 0, "beacon_goal": 1})
    drill.set("battle", Turn, round=2).set("a", Stance, sitting=True)
    kinds = kinds_of_order(drill, bot="admiral")
    assert (Face in kinds, Move in kinds) == (True, False)


def test_holding_steady_is_a_plan_that_hits_harder_and_is_easier_to_hit():
    plans = proposals(adviser().value(clash().view("a"), "a"))
    (plan,) = (it for it in plans if it.opening == HoldSteady("a"))
    # Faces of the d20 that hit for a d8+1, and criticals, which it counts as 7 more.
    assert plan.dealt / ONE == pytest.approx((13 * 5.5 + 2 * 7) / (11 * 5.5 + 7), abs=0.01)
    assert plan.taken / ONE == pytest.approx((13 + 13) / (11 + 9), abs=0.01)  # at 2 and 3 AU


def test_it_holds_steady_for_a_last_shot_that_nobody_will_answer():
    drill = clash(starship(crew=hands("pilot", "gunner")), distance=1, round_limit=1)
    drill.set("b", Hull, points=1).set("a", Hull, points=10)  # level on score
    drill.edit(lambda table: table.put("b", Activated(0)))
    hint = plan_activation(drill.view("a"), 0)
    assert (hint.first, hint.target) == (HoldSteady("a"), "b")
    assert "steady its aim" in hint.reason.tell(str)


@pytest.mark.parametrize("roll", [1, 10])
def test_it_sees_whether_a_shot_finishes_its_target_before_it_chooses_its_move(roll):
    gunship = starship(crew=hands("pilot", "gunner"))
    drill = ScriptedBattle(
        [("a", gunship, (0, 1))], [("b", gunship, (0, 0)), ("c", gunship, (6, 0))]
    )
    drill.set("b", Hull, points=1)
    plan = staying(drill)
    assert (plan.target, plan.course.shoot_first, plan.may_finish) == ("b", True, True)
    admiral = adviser()
    admiral.judged = [JudgedPlan(plan, 0, 0, None, {})]
    drill.fire("a", "laser", "b", roll, *[1] * 3 * (roll > 1))
    decide(admiral, drill.view("a"), 0)
    assert len({it.plan.where for it in admiral.judged}) > 1
    assert not any(it.plan.target for it in admiral.judged)


def test_a_long_errand_is_no_reason_to_activate_a_ship_later():
    view = duel(distance=6, fog=True).view("a")  # so that it has far to search
    plans = proposals(adviser().value(view, "a"))
    assert max(plans, key=lambda it: it.rating).aside == 0
    assert min(it.aside for it in plans) < 0


def test_a_hint_goes_on_as_if_the_burn_that_it_needs_had_worked():
    hint = plan_activation(POSITIONS[Burn]().view("a"), 0)
    assert (type(hint.first), hint.target) == (Burn, "b")
    assert len(hint.path) == 3  # its move is 2 AU, and its laser reaches 2 more


@pytest.mark.parametrize(("shields", "boards"), [(0, False), (1, False), (6, True)])
def test_it_keeps_its_security_aboard_when_it_could_be_boarded_in_turn(shields, boards):
    guards = [vessel("Mule", crew=crew(*["security"] * it)) for it in (3, 2, 6)]
    drill = action([("a", guards[0], (0, 1))], [("b", guards[1], (0, 0)), ("c", guards[2], (1, 0))])
    drill.set("a", ShieldPool, points=shields).set("b", ShieldPool, points=0).give(Face("a", 0))
    assert (Board in kinds_of_order(drill, bot="admiral")) == boards


def test_a_second_technician_can_try_a_boost_that_has_failed():
    drill = duel("solar/dreadnought", "solar/corsair", distance=6)
    plans = proposals(adviser().value(drill.view("a"), "a"))
    chances = {it.chance for it in plans if it.opening == BoostEngines("a")}
    assert [*chances] == [pytest.approx(13 / 20 + 7 / 20 * 11 / 20)]


def test_a_ship_whose_boost_fails_is_not_taken_to_give_up_its_shot_too():
    drill = duel(*["solar/corsair"] * 2, distance=4)
    plans = proposals(adviser().value(drill.view("a"), "a"))
    unarmed = [it for it in plans if it.chance < 1 and not it.target]  # a boost and then a dash
    assert {(it.fallback.chance, it.fallback.target) for it in unarmed} == {(1, "b")}


def by_plan(drill, attackers, unseen=None, **fields):
    """The kinds of order that it gives for a plan to stay, with every d20 showing 14."""
    admiral, given = adviser(), []
    admiral.judged = [JudgedPlan(staying(drill, **fields), 0, 0, None, attackers, unseen or {})]
    battle = Battle(drill.give(Face("a", 0)).battle.snapshot(), lambda sides: min(sides, FAIL))
    while not isinstance(order := decide(admiral, battle.view(0), 0), EndActivation):
        given.append(type(order))
        battle.submit(0, order)
    return given


@pytest.mark.parametrize(("attacks", "evades"), [(0, False), (1, True)])
def test_it_spoils_its_aim_to_evade_only_if_it_expects_to_be_fired_on(attacks, evades):
    assert (PilotEvade in by_plan(clash(), {"b": attacks})) == evades


@pytest.mark.parametrize(("hides", "jams"), [(False, True), (True, False)])
def test_it_jams_an_enemy_that_will_fire_on_an_ally_unless_that_gives_it_away(hides, jams):
    drill = clash(
        starship(weapons=[], crew=hands("pilot", "technician")), None, 4, nebulae=[(0, 2)]
    )
    assert (Jam in by_plan(drill, {"b": 0}, hides=hides)) == jams


def test_a_further_search_in_one_activation_weighs_fewer_plans():
    drill = ScriptedBattle(
        [("a", starship(), (0, 2))], [("b", starship(), (0, 0)), ("c", starship(), (2, 0))]
    )
    admiral = adviser()
    first = finish(admiral.deliberate(drill.view("a"), ["a"]))
    further = finish(admiral.deliberate(drill.give(BoostEngines("a"), FAIL).view("a"), ["a"]))
    assert len(first) > len(further) == 16


@pytest.mark.parametrize(("rounds_left", "leaves"), [(1, False), (0, True)])
def test_a_doomed_ship_leaves_only_when_the_score_is_about_to_settle_the_battle(
    rounds_left, leaves
):
    drill = doomed_at_the_edge().set("battle", RoundLimit, rounds=1 + rounds_left)
    assert (Withdraw in kinds(drill, "officer", "admiral")) == leaves


def test_a_hint_saves_a_doomed_ship():
    assert "Withdraw" in plan_activation(doomed_at_the_edge().view("a"), 0).words


@pytest.mark.parametrize(("distance", "first"), [(2, True), (3, False)])
def test_a_hint_says_whether_the_shot_comes_before_the_move(distance, first):
    """Its halberd reaches 2 AU, and the beacon lies out of that reach or within it."""
    beacon = (0, 4) if first else (0, 1)
    drill = duel(design(weapons=["halberd"]), design(weapons=[]), distance, beacon=beacon)
    hint = plan_activation(drill.set("battle", Turn, round=2).view("a"), 0)
    assert (len(hint.path) > 0, hint.target, hint.shoots_first) == (True, "b", first)


@pytest.mark.parametrize(("distance", "fires"), [(4, False), (1, True)])
def test_a_ship_that_hides_fires_nothing_at_all_unless_it_is_seen_anyway(distance, fires):
    drill = duel(design(weapons=["flak"]), distance=distance, nebulae=[(0, distance)])
    assert (Fire in by_plan(drill, {}, hides=True, target=None)) == fires


def test_it_moves_in_the_activation_in_which_it_mends_its_engine():
    drill = duel(fitted(hands=[{}]), design(weapons=[]), distance=6, beacon=(0, 4))
    drill.set("battle", Turn, round=2).set("a/engine", Condition, damage=1)
    given = kinds(drill, "officer", "admiral")
    assert Repair in given[: given.index(Move)]


@pytest.mark.parametrize(("distance", "holds_fire"), [(3, True), (14, False)])
def test_it_says_that_it_holds_its_fire_only_if_it_has_a_shot(distance, holds_fire):
    start = (0, distance // 2 + 1)
    ours, theirs = [("a", starship(), start)], [("b", starship(), (0, start[1] - distance))]
    drill = ScriptedBattle(ours, theirs, nebulae=[start])
    judged = [JudgedPlan(staying(drill, hides=True, target=None), 0, 0, None, {})]
    reason = reason_for_plan(adviser().value(drill.view("a"), "a"), judged)
    assert ("holds its fire" in reason.tell(str)) == holds_fire


@pytest.mark.parametrize(("playouts", "heats_run"), [(8, 2), (20, 1)])
def test_a_few_playouts_that_all_win_do_not_end_the_search(playouts, heats_run):
    drill = clash(distance=6, beacon=(0, 3), rules={"beacon_goal": 1})
    drill.set("battle", Turn, round=2).edit(lambda table: table.put("b", Activated(0)))
    admiral, view = adviser(), drill.view("a")
    plans, heats = proposals(admiral.value(view, "a")), ((40, playouts), (4, 32), (2, 32))
    assert len([*rank_plans(admiral.forces(view, "a"), plans, heats, 0)]) == heats_run


def test_a_stronger_fleet_has_no_chance_if_it_cannot_stop_the_winning_beacon_point():
    drill = ScriptedBattle(
        [("a", design(weapons=[], cost=60), (0, 6))],
        [("b", design(weapons=[], cost=10), (0, -4))],
        beacon=(0, -4),
        rules={"beacon_goal": 2},
    )
    drill.finish_round().set("battle", Beacons, points=(1, 1)).set("b", Hull, points=1)
    assert chances_to_win(drill.battle.view(0))[0] < 0.02


def test_it_does_not_call_it_safety_to_fly_into_more_fire():
    drill = duel(FAST, design(weapons=["halberd"] * 3), distance=5)
    now = adviser().value(drill.view("a"), "a")
    route = drill.reach("a")[Hex(0, 2)]
    near = next(plans_along(now, weigh(now, now, route.order("a"))))
    nearer = near._replace(where=Hex(0, 1), course=near.course._replace(safety=-99))
    lasts_longer = np.array([[ONE, 0, 0], [0, 0, 0]])
    judged = [
        JudgedPlan(near, 0, 0, lasts_longer, {}),
        JudgedPlan(nearer, 0, 0, 0 * lasts_longer, {}),
    ]
    assert "keeps out" not in reason_for_plan(now, judged).tell(str)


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


def hidden_fleet(round_number):
    """Its three ships are 11 AU from three that it saw fly into a nebula."""
    ours = [(it, "solar/corsair", (q, 7)) for q, it in enumerate(("a", "c", "e"), -4)]
    theirs = [(it, "solar/corsair", (q, -5)) for q, it in enumerate(("b", "d", "f"), 1)]
    drill = ScriptedBattle(ours, theirs, nebulae=[(q, -4) for q in (1, 2, 3)])
    for q, ship in enumerate(("b", "d", "f"), 1):
        drill.move(ship, (q, -4))
    drill.finish_round().set("battle", Turn, round=round_number)
    return drill.battle.view(0)


def test_it_searches_against_enemies_that_have_slipped_out_of_sight():
    view, admiral = hidden_fleet(2), adviser()
    assert not enemy_ships(view, "a")
    decide(admiral, view, 0)
    assert any(it.attackers["d"] for it in admiral.judged)


@pytest.mark.parametrize(("round_number", "share"), [(2, 2 / 8), (8, 1), (10, 1)])
def test_it_hunts_a_hidden_fleet_more_eagerly_as_time_runs_out(round_number, share):
    weights = adviser().value(hidden_fleet(round_number), "a").weights
    assert weights.searching == 1.5 * share


@pytest.mark.parametrize(("attacks", "evades"), [(0, False), (1, True)])
def test_it_evades_the_fire_that_it_expects_from_a_hidden_enemy(attacks, evades):
    drill = clash(starship(weapons=[], crew=hands("pilot")), None, 8, nebulae=[(0, -4)])
    like = contact(clash().view("a"), "b")
    assert not enemy_ships(drill.view("a"), "a")
    assert (PilotEvade in by_plan(drill, {"b": attacks}, {"b": like})) == evades


@pytest.mark.parametrize(("distance", "first"), [(1, "a"), (10, "c")])
def test_a_wreck_waits_for_a_ship_that_must_fire_before_it_is_fired_on(distance, first):
    drill = ScriptedBattle(
        [("a", "void/standard", (0, distance - 4)), ("c", "void/standard", (6, 0))],
        [("b", "void/standard", (0, -4))],
    )
    for ship in "ab":
        drill.set(ship, Hull, points=1).set(ship, ShieldPool, points=0)
    drill.set("c", Ship, cost=1)
    drill.edit(lambda table: table.put("c", Lost(Fate.OUT, ""), Evacuating()))
    assert decide(adviser(), drill.battle.view(0), 0) == Activate(first)


@pytest.mark.parametrize(("burning", "lost"), [(False, False), (True, True)])
def test_a_ship_that_is_about_to_burn_out_has_no_chance(burning, lost):
    drill = duel(distance=8)
    for ship in "ab":
        drill.set(ship, Hull, points=0)
    drill.end("a").set("a/engine", Condition, damage=9, burning=burning)
    assert (chances_to_win(drill.battle.view(1))[0] == 0) == lost


@pytest.mark.parametrize(("hull", "boards_first"), [(1, False), (20, True)])
def test_it_sends_no_party_to_a_ship_that_it_is_about_to_destroy(hull, boards_first):
    raider, prize = (vessel("Mule", crew=crew(*["security"] * it)) for it in (6, 1))
    drill = action([("a", raider, (0, 1))], [("b", prize, (0, 0))])
    drill.set("b", ShieldPool, points=0).set("b", Hull, points=hull, maximum=20)
    admiral = adviser()
    admiral.judged = [JudgedPlan(staying(drill), 0, 0, None, {})]
    order = decide(admiral, drill.give(Face("a", 0)).view("a"), 0)
    assert isinstance(order, Board) == boards_first


@pytest.mark.parametrize(("shields", "risky"), [(0, True), (12, False)])
def test_a_way_through_asteroids_can_cost_a_stricken_ship_the_battle(shields, risky):
    drill = ScriptedBattle(
        [("a", "void/standard", (0, 8))],
        [("b", "void/standard", (0, -8))],
        round_limit=1,
        asteroids=[(0, 7)],
    )
    drill.set("b", Hull, points=1).set("a", Hull, points=1).set("a", ShieldPool, points=shields)
    now = adviser().value(drill.view("a"), "a")
    plans = [next(plans_along(now, courses_by_hex(now)[Hex(*it)])) for it in ((0, 7), (1, 7))]
    rough, clear = judge(adviser().forces(now.view, "a"), plans, 256, 0)
    assert (rough.chance < clear.chance - 1500) == risky


def test_it_fires_from_the_open_and_then_slips_into_a_nebula():
    drill = duel(*["solar/corsair"] * 2, distance=6, nebulae=[(1, 5)])
    now = adviser().value(drill.view("a"), "a")
    plan = next(plans_along(now, courses_by_hex(now)[Hex(1, 5)]))
    assert (plan.target, plan.course.shoot_first, plan.sheltered) == ("b", True, True)


def test_a_likely_winning_shot_shows_in_the_chances_before_it_is_fired():
    drill = duel(*["void/standard"] * 2, distance=3)
    drill.set("a", Hull, points=1).set("b", Hull, points=1)
    drill.set("a", ShieldPool, points=0).set("b", ShieldPool, points=0)
    assert chances_to_win(drill.battle.view(0))[0] > 0.8


@pytest.mark.parametrize(("nebula", "launches"), [((0, -1), False), ((0, -7), True)])
def test_it_keeps_its_few_torpedoes_from_a_ship_that_can_slip_into_a_nebula(nebula, launches):
    drill = duel(*["flotilla/fighter"] * 2, distance=4, nebulae=[nebula])
    judged = JudgedPlan(staying(drill), 0, 0, None, {})
    now = PlannedValue(
        drill.view("a"), weights_for("admiral", None, "flotilla"), SearchMemory(), judged
    )
    assert bool(finish(best_shot(now))) == launches


@pytest.mark.parametrize(
    ("to", "words"), [((0, 3), "would rather be struck"), ((1, 2), "gets clear")]
)
def test_it_says_that_it_gets_clear_only_of_a_hex_that_will_be_struck(to, words):
    storm = {"hazards": [{"kind": "storm", "at": [label((0, 2)), label((0, 3))], "begins": 1}]}
    now = adviser().value(duel(marks=storm).view("a"), "a")
    assert _for_safety(now, Hex(*to)).startswith(words)
