"""The officer has a use for every part of the Void rules."""

import pytest

from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.boarding.void import BoardByAirlock, LaunchShuttle, RecallBoarders, RecallShuttle
from systems.cargo.void import Haul, HaulCrate
from systems.crew.posts import TakePost
from systems.crew.void.abandoning_ship import AbandonShip
from systems.crew.void.programs import RerouteLifeSupport, RunProgram
from systems.crew.void.tasks import ChangeRoom
from systems.criticals.void.critical_table import Pray, Surrender
from systems.hacking.void import HackSystem
from systems.movement.void.gravdrive import DeclareJump
from systems.movement.void.manoeuvres import BurnHard, EvadeManoeuvre, LineUp
from systems.rounds.activations import EndActivation
from systems.sensors.void.cloaks import SwitchVoidCloak
from systems.sensors.void.scans_and_probes import LaunchProbe, ScanTask
from tests.support import void
from tests.support.void import PASS, bare, escorted, hands, meeting, starship, wrecked

HEAVY = starship(*["advanced-weapons"] * 3)
UNARMED = ["absent-weapons"]
MARINES = [*hands(), *[{"room": "hold", "str": 18}] * 5]


def activation(drill, ship, rank="officer"):
    """The battle after the officer's orders for a ship, with every die a 3, and their kinds."""
    drill.view(ship)
    side, kinds = drill.side_of(ship), []
    battle = Battle(drill.battle.snapshot(), lambda sides: 3)
    while not {AbandonShip, Surrender} & {*kinds}:
        order = decide(make_bot(rank, 0, side), battle.view(side), side)
        if isinstance(order, EndActivation) or order.ship != ship:
            break
        kinds.append(type(order))
        battle.submit(side, order)
    return battle, kinds


def crippled(*fitted, **options):
    return escorted(HEAVY, bare(*fitted), **options).set("b", Hull, points=2)


def outnumbered():
    drill = meeting(bare(crew=MARINES), starship(), 0).give(BoardByAirlock("b", "a", ("b/crew-3",)))
    return drill.end("b", 1, PASS, *[1, PASS] * 7).without("b", "gravdrive")


def shuttle_with_no_opening():
    drill = meeting(starship(crew=MARINES), starship("shuttle-bay"), 6)
    return drill.give(LaunchShuttle("b", "a", ("b/crew-3",))).finish_round()


def survivors(**options):
    return wrecked("vault", **options).abandon("b").finish_round()


POSITIONS = {
    Fire: meeting,
    EvadeManoeuvre: lambda: meeting(HEAVY, bare()).set("b", Hull, points=4),
    BurnHard: lambda: meeting(starship(quirks=UNARMED), starship(eng=17), 7),
    LineUp: lambda: meeting(distance=2).set("a", Position, facing=3),
    Ram: lambda: meeting(b=starship(hul=18, quirks=UNARMED), distance=1),
    ScanTask: lambda: meeting(distance=5, nebulae=[(0, 5)]),
    LaunchProbe: lambda: meeting(
        b=starship("probe-bay", "intelligent-ship"), distance=8, nebulae=[(0, 8)]
    ),
    HackSystem: lambda: meeting(
        starship(*HEAVY.subsystems, sys=3),
        starship(eng=3),
        0,
        beacon=(0, 0),  # which keeps it near
        rules={"beacon_first_round": 1, "beacon_goal": 2},
    ),
    HaulCrate: lambda: meeting(b=starship("tractor-beam"), distance=8, salvage=[(3, 0)]),
    ChangeRoom: lambda: meeting(b=bare(), distance=8),
    TakePost: lambda: meeting(b=starship(crew=hands()), distance=3).down("b/crew-2"),
    SwitchVoidCloak: lambda: meeting(HEAVY, starship("cloak", quirks=UNARMED)).set(
        "b", Hull, points=2
    ),
    DeclareJump: crippled,
    Surrender: lambda: crippled().without("b", "reactor", "life support"),
    RerouteLifeSupport: lambda: meeting().without("b", "reactor"),
    RunProgram: lambda: meeting(b=HEAVY).without("b", "targeting"),
    BoardByAirlock: lambda: meeting(bare(hul=18), starship(crew=MARINES), 1),
    RecallBoarders: outnumbered,
    LaunchShuttle: lambda: meeting(bare(hul=18), starship("shuttle-bay", crew=MARINES)).without(
        "b", "gravdrive", "computer"
    ),
    RecallShuttle: shuttle_with_no_opening,
    AbandonShip: wrecked,
}


@pytest.mark.parametrize("rank", ["officer", "admiral"])
@pytest.mark.parametrize("kind", POSITIONS, ids=lambda kind: kind.__name__)
def test_a_bot_gives_the_order_when_it_pays(kind, rank):
    fights_on = rank == "admiral" and kind in (DeclareJump, Surrender)
    assert (kind in activation(POSITIONS[kind](), "b", rank)[1]) != fights_on


def test_the_officer_wastes_nothing_in_a_plain_duel():
    ship = starship("cloak", "probe-bay", "shuttle-bay", "tractor-beam")
    kinds = activation(meeting(b=ship), "b")[1]
    assert not {SwitchVoidCloak, LaunchProbe, LaunchShuttle, ScanTask, DeclareJump} & {*kinds}


@pytest.mark.parametrize(("face", "again"), [(void.REACTOR, True), (void.LIFE_SUPPORT, False)])
def test_the_officer_rolls_only_a_bad_critical_again(face, again):
    view = meeting(b=bare("shrine")).critical(face).battle.view(1)
    assert decide(make_bot("officer", 0, 1), view, 1) == Pray("b", again)


def test_the_officer_answers_a_shrine_with_crowded_quarters():
    view = meeting(b=bare("shrine", crew=hands(*["quarters"] * 18))).critical(void.REACTOR)
    assert decide(make_bot("officer", 0, 1), view.battle.view(1), 1) == Pray("b", True)


def test_the_officer_rescues_survivors_by_tractor():
    assert Haul in activation(survivors(c=starship("tractor-beam")), "c")[1]


def test_the_officer_flies_to_survivors():
    battle, _ = activation(survivors(consort=(0, -1)), "c")
    assert battle.view(1).get("c", Position).hex == Hex(0, 0)


def test_the_officer_keeps_clear_of_a_nova():
    drill = wrecked(countdown=1, consort=(0, 1)).abandon("b")
    battle, _ = activation(drill, "c")
    assert battle.view(1).get("c", Position).hex.distance(Hex(0, 0)) > 1
