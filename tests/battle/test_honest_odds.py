"""A preview is what play does, in every rulebook."""

from collections import defaultdict
from fractions import Fraction

import pytest

from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.shields import ShieldPool
from components.solar.ship import Harm
from components.victory import Fate, Lost
from game.registry import RULEBOOKS
from systems.attacks.firing import Attack, FireAll
from systems.attacks.gunnery import gunnery_of
from systems.attacks.modules.exopods import FireFromPod, SendPod
from systems.attacks.ramming import Ram
from systems.core.odds import branches
from systems.core.view import View
from systems.core.what_if import resolve_on_view
from tests.support.battles import duel
from tests.support.random_play import world_of
from tests.support.seeds import FRESH, replayed
from tests.support.solar import alongside, clash, hands, harmed, of_scale, starship


def resolved_every_way(battle, attack):
    """What each of the two ships loses, when the order is resolved for every fall of the dice."""
    world = world_of(battle)
    truth = View(world.rules, 0).changed(world.snapshot())
    found = {
        ship: defaultdict(lambda: defaultdict(Fraction)) for ship in (attack.target, attack.ship)
    }
    for after, ways, out_of in branches(
        lambda view, dice: resolve_on_view(view, attack, dice), truth
    ):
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
    elif attacker["total"] != {0: 1}:
        defender = gunnery_of(view).defender(view, attack.target)
        remarks = attack.guns(view)[0].remarks(defender, attack.bearing(view))
        assert "If it explodes, you are in the blast" in remarks
        assert 1 - attacker["total"][0] <= target["fate"][Fate.OUT]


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
    ids=[*RULEBOOKS],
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
