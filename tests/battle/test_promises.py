"""The engine's five promises, each tried on random play of every rulebook."""

import json
import os
import random
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

import pytest

from components.crew import Health
from components.departments import Posting
from components.frames import Destruction, Durability, Harm, Stance
from components.gadgets import Intrusion
from components.hexes import Hex
from components.hull import Hull
from components.identity import Aboard, Name, Secret, Ship
from components.shields import ShieldPool
from components.sight import Cloaked, Probe
from components.space import Chart, Position
from components.starships import Countdown, Outages, Stores, System
from components.victory import Fate, Lost
from game.ai.bot import decide
from game.ai.roster import make_bot
from game.arena.bout import digest
from game.battle.battle import Battle
from game.catalog.library import scenario_ids
from game.storage.battle_file import Scribe, read_battle
from game.storage.codec import decode_change, encode, plain_change
from systems.attacks.exopods import FireFromPod, SendPod
from systems.attacks.firing import Attack, Fire, FireAll
from systems.attacks.ramming import Ram
from systems.core.chance import Roller, Stream
from systems.core.events import apply
from systems.core.fleets import team_of
from systems.core.odds import branches
from systems.core.offers import offers
from systems.core.orders import check
from systems.core.suppose import play_out
from systems.core.turns import EndActivation, acting_ship
from systems.core.view import View
from systems.drones.scouts import SendProbe
from systems.hacking.intrusions import BreakIn, log_of
from systems.movement.paths import passable
from systems.objectives.score import score
from systems.rulebooks import RULEBOOKS
from systems.sensors.powered_cloaks import SwitchCloak
from systems.sensors.sight import hidden_from, unseen
from systems.sensors.sweeps import GoDark
from tests.battle.brawls import BRAWLS, begin, play, played
from tests.battle.invariants import assert_invariants
from tests.playing import curious_orders, world_of
from tests.solar import alongside, clash, hands, harmed, of_scale, starship
from tests.staging import Drill, duel

EVERY = [*scenario_ids(), *BRAWLS]
# Left out of the dearest tests, unless more seeds are asked for.
LONG = ["modules/armada", "modules/picket", "flotilla/three-way"]
FRESH = [random.randrange(10**6) for _ in range(int(os.environ.get("VOIDHELM_EXAMPLES", 0)))]
SHORT = [each for each in EVERY if FRESH or each not in LONG]


def seeded(scenarios):
    """The same few battles serve every promise, and are played once."""
    quick = [each for each in scenarios if each.endswith(("duel", "solar/fleet"))]
    return pytest.mark.parametrize(
        ("scenario", "seed"),
        [(each, seed) for each in scenarios for seed in FRESH or range(3 if each in quick else 1)],
    )


def replayed(scenario, seed):
    """Yields a fresh battle with each order that is about to be given in it."""
    battle = begin(scenario, seed)
    for side, order in played(scenario, seed).orders:
        yield battle, side, order
        battle.submit(side, order)


def resolved_every_way(battle, attack):
    """What each of the two ships loses, when the order is resolved for every fall of the dice."""
    world = world_of(battle)
    truth = View(world.rules, 0).changed(world.snapshot())
    found = {
        ship: defaultdict(lambda: defaultdict(Fraction)) for ship in (attack.target, attack.ship)
    }
    for after, ways, out_of in branches(lambda view, dice: play_out(view, attack, dice), truth):
        for ship, tally in found.items():
            hull, shields = (
                points_of(truth, ship, kind) - points_of(after, ship, kind)
                for kind in (Hull, ShieldPool)
            )
            lost = after.find(ship, Lost)
            fate = lost.fate if lost else None if after.has(ship, Position) else Fate.OUT
            for figure, value in (("hull", hull), ("total", hull + shields), ("fate", fate)):
                tally[figure][value] += Fraction(ways, out_of)
    return found[attack.target], found[attack.ship]


def points_of(state, ship, kind):
    pool = state.find(ship, kind)
    return pool.points if pool else 0


def assert_honest(odds, truth, to_the_end):
    assert odds.hull_loss == truth["hull"]
    assert odds.total_loss == truth["total"]
    if to_the_end:
        assert odds.out == truth["fate"][Fate.OUT] + truth["fate"][Fate.CAPTURED]
        assert odds.surrender == truth["fate"][Fate.SURRENDERED]


def assert_honest_preview(battle, side, attack, to_the_end=True):
    view, (target, attacker) = battle.view(side), resolved_every_way(battle, attack)
    assert_honest(attack.forecast(view), target, to_the_end)
    if recoil := attack.recoil(view):
        assert_honest(recoil, attacker, to_the_end=True)
    else:
        assert attacker["total"] == {0: 1}


def kind_of_attack(view, attack):
    """None if it has too many ways to fall, or if it is over only when its missiles land."""
    if not view.has(attack.target, Hull):
        return None
    guns, opened = attack.guns(view), view.get(attack.target, Hull).points == 0
    if len(guns) + opened > 2 or any(gun.flies for gun in guns):
        return None
    odds = attack.forecast(view)
    # Each way into the hull multiplies the ways that a volley can be played.
    if len(guns) > 1 and odds.critical > 0.02:
        return None
    recoil = attack.recoil(view)
    risks = odds.critical, odds.out, recoil and recoil.critical, recoil and recoil.out
    return type(attack), len(guns), opened, *map(bool, risks)


@pytest.mark.parametrize(
    ("scenarios", "attacks"),
    [
        ("modules/brawl modules/duel modules/fleet", "Fire FireAll FireAimed FireFromPod"),
        ("flotilla/duel flotilla/three-way", "Fire FireAll"),
        ("void/brawl void/duel void/wreckers", "Fire FireAll Ram"),
        ("solar/brawl solar/duel solar/siege", "Fire FireAll Ram"),
    ],
    ids=RULEBOOKS,
)
def test_a_preview_is_the_distribution_of_what_play_does(scenarios, attacks):
    compared = set()
    for seed in [*FRESH, *range(6)]:
        for scenario in scenarios.split():
            for battle, side, order in replayed(scenario, seed):
                view = battle.view(side)
                kind = isinstance(order, Attack) and kind_of_attack(view, order)
                if kind and kind not in compared:
                    compared.add(kind)
                    assert_honest_preview(battle, side, order, len(order.guns(view)) == 1)
        if seed not in FRESH and {kind[0].__name__ for kind in compared} >= {*attacks.split()}:
            return
    pytest.fail(f"only these were compared: {compared}")


def void_ram():
    """Either ship may suffer a critical, or be put out."""
    drill = duel("void/standard", "void/reaver", distance=1).move("a", (0, 0))
    for ship in "ab":
        drill.set(ship, ShieldPool, points=0).set(ship, Hull, points=2)
    return drill, Ram("a", "b")


def solar_ram():
    drill = alongside(of_scale("vehicle", hull=19, armour=1), starship(hull=21, armour=2))
    return harmed(drill, "a", Harm.FIRE, score=2), Ram("a", "b")


def solar_volley():
    guns = starship(weapons=["blaster"] * 2, crew=hands("pilot", "gunner", "gunner"))
    drill = clash(guns, starship(hull=3, weapons=[], crew=hands("pilot")), astern=True)
    return harmed(drill, "b", score=2), FireAll("a", "b")


def pod_shot():
    """The pod is nearer than its ship."""
    drill = duel("modules/surveyor", "modules/corvette", distance=4)
    drill.give(SendPod("a", "a/exopod", "a/blaster", Hex(0, 3)))
    return drill, FireFromPod("a", "b", "a/blaster")


@pytest.mark.parametrize("staged", [pod_shot, void_ram, solar_ram, solar_volley])
def test_so_is_the_preview_of_an_attack_that_random_play_seldom_makes(staged):
    drill, attack = staged()
    assert drill.refusal(attack) is None
    assert_honest_preview(drill.battle, 0, attack)


@seeded(SHORT)
def test_the_same_seed_and_orders_give_the_same_battle_even_interleaved(scenario, seed):
    first, twins = played(scenario, seed), [begin(scenario, seed), begin(scenario, seed)]
    for side, order in first.orders:
        for twin in twins:
            twin.submit(side, order)
    assert twins[0].history == twins[1].history == first.history


def test_the_same_battle_in_any_process():
    script = (
        "from tests.battle.brawls import played; from game.arena.bout import digest;"
        f"print(*(digest(played(each, 0)) for each in {SHORT}))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == [digest(played(each, 0)) for each in SHORT]


def otherwise(value):
    match value:
        case Posting():
            return replace(value, stressed=True)
        case Hull() | Health() | ShieldPool() | Durability():
            return replace(value, points=min(1, value.points))
        case Destruction():
            return Destruction(5, (Harm.FIRE,))
        case Stance():
            return replace(value, evading=not value.evading)
        case Outages():
            return replace(value, hacked=(System.TARGETING,))
        case Stores():
            return replace(value, fuel=0)
        case Probe():
            return replace(value, goal=None if value.goal else Hex(0, 0))
        case Countdown():
            return Countdown(value.rounds % 6 + 1)
    return value


def with_secrets_changed(battle, team):
    """The same battle with all that is hidden from a team made different, and other dice."""
    world = world_of(battle)
    ships, chart = unseen(world, team), world.one(Chart)
    for entity in sorted(hidden_from(world, team)):
        for value in world.components(entity):
            world.write(entity, type(value), otherwise(value))
        if here := world.find(entity, Position):
            elsewhere = chart.nebulae | {here.hex.step(facing) for facing in range(6)}
            for where in (*sorted(at for at in elsewhere if passable(chart, at)), here.hex):
                world.write(entity, Position, Position(where, (here.facing + 2) % 6))
                if unseen(world, team) == ships:
                    break
    victim = next(ship for ship, _ in world.each(Ship) if team_of(world, ship) == team)
    for ship, _ in world.each(Ship):
        if team_of(world, ship) != team and (log := world.find(log_of(ship), Intrusion)):
            world.write(log_of(ship), Intrusion, Intrusion(None if log.target else victim))
    return Battle(replace(battle.snapshot(), contents=world.snapshot(), seed=-1))


def all_that_a_player_gets(battle, side):
    view = battle.view(side)
    acting = acting_ship(view) if side in battle.sides_to_act() else None
    offered = [
        (
            it.label,
            it.words,
            it.about,
            [(*c[:3], c.words, check(view, c.order)) for c in it.choices],
        )
        for it in (offers(view, acting) if acting else ())
    ]
    sheets = [
        (view.rules.readout(view, ship), view.rules.perils(view, ship))
        for ship, _ in view.each(Ship)
        if view.has(ship, Position) and not view.has(ship, Lost)
    ]
    choice = side in battle.sides_to_act() and decide(make_bot("officer", 0, side), view, side)
    return view.contents(), offered, sheets, score(view, view.team), choice


@pytest.mark.parametrize(
    ("scenario", "secrets"),
    [
        ("modules/fleet", {Ship}),
        ("modules/shadows", {Cloaked, Probe, Intrusion}),
        ("flotilla/fleet", {Ship}),
        ("flotilla/three-way", {Ship}),
        ("void/wreckers", {Cloaked, Probe}),
        ("solar/fleet", {Destruction}),
    ],
)
def test_changing_a_hidden_thing_changes_nothing_that_a_side_gets(scenario, secrets):
    compared, varied, stride = 0, set(), 2 if scenario.startswith("solar") else 9
    for seed in range(12):
        for number, (battle, side, _) in enumerate(replayed(scenario, seed)):
            team = battle.setting.sides[side].team
            if number % stride or not unseen(world := world_of(battle), team):
                continue
            kinds = {type(it) for one in hidden_from(world, team) for it in world.components(one)}
            if compared <= 15 or not kinds & secrets <= varied:
                other = with_secrets_changed(battle, team)
                assert other.snapshot().contents != battle.snapshot().contents
                assert all_that_a_player_gets(other, side) == all_that_a_player_gets(battle, side)
                compared, varied = compared + 1, varied | kinds
            if compared > 15 and secrets <= varied:
                return
    pytest.fail(f"too little was ever hidden: {compared} times, and never {secrets - varied}")


def prowling(other):
    drill = duel("modules/prowler", "modules/corvette", distance=5).give(SwitchCloak("a"))
    return drill.move("a", (0, 4) if other else (1, 4))


def lying_dark(other):
    drill = duel("void/ghost", "void/standard", distance=5).give(GoDark("a"))
    return drill.set("a", Position, hex=Hex(0, 1 if other else 5))


def probing(other):
    drill = duel("modules/surveyor", "modules/raider", distance=8)
    (probe, _), *_ = drill.world.each(Probe)
    return drill.give(SendProbe("a", probe, Hex(5, 3) if other else Hex(-5, 8)))


def hacking(other):
    drill = duel("modules/prowler", "modules/corvette", distance=1)
    return drill.give(BreakIn("a", "b"), 6 if other else 1)


def failing_core(other):
    """With its computer out, nobody knows when."""
    ship = "void/standard"
    drill = Drill([("a", ship, (0, 2))], [("b", ship, (0, -6)), ("c", ship, (0, 0))])
    drill.set("c", Outages, disabled=(System.COMPUTER,)).set("c", ShieldPool, points=0)
    (gun,) = drill.set("c", Hull, points=1).world.rules.gunnery.guns(drill.world, "a")
    return drill.give(Fire("a", "c", gun.id), 3, 6 if other else 2).finish_round()


def burning_in_a_nebula(other):
    drill = harmed(clash(distance=6, nebulae=[(0, 3)]), "a", Harm.FIRE, Harm.DISCHARGE, score=2)
    drill.end("a", 20 if other else 12)
    return drill.end("b", *[6] * 6 if other else [1] * 3).end("a", *[] if other else [12])


@pytest.mark.parametrize(
    "staged", [prowling, lying_dark, probing, hacking, failing_core, burning_in_a_nebula]
)
def test_two_battles_that_differ_in_a_secret_are_told_alike(staged):
    """This does not take the rules' word for what is hidden."""
    one, other = drills = staged(other=False), staged(other=True)
    for drill in drills:
        drill.view("b")
    assert one.battle.snapshot().contents != other.battle.snapshot().contents
    assert one.battle.reports(1) == other.battle.reports(1)
    assert all_that_a_player_gets(one.battle, 1) == all_that_a_player_gets(other.battle, 1)


def is_in_view(view, entity):
    """On the map, or aboard something that is, or the team's own secret."""
    aboard, secret = view.find(entity, Aboard), view.find(entity, Secret)
    if secret:
        return secret.team == view.team
    return view.has(aboard.ship if aboard else entity, Position)


@seeded(EVERY)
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
                    assert is_in_view(before, entity) or is_in_view(view, entity)
        assert view.contents() == battle.view(side).contents() == fresh.view(side).contents()


@seeded(SHORT)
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


@pytest.mark.parametrize("scenario", [each for each in EVERY if not each.endswith("armada")])
def test_so_does_going_through_a_file(scenario, tmp_path):
    straight, battle, file = played(scenario, 0), begin(scenario, 0), tmp_path / "battle.json"
    stride = len(straight.orders) // 3
    for number, (side, order) in enumerate(straight.orders):
        if number < 3 or number % stride == 0:
            Scribe(battle).manuscript([]).write(file)
            battle = Battle.resume(read_battle(file).record)
        battle.submit(side, order)
    assert battle.record() == straight.record()


@seeded(EVERY)
def test_random_play_always_ends_with_every_invariant_kept(scenario, seed):
    for number, (battle, side, order) in enumerate(replayed(scenario, seed)):
        if not isinstance(order, EndActivation):
            # Previews and bots try orders on a view, where the hidden things are missing.
            play_out(battle.view(side), order, Roller(Stream("trial").face))
        if number % (2 if scenario in BRAWLS else 7) == 0:
            assert_invariants(world_of(battle))
    assert_invariants(world_of(battle))
    assert battle.outcome


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_kind_of_order_is_reached_through_an_offer(rulebook):
    missing = set(RULEBOOKS[rulebook].orders)
    scenarios = [each for each in EVERY if each.startswith(rulebook)]
    missing -= {type(order) for each in scenarios for _, order in played(each, 0).orders}
    crowded = next((each for each in scenarios if each in BRAWLS), f"{rulebook}/fleet")
    for seed in range(1, 30):
        for _, _, order in play(crowded, seed, curious_orders):
            missing.discard(type(order))
            if not missing:
                return
    pytest.fail(f"never offered: {missing}")
