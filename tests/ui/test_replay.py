import random

import pygame
import pytest

from components.map import Position
from components.victory import Outcome
from game.storage.folders import Folder, newest_first
from game.ui.battle.replay_cursor import ReplayCursor
from tests.support.random_play import played
from tests.support.window import Player, text_faults
from tests.tools.random_input import monkey


@pytest.fixture(scope="module")
def battle():
    return played("flotilla/three-way", 1)


def watching(battle):
    player = Player()
    player.navigation.watch(battle.record(), player.navigation.menu)
    return player.frame()


def test_a_finished_battle_leaves_a_replay_that_the_menu_offers():
    player = Player.in_battle("flotilla/duel", ("officer", "officer")).click("Main menu")
    assert "Continue" not in player.spots()
    [file] = newest_first(Folder.REPLAYS)
    assert player.click("Replays").click(file.name).instantly().wait().scene.view.one(Outcome)


def test_play_pause_step_and_scrub(battle):
    player = watching(battle).click("Pause").wait()
    cursor = player.scene.cursor
    start = cursor.place
    assert player.click("Step").wait().click("Step").wait().scene.cursor.place == start + 2
    assert player.click("Step back").scene.cursor.place == start + 1
    track = player.spots()["Timeline"][1]
    player.drag(track.center, (track.right + 50, track.centery))
    assert player.scene.view.one(Outcome) == battle.outcome
    assert player.click("Timeline").scene.cursor.place == pytest.approx(cursor.length / 2, abs=2)
    assert not text_faults(player.scene)
    assert player.key(pygame.K_SPACE).scene.cursor.playing


def test_the_view_can_be_a_teams_own(battle):
    player = watching(battle).click("Pause")
    assert len(player.scene.view.each(Position)) == 6
    assert len(player.click("View: Everything").click("Amber").scene.view.each(Position)) == 2


def test_each_teams_reel_ends_on_its_view(battle):
    for team in battle.setting.teams:
        cursor = ReplayCursor(battle.record(), team)
        for place in (cursor.length // 2, 1, cursor.length):
            cursor.seek(place)
        assert cursor.playback.view.contents() == battle.view(team).contents()


def test_random_input_never_breaks_a_replay(battle):
    player = watching(battle)
    player.scene.show_menu = player.scene.open_lab = lambda: None
    player.scene.sheets.clear()
    monkey(player, random.Random(3), 150)
    assert player.scene.cursor.place > 1


def test_an_overlay_does_not_outlive_its_viewer(battle):
    player = watching(battle).click("Pause").click("Threat").click("Timeline").wait()
    everything = player.scene.map.heat
    assert everything
    assert player.click("View: Everything").click("Amber").scene.map.heat is not everything
