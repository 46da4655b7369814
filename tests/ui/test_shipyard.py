import itertools
import multiprocessing
import re
import time
import tomllib

import pygame
import pytest
from pypdf import PdfReader

from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.map import HexMap, Position
from game.arena.bot_battle import fight
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship, scenario_from, scenario_ids
from game.catalog.two_ship_setup import fitted_out
from game.catalog.writing import as_toml, scenario_content
from game.lab.setup import LabSetup
from game.shipyard.battle_setup import AIMS, Setup
from game.shipyard.position_to_scenario import position_as_scenario
from systems.objectives.missions import missions
from tests.support.random_play import begin, random_orders
from tests.support.window import Player

BLOCK = "Crew 2, Maneuver 7, Movement 2, 1 HD\nBlaster\n"


def shipyard(rulebook="Modules"):
    return Player().click("Shipyard").click(rulebook)


def name_it(player, name):
    return player.click("tab Hull").click("Name").type(name).key(pygame.K_RETURN)


def fit(player, tab, *stock):
    player.click(f"tab {tab}")
    for each in stock:
        player.click(each)
    return player


def drop(player, path):
    return player.frame((pygame.DROPFILE, {"file": str(path)}))


@pytest.mark.parametrize(
    ("rulebook", "tab", "stock", "key", "kind"),
    [
        ("Modules", "Weapons", "Halberd", "weapons", "halberd"),
        ("Flotilla", "Cargo", "Missile", "cargo", "missile"),
        ("Void", "Subsystems", "Shrine", "subsystems", "shrine"),
        ("Solar", "Weapons", "Starbolt", "weapons", "starbolt"),
    ],
)
def test_a_ship_is_built_saved_and_flown(rulebook, tab, stock, key, kind):
    player = name_it(fit(shipyard(rulebook), tab, stock), "Zoë <b>").click("silhouette lancer")
    player.click("tab Crew").click("Name 1").type("Ines").click("Save")
    saved = load_ship("own/zoë-b")
    assert (saved.name, saved.silhouette, saved.crew[0].name) == ("Zoë <b>", "lancer", "Ines")
    assert kind in getattr(saved, key)
    assert player.click("Fly it").battle.view(0).name("zoë-b/crew-1") == "Ines"


def test_space_and_the_reason_follow_each_change():
    # Engine 10, cockpit 2, gun control 2, and 1 each for gravity, air and the blaster.
    player = shipyard()
    assert "17 of 30 | Space | 4 of 10 | Power" in player.text()
    fit(player, "Modules", "Gravity well generator", "Sensors")
    assert "the fittings take 31, but the ship has 30" in player.text()
    assert not player.enabled("Save")
    assert player.click("tab Hull").click("Space +").enabled("Save")
    assert not player.click("Undo").enabled("Save")


def test_a_gunner_stays_with_a_weapon_that_is_renumbered_and_leaves_one_that_goes():
    player = fit(shipyard(), "Crew", "Add crew", "Station 3", "Blaster")
    assert fit(player, "Weapons", "Blaster").scene.draft.design.crew[2].station == "blaster-1"
    player.click("Remove Blaster").click("Remove Blaster")
    assert player.scene.draft.design.crew[2].station is None
    assert player.enabled("Save")


def test_a_rolled_score_is_typed_in_and_one_out_of_range_is_refused():
    player = shipyard("Void").click("HUL").type("17").key(pygame.K_RETURN)
    assert "from 1 to 18" in player.click("ENG").type("19").key(pygame.K_RETURN).text()
    assert (player.scene.draft.design.hul, player.scene.draft.design.eng) == (17, 10)


def test_copy_delete_and_undo(home):
    player = name_it(shipyard(), "Tern").click("Save").click("Copy")
    assert sorted(it.name for it in (home / "ships").iterdir()) == ["tern-copy.toml", "tern.toml"]
    before = (home / "ships/tern.toml").read_bytes()
    assert "own/tern" not in player.click("own/tern").click("Delete").spots()
    assert "own/tern" in player.click("Undo delete").spots()
    assert (home / "ships/tern.toml").read_bytes() == before


def test_unsaved_work_outlasts_the_window_even_if_it_is_illegal():
    fit(name_it(shipyard("Solar"), "Half done"), "Crew", "Remove crew 1").window.on_close()
    player = Player().click("Shipyard")
    assert "Half done" in player.text()
    assert "has one pilot" in player.text()
    assert "Keep your changes?" in player.click("New ship").text()


def test_a_trial_counts_its_duels():
    player = shipyard("Solar").click("Against").click("Dreadnought").click("Trial")
    for _ in range(600):
        if re.search(r"[1-9]\d+ of 200 duels", player.frame().text()):
            break
        time.sleep(0.1)
    assert int(re.search(r"Wins (\d+)%", player.click("Stop").text())[1]) < 50
    assert not [it for it in multiprocessing.active_children() if "Pool" in it.name]


def test_the_sheet_is_a_pdf(home):
    shipyard().click("modules/frigate").click("Ship sheet")
    (file,) = (home / "exports").iterdir()
    assert "Frigate" in PdfReader(file).pages[0].extract_text()


def test_a_pasted_stat_block_keeps_what_is_not_understood(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: f"Cur\n{BLOCK}Smells of fish")
    player = shipyard().click("Paste stats")
    assert "'Smells of fish'" in player.text()
    player.click("Use the rest").click("Save")
    assert "Smells of fish" in load_ship("own/cur").about


def test_dropped_files(voidhelm, tmp_path):
    for name, identity in (("ship", "void/tramp"), ("battle", "solar/siege")):
        (tmp_path / f"{name}.toml").write_text(voidhelm("export", identity).out, "utf-8")
    (tmp_path / "bad.toml").write_text("=")
    player = drop(Player(), tmp_path / "ship.toml")
    assert player.scene.draft.design.name == "Tramp"
    assert "not valid TOML" in drop(player, tmp_path / "bad.toml").text().replace(" | ", " ")
    assert (
        drop(player, tmp_path / "battle.toml").click("Start battle").battle.setting.rulebook
        == "solar"
    )


def test_a_broken_file_is_shown_and_left_alone(home):
    for kind in ("ships", "scenarios"):
        (home / kind).mkdir(parents=True)
        (home / kind / "new-ship.toml").write_text("=")
    assert "This file has a fault" in Player().click("Skirmish").click("new-ship.toml").text()
    shipyard().click("Save")
    assert (home / "ships/new-ship.toml").read_text() == "="
    assert load_ship("own/new-ship-2")


def builder():
    return Player().click("Skirmish").click("Build a battle")


def test_a_battle_is_built_deployed_by_hand_saved_and_played():
    name_it(shipyard("Void"), "Mine").click("Save")
    player = builder().click("Void").click("Map seed").type("7").key(pygame.K_RETURN)
    player.click("Objective").click("Destroy").click("Fog: off").click("Add a ship").click("Mine")
    player.click("Points").type("200").key(pygame.K_RETURN)
    setup = player.scene.setup
    player.click(setup.ship((0, 0))["at"]).click(centre := setup.chart.label(ORIGIN)).click(
        "Turn 1"
    )
    player.click("side 2").click("Player").click("Cadet")
    player.click("Save as").type("Mine all mine").key(pygame.K_RETURN).click("OK")
    saved = load_scenario("own/mine-all-mine")
    first = saved.plan.sides[0].ships[0]
    assert (first.at, first.facing, saved.plan.map.fog) == (centre, "north", True)
    assert saved.plan.players() == ["human", "cadet"]
    assert saved.plan.ships["mine"]["name"] == "Mine"
    match = player.click("Start battle").navigation.match
    assert match.players == ("human", "cadet")
    assert [it.aim for it in missions(match._battle.view(0))] == ["destroy"] * 2


def test_a_set_up_waits_for_a_player_who_goes_back_and_looks_at_another():
    player = builder().click("Fog: off").key(pygame.K_ESCAPE)
    assert "Fog: off" in player.click("Void").click("Build a battle").spots()
    player.key(pygame.K_ESCAPE).click("Modules").click("Build a battle")
    assert "Fog: on" in player.spots()


def test_the_builder_says_why_it_cannot_start():
    player = builder().click("Points −").click("Points −")
    assert f"Blue is {32 + 33 - 50} over the limit of 50 points" in player.text()
    assert "Blue has no ships" in player.click("Remove 1").click("Remove 1").text()
    assert not player.enabled("Start battle")


IMPOSSIBLE = {
    ("modules", "capture"): "never surrenders",
    ("modules", "salvage"): "pick up a crate",
    ("solar", "capture"): "never surrenders",
}


@pytest.mark.parametrize("aim", AIMS)
@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_objective_gives_a_playable_battle_or_says_why_not(rulebook, aim):
    setup = Setup.of(load_scenario(f"{rulebook}/fleet")).remapped(len(aim)).aiming(aim)
    outcome = setup.with_side().filled(2, 40, seed=1).outcome
    if why := IMPOSSIBLE.get((rulebook, aim)):
        assert why in outcome
    else:
        content = scenario_content(outcome) | {"round_limit": 1}
        assert fight(deploy(scenario_from(content)), ["random"] * 3, 1).rounds == 1


def test_a_new_map_keeps_the_fleets_and_says_what_the_battle_is_now():
    def fleets():
        return [side["ships"] for side in player.scene.setup.content["sides"]]

    player = builder().click("Objective").click("Escort").click("Remove 1")
    ships, terrain = [[it["ship"] for it in side] for side in fleets()], player.scene.setup.chart
    assert player.click("New map").scene.setup.chart != terrain
    assert [[it["ship"] for it in side] for side in fleets()] == ships
    assert player.scene.setup.content["briefing"] == AIMS["escort"]
    assert player.click("Undo").scene.setup.chart == terrain


def test_each_rulebook_tab_keeps_its_set_up():
    player = builder().click("Remove 1")
    mine = player.scene.setup
    assert player.click("Void").click("Fog: off").click("Modules").scene.setup == mine
    assert "Fog: on" in player.click("Void").spots()


@pytest.mark.parametrize("aim", ["escort", "destroy", "capture"])
def test_an_objective_renames_no_ship(aim):
    setup = Setup.of(load_scenario("void/random", 3))
    assert [it.name for it in setup.aiming(aim).outcome.ships] == [
        it.name for it in setup.outcome.ships
    ]


def test_a_second_window_leaves_the_first_ones_unfinished_ship_alone():
    first = name_it(shipyard("Solar"), "Half done")
    second = Player().click("Shipyard")
    assert "Half done" not in second.text()
    name_it(second, "Other").click("Save").window.on_close()
    first.window.on_close()
    assert "Half done" in Player().click("Shipyard").text()


def test_renaming_a_shipped_ship_keeps_its_cost():
    name_it(shipyard().click("modules/raider"), "Mine").click("Save")
    assert load_ship("own/mine").cost == load_ship("modules/raider").cost


def test_tab_moves_between_fields():
    player = shipyard("Void").click("tab Crew").click("Name 1").type("Ines").key(pygame.K_TAB)
    assert player.scene.typing
    player.key(pygame.K_TAB, pygame.KMOD_SHIFT)
    assert player.scene.typing.text == "Ines"


def test_a_lab_position_becomes_a_scenario():
    player = Player().click("Rules Lab").click("Hull −").click("Asteroids").click(Hex(0, 3))
    setup = player.scene.setup
    player.click("Save").type("Ambush").key(pygame.K_RETURN)
    view = Battle.begin(deploy(load_scenario("own/ambush")), 1).view(0)
    assert view.one(HexMap) == setup.view.one(HexMap)
    assert view.one(HexMap).asteroids == {Hex(0, 3)}
    assert view.get("frigate", Hull) == Hull(15, 16)
    assert view.get("raider", Position) == setup.place("raider")


@pytest.mark.parametrize("identity", scenario_ids())
def test_a_position_from_any_battle_becomes_a_scenario(identity):
    battle = begin(identity, 1)
    for side, order in itertools.islice(random_orders(battle, 1), 25):
        battle.submit(side, order)
    setup = LabSetup.of_view(battle.view(0), None)
    if not setup.play_refusal:
        saved = scenario_from(
            tomllib.loads(as_toml(scenario_content(position_as_scenario(setup.view, "x"))))
        )
        assert fitted_out(saved).get(setup.attacker, Hull) == setup.view.get(setup.attacker, Hull)


def test_a_flight_leads_back_to_the_ship_in_hand():
    player = Player().click("Shipyard").click("Solar")
    shipyard = player.scene
    player.click("Fly it").instantly().wait().key(pygame.K_ESCAPE).click("Shipyard")
    assert player.scene is shipyard
    assert shipyard.rulebook == "solar"
