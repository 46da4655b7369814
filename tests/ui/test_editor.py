import re
import time
import tomllib

import pygame
import pytest
import tomli_w

from game.catalog.books import BOOKS, book_info
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship, own_folder, scenario_from, scenario_ids
from game.catalog.maps import BeaconPlan, HazardPlan, MapPlan, Planet
from game.catalog.scenarios import Objective, Placement, ScenarioPlan, SidePlan, Zone
from game.catalog.writing import scenario_content
from game.lab.datasheet import datasheet
from game.shipyard.battle_setup import Setup
from game.shipyard.map_editing import resized
from tests.support.window import Player, text_faults


def editor(rulebook="Modules"):
    return Player().click("Skirmish").click(rulebook).click("Build a battle")


def fill(player, name, text):
    return player.click(name).type(str(text)).key(pygame.K_RETURN)


def drag(player, *labels):
    first, *rest = map(player.pixel, labels)
    player.move(first).frame((pygame.MOUSEBUTTONDOWN, {"pos": first, "button": 1}))
    for point in rest:
        player.move(point)
    return player.frame((pygame.MOUSEBUTTONUP, {"pos": rest[-1], "button": 1}))


def keys_of(content):
    if isinstance(content, list):
        return {key for it in content for key in keys_of(it)}
    return {*content, *keys_of([*content.values()])} if isinstance(content, dict) else set()


def test_whatever_a_file_can_say_is_made_by_mouse(home):
    player = editor().click("Map").click("Open space").click("Radius +")
    drag(player.click("Asteroids"), "G2", "G4")
    drag(player.click("Nebula"), "H2", "H3")
    fill(player.click("Planet").click("G11"), "Name at G11", "Ixion")
    player.click("Beacon").click("G7").click("Jumps G7").click("Worth G7 +")
    player.click("Crate").click("F9").click("Station").click("H9")
    player.click("Add a hazard").click("Flare").click("Towards 1").click("South").click(
        "Begins 1 +"
    )
    player.click("Add a hazard").click("Storm").click("Spreads 2 +").click("hazard 2").click("A4")
    assert not text_faults(player.scene)
    player.click("Fleets").click("Fog: off").click("Rounds +").click("ship 1").click("Ship")
    fill(player, "Ship name", "Érmine").click("Facing").click("South").click("Ambush")
    fill(player, "Hull", 9).click("Shields damage +")
    assert not text_faults(player.scene)
    fill(fill(player.click("Mission"), "Title", "Trap"), "Briefing", "Get her out.")
    player.click("Meant for").click("One person: hard").click("Zone").click("C7").click(
        "Zone size −"
    )
    player.click("Its objective").click("Escort").click("Goal 1").click("K6").click("Goal size +")
    player.click("side 2").click("Its objective").click("Blockade").click("How many +")
    assert not text_faults(player.scene)
    player.click("House rules").click("Cover +").click("Back")
    player.click("Save as").key(pygame.K_RETURN).click("OK")
    saved = tomllib.loads((home / "scenarios" / "trap.toml").read_text("utf-8"))
    assert saved["map"]["asteroids"] == ["G2", "G3", "G4"]
    assert saved["map"]["beacons"] == [{"at": "G7", "jumps": True, "worth": 2}]
    assert saved["sides"][0]["objective"] == {
        "kind": "escort",
        "ships": ["Érmine"],
        "to": "K6",
        "within": 2,
    }
    assert saved["sides"][0]["ships"][0]["damage"] == {"shields": 1}
    assert saved["rules"]["cover"] == 3
    models = (
        ScenarioPlan,
        MapPlan,
        SidePlan,
        Placement,
        Objective,
        Zone,
        HazardPlan,
        BeaconPlan,
        Planet,
    )
    # The first is short for one of `beacons`, and the other is Solar's.
    assert {key for it in models for key in it.model_fields} - keys_of(saved) == {
        "beacon",
        "destruction",
    }


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_tab_fits(rulebook):
    player = editor(book_info(rulebook).title)
    for tab in ("Map", "Mission", "Ship"):
        assert not text_faults(player.click(tab).scene)
    assert ("Destruction +" in player.spots()) == (rulebook == "solar")


def test_a_drag_is_one_step_to_undo_and_redo():
    player = editor()
    start = player.scene.setup.ship((0, 0))["at"]
    drag(player, start, "E5", "F5").click("F5", pygame.BUTTON_RIGHT)
    assert player.scene.setup.ship((0, 0))["at"] == "F5"
    assert player.click("Undo").click("Undo").scene.setup.ship((0, 0))["at"] == start
    assert not player.enabled("Undo")
    assert player.click("Redo").scene.setup.ship((0, 0))["at"] == "F5"
    assert "A ship is there" in player.click("Map").click("Planet").click("F5").text()
    assert "would be off the map" in fill(player, "Radius", 2).text()


@pytest.mark.parametrize("identity", scenario_ids())
def test_opening_and_saving_loses_nothing(identity):
    original = load_scenario(identity)
    setup = Setup.of(original)
    again = resized(resized(setup, setup.chart.radius + 3), setup.chart.radius)
    saved = scenario_from(scenario_content(again.outcome), identity=identity)
    assert deploy(saved) == deploy(original)
    assert (saved.plan.grade, saved.plan.briefing) == (original.plan.grade, original.plan.briefing)
    assert saved.plan.players() == original.plan.players()


def test_a_file_is_saved_over_with_its_own_ships_and_deleted_to_the_bin(home, voidhelm):
    for kind in ("ship", "scenario"):
        own_folder(kind).mkdir(parents=True)
    voidhelm("export modules/raider -o", home / "ships" / "cur.toml")
    text = voidhelm("export modules/duel").out.replace("modules/frigate", "own/cur", 1)
    spare = tomli_w.dumps({"ships": {"spare": load_ship("modules/raider").content()}})
    (file := home / "scenarios" / "mine.toml").write_text(
        text.replace("Frigate duel", "Mine") + spare
    )
    player = (
        Player()
        .click("Skirmish")
        .click("Next modules scenarios")
        .click("Mine")
        .click("Build a battle")
    )
    player.click("Rounds +").click("Save").click("OK")
    saved = tomllib.loads(file.read_text())
    assert (saved["round_limit"], saved["sides"][0]["ships"][0]["ship"]) == (11, "own/cur")
    assert [*saved["ships"]] == ["spare"]
    player.click("Delete").click("Delete").click("OK").key(pygame.K_ESCAPE)
    assert not file.exists()
    assert len([*(home / "bin").iterdir()]) == 2
    assert "Mine" not in player.spots()


def test_a_test_says_how_even_it_is():
    player = editor("Solar").click("Test")
    for _ in range(600):
        if re.search(r"[1-9]\d* of 100 battles", player.frame().text()):
            break
        time.sleep(0.1)
    assert re.search("favoured|outmatched|may be even", player.click("Stop").text())


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_new_weapon_is_made_in_a_form(rulebook):
    player = Player().click("Shipyard").click(book_info(rulebook).title)
    fill(player.click("tab Own weapons").click("New weapon"), "Weapon name", "Railgun")
    assert not text_faults(player.scene)
    if rulebook != "void":
        player.click("tab Cargo" if rulebook == "flotilla" else "tab Weapons").click("Railgun")
    assert "Railgun" in str(datasheet(player.scene.draft.design))
    player.click("tab Own weapons").click("Remove it")
    assert not player.scene.draft.fault
    assert "Railgun" not in str(datasheet(player.scene.draft.design))


def test_a_battle_that_is_refereed_unsaved_is_still_there_afterwards():
    player = fill(editor().click("Mission"), "Title", "Tonight").click("Referee it")
    player.click("Play on").wait().key(pygame.K_ESCAPE).click("Main menu")
    assert "Tonight" in player.click("Skirmish").spots()
