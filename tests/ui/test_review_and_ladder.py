"""The review, the ladder and the draft."""

import concurrent.futures

import pygame
import pytest

from components.hull import Hull
from components.identity import Ship
from components.map import Position
from game.catalog.books import BOOKS
from game.catalog.ladder import Feat, rungs
from game.catalog.library import load_scenario
from game.lab.review import (
    review,
)
from game.match import worker
from game.storage.own_files import save_own
from game.storage.wins import medals
from game.ui.battle.reviewer import Reviewer
from systems.core.fleets import team_of
from systems.objectives.score import starting_points
from tests.support.battles import design
from tests.support.void import bare, meeting
from tests.support.window import Player, text_faults


def idled():
    """The player has passed every turn of a duel."""
    player = Player.in_battle("void/duel", ("human", "officer"), size=(1280, 720))
    while "Debrief" not in player.spots():
        player.end_activation()
    return player


def test_a_mistake_is_shown_on_the_map_and_can_be_tried_again():
    player = idled()
    record = player.battle.record()
    player.click("Debrief").wait()
    assert not text_faults(player.scene)
    mistake = player.scene.reviewer.result.mistakes[0]
    assert f"Better: {mistake.gist}" in player.text()
    assert f"Bars go up for what helped {record.opening.setting.team_name(0)}" in player.text()
    assert mistake.swing.side == 0
    assert "made no attack" in mistake.played
    card = player.click("Mistake 1").text().replace(" | ", " ")
    assert f"Better: {mistake.gist}." in card
    assert f"In full: {mistake.better.steps[0]}" in card
    assert not text_faults(player.scene)
    assert not player.scene.cursor.playing
    then = player.scene.view
    assert player.scene.shown_ship == mistake.better.ship
    assert mistake.gist in player.click("Try again from here").wait().text().replace(" | ", " ")
    assert player.battle.seed != record.opening.seed
    assert player.scene.picker.options.ship == mistake.better.ship
    for ship, _ in then.each(Ship):
        assert player.battle.view(0).get(ship, Hull) == then.get(ship, Hull)
        assert player.battle.view(0).get(ship, Position) == then.get(ship, Position)
    assert not player.battle.setting.scenario


def review_goes_on(player):
    """By one activation."""
    concurrent.futures.wait([player.scene.reviewer._job])
    return player.frame().frame(seconds=0).scene.reviewer


def test_the_debrief_shows_how_far_the_review_has_got():
    player = idled().click("Debrief")
    share = review_goes_on(player).progress
    assert 0 < share < 1
    assert f"Going through the battle: {share:.0%}" in player.text()
    assert "Going through" not in player.wait().text()


def test_a_review_that_nobody_is_waiting_for_leaves_the_worker_to_the_bots():
    player = idled().click("Debrief")
    reviewer = player.scene.reviewer
    player.click("Main menu").wait()
    worker.in_worker(int).result()
    assert reviewer._job.result() < 1


@pytest.mark.parametrize("killed", [True, False])
def test_a_review_outlives_the_worker_and_another_review(killed):
    player = idled().click("Debrief")
    reviewer = review_goes_on(player)
    if killed:
        worker._current().process.kill()
    else:
        Reviewer(reviewer.record, ["human"], None)
    assert player.wait().scene.reviewer.result.swings == review(reviewer.record, []).swings


@pytest.mark.parametrize(("dice", "repaid"), [(0.05, False), (0.2, True)])
def test_the_debrief_says_when_the_dice_repaid_a_mistake(dice, repaid):
    player = idled().click("Debrief").wait()
    reviewer = player.scene.reviewer
    found, first = reviewer.result, reviewer.result.mistakes[0]
    swing = first.swing._replace(dice=(dice, -dice))
    reviewer.result = found._replace(
        swings=[swing], mistakes=[first._replace(swing=swing, cost=0.1)]
    )
    text = player.click("Back").click("Debrief").wait().text()
    assert ("Cost ≈ 10%, though the dice repaid it" in text) == repaid


@pytest.mark.parametrize("way", [1, -1])
def test_a_mistakes_card_keeps_clear_of_its_ship(way):
    player = idled()
    scene = player.click("Debrief").wait().click("Mistake 1").scene
    corner = scene._open_map.x + 12, scene._open_map.y + 12
    high = scene.sheets.last("mistake").rect
    low = scene.sheets.last("mistake, lower").rect
    ship = scene.view.get(scene.shown_ship, Position).hex.centre
    under, other = (high, low)[::way]
    here = scene.map.camera.to_screen(ship)
    scene.map.camera.pan(under.left + 10 - here[0], under.centery - here[1])
    assert scene.sign(corner).rect == other


def test_the_ladder_covers_every_rulebook_and_each_feat_suits_its_battle():
    assert {it.rulebook for it in rungs()} == {*BOOKS}
    assert len({it.scenario for it in rungs()}) == 20
    for rung in rungs():
        plan = load_scenario(rung.scenario).plan
        if rung.feat.kind == "shut-out":
            assert plan.map.placed_beacons()
        if rung.feat.kind == "by-objective":
            assert plan.map.placed_beacons() or plan.sides[0].objective


@pytest.mark.parametrize(
    ("feat", "done"),
    [
        (Feat(kind="no-losses"), True),
        (Feat(kind="by-round", number=1), True),
        (Feat(kind="by-round", number=0), False),
        (Feat(kind="by-breaking"), True),
        (Feat(kind="by-objective"), False),
        (Feat(kind="take-a-ship"), False),
    ],
)
def test_feats(feat, done):
    assert feat.is_done(meeting(b=bare(hul=1)).shoot(1, 6).battle.view(0), 0) is done


def test_a_win_earns_its_medal_and_next_battle_goes_up_a_rung(monkeypatch):
    monkeypatch.setattr("game.ui.scenes.match_navigation.fresh_seed", lambda: 1)
    player = Player((1280, 720)).click("Ladder")
    assert not text_faults(player.scene)
    player.key(pygame.K_RETURN).instantly().wait()
    assert player.navigation.match.players == ("human", "cadet")
    while "Debrief" not in player.spots():
        player.plain_activation()
    assert "Medal: Win" in player.text()
    assert not text_faults(player.scene)
    assert player.key(pygame.K_RETURN).battle.setting.scenario == "modules/duel"
    assert "admiral" not in medals()["modules/first-contact"]


def test_quick_battle_keeps_to_the_rulebooks_that_have_been_met():
    idled().navigation.put_away()
    assert {Player().click("Quick battle").battle.setting.rulebook for _ in range(4)} == {"void"}


def test_a_draft_keeps_both_sides_within_the_budget_and_offers_own_ships():
    save_own("ship", design(name="Heron", cost=35).content())
    player = Player((1280, 720)).click("Skirmish").click("Draft").click("Heron (yours)")
    assert [*map(len, player.scene.draft.fleets)] == [1, 1]
    assert "Hull 26 · Maneuver 7 · Shield 1 · Move 1 AU · Flak, Blaster 1" in player.text()
    assert not player.click("Heron (yours)").enabled("Heron (yours)")
    assert not text_faults(player.scene)
    view = player.click("Start").battle.view(0)
    assert starting_points(view, 0) == 70
    assert (
        70
        <= sum(it.cost for ship, it in view.each(Ship) if team_of(view, ship) and "/" not in ship)
        <= 80
    )
