"""What is true of every battle, between any two orders."""

from collections import Counter

from components.crew import Crew, Duty, Health
from components.hull import Hull
from components.identity import BATTLE, Aboard, Allegiance, Ship
from components.jumps import JumpPlot
from components.map import HexMap, Moved, Position
from components.modules.gadgets import Hacked, InExoPod
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Condition, Reactor
from components.posts import Posts, Stalled
from components.power import Power
from components.salvage import Castaways, Survivors
from components.shields import ShieldPool
from components.sight import CarriesCloak, Cloaked, Stealthy
from components.solar.ship import Destruction, Durability, Harm, Stance
from components.turns import AwaitingAnswer, Evacuating, OrdersGiven, Turn
from components.victory import Lost, Outcome, RoundLimit
from components.void.ship import (
    Countdown,
    DisabledSystems,
    GoingNova,
    Rooms,
    ShuttleFlight,
    Stores,
    System,
)
from systems.attacks.gunnery import gunnery_of
from systems.core.fleets import distance, fighting, on_map
from systems.crew.posts import workers
from systems.hazards.void.nova import core_of
from systems.movement.paths import passable
from systems.power.modules.supply import free_power


def assert_invariants(world):
    for invariants in (_table, _people, _gadgets, _starships, _frames):
        invariants(world)


def _table(world):
    chart, turn = world.one(HexMap), world.one(Turn)
    assert turn.round <= world.one(RoundLimit).rounds
    assert all(passable(chart, at.hex) and at.facing in range(6) for _, at in world.each(Position))
    for kind in (Hull, Health, ShieldPool, Durability):
        assert all(0 <= pool.points <= pool.maximum for _, pool in world.each(kind))
    for part, power in world.each(Power):
        condition = world.find(part, Condition)
        assert 0 <= power.points <= (0 if condition and condition.damage else power.limit)
    for ship, _ in world.each(Ship):
        assert world.has(ship, Allegiance)
        if not world.has(ship, Lost):
            assert not gunnery_of(world).whole(world, ship).out
            assert not world.has(ship, Reactor) or free_power(world, ship) >= 0
    assert {ship for kind in (OrdersGiven, Moved) for ship, _ in world.each(kind)} <= {turn.active}
    assert all(plot.rounds >= 0 for _, plot in world.each(JumpPlot))


def _people(world):
    places = [crew.members for _, crew in world.each(Crew)]
    places += [ferry.party for _, ferry in world.each(ShuttleFlight)]
    assert max(Counter(one for people in places for one in people).values(), default=1) == 1
    adrift = [one for _, boat in world.each(Castaways) for one in boat.members]
    assert len(adrift) == len(set(adrift))
    for _, people in world.each(Survivors):
        assert 0 <= people.saved <= people.escaped <= people.crew
    for ship, posts in world.each(Posts):
        held = [post for one in workers(world, ship) if (post := world.get(one, Duty).station)]
        assert len(held) == len(set(held))
        assert set(held) <= set(posts.all)
        assert world.has(ship, Lost) or workers(world, ship)
    for entity, stalled in world.each(Stalled):
        assert not stalled.after_this or world.get(entity, Aboard).ship == world.one(Turn).active


def _gadgets(world):
    for ship, _ in world.each(Cloaked):
        assert world.has(ship, Stealthy) or world.has(ship, CarriesCloak)
    for _, hacked in world.each(Hacked):
        assert hacked.by
        assert not any(world.has(hacker, Lost) for hacker in hacked.by)
    for weapon, outboard in world.each(InExoPod):
        ship = world.get(weapon, Aboard).ship
        assert on_map(world, ship)
        assert distance(world, ship, outboard.pod) <= world.one(GadgetNumbers).cable


def _starships(world):
    doomed = [ship for ship, _ in world.each(GoingNova)]
    assert {core for core, _ in world.each(Countdown)} == set(map(core_of, doomed))
    assert all(countdown.rounds in range(1, 7) for _, countdown in world.each(Countdown))
    assert all(world.has(ship, Lost) and not world.get(ship, Hull).points for ship in doomed)
    assert all(ship in doomed for ship, _ in world.each(Evacuating))
    assert not (doomed and world.has(BATTLE, Outcome))
    for _, stores in world.each(Stores):
        assert 0 <= stores.fuel <= stores.most_fuel
        assert stores.probes >= 0
    assert all(way.places >= 0 for _, rooms in world.each(Rooms) for way in rooms.exits)
    for ship, outages in world.each(DisabledSystems):
        assert len(outages.disabled) == len(set(outages.disabled))
        assert world.has(ship, AwaitingAnswer) == bool(outages.omens and not world.has(ship, Lost))
        if {System.SHIELDS, System.REACTOR} & {*outages.disabled}:
            assert not world.get(ship, ShieldPool).points


def _frames(world):
    for ship in fighting(world):
        if not (scars := world.find(ship, Destruction)):
            continue
        assert len(set(scars.harms)) == len(scars.harms) <= scars.score < 6
        assert scars.radiation in (range(1, 5) if Harm.RADIATION in scars.harms else [0])
        assert scars.air in (range(1, 4) if Harm.LIFE_SUPPORT in scars.harms else [0])
        assert world.get(ship, Durability).points
        stance = world.get(ship, Stance)
        assert stance.dashing + stance.steady + stance.evading <= 1
        if ship != world.one(Turn).active:
            assert stance == Stance(
                jammed=stance.jammed, evading=stance.evading, sitting=stance.sitting
            )
