import os
import random
import threading

import pygame
import pytest

from components.hexes import Hex
from components.identity import Name
from components.map import HexMap, Position
from game.catalog.deployment import deploy
from game.catalog.hot_seat_fleets import SideChoice, flotillas, with_chosen_fleets
from game.catalog.library import load_scenario, scenario_ids
from game.storage.battle_file import BattleEncoder, Seat
from game.storage.folders import Folder, newest_first
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.hand_over import HandOverScene
from systems.attacks.firing import Fire
from tests.support.battles import scenario
from tests.support.flotilla import MISS, skirmish, vessel
from tests.support.window import Player, text_faults
from tests.tools.random_input import monkey

PEOPLE = ("human", "human")


def two_people():
    fleets = [("a", vessel(cargo=["mine"]), (0, 2))], [("b", vessel(), (0, -2))]
    return Player.going_first(scenario(*fleets), PEOPLE)


def lay_mine(player):
    return player.click("Mine").click(Hex(2, 1))


def curtained(player):
    return isinstance(player.scene, HandOverScene)


def test_the_set_up_screen_takes_names_teams_players_and_flotillas():
    player = Player().click("Hot-seat").click("Battle").click("Fleet action")
    player.click("Name 1").type("Zoë <b>").key(pygame.K_BACKSPACE).key(pygame.K_RETURN)
    player.click("Add a side").click("Team of 3").click("Team 1").click("Flotilla 3").click(
        "One cruiser"
    )
    player.click("Player 2").click("Officer").click("Fog: off")
    assert not text_faults(player.scene)
    match = player.click("Start battle").navigation.match
    assert [(side.name, side.team) for side in match._battle.setting.sides] == [
        ("Zoë <b", 0),
        ("Amber", 1),
        ("Player 3", 0),
    ]
    assert match.players == ("human", "officer", "human")
    assert match._battle.view(0).one(HexMap).fog
    assert match._battle.view(2).get("cruiser", Name)


def test_the_set_up_screen_says_why_it_cannot_start():
    player = Player().click("Hot-seat").click("Team of 2").click("Team 1")
    assert not player.enabled("Start battle")
    assert "at least two teams" in player.text()


@pytest.mark.parametrize("identity", scenario_ids())
def test_six_of_the_largest_flotilla_deploy_on_every_map(identity):
    briefed = load_scenario(identity)
    largest = max(flotillas(briefed.plan.rulebook), key=lambda ready: len(ready.ships))
    mustered = with_chosen_fleets(
        briefed, [SideChoice(f"P{n}", n, largest) for n in range(6)], fog=False
    )
    hexes = [change.value.hex for change in deploy(mustered) if change.kind is Position]
    assert len(set(hexes)) == 6 * len(largest.ships)


def test_with_nothing_hidden_there_is_a_sign_and_a_recap_but_no_curtain():
    player = two_people()
    assert "Side 0 | to play" in player.text()
    player.click(Hex(0, 1)).end_activation()
    assert player.scene.view.team == 1
    assert "Side 1 | to play" in player.text()
    assert "a moves to I10" in " ".join(line for _, line in player.scene.note.lines)


def test_a_mine_brings_the_curtain_and_the_recap_does_not_say_where_it_is():
    player = lay_mine(two_people()).end_activation()
    assert curtained(player)
    assert curtained(player.key(pygame.K_SPACE).resize((1300, 800)))
    player.key(pygame.K_RETURN)
    assert "a lays a mine" in player.text()
    assert not player.scene.view.components("a/mine@1")


def test_undoing_the_secret_lifts_the_need_for_a_curtain():
    assert not curtained(lay_mine(two_people()).click("Undo").end_activation())


def test_the_arriving_players_screen_is_the_same_wherever_the_secret_is():
    def arrival(where, pan):
        player = (
            two_people().click("Mine").click(where).drag((500, 200), pan).click("Threat").wait()
        )
        player.end_activation().click("Show my view").hover((5, 5))
        return [pygame.image.tobytes(player.frame().window.surface, "RGB") for _ in range(3)]

    two_people()  # or only the first briefing would introduce the rulebook
    assert arrival(Hex(2, 1), (600, 220)) == arrival(Hex(-1, 2), (420, 150))


def test_a_resumed_battle_opens_behind_the_curtain():
    player = lay_mine(two_people())
    record = player.battle.record()
    player.navigation.put_away()
    player = Player().click("Continue")
    assert curtained(player)
    assert player.click("Show my view").battle.journal == list(record.journal)
    assert player.scene.view.components("a/mine@1")


def test_no_frame_shows_one_team_anything_hidden_from_whoever_is_at_the_screen():
    player = Player.in_battle("flotilla/three-way", ("human", "human", "officer"), seed=2)
    match, watcher, swaps = player.navigation.match, [None], [0]
    draw_frame = player.window.frame

    def watched_frame(seconds, events):
        draw_frame(seconds, events)
        if curtained(player):
            watcher[0] = None
        elif isinstance(player.scene, BattleScene) and player.navigation.match is match:
            side = player.scene.side
            assert player.scene.view.team == match.team_of(side)
            assert watcher[0] in (None, side) or match._battle.sees_alike(watcher[0], side)
            swaps[0] += watcher[0] != side
            watcher[0] = side

    player.window.frame = watched_frame
    for burst in range(10):
        monkey(player, random.Random(burst), 40)
        for _ in range(3):  # out of the Lab or the settings
            if not (curtained(player) or isinstance(player.scene, BattleScene)):
                player.key(pygame.K_ESCAPE)
        if "End activation" in player.spots():
            player.end_activation()
    assert swaps[0] > 3


def test_allies_choose_among_each_others_ships_with_no_curtain():
    player = Player.going_first(load_scenario("flotilla/convoy"), ("human",) * 3 + ("officer",))
    assert "Burro | to play" in player.click("burro").text()
    assert not curtained(player.end_activation())
    assert player.battle.orders[0][0] == 2


def test_an_unwritable_folder_is_reported_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    player = two_people().click(Hex(0, 1)).wait()
    assert "NOT SAVED" in player.text()
    home.unlink()
    assert "NOT SAVED" not in player.click("Undo").wait().text()
    assert newest_first(Folder.AUTOSAVES)


def test_a_named_save_is_listed_loaded_and_deleted():
    player = (
        two_people().click(Hex(0, 1)).click("Menu").click("Save as…").type("Før kamp").click("Save")
    )
    player.click("b").click("Menu").click("Main menu").click("Saved battles")
    [file] = newest_first(Folder.SAVES)
    assert "Før kamp" in player.text()
    assert not text_faults(player.scene)
    assert len(player.click(file.name).battle.orders) == 2
    player.click("Menu").click("Main menu").click("Saved battles")
    for _ in range(3):
        player.click("Delete").click("Delete for good")
    assert "Nothing here yet" in player.text()


def test_a_damaged_autosave_is_explained_and_left_alone():
    Folder.AUTOSAVES.path.mkdir(parents=True)
    (file := Folder.AUTOSAVES.path / "old.json").write_text('{"format": "voidhelm-battle", "ver')
    assert "damaged or cut short" in Player().click("Continue").text().replace(" | ", " ")
    assert file.read_text().endswith('"ver')


def test_continue_passes_over_a_battle_that_another_window_has():
    older = two_people()
    path = older.navigation.match.autosave.path
    older.navigation.put_away()
    other_window = two_people()
    assert (
        Player().click("Continue").navigation.match.autosave.path
        == path
        != other_window.navigation.match.autosave.path
    )


def test_the_curtain_warns_of_a_battle_that_is_not_saved(home):
    home.write_text("a file where the folder should be")
    assert "Not saved" in lay_mine(two_people()).end_activation().text()


def test_a_file_whose_name_is_not_text_is_listed():
    Folder.SAVES.path.mkdir(parents=True)
    (Folder.SAVES.path / os.fsdecode(b"caf\xe9.json")).write_text("{}")
    assert "Not a Voidhelm battle" in Player().click("Saved battles").text()


def test_bots_wait_for_a_slow_disk_and_the_screen_says_so(monkeypatch):
    disk_free = threading.Event()
    player = Player.in_battle("flotilla/duel")  # which writes the settings, as the book is new
    player.navigation.put_away()
    monkeypatch.setattr(os, "fsync", lambda _: disk_free.wait(60))
    player.navigation.battle(load_scenario("flotilla/duel"), ("officer", "officer"), seed=1)
    player.navigation.match.autosave.wait()
    for _ in range(50):
        player.frame(seconds=0.1)
    shown, orders = player.text(), player.battle.orders
    disk_free.set()
    assert "The disk is busy" in shown
    assert not orders


def test_a_stray_space_does_not_pass_the_other_players_ship():
    player = two_people().click(Hex(0, 1)).end_activation()
    orders = player.battle.orders
    assert "Side 1's turn" in player.key(pygame.K_SPACE).text()
    assert player.key(pygame.K_SPACE).key(pygame.K_SPACE).wait().battle.orders == orders


def test_a_dropped_save_that_is_not_over_is_played_on_and_shows_no_secret(tmp_path):
    BattleEncoder(lay_mine(two_people()).battle).encoded([Seat("human")] * 2).write(
        file := tmp_path / "sent.json"
    )
    assert curtained(Player().frame((pygame.DROPFILE, {"file": str(file)})).frame())
    (player := Player()).navigation.replay(file)
    assert curtained(player.frame())


def test_an_unfinished_battle_against_a_bot_is_watched_only_as_its_player_saw_it(tmp_path):
    seats = [Seat("officer"), Seat("human")]
    BattleEncoder(lay_mine(two_people()).battle).encoded(seats).write(
        file := tmp_path / "sent.json"
    )
    (player := Player()).navigation.replay(file)
    player.frame().key(pygame.K_END).wait()
    assert player.scene.cursor.place == player.scene.cursor.length
    assert not player.scene.view.components("a/mine@1")


def test_the_recap_tells_of_a_launch_that_failed():
    drill = skirmish(vessel(cargo=["missile"]))
    drill.give(Fire("a", "b", "a/missile"), MISS, MISS, MISS)
    assert "the shot fails" in " ".join(
        it.event.gist(str) for it in drill.battle.history if it.event
    )
