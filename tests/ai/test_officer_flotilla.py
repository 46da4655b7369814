"""The officer has a use for every part of the Flotilla rules."""

import pytest

from components.flotilla.departments import DepartmentMember
from components.flotilla.weapons import PoolWeapon
from components.hull import Hull
from components.shields import ShieldPool
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from systems.boarding.flotilla.boarding import Board, FallBack
from systems.cargo.flotilla.hold_and_mining import MineOre
from systems.cargo.flotilla.launching_and_docking import Dock, LaunchCraft
from systems.crew.flotilla.support_rolls import Advise, Burn, Evade, Patch, Refill, Treat
from systems.crew.flotilla.transfers import SwitchDepartment, Transfer
from systems.movement.flotilla import SwitchEngines
from systems.movement.moves import Face
from systems.ordnance.flotilla import LayMine
from systems.rounds.activations import EndActivation
from systems.sensors.flotilla import Scan
from systems.shields.flotilla import Brace, SwitchShields
from tests.support.flotilla import HIT, MISS, action, crew, skirmish, vessel

LASER = "a/basic-laser"
MULE = vessel("Mule")


def kinds_of_order(drill, ship="a", bot="officer"):
    """What the bot orders in one activation, with every die showing a 3."""
    drill.view(ship)
    battle, kinds = Battle(drill.battle.snapshot(), lambda sides: 3), []
    while not kinds or kinds[-1] is not Dock:
        order = decide(make_bot(bot, 0, 0), battle.view(0), 0)
        if isinstance(order, EndActivation):
            break
        kinds.append(type(order))
        if kinds[-1] is not Dock:
            battle.submit(0, order)
    return kinds


def with_ally(ship, ally, where):
    return action([("a", ship, (0, 8)), ("c", ally, where)], [("b", vessel(), (0, -8))])


def hopeless_party():
    drill = skirmish(target=vessel(crew=crew(*["security"] * 6)), distance=1).set(
        "b", ShieldPool, points=0
    )
    return drill.give(Board("a", "b", ("a/crew-3",)), HIT, MISS, MISS)


def cornered_ghost():
    drill = skirmish(vessel(upgrades=["stealth-field"]), distance=6)
    return drill.set("a", ShieldPool, points=0).set("a", Hull, points=3)


POSITIONS = {
    Burn: lambda: (
        skirmish(MULE, distance=5, round_limit=1)
        .set("b", ShieldPool, points=0)
        .set("b", Hull, points=1)
        .set("a", Hull, points=50, maximum=100)  # level on score, so only the shot wins
    ),
    Evade: lambda: skirmish().give(Face("a", 0)),
    Brace: lambda: skirmish(
        vessel("Mule", crew=crew("security", "security", veteran=True)), vessel(cargo=["lasers"])
    ),
    Scan: lambda: skirmish(distance=7, nebulae=[(0, 0)]),
    Refill: lambda: skirmish().set(LASER, PoolWeapon, ammo=0),
    Patch: lambda: skirmish(MULE).set(LASER, PoolWeapon, damaged=True),
    Treat: lambda: skirmish(vessel(cargo=["med-bay"]), distance=8).set(
        "a/crew-3", DepartmentMember, stressed=True
    ),
    MineOre: lambda: skirmish(MULE, distance=8, asteroids=[(1, 6)], beacon=(0, 7)),
    LayMine: lambda: skirmish(vessel("Mule", cargo=["mine"]), distance=8, beacon=(0, 6)),
    Board: lambda: skirmish(target=vessel(crew=crew("science"))).set("b", ShieldPool, points=0),
    FallBack: hopeless_party,
    LaunchCraft: lambda: skirmish(vessel(cargo=["fighter-craft"]), distance=8),
    SwitchDepartment: lambda: skirmish(vessel(crew=crew("navigation", cross_trained="security"))),
    SwitchShields: cornered_ghost,
    SwitchEngines: cornered_ghost,
    Advise: lambda: action(
        [("a", MULE, (0, 8)), ("c", vessel(), (3, 4))], [("b", MULE, (0, -8))], beacon=(0, 8)
    ),
    Transfer: lambda: with_ally(vessel("Shuttle"), vessel(crew=[]), (0, 6)),
}


@pytest.mark.parametrize("rank", ["officer", "admiral"])
@pytest.mark.parametrize("kind", POSITIONS, ids=lambda kind: kind.__name__)
def test_it_gives_the_order_where_it_pays(kind, rank):
    assert kind in kinds_of_order(POSITIONS[kind](), bot=rank)


def test_it_takes_an_empty_fighter_home():
    drill = skirmish(vessel(cargo=["fighter-craft"]), distance=8)
    drill.give(LaunchCraft("a", "a/fighter-craft", ("a/crew-3",))).move("a", (0, 6))
    drill.set("a/fighter-craft/lasers", PoolWeapon, damaged=True)
    assert Dock in kinds_of_order(drill, "a/fighter-craft")
