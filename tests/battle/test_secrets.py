"""Nothing hidden reaches a side, in any rulebook."""

from dataclasses import fields, replace
from enum import Enum

import pytest

from components.carried_craft import Docked
from components.dice import Dice
from components.equipment import Equipment
from components.hexes import Hex
from components.hull import Hull
from components.identity import Aboard, Allegiance, Craft, Name, Secret, Ship
from components.map import HexMap, Position
from components.missions import GotThrough
from components.modules.gadgets import Intrusion
from components.power import Power
from components.shields import ShieldPool
from components.sight import CarriesCloak, Cloaked, Probe
from components.solar.ship import Destruction, Harm
from components.turns import Activated, AwaitingAnswer
from components.victory import Lost
from components.void.ship import DisabledSystems, System
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from systems.attacks.firing import Fire
from systems.attacks.gunnery import gunnery_of
from systems.core.events import apply
from systems.core.fleets import team_of
from systems.core.mechanic import perils_of, readout_of
from systems.core.offers import offers
from systems.core.orders import check
from systems.core.turn_order import acting_ship
from systems.drones.modules.probe_drones import SendProbe
from systems.hacking.modules import BreakIn, log_of
from systems.movement.paths import passable
from systems.objectives.score import score
from systems.sensors.modules.cloaks import SwitchCloak
from systems.sensors.sight import hidden_from, searched, unseen
from systems.sensors.void.cloaks import SwitchVoidCloak
from tests.support.battles import ScriptedBattle, duel
from tests.support.brawls import played
from tests.support.random_play import world_of
from tests.support.seeds import EVERY, replayed, seeded
from tests.support.solar import clash, harmed

# What the rules make public of a hidden ship, and of a hidden drone whose ship is in sight.
PUBLIC = {Name, Ship, Allegiance, Activated, Docked, Lost, CarriesCloak, AwaitingAnswer, GotThrough}
PLUGGED_IN = {Equipment, Power}
# These say whose a thing is and where. Places are changed apart, to others that are hidden.
BELONGING = {Aboard, Secret, Craft, Position}


def otherwise(value):
    """Any other value of its type, sensible or not."""
    match value:
        case bool():
            return not value
        case Enum():
            return next(it for it in type(value) if it is not value)
        case int():
            return value + 1
        case str():
            return f"{value}?"
        case Hex():
            return value.step(0)
        case Dice():
            return value._replace(bonus=value.bonus + 1)
        case tuple() | frozenset():
            return type(value)(list(value)[1:])
        case None:
            return None
    return replace(value, **{it.name: otherwise(getattr(value, it.name)) for it in fields(value)})


def with_secrets_changed(battle, team):
    """The same battle with all that is hidden from a team made different, and other dice."""
    world = world_of(battle)
    ships, chart = unseen(world, team), world.one(HexMap)
    hidden, looked = hidden_from(world, team), searched(world, team)
    for entity in sorted(hidden):
        kept = PUBLIC | BELONGING | (PLUGGED_IN if world.has(entity, Craft) else set())
        for value in world.components(entity):
            if type(value) not in kept:
                world.write(entity, type(value), otherwise(value))
                if hidden_from(world, team) != hidden or searched(world, team) != looked:
                    world.write(entity, type(value), value)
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
        (readout_of(view, ship), perils_of(view, ship))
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
    for seed in range(60):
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
    drill = duel("void/ghost", "void/standard", distance=5).give(SwitchVoidCloak("a"))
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
    drill = ScriptedBattle([("a", ship, (0, 2))], [("b", ship, (0, -6)), ("c", ship, (0, 0))])
    drill.set("c", DisabledSystems, disabled=(System.COMPUTER,)).set("c", ShieldPool, points=0)
    (gun,) = gunnery_of(drill.set("c", Hull, points=1).world).guns(drill.world, "a")
    return drill.give(Fire("a", "c", gun.id), 3, 6 if other else 2).finish_round()


def burning_in_a_nebula(other):
    drill = harmed(clash(distance=6, nebulae=[(0, 3)]), "a", Harm.FIRE, Harm.DISCHARGE, score=2)
    drill.end("a", 20 if other else 12)
    return drill.end("b", *[6] * 6 if other else [1] * 3, 6 if other else 1).end(
        "a", *[] if other else [12]
    )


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
