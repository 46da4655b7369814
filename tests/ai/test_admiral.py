"""The admiral's search for a ship, a hex and a target."""

import pytest

from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.identity import Ship
from components.map import Position
from components.modules.parts import Condition
from components.shields import ShieldPool
from components.turns import Activated, Evacuating, Turn
from components.victory import Beacons, Fate, Lost
from game.ai.advice import adviser, plan_activation
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.heats import judge, rank_plans
from game.ai.lookahead.plans import JudgedPlan, courses_by_hex, plans_along, proposals
from game.ai.lookahead.replies import Replies
from game.ai.lookahead.settings import ONE
from game.ai.lookahead.win_model import CERTAIN
from game.arena.bot_battle import fight
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_from
from systems.core.fleets import enemy_ships
from systems.core.sliced_work import finish
from systems.crew.solar import BoostEngines
from systems.movement.solar import HoldSteady
from systems.rounds.activations import Activate
from tests.ai.test_officer import activation
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.plans import FAST, staying
from tests.support.random_play import begin
from tests.support.solar import FAIL, clash, hands, starship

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


def test_it_bars_the_one_way_by_which_an_enemy_could_dash_for_the_winning_beacon_point():
    """A dash is 4 AU, and the beacon's reach begins 4 AU straight ahead of the enemy."""
    ours = [("a", starship(weapons=[], crew=hands("pilot"), cost=5), (2, 2))]
    theirs = [("b", starship(weapons=[], crew=hands("pilot"), cost=20), (0, 3))]
    drill = ScriptedBattle(ours, theirs, beacon=(0, -2), round_limit=2, rules={"beacon_goal": 1})
    drill.set("battle", Turn, round=2)
    now = adviser().value(drill.view("a"), "a")
    plans = [next(plans_along(now, courses_by_hex(now)[Hex(*it)])) for it in ((0, 2), (1, 2))]
    barring, beside = judge(adviser().forces(now.view, "a"), plans, 256, 0)
    assert barring.chance == CERTAIN // 2  # a draw
    assert beside.chance < CERTAIN // 4
    activation(drill, bot="admiral")
    assert drill.get("a", Position).hex in [Hex(0, r) for r in (2, 1, 0, -1)]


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


def test_it_plays_a_map_that_is_wider_than_its_board():
    content = load_scenario("modules/duel").plan.model_dump(exclude_unset=True, mode="json")
    sides = [
        it | {"ships": [{"ship": "modules/frigate", "at": at}]}
        for it, at in zip(content["sides"], ("E20", "AK20"), strict=True)
    ]
    wide = scenario_from(content | {"map": {"radius": 20, "beacon": "U21"}, "sides": sides})
    for seed in (1, 2):
        assert fight(deploy(wide), ["admiral", "turret"], seed).winning_sides == (0,)


def test_it_plans_shots_before_a_boosted_move_only_with_the_engine_powered_first():
    """Its engine gives 1 AU for each point of power, and starts with 1."""
    view = duel(design(weapons=["halberd"]), distance=2).view("a")
    plans = [it for it in proposals(adviser().value(view, "a")) if it.course.shoot_first]
    powers = {(it.where.distance(Hex(0, 2)), it.opening and it.opening.points) for it in plans}
    assert powers == {(1, None), (2, 2), (3, 3)}


def test_it_boosts_and_then_dashes_to_a_beacon_that_neither_would_reach():
    drill = duel(*["solar/corsair"] * 2, distance=6, beacon=(0, 0)).set("battle", Turn, round=2)
    plans = proposals(adviser().value(drill.view("a"), "a"))
    there = [it for it in plans if it.where == Hex(0, 1)]  # 2 AU, doubled, and 1 more
    assert [(it.opening, it.chance) for it in there] == [(BoostEngines("a"), pytest.approx(0.65))]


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


def test_a_further_search_in_one_activation_weighs_fewer_plans():
    drill = ScriptedBattle(
        [("a", starship(), (0, 2))], [("b", starship(), (0, 0)), ("c", starship(), (2, 0))]
    )
    admiral = adviser()
    first = finish(admiral.deliberate(drill.view("a"), ["a"]))
    further = finish(admiral.deliberate(drill.give(BoostEngines("a"), FAIL).view("a"), ["a"]))
    assert len(first) > len(further) == 16


@pytest.mark.parametrize(("playouts", "heats_run"), [(8, 2), (20, 1)])
def test_a_few_playouts_that_all_win_do_not_end_the_search(playouts, heats_run):
    drill = clash(distance=6, beacon=(0, 3), rules={"beacon_goal": 1})
    drill.set("battle", Turn, round=2).edit(lambda table: table.put("b", Activated(0)))
    admiral, view = adviser(), drill.view("a")
    plans, heats = proposals(admiral.value(view, "a")), ((40, playouts), (4, 32), (2, 32))
    assert len([*rank_plans(admiral.forces(view, "a"), plans, heats, 0)]) == heats_run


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
