import pytest

from components.crew import Health
from components.hexes import Hex
from components.hull import Hull
from components.map import Arc
from components.modules.gadgets import InExoPod, PowerCut, TractorHold
from components.modules.parts import Condition
from components.modules.shields import Deflector
from components.power import Power
from components.salvage import Salvage
from components.victory import Fate
from systems.attacks.firing import Fire
from systems.attacks.modules.exopods import FireFromPod, ReelIn, SendPod
from systems.cargo.modules.arms_and_tractor_beams import Grab, GrabCrate, Pull
from systems.cargo.modules.docking_bays import LaunchFromBay, RecoverCraft
from systems.core.fleets import lose
from systems.core.turn_order import waiting
from systems.crew.modules.changing_station import Assign
from systems.objectives.score import score
from systems.power.modules.allocation import SetPower
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import fate, fitted, health, power, where

BEAM = "a/tractor-beam"
PULL = Pull("a", "b", BEAM)
TUG = fitted("tractor-beam", "arm", hands=[{"station": "tractor-beam", "attack": 2}])


@pytest.mark.parametrize(("face", "r"), [(7, 0), (8, 1)])
def test_a_pull_is_an_attack_roll_with_one_power_for_each_au(face, r):
    drill = duel(TUG, distance=3).give(PULL, face)
    assert (where(drill, "b"), power(drill, BEAM)) == (Hex(0, r), 3)
    assert drill.refusal(PULL) == "Used in this activation"
    assert all(drill.refusal(SetPower("a", part, 0)) for part in (BEAM, "a/gravity"))


@pytest.mark.parametrize(
    ("target", "options", "order", "reason"),
    [
        (design(space=100), {}, PULL, "It is too big"),
        (None, {"planets": [(0, 1)]}, PULL, "A planet is in the way"),
        (None, {"distance": 6}, PULL, "Needs 6 power"),
        (None, {"distance": 0}, PULL, "It can come no closer"),
        (None, {}, Pull("a", "b", "a/arm"), "Only a tractor beam pulls a ship"),
    ],
)
def test_what_stops_a_pull(target, options, order, reason):
    assert duel(TUG, target, **options).refusal(order) == reason


def test_a_held_ship_is_pulled_again_with_no_roll():
    assert where(duel(TUG, distance=3).give(PULL, 20).finish_round().give(PULL), "b") == Hex(0, 2)


@pytest.mark.parametrize(
    "release",
    [
        lambda drill: drill.fire("b", "flak", "a", 20, 1),
        lambda drill: drill.set(BEAM, Condition, damage=1).end("a"),
        lambda drill: drill.edit(lambda table: table.put("a", PowerCut((BEAM,)))).move("a", (1, 3)),
        lambda drill: drill.move("b", (2, -1)),
    ],
    ids=["flak", "damage", "hack", "planet"],
)
def test_what_breaks_a_hold(release):
    drill = duel(TUG, design(weapons=["flak"]), distance=3, planets=[(1, 1)]).give(PULL, 20)
    assert drill.find(BEAM, TractorHold)
    assert not release(drill).find(BEAM, TractorHold)


@pytest.mark.parametrize(
    ("tool", "distance", "reason"),
    [("a/arm", 0, None), ("a/arm", 1, "Only in the same hex"), (BEAM, 2, None)],
)
def test_taking_a_drone_and_a_crate(tool, distance, reason):
    drill = duel(TUG, design(drones=["anti-missile"]), distance)
    drill.edit(lambda table: table.put("battle", Salvage((Hex(0, 0),))))
    grabs = Grab("a", "b/anti-missile-drone", tool), GrabCrate("a", Hex(0, 0), tool)
    assert [drill.refusal(grab) for grab in grabs] == [reason, reason]
    if not reason:
        drill.give(grabs[0]).finish_round().give(grabs[1])
        assert (where(drill, "b/anti-missile-drone"), score(drill.world, 0)) == (None, 2)


PODDED = fitted(
    "exopod", weapons=["blaster", "torpedo"], hands=[{"station": "blaster", "attack": 1}]
)
SEND, POD_SHOT = (
    SendPod("a", "a/exopod", "a/blaster", Hex(1, 0)),
    FireFromPod("a", "b", "a/blaster"),
)


def outside():
    return duel(PODDED, design(weapons=["blaster", "flak"]), distance=1).give(SEND)


def test_an_exopod_fires_from_its_own_hex_and_so_past_a_directed_shield():
    drill = outside().set("b", Deflector, arc=Arc.FORE)
    assert drill.refusal(Fire("a", "b", "a/blaster"))
    assert drill.give(POD_SHOT, 10, 5).get("b", Hull).points == 15
    assert drill.move("a", (0, 2)).refusal(Fire("a", "b", "a/blaster")) == "Fired"


@pytest.mark.parametrize(
    ("ship", "weapon", "place", "reason"),
    [
        (PODDED, "blaster", (0, 4), "Only within 1 AU"),
        (PODDED, "torpedo", (0, 1), "It cannot carry that"),
        (fitted("exopod"), "blaster", (0, 1), "The weapon needs a gunner of its own"),
    ],
)
def test_what_keeps_an_exopod_in(ship, weapon, place, reason):
    assert duel(ship).refusal(SendPod("a", "a/exopod", f"a/{weapon}", Hex(*place))) == reason


def test_an_exopod_that_has_fired_keeps_its_power():
    drill = outside().finish_round().give(POD_SHOT, 1)
    assert drill.refusal(SetPower("a", "a/exopod", 0))
    assert outside().finish_round().set("a/exopod", Power, wanted=0).refusal(POD_SHOT) == "No power"


@pytest.mark.parametrize(
    ("weapon", "rolls", "place", "points"),
    [("blaster", [12], Hex(1, 0), 8), ("blaster", [13, 5], None, 3), ("flak", [12], None, 8)],
)
def test_an_exopod_is_hit_like_a_drone_and_so_is_its_occupant(weapon, rolls, place, points):
    drill = outside().fire("b", weapon, "a/exopod", *rolls)
    assert (where(drill, "a/exopod"), health(drill, "a")[2]) == (place, points)
    assert bool(drill.find("a/blaster", InExoPod)) is bool(place)


def test_a_ship_whose_last_hand_falls_in_the_pod_is_out():
    drill = outside().set("a/crew-1", Health, points=0).set("a/crew-2", Health, points=0)
    assert fate(drill.fire("b", "blaster", "a/exopod", 20, 8), "a") is Fate.OUT


@pytest.mark.parametrize(
    "recall",
    [
        lambda drill: drill.move("a", (1, 1)),
        lambda drill: drill.give(ReelIn("a", "a/exopod")),
        lambda drill: drill.give(Assign("a", "a/crew-3", None)),
    ],
    ids=["move", "order", "gunner"],
)
def test_what_brings_an_exopod_back(recall):
    drill = recall(outside().finish_round())
    assert where(drill, "a/exopod") is None
    assert drill.refusal(Fire("a", "b", "a/blaster")) is None


CARRIER = fitted({"kind": "docking-bay", "space": 22}, craft=["fighter", "tug"])
LAUNCH, RECOVER = LaunchFromBay("a", "a/fighter"), RecoverCraft("a", "a/fighter")


def test_a_bay_launches_or_recovers_one_craft_an_activation():
    drill = duel(CARRIER)
    assert drill.refusal(Fire("b", "a/fighter", "b/blaster")) == "No such target in sight"
    assert waiting(drill.give(LAUNCH).world, 0) == ["a", "a/fighter"]
    assert {drill.refusal(RECOVER), drill.refusal(LaunchFromBay("a", "a/tug"))} == {
        "One craft an activation"
    }
    assert waiting(drill.finish_round().give(RECOVER).world, 0) == ["a"]


def test_a_bay_needs_the_craft_in_its_hex_and_no_damage():
    drill = duel(CARRIER).give(LAUNCH).move("a/fighter", (1, 2))
    assert drill.refusal(RECOVER) == "Only in the same hex"
    drill.set("a/docking-bay", Condition, damage=1)
    assert drill.refusal(LaunchFromBay("a", "a/tug")) == "The bay is damaged"


def test_recovering_a_craft_shakes_off_a_torpedo():
    drill = duel(CARRIER, design(weapons=["torpedo"])).give(LAUNCH).finish_round()
    drill.end("a/fighter").fire("b", "torpedo", "a/fighter", 20)
    assert where(drill, "b/torpedo@2")
    assert not where(drill.give(RECOVER), "b/torpedo@2")


def test_only_docked_craft_are_lost_with_their_ship():
    drill = duel(CARRIER).give(LAUNCH).edit(lambda table: lose(table, "a", Fate.OUT, ""))
    assert (fate(drill, "a/fighter"), fate(drill, "a/tug")) == (None, Fate.OUT)


def wrecked(pods, outcome=Fate.OUT, damaged=False):
    """A ship of four crew that costs 16."""
    ship = fitted(*["escape-pod"] * pods, hands=[{}, {}], cost=16)
    drill = ScriptedBattle(
        [("a", TUG, (0, 2))], [("b", ship, (0, 0)), ("c", design(cost=90), (5, 0))]
    )
    if damaged:
        drill.set("b/escape-pod", Condition, damage=1)
    return drill.edit(lambda table: lose(table, "b", outcome, ""))


@pytest.mark.parametrize(("pods", "conceded"), [(0, 16), (1, 14), (2, 12), (3, 12)])
def test_each_escape_pod_saves_two(pods, conceded):
    assert score(wrecked(pods).world, 0) == conceded


@pytest.mark.parametrize("case", [{"damaged": True}, {"outcome": Fate.SURRENDERED}])
def test_only_a_working_pod_of_a_ship_that_is_out_launches(case):
    assert score(wrecked(1, **case).world, 0) == 16


def test_a_pod_can_be_taken_but_not_shot():
    drill = wrecked(2)
    assert drill.refusal(Fire("a", "b/survivors", "a/blaster")) == "Survivors are no target"
    assert score(drill.give(Grab("a", "b/survivors", BEAM)).world, 0) == 16
