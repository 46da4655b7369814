from components.hexes import Hex
from components.hull import Hull
from components.identity import Ship
from components.map import Position
from components.power import Power
from systems.attacks.exposure import Exposure
from systems.attacks.firing import Fire
from systems.movement.moves import Move
from systems.objectives.score import score
from systems.power.modules.allocation import SetPower
from systems.power.modules.supply import free_power
from systems.sensors.sight import markers
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.flotilla import action, vessel

CLOUD = [(0, 0), (0, -1), (1, -1)]


def sees(drill, ship="b", side=0):
    return drill.battle.view(side).has(ship, Position)


def test_a_nebula_hides_a_ship_beyond_one_au():
    assert sees(duel(distance=1, nebulae=CLOUD))
    view = duel(distance=2, nebulae=CLOUD).view("a")
    assert view.has("b", Ship)
    assert not any((view.has("b", Position), view.has("b", Hull), view.has("b/engine", Power)))


def test_sensors_reach_one_au_for_each_point():
    drill = duel(distance=3, nebulae=CLOUD)
    assert not sees(drill.give(SetPower("a", "a/sensors", 2)))
    assert sees(drill.give(SetPower("a", "a/sensors", 3)))


def test_allies_share_what_they_see():
    fleets = [("a", design(), (0, 6))], [("b", design(), (0, 0))], [("c", design(), (0, 1))]
    assert sees(ScriptedBattle(*fleets, teams=[1, 2, 1], nebulae=CLOUD))


def test_an_attacker_is_revealed_until_every_enemy_has_activated():
    pair = [("a", design(), (0, 4)), ("c", design(), (1, 4))]
    drill = ScriptedBattle(pair, [("b", design(), (0, 0))], nebulae=CLOUD).fire(
        "b", "blaster", "a", 1
    )
    assert sees(drill.end("c"))
    assert not sees(drill.end("a"))


def test_a_lost_contact_leaves_a_marker_where_it_was_last_seen():
    drill = (
        duel(distance=5, nebulae=[(0, -1), (0, -2)]).set("b", Hull, points=10).move("b", (0, -2))
    )
    view = drill.battle.view(0)
    assert [(marker.ship, marker.position.hex) for marker in markers(view)] == [("b", (0, 0))]
    assert score(view, 0) == 5


def test_a_shot_at_a_hidden_ship_is_refused_like_one_at_nothing():
    drill = duel(distance=3, nebulae=CLOUD)
    assert drill.refusal(Fire("a", "b", "a/blaster")) == drill.refusal(Fire("a", "x", "a/blaster"))


def test_a_move_runs_until_it_meets_a_hidden_ship():
    drill = duel(distance=2, nebulae=CLOUD).give(Move("a", (Hex(0, 1), Hex(0, 0), Hex(0, -1)), 0))
    assert drill.get("a", Position).hex == (0, 0)
    assert sees(drill)


def test_a_hidden_drone_still_draws_its_ships_power():
    drill = duel(design(drones=["laser"]), distance=6, nebulae=[(0, 4)], planets=[(0, 2)]).end("a")
    view = drill.battle.view(1)
    assert not view.has("a/laser-drone", Position)
    assert free_power(view, "a") == 5


def test_a_third_team_is_not_shown_a_torpedo_that_chases_a_hidden_ship():
    fleets = (
        [("a", design(weapons=["torpedo"]), (0, 1))],
        [("b", design(), (0, 0))],
        [("c", design(), (5, 0))],
    )
    battle = ScriptedBattle(*fleets, nebulae=CLOUD).fire("a", "torpedo", "b", 20).battle
    assert "torpedo@" not in repr(battle.reports(2))


def test_a_torpedos_layer_does_not_count_a_hidden_ship():
    def torpedo(lurker):
        enemies = [("b", design(), (0, -2)), ("h", design(), lurker)]
        drill = ScriptedBattle([("a", design(weapons=["torpedo"]), (0, 2))], enemies, nebulae=CLOUD)
        return drill.fire("a", "torpedo", "b", 20).battle.view(0).get("a/torpedo@1", Position)

    assert torpedo((0, -1)) == torpedo((1, -1))


def test_no_threat_is_shown_where_the_ship_would_be_hidden():
    exposure = Exposure(duel(distance=5, nebulae=[(0, 4), (0, 1)]).view("a"), "a")
    assert [bool(exposure.threats(Position(Hex(0, r)))) for r in (5, 4, 1)] == [True, False, True]


def test_fog_hides_what_lies_beyond_the_sensors():
    drill = duel(distance=3, fog=True)
    assert not sees(drill)
    assert sees(drill.give(SetPower("a", "a/sensors", 3)))


def test_teams_that_lost_a_contact_in_different_places_do_not_see_alike():
    watchers = [("a", vessel(), (-2, 2))], [("b", vessel(), (0, 0))]
    drill = action(*watchers, [("c", vessel("Fighter craft"), (2, -2))], fog=True)
    assert drill.battle.sees_alike(0, 1)
    assert not drill.move("c", (5, -5)).finish_round().move("c", (7, -7)).battle.sees_alike(0, 1)
