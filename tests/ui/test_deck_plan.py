import re
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from components.crew import Crew, Duty
from components.flotilla.ship import Fault
from components.hexes import Hex
from components.modules.parts import Condition
from components.power import Power
from components.void.ship import DisabledSystems, System
from game.catalog.library import load_scenario, load_ship, ship_ids
from game.catalog.two_ship_setup import fitted
from game.ui.deck.layout import lay_out
from game.ui.deck.rooms import Deck
from game.ui.deck.ship_plan import Remedy
from game.ui.panels.notes import Note
from game.ui.panels.ship.section import book_panel
from game.ui.widgets.canvas import Box
from systems.attacks.modules.aimed_shots import FireAimed
from systems.boarding.flotilla.boarding import Board
from systems.boarding.modules import Teleport
from systems.core.offers import Group, offers
from systems.core.state import Change
from systems.hacking.void import HackSystem
from tests.support import flotilla, modules, void
from tests.support.battles import design, scenario
from tests.support.window import Player, text_faults

ALONE = ("human", "turret")
HUGE = design(weapons=["blaster"] * 20, drones=["repair"] * 20, space=400)


def facing(own, foe, **harm):
    """With the deck plan open. `harm` is what each of the two starts with."""
    staged = scenario([("a", own, (0, 1))], [("b", foe, (0, 0))])
    sides = tuple(
        it.model_copy(update={"ships": (it.ships[0].model_copy(update=harm.get(name, {})),)})
        for name, it in zip("ab", staged.plan.sides, strict=True)
    )
    harmed = replace(staged, plan=staged.plan.model_copy(update={"sides": sides}))
    return Player.going_first(harmed, ALONE).key(pygame.K_u)


def is_inside(outline, point):
    x, y = point
    crossings = (
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True)
    )
    return sum(crossings) % 2 == 1


@pytest.mark.parametrize("kind", [*ship_ids(), HUGE], ids=lambda it: getattr(it, "name", it))
def test_any_ships_rooms_lie_apart_inside_its_hull_with_the_engines_aft(kind):
    built = load_ship(kind) if isinstance(kind, str) else kind
    table, ship, _ = fitted(built, built)
    rooms, area = book_panel(table).deck.rooms(table, ship), Box(0, 0, 620, 350)
    layout = lay_out(rooms, area)
    assert sorted(room.id for room, _ in layout.rooms) == sorted({room.id for room in rooms})
    boxes = [pygame.FRect(box) for _, box in layout.rooms]
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))
    for box in boxes:
        corners = box.topleft, box.topright, box.bottomleft, box.bottomright
        assert all(is_inside(layout.hull, it) for it in corners)
    assert all(pygame.FRect(area).collidepoint(it) for it in layout.hull)
    decks = [room.deck for room, _ in sorted(layout.rooms, key=lambda it: it[1].x)]
    assert decks[0] is Deck.AFT
    assert Deck.FORE not in decks or decks[-1] is Deck.FORE


@pytest.mark.parametrize("book", ["modules", "flotilla", "void", "solar"])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_it_opens_on_any_rulebook_and_play_goes_on_under_it(book, size):
    player = Player.going_first(load_scenario(f"{book}/duel"), ("human", "officer"), size)
    player.click("Deck plan")
    for _ in range(4):
        if not player.battle.outcome:
            assert not text_faults(player.frame().scene)
            player.end_activation()
            player.wait()
    player.scene.dismiss()
    assert "Map" not in player.key(pygame.K_u).spots()


def station(player, member):
    return player.scene.view.get(member, Duty).station


@pytest.mark.parametrize("drag", [True, False])
def test_crew_are_dragged_to_a_room_or_clicked_there(drag):
    player = facing(design(), design())
    pilot = player.scene.view.get("a", Crew).members[0]
    start, end = player.pixel(f"deck {pilot}"), player.pixel("room a a/blaster")
    player.drag(start, end) if drag else player.click(start).click(end)
    assert station(player.wait(), pilot) == "a/blaster"
    player.click(f"deck {pilot}").click("room a corridor")
    assert station(player.wait(), pilot) is None


def test_a_pip_sets_the_power_and_says_first_what_that_changes():
    player = facing(design(), design())
    tip = player.spots()["deck pip a/engine 2"][0].tip
    assert "Its move in AU: 1 → 2." in tip.effect()
    assert player.click("deck pip a/engine 2").wait().scene.view.get("a/engine", Power).points == 2


def test_the_strip_names_what_is_wrong_and_mends_it():
    player = facing(design(), design(), a={"damage": {"sensors": 2}})
    player.click("trouble Sensors: 2 damage").wait()
    assert player.scene.view.get("a/sensors", Condition).damage == 1


def test_aim_picks_its_room_on_the_enemys_plan_with_the_odds_and_the_effect():
    gunned = design(crew=[{"station": "engine"}, {"station": "blaster"}])
    player = facing(gunned, design(), b={"hull": 0}).key(pygame.K_u).key(pygame.K_a)
    tip = player.spots()["room b b/blaster"][0].tip
    assert "% to hit" in tip.body
    assert re.search(r"Damage it can take: [0-9.]+ → 0.0", tip.effect())
    player.click("room b b/blaster")
    assert player.battle.orders[-1][1] == FireAimed("a", "b", "a/blaster", "b/blaster")


def test_a_void_hack_picks_its_room():
    player = facing(void.starship(), void.starship()).click("room b sensors")
    assert player.battle.orders[-1][1] == HackSystem("a", "b", System.SENSORS)


def test_the_shipyard_shows_the_plan_of_the_ship_in_hand():
    player = Player().click("Shipyard").click("Deck plan")
    assert any(name.endswith("/engine") for name in player.spots())
    assert not text_faults(player.scene)


def test_a_teleport_picks_its_room_and_the_party_is_seen_to_hold_it():
    raider = modules.fitted("teleporter", hands=[{}])
    player = facing(raider, modules.fitted(basics=modules.UNSHIELDED))
    tip = player.spots()["room b b/blaster"][0].tip
    assert "captures" in tip.body
    assert re.search(r"Damage it can take: [0-9.]+ → 0.0", tip.effect())
    player.click("room b b/blaster").wait()
    assert player.battle.orders[-1][1] == Teleport("a", "b", ("a/crew-3",), "b/blaster")
    assert "boarded" in player.text()


def test_the_gravity_is_turned_from_its_room():
    player = facing(design(), design(), a={"damage": {"sensors": 4}})
    player.click("room a a/gravity").click("Sideways gravity").wait()
    assert "sideways" in player.text()


def test_a_room_that_has_just_been_hit_is_marked():
    player = facing(design(weapons=["halberd"] * 4), design(maneuver=1), b={"hull": 0})
    assert not player.scene.deck.struck(player.scene.view, "b")
    view = player.key(pygame.K_1).click("b").wait().scene.view
    harmed = {it for it, state in view.each(Condition) if state.damage}
    assert harmed
    assert player.scene.deck.struck(view, "b") == harmed


def test_a_flotilla_boarding_picks_its_room_on_the_plan():
    player = facing(flotilla.vessel(), load_ship("flotilla/fighter-craft"))
    assert "captures" in player.spots()["room b power grid"][0].tip.body
    player.click("room b power grid").click("Send 2 Security").wait()
    order = player.battle.orders[-1][1]
    assert (type(order), order.room) == (Board, Fault.GRID)


def test_a_note_too_long_for_the_space_above_the_plan_waits_until_it_closes():
    player = facing(design(), design())
    player.scene.note = Note("Long", ((0, "A line."),) * 14)
    assert "Close note" not in player.wait().spots()
    assert "Close note" in player.key(pygame.K_u).wait().spots()


def test_a_bypass_is_not_offered_as_a_repair():
    player = facing(void.starship(), void.starship())
    outage = DisabledSystems(disabled=(System.TARGETING,))
    view = player.scene.view.changed([Change("a", DisabledSystems, outage)])
    bypass = next(it for it in offers(view, "a", [Group.TASK]) if it.subject is System.TARGETING)
    assert Remedy(bypass, bypass.default).words == "Click: Bypass the targeting"


@pytest.mark.parametrize("way", [1, -1])
def test_the_acting_ship_stays_in_view_when_the_plan_opens_on_a_wide_battle(way):
    staged = scenario([("a", design(), (0, 8 * way))], [("b", design(), (0, -8 * way))])
    player = Player.going_first(staged, ALONE, (1280, 720))
    scene = player.key(pygame.K_u).wait().scene
    assert scene.deck.is_open
    assert scene._uncovered.collidepoint(scene.map.camera.to_screen(Hex(0, 8 * way).centre))
