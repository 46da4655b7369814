from dataclasses import replace

import pytest

from components.crew import Health
from components.hexes import Hex
from components.hull import Hull
from components.modules.parts import Condition
from components.salvage import Salvage
from components.victory import Fate
from game.ai.admiral import Admiral
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.officer import Officer
from game.ai.weights import weights_for
from game.battle.battle import Battle
from systems.attacks.modules.exopods import FireFromPod, SendPod
from systems.boarding.modules import Teleport, TeleportBack
from systems.cargo.modules.arms_and_tractor_beams import Grab, GrabCrate, Pull
from systems.cargo.modules.docking_bays import LaunchFromBay, RecoverCraft
from systems.core.fleets import lose
from systems.core.turn_order import acting_ship
from systems.crew.modules.doors_and_gravity import SetGravity, SwitchDoors, VentFires
from systems.drones.modules.probe_drones import SendProbe
from systems.hacking.modules import BreakIn, CutPower, DrainPower, DropLock, Eject, Modulate
from systems.movement.modules.engines import TrimThrusters
from systems.movement.modules.ftl_jumps import PlotJump
from systems.movement.moves import Withdraw
from systems.ordnance.modules import Lock
from systems.rounds.activations import EndActivation
from systems.sensors.modules.cloaks import SwitchCloak
from systems.sensors.modules.communications import DemandSurrender
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import UNSHIELDED, fitted, hacker

MARINES = [{"attack": 5, "hit_points": 12}] * 3
DRIVE = "ftl-drive", "navigation-computer"


def kinds(drill, bot, rank="officer"):
    """The kinds of order that the bot gives ship "a", with every die showing 2."""
    drill.view("a")
    battle, side, given = Battle(drill.battle.snapshot(), lambda sides: 2), drill.side_of("a"), []
    brain = Admiral if rank == "admiral" else Officer
    still = {"last_move": 0} if bot == "turret" else {}
    player = brain(lambda rules: replace(weights_for(rank, None, rules), **still), "")
    while acting_ship(view := battle.view(side)) == "a":
        order = decide(player, view, side)
        if isinstance(order, EndActivation):
            break
        assert len(given) < 20
        given.append(type(order))
        battle.submit(side, order)
    return given


def escorted(ship, enemy=None, distance=4):
    ours = [("a", ship, (0, distance)), ("c", design(cost=90), (4, 4))]
    return ScriptedBattle(ours, [("b", enemy or design(), (0, 0)), ("d", design(cost=90), (-8, 0))])


def inside(target):
    return duel(hacker(), target).give(BreakIn("a", "b"), 1)


def hacked(*hands):
    drill = duel(fitted(hands=hands), hacker(weapons=[])).give(BreakIn("b", "a"), 1).finish_round()
    return drill.give(CutPower("b", "a", "a/sensors"), 1)


def doomed():
    drill = escorted(fitted(*DRIVE)).set("a", Hull, points=0)
    return drill.set("a/sensors", Condition, damage=12)


def doomed_at_the_edge():
    drill = escorted(design(weapons=[]), distance=8).set("a", Hull, points=0)
    return drill.set("a/sensors", Condition, damage=12)


def locked_on():
    drill = duel(hacker(), design(weapons=["torpedo"]), distance=5).give(BreakIn("a", "b"), 1)
    return drill.give(Lock("b", "a", "b/torpedo"), 20)


def boarding(defenders, marines=MARINES):
    return duel(fitted("teleporter", hands=marines), fitted(basics=UNSHIELDED, crew=defenders), 1)


def outmatched():
    drill = boarding(MARINES).give(Teleport("a", "b", ("a/crew-3",)))
    return drill.end("a", 1, 1).set("a/crew-3", Health, points=2)


def carrier():
    return duel(fitted("docking-bay", craft=["fighter"]), distance=5)


def crippled_craft():
    return (
        carrier()
        .give(LaunchFromBay("a", "a/fighter"))
        .finish_round()
        .set("a/fighter", Hull, points=0)
    )


def just_out_of_reach(module):
    hands = [{"station": "halberd-1"}]
    return duel(fitted(module, weapons=["halberd"] * 2, hands=hands), design(weapons=[]), 3)


def crate():
    return duel(fitted("arm"), distance=8).edit(lambda t: t.put("battle", Salvage((Hex(0, 7),))))


def castaways():
    drill = escorted(fitted("tractor-beam"), fitted("escape-pod"), 2)
    return drill.edit(lambda table: lose(table, "b", Fate.OUT, ""))


def spotter():
    ship = fitted("communications", weapons=["torpedo"])
    allies = [("a", ship, (0, 1)), *((name, ship, (n, 5)) for n, name in enumerate("cdef"))]
    return ScriptedBattle(allies, [("b", design(), (0, 0))])


def burning(*modules):
    drill = duel(fitted(*modules))
    return drill.set("a/sensors", Condition, burning=True).set("a/blaster", Condition, burning=True)


def overrun(*modules):
    raider = fitted("teleporter", hands=[{"attack": 2}] * 3)
    drill = duel(fitted(*modules, basics=UNSHIELDED, weapons=[]), raider, 0)
    return drill.give(Teleport("b", "a", ("b/crew-3", "b/crew-4", "b/crew-5"))).end("b", *[1] * 5)


def mend_everything(table):
    for part, _ in table.each(Condition):
        table.update(part, Condition, damage=0)


def out_of_the_fight():
    return duel(fitted(hands=[{}] * 2, weapons=[])).set("a/sensors", Condition, damage=6)


def underpowered():
    return design(weapons=["blaster"] * 3, engine={"kind": "basic", "space": 7})


def beaten():
    return duel(fitted("communications"), design(morale=6)).set("b", Hull, points=0)


@pytest.mark.parametrize("rank", ["officer", "admiral"])
@pytest.mark.parametrize(
    ("order", "bot", "stage"),
    [
        (
            SwitchCloak,
            "officer",
            lambda: duel(fitted("cloak", weapons=["halberd"]), design(weapons=["blaster"] * 3), 6),
        ),
        (SendProbe, "officer", lambda: duel(fitted(drones=["probe"]), distance=8, fog=True)),
        (BreakIn, "turret", lambda: duel(hacker(), design(weapons=[]))),
        (CutPower, "turret", lambda: inside(design()).finish_round()),
        (DropLock, "turret", locked_on),
        (Eject, "turret", lambda: hacked({"tech": 6})),
        (Modulate, "turret", hacked),
        (Teleport, "officer", lambda: boarding([{"hit_points": 4}])),
        (Pull, "turret", lambda: just_out_of_reach("tractor-beam")),
        (SendPod, "turret", lambda: just_out_of_reach("exopod")),
        (FireFromPod, "turret", lambda: just_out_of_reach("exopod")),
        (GrabCrate, "officer", crate),
        (Grab, "officer", castaways),
        (LaunchFromBay, "officer", carrier),
        (RecoverCraft, "turret", crippled_craft),
        (Lock, "turret", spotter),
        (DemandSurrender, "officer", beaten),
        (VentFires, "turret", lambda: burning("door-shielding")),
        (SwitchDoors, "turret", lambda: overrun("door-shielding")),
        (SetGravity, "turret", lambda: overrun().edit(mend_everything)),
        (SetGravity, "turret", out_of_the_fight),
        (TrimThrusters, "turret", lambda: duel(design(weapons=[]))),
        (DrainPower, "turret", lambda: inside(underpowered()).finish_round()),
    ],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_it_uses_a_gadget_when_that_pays(order, bot, stage, rank):
    assert order in kinds(stage(), bot, rank)


@pytest.mark.parametrize(
    ("order", "stage"),
    [(PlotJump, doomed), (Withdraw, doomed_at_the_edge), (TeleportBack, outmatched)],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_an_officer_saves_what_it_can(order, stage):
    assert order in kinds(stage(), "officer")


@pytest.mark.parametrize(
    ("order", "stage"),
    [
        (PlotJump, lambda: escorted(fitted(*DRIVE, hands=[{}]))),
        (Teleport, lambda: boarding(MARINES * 2, [{}])),
        (RecoverCraft, lambda: carrier().give(LaunchFromBay("a", "a/fighter")).finish_round()),
        (
            LaunchFromBay,
            lambda: crippled_craft().give(RecoverCraft("a", "a/fighter")).finish_round(),
        ),
    ],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_and_not_when_it_does_not(order, stage):
    assert order not in kinds(stage(), "officer")


def test_its_boarders_make_for_the_gun():
    drill = boarding([{"hit_points": 4}])
    drill.view("a")
    battle, bot = Battle(drill.battle.snapshot(), lambda sides: 1), make_bot("turret", 0, 0)
    while not isinstance(order := decide(bot, battle.view(0), 0), Teleport | EndActivation):
        battle.submit(0, order)
    assert order.room == "b/blaster"
