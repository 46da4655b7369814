import pygame
import pytest

from components.identity import BATTLE
from components.rival import Rival
from components.victory import Fate, Lost
from components.void.ship import DisabledSystems, System
from components.voyage import JobRecord
from components.voyage_history import OpenEvent
from game.battle.battle import Battle
from game.catalog.books import BOOKS, book_info
from game.catalog.library import load_ship
from game.storage.battle_file import read_battle
from game.storage.folders import Folder, newest_first
from game.storage.own_files import save_own
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.voyage import VoyageScene
from game.voyage.captain_bot import choose
from game.voyage.voyage import Voyage
from systems.voyage.options import PortTab, Purpose
from systems.voyage.sector import RADIUS
from tests.support.drawn_voyages import draw_every_tab, play_drawn
from tests.support.voyages import NEXT_DOOR, ScriptedVoyage, ship
from tests.support.window import Player, text_faults


def sailing(rulebook, seed=5):
    player = Player((1280, 720))
    player.click("Voyage").click(book_info(rulebook).title).click("Easy").click("Seed").type(
        str(seed)
    )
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
    while f"Previous {option.tab}" in player.spots() and player.enabled(f"Previous {option.tab}"):
        player.click(f"Previous {option.tab}")
    while name not in player.spots():
        assert player.enabled(f"Next {option.tab}")
        player.click(f"Next {option.tab}")
    assert not text_faults(player.scene)
    player.click(name)
    if option.heading:
        player.click(option.label)
    for answer in ("Do it", "OK"):
        if answer in player.spots():
            player.click(answer)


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


def staged(trip):
    player = Player((1280, 720))
    player.navigation.voyages.begin(trip.voyage)
    return player.frame()


def test_a_choice_shows_its_cost_and_odds_and_a_refused_one_says_why():
    player = staged(ScriptedVoyage("void", ship("void/standard"), money=8)).click("hex F5")
    assert "7 days · 1 Fuel · ambush 10%" in player.text()
    assert "You are 92G short" in player.click("tab Trade").text()
    assert not player.enabled("Clear the debt")


def test_a_course_into_the_rival_asks_first_and_then_meets_it():
    trip = ScriptedVoyage("solar").set(Rival, BATTLE, name="Ode", hex=NEXT_DOOR, resting=0)
    player = staged(trip).click(f"hex {NEXT_DOOR.label(RADIUS)}").key(pygame.K_SPACE)
    assert "Ode will catch you" in player.text()
    assert "Ode has caught you" in player.click("Do it").text()
    assert "Flagship" in player.click("Stand and fight").click("OK").text()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_event_fits_on_the_screen(rulebook):
    player = staged(ScriptedVoyage(rulebook).meet("caught"))
    for event in player.scene.table.data.events:
        player.scene.table.put(BATTLE, OpenEvent(event))
        player.scene.voyage._options = None
        player.scene.refresh()
        assert not text_faults(player.frame().scene), event
        assert "…" not in player.text().partition("Log")[2], event
        assert "Next Now" not in player.spots(), event


def test_a_tab_that_an_event_holds_up_says_so():
    player = staged(ScriptedVoyage("solar").meet("caught")).click("tab Jobs")
    assert "Make your choice under Now first." in player.text()


def test_outfit_is_grouped_and_a_hovered_fitting_shows_what_it_would_change():
    player = staged(ScriptedVoyage("modules")).click("tab Outfit")
    assert "Space: 13 free" in player.text()
    assert "Weapons" in player.text()
    text = player.hover("Blaster").text()
    assert "39 of 52 → 40 of 52" in text
    assert "Damage dealt a round" in text


def test_a_hovered_hex_is_marked_as_a_hex():
    player = sailing("solar").hover("hex D5")
    assert len(player.scene.spot_at(player.scene.mouse).outline) == 6


def test_a_fleet_of_your_own_is_picked_within_the_budget_and_sets_out_on_hard():
    player = Player().click("Voyage").click("Solar").click("Your own")
    assert not player.enabled("Set out")
    player.click("Add a ship").click("Fighter").click("Add a ship")
    assert not player.enabled("Dreadnought")
    table = player.click("Fighter").click("Hard").click("Set out").scene.table
    assert [*map(table.name, table.ships)] == ["Fighter 1", "Fighter 2"]
    assert table.money == 12 + (39 - 20) * 4


def test_an_own_ship_that_cannot_travel_is_turned_back_with_the_reason():
    save_own("ship", load_ship("modules/corvette").content() | {"name": "Mine"}, None)
    player = Player().click("Voyage").click("Modules").click("Your own")
    assert "drive and computer" in player.click("Add a ship").click("Mine").click("Set out").text()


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


def test_a_voyage_that_is_over_shows_its_logbook_and_is_kept_but_not_continued():
    trip = ScriptedVoyage("solar").post(foes=("fighter",), last=True).do("The job")
    trip.do("Fly", where=NEXT_DOOR).do("Engage")
    player = staged(
        trip.fight(lambda table, there: table.put(there, Lost(Fate.OUT, "it explodes")))
    )
    for words in ("VOYAGE WON", "THE DEAD | Kaylia", "The job", "Battles won: 1", "SCORE"):
        assert words in player.text()
    assert not text_faults(player.scene)
    assert "Continue" not in player.click("Back").spots()
    assert "Won · day 2 · jobs done: 1 · score" in player.click("Voyage").text()


def test_named_captains_share_a_voyage():
    player = Player().click("Voyage").click("Flotilla")
    player.click("Captain 1").type("Ζωή").click("Captain 2").type("<b>x</b>").click("Set out")
    assert "Ζωή · " in player.text()
    assert "<b>x</b> · " in player.text()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_tab_is_drawn_after_every_choice(rulebook):
    assert play_drawn(rulebook, seed=12, most_choices=12) == 12


@pytest.mark.parametrize(
    "system", sorted({*System} - {System.BRIDGE, System.CARGO, System.QUARTERS})
)
def test_a_void_ship_is_drawn_with_any_system_knocked_out(system):
    voyage, player = Voyage.begin("void", 1), Player()
    voyage.table.put("ship-1", DisabledSystems((system,)))
    player.navigation.voyages.begin(voyage)
    draw_every_tab(player)
    assert any(it.startswith("Repair") for it in player.click("tab Repair").spots())
