import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from components.hexes import ORIGIN, Hex, disc
from components.hull import Hull
from components.identity import Ship
from components.map import HexMap, Position
from components.missions import Reinforcement
from components.shields import ShieldPool
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.verification import first_difference
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_from, stock_ships
from game.catalog.writing import scenario_content
from game.lab.setup import ImpossibleError, Terrain
from game.match.match import Match
from game.paper.documents import document
from game.storage.battle_file import read_battle
from game.storage.folders import Folder, newest_first
from game.storage.wins import wins
from systems.core.chance import Stream
from systems.core.fleets import on_map
from tests.support.window import Player, text_faults


def at_the_table(player):
    player.key(pygame.K_ESCAPE).click("Referee")
    return player.click("Referee") if player.scene.modal else player


def void_duel():
    return Player.going_first(load_scenario("void/duel"), ("human", "officer"))


def log(player):
    return [entry.text for entry in player.scene.playback.log]


def saved_record(player):
    player.navigation.match.wait()
    return read_battle(newest_first(Folder.AUTOSAVES, Folder.REPLAYS)[0]).record


def test_amendments_change_the_battle_show_in_the_log_and_verify():
    player = at_the_table(void_duel())
    player.click("Asteroids").click("F2").click("Note").type("A comet passes").key(pygame.K_RETURN)
    player.click("Add a ship").click("Tramp").click("C3").click("Ship").click("Hull −").click(
        "Hull −"
    )
    assert not text_faults(player.scene)
    player.drag(player.pixel("C5"), player.pixel("D5")).click("Play on").wait()
    view = player.battle.view(0)
    assert (view.get("meridian", Hull).points, view.get("meridian", Position).hex.label(5)) == (
        8,
        "D5",
    )
    assert view.get("tramp", Position).hex.label(5) == "C3"
    assert Hex.from_label("F2", 5) in player.scene.map.chart.asteroids
    assert {"Referee: A comet passes", "Referee: Meridian, Hull: 8"} <= {*log(player)}
    assert "Referee: Meridian, Hull: 9" not in log(player)
    assert first_difference(saved_record(player)) is None


def test_table_dice_are_asked_for_and_a_slip_is_taken_back():
    """From 3 AU the guns roll a d6, which comes off 10 Shields."""
    player = at_the_table(void_duel()).click("Table dice: off")
    player.drag(player.pixel("C5"), player.pixel("F6")).click("Play on").wait()
    assert "Roll d6" in player.click("vagrant").frame().text()
    assert not text_faults(player.scene)
    assert (
        player.click("Cancel the order").wait().battle.view(0).get("vagrant", ShieldPool).points
        == 10
    )
    player.click("vagrant").frame().click("face 5").wait()
    assert player.battle.view(0).get("vagrant", ShieldPool).points == 5
    at_the_table(player).click("Go back")
    player.click([it for it in player.spots() if it.startswith("order ")][-1]).click(
        "Play on"
    ).wait()
    player.click("vagrant").frame().key(pygame.K_2).wait()
    assert player.battle.view(0).get("vagrant", ShieldPool).points == 8
    assert first_difference(saved_record(player)) is None


def test_a_side_is_handed_over_and_a_refereed_win_earns_nothing(home):
    player = at_the_table(void_duel()).click("Player 2").click("Person").click("Play on").wait()
    assert player.navigation.match.people == [0, 1]
    at_the_table(player).click("Player 2").click("Cadet").click("I6").click("Hull")
    player.type("0").key(pygame.K_RETURN).click("Play on").wait()
    assert "VICTORY" in player.text()
    assert "Medal" not in player.text()
    assert not wins()
    player.click("Debrief").wait().click("Print")
    (file,) = (home / "exports").iterdir()
    assert "Referee: Vagrant, Hull: 0" in " ".join(
        it.extract_text() for it in PdfReader(file).pages
    )


def test_an_ambush_is_kept_from_the_enemy_even_when_the_referee_names_it():
    content = scenario_content(load_scenario("void/duel"))
    lurker = {"ship": "void/standard", "name": "Lurker", "at": "F2", "arrives": 2, "ambush": True}
    content["sides"][1]["ships"] += [lurker, lurker | {"name": "Spare"}]
    player = Player.going_first(scenario_from(content), ("human", "turret"))
    assert not player.battle.view(0).each(Reinforcement)
    assert not player.battle.view(0).has("lurker", Hull)
    at_the_table(player)
    assert player.scene.position.has("lurker", Reinforcement)
    assert not player.click("View").click("Blue").scene.position.has("lurker", Reinforcement)
    player.click("Play on").wait().end_activation()
    assert player.battle.view(0).get("lurker", Position).hex.label(5) == "F2"


def test_the_replay_draws_what_was_amended_and_undone():
    player = at_the_table(void_duel().plain_activation()).click("Nebula").click("F2")
    player.click("Add a ship").click("Tramp").click("C3").click("Play on").wait()
    at_the_table(player).click("Go back").click("order 1").click("Play on").wait()
    assert not player.battle.view(0).has("tramp", Ship)
    at_the_table(player).click("Player 1").click("Officer").click("Play on").wait()
    player.click("Debrief").wait().click("Replay").wait()
    nebulae = set()
    for place in range(1, 30):
        player.scene.cursor.seek(place)
        nebulae.add(len(player.frame().scene.map.chart.nebulae))
    assert nebulae == {0, 1}
    assert "Referee: Tramp is added" in log(player)


def test_a_copy_from_the_lab_is_marked_and_earns_nothing():
    player = void_duel().key(pygame.K_l).wait().click("Play from here").wait()
    info = player.navigation.match.info
    assert (info.title, info.scenario) == ("Duel of equals (Lab copy)", "")


def meddle(referee, dice):
    view = referee.view
    ships = [it for it, _ in view.each(Ship) if on_map(view, it)]
    ship, where = dice.choice(ships), dice.choice(sorted(disc(ORIGIN, view.one(HexMap).radius)))
    control = dice.choice(referee.controls(ship))
    edits = [
        lambda: referee.move(ship, where),
        lambda: referee.turn(ship),
        lambda: referee.set(ship, control, dice.choice(control.values)),
        lambda: referee.paint(where, dice.choice([*Terrain, None])),
        lambda: referee.add(
            dice.face(2) - 1, dice.choice([*stock_ships(view.rules.id).values()]), where
        ),
        lambda: referee.remove(ship),
        lambda: referee.go_back(dice.choice(referee.earlier_orders[-12:])),
        lambda: referee.use_table_dice(dice.face(2) == 1),
    ]
    try:
        dice.choice(edits)()
    except ImpossibleError:
        return


@pytest.mark.parametrize("rulebook", BOOKS)
@settings(max_examples=3)
@given(seed=st.integers(0, 9999))
def test_a_battle_that_is_meddled_with_ends_saves_and_verifies(rulebook, seed):
    match = Match.begin(deploy(load_scenario(f"{rulebook}/random", seed)), ("human",) * 2, seed)
    dice, bots, meddled = Stream(f"referee:{seed}"), None, 0
    while not match.outcome:
        if meddled < 12 and dice.face(5) == 1:
            referee, bots, meddled = match.referee(), None, meddled + 1
            meddle(referee, dice)
            referee.hand_in()
            continue
        bots = bots or [make_bot("officer", seed, side) for side in (0, 1)]
        port = match.port(match.team_of(side := match.acting_side))
        port.give(decide(bots[side], port.view, side))
        while wanted := match.table_dice.wanted:
            match.table_dice.answer(dice.face(wanted.roll.dice.sides))
    match.close()
    record = read_battle(newest_first(Folder.REPLAYS)[0]).record
    assert first_difference(record) is None
    assert document(record, lambda letter: None).startswith(b"%PDF")
