"""Moves, manoeuvres, tasks, hiding and jumping."""

import pytest

from components.crew import Duty
from components.hexes import Hex
from components.map import Position
from components.salvage import Salvage
from components.sight import Cloaked
from components.victory import CargoPoints, Fate, Lost
from components.void.ship import DisabledSystems, InRoom, Stores, System
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.boarding.void import LaunchShuttle
from systems.cargo.void import Haul, HaulCrate
from systems.crew.posts import TakePost
from systems.crew.void.tasks import ChangeRoom
from systems.drones.probes import SteerProbe
from systems.hacking.void import HackSystem
from systems.movement.moves import thrust_left
from systems.movement.void.gravdrive import DeclareJump
from systems.movement.void.manoeuvres import BurnHard, EvadeManoeuvre, LineUp
from systems.objectives.score import score
from systems.sensors.void.cloaks import SwitchVoidCloak
from systems.sensors.void.scans_and_probes import LaunchProbe, ScanTask
from tests.support.void import FAIL, PASS, bare, escorted, hands, meeting, starship

FIRE, RAM, SCAN = Fire("a", "b", "a/guns"), Ram("a", "b"), ScanTask("a")
HACK = HackSystem("a", "b", System.TARGETING)
PROBE = "a/probe-1"


def speed(drill):
    here = drill.get("a", Position).hex
    return max(map(here.distance, drill.reach("a")), default=0)


DEVICE = starship(quirks=["cloaking-device"])


def die(drill, ship="a", target="b"):
    return max(drill.odds(ship, "guns", target).total_loss)


@pytest.mark.parametrize(("eng", "au"), [(1, 2), (5, 2), (6, 2), (11, 2), (12, 3), (18, 4)])
def test_speed(eng, au):
    assert speed(meeting(starship(eng=eng))) == au


@pytest.mark.parametrize(("roll", "au"), [(10, 3), (11, 2)])
def test_burn(roll, au):
    drill = meeting().give(BurnHard("a"), roll)
    assert (speed(drill), speed(drill.finish_round())) == (au, 2)


def test_a_twenty_always_fails():
    drill = meeting(starship(hul=18, quirks=["reinforced-bulkheads"]), distance=0)
    assert drill.give(RAM, 1, 20, 3).left("a") == (7, 20)


@pytest.mark.parametrize(("roll", "sides"), [(10, 12), (11, 6)])
def test_line_up(roll, sides):
    drill = meeting(astern=True).give(LineUp("a", "b"), roll)
    assert (die(drill), die(drill.finish_round())) == (sides, 6)


def test_lining_up_is_from_astern_and_lasts_only_there():
    assert meeting().refusal(LineUp("a", "b")) == "Only from astern"
    assert meeting(distance=3, astern=True).refusal(LineUp("a", "b")) == "Only from astern"
    assert die(meeting(astern=True).give(LineUp("a", "b"), PASS).move("a", (0, 3))) == 6


@pytest.mark.parametrize(("roll", "own", "theirs"), [(10, 6, 4), (11, 4, 6)])
def test_evade(roll, own, theirs):
    drill = meeting().give(EvadeManoeuvre("a"), roll)
    assert (die(drill), die(drill, "b", "a")) == (own, theirs)
    assert (die(drill.finish_round()), die(drill, "b", "a")) == (6, 6)


def test_evading_comes_before_the_attack_and_not_twice_running():
    assert meeting().shoot(1).refusal(EvadeManoeuvre("a")) == "It has attacked"
    drill = meeting().give(EvadeManoeuvre("a"), FAIL)
    assert drill.refusal(BurnHard("a")) == "One manoeuvre an activation"
    assert drill.finish_round().refusal(EvadeManoeuvre("a")) == "Not twice running"
    assert drill.finish_round().refusal(EvadeManoeuvre("a")) is None


@pytest.mark.parametrize(("rolls", "shields"), [([10], 10), ([11, 4], 6)])
def test_ram(rolls, shields):
    drill = meeting(distance=0).give(RAM, 5, *rolls)
    assert (drill.left("a"), drill.left("b")) == ((shields, 10), (5, 10))
    assert drill.refusal(FIRE)
    assert drill.refusal(BurnHard("a"))


def test_who_may_ram():
    assert meeting(distance=1).refusal(RAM) == "Only in the same hex"
    assert meeting(distance=0).shoot(1).refusal(RAM) == "It has attacked"
    assert meeting(starship(quirks=["absent-weapons"]), distance=0).refusal(RAM) is None


@pytest.mark.parametrize(("rolls", "shields"), [([10], 10), ([11, 11, 4], 6)])
def test_asteroids(rolls, shields):
    drill = meeting(asteroids=[(0, 1)]).move("a", (0, 1), *rolls)
    assert drill.finish_round().left("a") == (shields, 10)


@pytest.mark.parametrize("rocks", [[(0, 3)], [(1, 2)], [(-1, 3), (1, 2)], [(0, 3), (0, 2)]])
def test_a_ship_goes_round_asteroids_whenever_it_has_the_speed(rocks):
    """The way round is found by a search of the test's own."""
    drill = meeting(starship(eng=16), distance=4, asteroids=rocks)
    ways, clear = drill.reach("a"), {Hex(0, 4)}
    for _ in range(thrust_left(drill.world, "a").speeds[0]):
        clear |= {it.step(facing) for it in clear - {(0, 0)} for facing in range(6)} - {*rocks}
    assert len(clear) > 20
    assert not [it for it in clear & {*ways} if {*ways[it].path} & {*rocks}]


@pytest.mark.parametrize(
    ("fitted", "distance", "roll", "seen"),
    [
        ([], 3, 10, True),
        ([], 3, 11, False),
        ([], 4, PASS, False),
        (["sensor-suite"], 6, PASS, True),
        (["sensor-suite"], 7, PASS, False),
    ],
)
def test_a_scan_sees_into_a_nebula_until_the_next_activation(fitted, distance, roll, seen):
    drill = meeting(starship(*fitted), distance=distance, nebulae=[(0, 0)])
    assert drill.give(SCAN, roll).finish_round().sees(0, "b") == seen
    assert not drill.activate("a").sees(0, "b")


@pytest.mark.parametrize(("distance", "plain", "scanning"), [(3, 1, 1), (6, 0, 1), (7, 0, 0)])
def test_fog(distance, plain, scanning):
    drill = meeting(distance=distance, fog=True)
    assert (drill.sees(0, "b"), drill.give(SCAN, PASS).sees(0, "b")) == (plain, scanning)


@pytest.mark.parametrize(
    ("fitted", "distance", "seen"),
    [([], 1, False), (["sensor-suite"], 2, True), (["sensor-suite"], 3, False)],
)
def test_only_a_sensor_suite_finds_a_cloaking_device(fitted, distance, seen):
    drill = meeting(DEVICE, starship(*fitted), distance).give(SwitchVoidCloak("a"))
    assert not drill.sees(1, "a")
    assert drill.give(ScanTask("b"), PASS).sees(1, "a") == seen


def test_no_scan_finds_the_cloak_subsystem():
    drill = meeting(starship("cloak"), starship("sensor-suite"), 1).give(SwitchVoidCloak("a"))
    assert not drill.give(ScanTask("b"), PASS).sees(1, "a")


def test_a_cloaking_device_shuts_the_shields_down_until_it_is_dropped():
    drill = (
        meeting(DEVICE, starship("sensor-suite"))
        .give(SwitchVoidCloak("a"))
        .give(ScanTask("b"), PASS)
    )
    assert drill.fire("b", "guns", "a", 3, PASS).left("a") == (10, 7)
    drill.finish_round().give(SwitchVoidCloak("a"))
    assert drill.fire("b", "guns", "a", 3).left("a") == (7, 7)


@pytest.mark.parametrize(("distance", "seen"), [(1, True), (2, False)])
def test_with_no_sensors_a_ship_sees_only_what_is_alongside(distance, seen):
    drill = meeting(distance=distance).without("a", "sensors").end("a")
    assert (drill.sees(0, "b"), drill.sees(1, "a")) == (seen, True)


def test_a_cloaked_ship_does_nothing_at_all():
    ship = starship("cloak", "probe-bay", "shuttle-bay", "tractor-beam")
    drill = meeting(ship, distance=1, salvage=[(0, 1)]).give(SwitchVoidCloak("a"))
    orders = [
        FIRE,
        RAM,
        SCAN,
        HACK,
        EvadeManoeuvre("a"),
        DeclareJump("a"),
        LaunchProbe("a", Hex(0, 0)),
    ]
    orders += [HaulCrate("a", Hex(0, 1)), LaunchShuttle("a", "b", ("a/crew-3",))]
    orders += [ChangeRoom("a", "a/crew-3", "hold")]
    assert {drill.refusal(order) for order in orders} == {"Not while cloaked"}
    assert not drill.reach("a")
    assert not drill.finish_round().find("a", CargoPoints)


def test_a_cloak_switches_only_as_the_first_order():
    drill = meeting(starship(quirks=["cloaking-device"])).give(SwitchVoidCloak("a"))
    assert drill.refusal(SwitchVoidCloak("a")) == "Only as the first order"
    drill.finish_round().give(SwitchVoidCloak("a")).shoot(1)
    assert drill.refusal(SwitchVoidCloak("a")) == "Only as the first order"
    assert not drill.find("a", Cloaked)


@pytest.mark.parametrize("murk", [{"fog": True}, {"nebulae": [(0, 7)]}])
def test_an_adware_beacon_cannot_hide(murk):
    drill = meeting(starship("cloak", quirks=["adware-beacon"]), distance=7, **murk)
    assert drill.sees(1, "a")
    assert drill.refusal(SwitchVoidCloak("a")) == "It cannot hide"


@pytest.mark.parametrize("system", [System.GRAVDRIVE, System.TARGETING, System.SENSORS])
@pytest.mark.parametrize(("roll", "works"), [(7, False), (8, True)])
def test_a_hack_lasts_through_the_targets_next_activation(system, roll, works):
    drill = meeting(b=starship(sys=7), distance=1).give(HackSystem("a", "b", system), roll)
    assert drill.view("b").get("b", DisabledSystems).hacked == (system,) * works
    assert (die(drill, "b", "a") == 4) == (works and system is System.TARGETING)
    assert drill.end("b").get("b", DisabledSystems) == DisabledSystems()


def test_what_refuses_a_hack():
    assert meeting().refusal(HACK) == "Only within 1 AU"
    assert meeting(distance=1, nebulae=[(0, 0)]).refusal(HACK)
    assert meeting(distance=1).refusal(HackSystem("a", "b", System.REACTOR))


def test_each_spare_hand_and_the_mind_do_one_task():
    assert meeting(distance=1).give(SCAN, FAIL).refusal(HACK) == "Nobody is free"
    drill = meeting(starship("intelligent-ship"), distance=1).give(SCAN, FAIL)
    assert drill.refusal(SCAN) == "Once an activation"
    drill.give(ChangeRoom("a", "a/crew-3", "hold"))
    assert (drill.get("a/crew-3", InRoom).room, drill.refusal(HACK)) == ("hold", "Nobody is free")


def test_a_spare_hand_fills_a_vacant_post():
    drill = meeting().down("a/crew-2").shoot(1)
    assert drill.get("a/crew-3", Duty).station == "a/guns"
    assert drill.get("a/crew-3", InRoom).room == "bridge"
    assert drill.refusal(SCAN) == "Nobody is free"


def test_a_lone_survivor_flies_or_fires():
    def alone():
        return meeting(starship(crew=hands())).down("a/crew-2")

    swap = TakePost("a", "a/crew-1", "a/guns")
    assert alone().refusal(FIRE) == "No gunner"
    assert not alone().give(swap).shoot(1).reach("a")
    assert alone().move("a", (0, 1)).refusal(swap)
    assert alone().give(DeclareJump("a")).refusal(swap)


def test_a_jump_is_gone_as_the_next_activation_starts():
    drill = escorted().give(DeclareJump("b")).finish_round().end("a")
    assert not drill.find("b", Lost)
    drill.activate("b")
    assert (drill.get("b", Lost).fate, drill.get("b", Stores).fuel) == (Fate.JUMPED, 3)
    assert score(drill.world, 0) == 10


def test_a_jump_needs_fuel_and_open_space():
    jump = DeclareJump("a")
    assert meeting().set("a", Stores, fuel=0).refusal(jump) == "No Fuel"
    assert meeting(planets=[(0, 4)]).refusal(jump) == "In a planet's gravity well"
    assert meeting(planets=[(0, 5)]).refusal(jump) is None


def test_a_stalled_jump_waits():
    drill = meeting(planets=[(0, 5)]).give(DeclareJump("a")).move("a", (0, 3)).finish_round()
    drill.move("a", (0, 2)).finish_round().activate("a")
    assert drill.get("a", Lost).fate is Fate.JUMPED


def probing(*fitted, b=None, distance=4, **options):
    drill = meeting(starship("probe-bay", *fitted), b, distance, **options)
    return drill.give(LaunchProbe("a", Hex(0, 0)))


def test_a_probe_flies_one_au_and_sees_two():
    drill = probing(nebulae=[(0, 0)]).finish_round()
    assert (drill.get(PROBE, Position).hex, drill.sees(0, "b")) == (Hex(0, 3), False)
    assert drill.finish_round().sees(0, "b")
    assert (drill.get("a", Stores).probes, drill.sees(1, PROBE)) == (3, False)
    drill.give(SteerProbe("a", PROBE, Hex(3, 2))).finish_round()
    assert drill.get(PROBE, Position).hex == Hex(1, 2)


def test_a_probe_bay_holds_four():
    drill = meeting(starship("probe-bay", crew=hands(*["hold"] * 5)))
    for _ in range(4):
        drill.give(LaunchProbe("a", Hex(0, 0)))
    assert drill.refusal(LaunchProbe("a", Hex(0, 0))) == "No probe is left"


def test_a_scan_finds_a_probe_and_any_hit_destroys_it():
    drill = probing()
    assert drill.refusal(Fire("b", PROBE, "b/guns")) == "No such target in sight"
    assert not drill.give(ScanTask("b"), PASS).fire("b", "guns", PROBE, 1).find(PROBE, Position)


def test_flying_into_a_hidden_probe_tells_nothing():
    met = probing(distance=2).move("b", (0, 1))
    assert met.get("b", Position) == meeting().move("b", (0, 1)).get("b", Position)


def test_a_tractor_takes_its_own_probe_back():
    drill = probing("tractor-beam").finish_round().give(Haul("a", PROBE))
    assert (drill.get("a", Stores).probes, drill.find(PROBE, Position)) == (4, None)


@pytest.mark.parametrize(("roll", "row"), [(3, 4), (4, 3)])
def test_an_enemy_shuttle_tests_its_hul_against_a_tractor(roll, row):
    drill = meeting(starship("shuttle-bay"), bare("tractor-beam"), 5)
    drill.give(LaunchShuttle("a", "b", ("a/crew-3",))).give(Haul("b", "a/shuttle"), roll)
    assert drill.get("a/shuttle", Position).hex == Hex(0, row)
    assert drill.refusal(Haul("b", "a/shuttle")) == "Once an activation"


def test_a_tractor_reaches_as_far_as_the_guns_and_moves_no_ship():
    drill = meeting(starship("tractor-beam"), salvage=[(0, -4), (0, -5), (0, 4)])
    assert drill.refusal(Haul("a", "b")) == "Only something as small as a shuttle"
    assert drill.refusal(HaulCrate("a", Hex(0, -5))) == "Only within 6 AU"
    assert len(drill.give(HaulCrate("a", Hex(0, -4))).get("battle", Salvage).crates) == 2
    drill.finish_round().without("a", "sensors")
    assert drill.refusal(HaulCrate("a", Hex(0, 4))) == "Only within 1 AU"
