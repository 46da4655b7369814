import pytest

from components.boarding import Boarded
from components.crew import Crew, Duty, Health
from components.hull import Hull
from components.modules.parts import Condition
from components.modules.shields import Deflector
from components.power import Power
from components.victory import Fate, Lost
from systems.attacks.firing import Fire
from systems.boarding.modules import ChooseSabotage, Teleport, TeleportBack
from systems.core.fleets import lose
from systems.core.what_if import outcomes
from systems.crew.modules.changing_station import Assign
from systems.power.modules.allocation import SetPower
from systems.sensors.modules.cloaks import SwitchCloak
from systems.shields.modules import shield_state
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import UNSHIELDED, damage, fate, fitted, health, power, sees

MARINES = "a/crew-3", "a/crew-4", "a/crew-5"
BOARDER = fitted("teleporter", hands=[{"attack": 2}] * 3)


def bare(*modules, **fields):
    return fitted(*modules, basics=UNSHIELDED, **fields)


def send(number, target="b"):
    return Teleport("a", target, MARINES[:number])


def boarded(number, target=None):
    theirs = [("b", target or bare(), (0, 0)), ("c", design(cost=90), (5, 0))]
    return ScriptedBattle([("a", BOARDER, (0, 2)), ("d", design(cost=90), (5, 2))], theirs).give(
        send(number)
    )


@pytest.mark.parametrize(("number", "distance"), [(1, 0), (2, 0), (1, 3), (3, 3)])
def test_it_takes_one_power_for_each_person_and_each_au(number, distance):
    drill = duel(BOARDER, bare(), distance).give(send(number))
    assert power(drill, "a/teleporter") == number + distance
    assert drill.refusal(SetPower("a", "a/teleporter", 0))


@pytest.mark.parametrize(
    ("target", "options", "order", "reason"),
    [
        (design(), {}, send(1), "Its shields are up"),
        (bare(), {"distance": 4}, send(3), "Needs 7 power"),
        (bare(), {"nebulae": [(0, 2)]}, send(1), "A nebula is in the way"),
        (bare(), {}, Teleport("a", "b", ("b/crew-1",)), "That party cannot go"),
        (bare(), {}, Teleport("a", "b", MARINES[:1] * 2), "That party cannot go"),
        (
            bare(),
            {},
            Teleport("a", "b", ("a/crew-2",)),
            "The engine operator must stay to find the power",
        ),
        (
            bare(),
            {"distance": 0},
            Teleport("a", "b", ("a/crew-1", "a/crew-2", *MARINES)),
            "Someone must stay aboard",
        ),
        (bare(), {}, TeleportBack("a", "b", ("b/crew-1",)), "They are not there"),
    ],
)
def test_what_stops_a_teleport(target, options, order, reason):
    assert duel(BOARDER, target, **options).refusal(order) == reason


def test_it_goes_through_overloaded_shields_and_lowers_its_own():
    drill = duel(BOARDER).set("b", Deflector, down_for=2).give(send(1))
    assert drill.refusal(Teleport("a", "b", MARINES[1:2])) == "Once an activation"
    assert shield_state(drill.end("a", 1, 1).world, "a").strength == 0
    assert shield_state(drill.view("a"), "a").strength == 1


@pytest.mark.parametrize(
    ("modules", "rolls", "defenders", "boarder"),
    [
        ([], [9, 11], [8, 8], 8),
        ([], [10, 3, 12, 5], [5, 8], 3),
        (["door-shielding"], [13, 12, 5], [8, 8], 3),
        (["door-shielding"], [14, 3, 11], [5, 8], 8),
    ],
)
def test_a_boarder_and_one_defender_need_twelve(modules, rolls, defenders, boarder):
    drill = boarded(1, bare(*modules)).end("a", *rolls)
    assert (health(drill, "b"), drill.get(MARINES[0], Health).points) == (defenders, boarder)


def test_unpowered_doors_do_nothing():
    drill = boarded(1, bare("door-shielding")).set("b/door-shielding", Power, wanted=0)
    assert health(drill.end("a", 10, 3, 1), "b") == [5, 8]


def test_an_unopposed_boarder_damages_the_chosen_module():
    assert damage(boarded(3).end("a", 1, 1, 1, 1, 4), "b/engine") == 4
    drill = boarded(3).give(ChooseSabotage("a", "b", "b/blaster")).end("a", 1, 1, 1, 1, 4)
    assert (damage(drill, "b/blaster"), damage(drill, "b/engine")) == (4, 0)


def test_sabotage_stops_when_the_ship_is_out_and_the_party_is_lost_with_it():
    drill = boarded(3, bare(crew=[{}])).set("b/engine", Condition, damage=9).end("a", 1, 1, 1)
    assert (fate(drill, "b"), len(health(drill, "a"))) == (Fate.OUT, 2)


def test_a_ship_with_no_crew_standing_is_captured():
    drill = boarded(1, bare(crew=[{"hit_points": 4}])).end("a", 20, 4, 1)
    assert fate(drill, "b") is Fate.CAPTURED
    assert MARINES[0] in drill.get("a", Crew).members


def test_blows_are_simultaneous():
    drill = boarded(1, bare(crew=[{"hit_points": 4}])).set(MARINES[0], Health, points=1)
    assert fate(drill.end("a", 20, 4, 20, 1), "b") is Fate.OUT


def test_boarders_give_up_when_their_ship_is_lost():
    assert not boarded(1).edit(lambda table: lose(table, "a", Fate.OUT, "")).find("b", Boarded)


def test_fetched_crew_do_nothing_more_in_that_activation():
    drill = boarded(2).end("a", 1, 1, 1, 1).give(TeleportBack("a", "b", MARINES[:1]))
    assert drill.get("b", Boarded).parties[0].members == MARINES[1:2]
    assert drill.refusal(Assign("a", MARINES[0], "a/blaster"))
    assert drill.end("a", 1, 1).refusal(Assign("a", MARINES[0], "a/blaster")) is None


def allied(ally):
    return ScriptedBattle([("a", BOARDER, (0, 4)), ("c", ally, (0, 5))], [("b", design(), (0, 0))])


def test_crew_sent_to_an_ally_leave_their_station_and_serve_there():
    drill = allied(bare()).give(Assign("a", MARINES[0], "a/blaster")).give(send(1, "c"))
    assert drill.get(MARINES[0], Duty).station is None
    assert drill.refusal(Assign("a", MARINES[0], "a/blaster")) == "No such crew member"
    drill.give(Assign("c", MARINES[0], "c/blaster"))
    assert drill.odds("c", "blaster", "b").hit * 20 == 21 - (10 + 5 - 2)


def test_a_teleport_reveals_a_hidden_ally():
    drill = allied(bare("advanced-cloak")).give(SwitchCloak("c"))
    assert sees(drill.give(send(1, "c")), "c", 1)


def test_a_boarded_ship_cannot_vanish():
    assert sees(boarded(1, bare("cloak")).end("a", 1, 1).give(SwitchCloak("b")), "b")


def test_a_third_team_can_preview_a_capture_by_a_hidden_ship():
    prize = bare(crew=[{"station": "engine", "hit_points": 1}])
    fleets = [("a", BOARDER, (0, 2))], [("b", prize, (0, 0))], [("c", design(), (0, -2))]
    drill = ScriptedBattle(*fleets, nebulae=[(0, 3)]).give(send(1)).move("a", (0, 3)).end("a", 1, 1)
    drill.finish_round().set("b", Hull, points=0).end("a", 1, 1)
    assert not sees(drill, "a", 2)
    previews = outcomes(drill.view("c"), Fire("c", "b", "c/blaster"))
    assert any(after.has("b", Lost) for after, _ in list(previews))
