import pygame
import pytest

from components.void.ship import DisabledSystems, System
from components.voyage import JobRecord
from game.battle.battle import Battle
from game.catalog.books import BOOKS, book_info
from game.storage.battle_file import read_battle
from game.storage.folders import Folder, newest_first
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.voyage import VoyageScene
from game.voyage.captain_bot import choose
from game.voyage.voyage import Voyage
from systems.voyage.options import PortTab, Purpose
from systems.voyage.sector import RADIUS
from tests.support.drawn_voyages import draw_every_tab, play_drawn
from tests.support.window import Player, text_faults


def sailing(rulebook, seed=5):
    player = Player((1280, 720))
    player.click("Voyage").click(book_info(rulebook).title).click("Seed").type(str(seed))
    return player.key(pygame.K_RETURN).click("Set out")


def click_on(player, option):
    table = player.scene.table
    if option.purpose is Purpose.TRAVEL:
        player.click(f"hex {option.where.label(RADIUS)}")
    player.click(f"tab {option.tab}")
    owner = option.ship and table.name(option.ship)
    if f"for {owner}" in player.spots():
        player.click(f"for {owner}")
    name = option.heading or option.label
    if option.tab is PortTab.REPAIR and owner and len(table.ships) > 1:
        name = f"{owner}: {name}"
    while f"Earlier {option.tab}" in player.spots() and player.enabled(f"Earlier {option.tab}"):
        player.click(f"Earlier {option.tab}")
    while name not in player.spots():
        assert player.enabled(f"Later {option.tab}")
        player.click(f"Later {option.tab}")
    assert not text_faults(player.scene)
    player.click(name)
    if option.heading:
        player.click(option.label)
    if "Do it" in player.spots():
        player.click("Do it")


def sail_until(player, done):
    for _ in range(400):
        voyage = player.scene.voyage
        if done(voyage):
            return player
        assert not text_faults(player.scene)
        if voyage.encounter:
            player.click("Leave it to the officer").wait().click("Go on")
        else:
            click_on(player, choose(voyage))
    raise AssertionError("it never got there")


@pytest.mark.parametrize("rulebook", BOOKS)
def test_three_jobs_are_done_by_mouse(rulebook):
    player = sail_until(
        sailing(rulebook), lambda it: it.ending or it.table.one(JobRecord).done == 3
    )
    assert player.scene.table.one(JobRecord).done == 3
    assert "Done: " in player.click("tab Log").text()


def test_a_choice_shows_its_cost_and_odds_and_a_refused_one_says_why():
    player = sailing("void").click("hex F5")  # it has a Payment Error
    assert "7 days · 1 Fuel · ambush 10%" in player.text()
    assert "You are 67G short" in player.click("tab Trade").text()
    assert not player.enabled("Clear the debt")
    assert "the debt doubles" in player.click("Stop paying").text()
    assert "150G" not in player.key(pygame.K_ESCAPE).text()


def test_a_ship_in_port_shows_the_figures_that_it_would_fight_with():
    text = sailing("modules").text()
    assert "1 | Shield | 1 AU | Move" in text
    assert "No gravity" not in text


def in_battle(rulebook):
    player = sail_until(sailing(rulebook), lambda it: it.encounter).key(pygame.K_SPACE)
    return player.instantly().wait()


def test_a_voyage_is_resumed_in_mid_battle_and_the_officer_can_finish_it():
    player = in_battle("solar")
    orders = player.plain_activation().battle.orders
    player.window.on_close()
    player = Player().click("Continue").click("Next step")
    assert isinstance(player.scene, BattleScene)
    assert player.battle.orders == orders
    player.key(pygame.K_ESCAPE).click("To officer").wait()
    assert player.scene.table.one(JobRecord).battles == 1
    (replay,) = newest_first(Folder.REPLAYS)
    assert Battle.resume(read_battle(replay).record).orders[: len(orders)] == orders
    assert player.click("Watch the replay").wait().click("Back").click("Go on").scene.voyage


def test_a_battle_that_ended_counts_however_it_is_left():
    player = in_battle("solar")
    while not player.battle.outcome:
        player.plain_activation()
    player.wait().click("Main menu").click("Continue")
    assert isinstance(player.scene, VoyageScene)
    assert player.scene.table.one(JobRecord).battles == len(newest_first(Folder.REPLAYS)) == 1
    assert not [*Folder.VOYAGES.path.glob("battles/*.json")]


def test_a_damaged_battle_can_be_started_again():
    (player := in_battle("void")).navigation.menu()
    (path,) = Folder.VOYAGES.path.glob("battles/*.json")
    path.write_bytes(path.read_bytes()[:500])
    player.frame().click("Continue").click("Start it again").click("Next step")
    assert isinstance(player.scene, BattleScene)
    assert path.with_suffix(".damaged").exists()


def test_a_voyage_that_is_over_is_kept_but_not_continued():
    voyage = Voyage.begin("void", 1)
    voyage.table.earn(100)
    player = Player()
    player.navigation.voyages.begin(voyage)
    assert "VOYAGE WON" in player.frame().click("tab Trade").click("Clear the debt").text()
    assert "Continue" not in player.click("Main menu").spots()
    assert "Won · day 1" in player.click("Voyage").text()


def test_named_captains_share_a_voyage():
    player = Player().click("Voyage").click("Flotilla")
    player.click("Captain 1").type("Ζωή").click("Captain 2").type("<b>x</b>").click("Set out")
    assert "Ζωή · " in player.text()
    assert "<b>x</b> · " in player.text()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_tab_is_drawn_after_every_choice(rulebook):
    assert play_drawn(rulebook, seed=11, most_choices=12) == 12


@pytest.mark.parametrize(
    "system", sorted({*System} - {System.BRIDGE, System.CARGO, System.QUARTERS})
)
def test_a_void_ship_is_drawn_with_any_system_knocked_out(system):
    voyage, player = Voyage.begin("void", 1), Player()
    voyage.table.put("ship-1", DisabledSystems((system,)))
    player.navigation.voyages.begin(voyage)
    draw_every_tab(player)
    assert any(it.startswith("Repair") for it in player.click("tab Repair").spots())
