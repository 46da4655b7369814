"""The engine's five promises, each tried on random play of every rulebook."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, strategies

from components.crew import Health
from components.departments import Posting
from components.hull import Hull
from components.identity import Allegiance, Name, Ship
from components.modules import Condition
from components.power import Power, Reactor
from components.space import Chart, Position
from components.turns import Turn
from components.victory import Fate, Lost, RoundLimit
from game.ai.bot import decide
from game.ai.roster import make_bot
from game.arena.bout import digest
from game.battle.battle import Battle
from game.catalog.library import scenario_ids
from game.storage.battle_file import Scribe, read_battle
from game.storage.codec import decode_change, encode, plain_change
from systems.attacks.firing import Attack
from systems.core.chance import Roller, Stream
from systems.core.events import apply
from systems.core.odds import branches
from systems.core.offers import offers
from systems.core.orders import check
from systems.core.state import Change
from systems.core.suppose import play_out
from systems.core.turns import EndActivation
from systems.core.view import View
from systems.movement.paths import passable
from systems.power.supply import free_power
from systems.rulebooks import RULEBOOKS
from systems.sensors.sight import hidden_from, unseen
from tests.playing import begin, played, random_orders, world_of

SMALL = [each for each in scenario_ids() if not each.endswith("armada")]
every_scenario = pytest.mark.parametrize("scenario", scenario_ids())
small_scenarios = pytest.mark.parametrize("scenario", SMALL)
seeded = given(seed=strategies.integers(0, 10**6))


def resolved_every_way(battle, attack):
    """Resolves the order on the true state for every fall of the dice."""
    world = world_of(battle)
    truth = View(world.rules, 0).changed(world.snapshot())
    hull = world.get(attack.target, Hull).points
    losses, fates = defaultdict(Fraction), defaultdict(Fraction)
    for after, ways, out_of in branches(lambda view, dice: play_out(view, attack, dice), truth):
        losses[hull - after.get(attack.target, Hull).points] += Fraction(ways, out_of)
        lost = after.find(attack.target, Lost)
        fates[lost and lost.fate] += Fraction(ways, out_of)
    return losses, fates


@pytest.mark.parametrize(
    "scenario", ["modules/duel", "modules/fleet", "flotilla/duel", "flotilla/three-way"]
)
@seeded
def test_a_preview_is_the_distribution_of_what_play_does(scenario, seed):
    compared = set()
    for attempt in range(20):
        battle = begin(scenario, seed + attempt)
        for side, order in random_orders(battle, seed + attempt):
            view = battle.view(side)
            if isinstance(order, Attack) and view.has(order.target, Hull):
                guns, opened = order.guns(view), view.get(order.target, Hull).points == 0
                kind = len(guns), opened
                affordable = len(guns) + opened <= 2 and not any(gun.flies for gun in guns)
                # Each way into the hull multiplies the ways that a volley can be played.
                if len(guns) > 1 and affordable and order.forecast(view).critical > 0.02:
                    affordable = False
                if affordable and kind not in compared:
                    compared.add(kind)
                    odds, (losses, fates) = order.forecast(view), resolved_every_way(battle, order)
                    assert odds.hull_loss == losses
                    if len(guns) == 1:
                        assert odds.out == fates[Fate.OUT]
                        assert odds.surrender == fates[Fate.SURRENDERED]
            battle.submit(side, order)
        if compared:
            return
    pytest.fail("no attack was ever made")


@every_scenario
@seeded
def test_the_same_seed_and_orders_give_the_same_battle_even_interleaved(scenario, seed):
    first, twins = played(scenario, seed), [begin(scenario, seed), begin(scenario, seed)]
    for side, order in first.orders:
        for twin in twins:
            twin.submit(side, order)
    assert twins[0].history == twins[1].history == first.history


def test_the_same_battle_in_any_process():
    script = (
        "from tests.playing import played; from game.arena.bout import digest;"
        f"print(*(digest(played(each, 5)) for each in {scenario_ids()}))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == [digest(played(each, 5)) for each in scenario_ids()]


def with_secrets_changed(battle, team):
    """The same battle with all that is hidden from a team made different, and other dice."""
    world = world_of(battle)
    ships, chart = unseen(world, team), world.one(Chart)
    for entity in sorted(hidden_from(world, team)):
        for value in world.components(entity):
            if isinstance(value, Posting):
                world.write(Change(entity, Posting, replace(value, stressed=True)))
            if isinstance(value, Hull | Health) and value.points > 1:
                world.write(Change(entity, type(value), replace(value, points=1)))
        if here := world.find(entity, Position):
            elsewhere = chart.nebulae | {here.hex.step(facing) for facing in range(6)}
            for where in (*sorted(at for at in elsewhere if passable(chart, at)), here.hex):
                world.write(Change(entity, Position, Position(where, (here.facing + 2) % 6)))
                if unseen(world, team) == ships:
                    break
    return Battle(replace(battle.snapshot(), contents=world.snapshot(), seed=-1))


def all_that_a_player_gets(battle, side):
    view = battle.view(side)
    active = view.one(Turn).active
    offered = [
        (offer.label, offer.detail, [(c.order, check(view, c.order)) for c in offer.choices])
        for offer in (offers(view, active) if active else ())
    ]
    return view.contents(), offered, decide(make_bot("officer", 0, side), view, side)


@pytest.mark.parametrize("scenario", ["modules/fleet", "flotilla/fleet", "flotilla/three-way"])
def test_changing_a_hidden_thing_changes_nothing_that_a_side_gets(scenario):
    compared = 0
    for seed in range(12):
        battle = begin(scenario, seed)
        for number, (side, order) in enumerate(random_orders(battle, seed)):
            team = battle.setting.sides[side].team
            if number % 9 == 0 and unseen(world_of(battle), team):
                other = with_secrets_changed(battle, team)
                assert other.snapshot().contents != battle.snapshot().contents
                assert all_that_a_player_gets(other, side) == all_that_a_player_gets(battle, side)
                compared += 1
            battle.submit(side, order)
        if compared > 15:
            return
    pytest.fail("too little was ever hidden")


@every_scenario
@seeded
def test_a_sides_reports_fold_into_its_view_and_name_only_what_it_can_see(scenario, seed):
    battle = played(scenario, seed)
    fresh = Battle(battle.snapshot())
    for side in range(len(battle.setting.sides)):
        view = battle.opening_view(side)
        for report in battle.reports(side):
            before, view = view, apply(view, report)
            # Fails on any entity that the side has no name for.
            report.event.tell(lambda it, a=before, b=view: (a if a.has(it, Name) else b).name(it))
            if report.rolls and not report.event.public:
                for entity in set(report.event.involves()) - {"battle"}:
                    assert before.has(entity, Position) or view.has(entity, Position)
        assert view.contents() == battle.view(side).contents() == fresh.view(side).contents()


@small_scenarios
@seeded
def test_saving_and_loading_at_every_decision_changes_nothing(scenario, seed):
    straight, battle = played(scenario, seed), begin(scenario, seed)
    history, told = list(battle.history), list(battle.reports(0))
    for side, order in straight.orders:
        snapshot = battle.snapshot()
        # Whatever the last order changed goes through JSON, and so in time does everything.
        changed = {change for report in battle.history for change in report.changes}
        assert {decode_change(json.loads(encode(plain_change(c)))) for c in changed} == changed
        battle = Battle(snapshot)
        battle.submit(side, order)
        history += battle.history
        told += battle.reports(0)
    assert history == straight.history
    assert told == straight.reports(0)


@small_scenarios
def test_so_does_going_through_a_file(scenario, tmp_path):
    straight, battle, file = played(scenario, 3), begin(scenario, 3), tmp_path / "battle.json"
    stride = len(straight.orders) // 5
    for number, (side, order) in enumerate(straight.orders):
        if number < 6 or number % stride == 0:
            Scribe(battle).manuscript([]).write(file)
            battle = Battle.resume(read_battle(file).record)
        battle.submit(side, order)
    assert battle.record() == straight.record()


def assert_invariants(world):
    chart = world.one(Chart)
    assert world.one(Turn).round <= world.one(RoundLimit).rounds
    assert all(passable(chart, at.hex) and at.facing in range(6) for _, at in world.each(Position))
    for _, pool in (*world.each(Hull), *world.each(Health)):
        assert 0 <= pool.points <= pool.maximum
    for part, power in world.each(Power):
        condition = world.find(part, Condition)
        assert 0 <= power.points <= (0 if condition and condition.damage else power.limit)
    for ship, _ in world.each(Ship):
        assert world.has(ship, Allegiance)
        if not world.has(ship, Lost):
            assert not world.rules.gunnery.whole(world, ship).out
            assert not world.has(ship, Reactor) or free_power(world, ship) >= 0


@every_scenario
@seeded
def test_random_play_always_ends_with_every_invariant_kept(scenario, seed):
    battle = begin(scenario, seed)
    for number, (side, order) in enumerate(random_orders(battle, seed)):
        assert number < 20_000
        if not isinstance(order, EndActivation):
            # Previews and bots try orders on a view, where the hidden things are missing.
            play_out(battle.view(side), order, Roller(Stream("trial").face))
        battle.submit(side, order)
        if number % 7 == 0:
            assert_invariants(world_of(battle))
    assert battle.outcome


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_kind_of_order_is_reached_through_an_offer(rulebook):
    missing = set(RULEBOOKS[rulebook].orders)
    scenarios = [each for each in scenario_ids() if each.startswith(rulebook)]
    for seed in range(60):
        missing -= {
            type(order) for _, order in played(scenarios[seed % len(scenarios)], seed).orders
        }
        if not missing:
            return
    pytest.fail(f"never offered: {missing}")
