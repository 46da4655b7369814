import pygame
import pytest

from game.lab.debrief import ShipRecord, debrief, luck
from game.ui.scenes.replay import ReplayScene
from systems.core.sliced_work import finish
from tests.support.battles import design, duel
from tests.support.void import meeting, starship
from tests.support.window import Player


def test_each_ships_record_and_the_turning_points():
    drill = duel(design(weapons=["blaster"] * 2), round_limit=1)
    drill.fire("a", "blaster-1", "b", 15, 5).fire("a", "blaster-2", "b", 1).finish_round()
    result = debrief(drill.battle.record())
    assert (result.service["a"], result.service["b"]) == (
        ShipRecord(2, 1, 4, 0),
        ShipRecord(taken=4),
    )
    assert [it.words for it in result.turning_points] == ["a blaster 1 → b: 4 damage, 1 absorbed"]


@pytest.mark.parametrize(
    ("rolls", "rolled", "verdict"), [((20, 8), 7, "ucky"), ((1,), 0, "Ordinary")]
)
def test_luck_is_what_was_rolled_against_what_was_expected(rolls, rolled, verdict):
    tally = finish(luck(duel().fire("a", "blaster", "b", *rolls).battle.record()))[0]
    # 45% of a d8 less 1, to within three standard errors of 30 samples.
    assert tally.expected == pytest.approx(0.45 * 3.5, abs=1.3)
    assert tally.rolled == rolled
    assert verdict in tally.verdict


def won_battle():
    player = Player.in_battle("modules/first-contact", ("human", "cadet:sniper"), seed=1)
    while "Debrief" not in player.spots():
        player.plain_activation()
    assert player.battle.outcome.winner == 0
    return player


def test_the_debrief_leads_to_the_replay_and_to_another_battle(monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    player = won_battle().click("Debrief").wait().click("Copy seed")
    assert copied == ["1"]
    assert "expected" in player.text()
    place = player.scene.debrief.turning_points[-1].place
    assert isinstance(player.click("Turning point 4").scene, ReplayScene)
    assert player.scene.cursor.place >= place > 1
    assert player.click("Back").click("Swap sides").navigation.match.players == (
        "cadet:sniper",
        "human",
    )


def test_a_win_is_recorded_against_its_opponent():
    won_battle()
    spot, _ = Player().click("Skirmish").spots()["First contact"]
    assert spot.tip.body == "Won against: cadet."


def test_damage_to_void_shields_counts():
    result = debrief(meeting().shoot(4).battle.record())
    assert (result.service["a"].dealt, result.service["b"].taken) == (4, 4)


def test_what_void_armour_stops_is_no_damage():
    drill = meeting(b=starship(quirks=["armour-plating"])).shoot(4)
    assert finish(luck(drill.battle.record()))[0].rolled == 4 - 1
