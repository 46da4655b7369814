import pygame
import pytest

from components.map import Position
from game.ai.bot import ready_ships
from game.catalog.library import load_scenario
from game.network import hosting_file
from game.network.hosting_file import Spectators
from game.network.invitations import Invitation
from game.ui import sound
from systems.rounds.activations import Activate, EndActivation
from tests.support.network import Party
from tests.support.window import Player, text_faults


class AtTheWindow:
    """Lets a `Party` keep the window's frames going."""

    def __init__(self, player):
        self.player = player

    def attend(self, seconds):
        self.player.frame(seconds=0.1)

    def close(self):
        self.player.navigation.put_away()


@pytest.fixture
def party(monkeypatch):
    clipboard = [""]
    monkeypatch.setattr(hosting_file, "home_network_address", lambda: hosting_file.LOOPBACK)
    monkeypatch.setattr(hosting_file, "USUAL_PORT", 0)
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    with Party() as party:
        yield party


def joined(party, host, side):
    pygame.scrap.put_text(host.invitation(side).word)
    player = party.add(AtTheWindow(Player())).player.click("Host or join")
    player.click("Your name").type("<b>Zoë</b>").key(pygame.K_RETURN)
    player.click("Paste the invitation").click("Join")
    party.until(lambda: hasattr(player.scene, "playback"))
    return player.instantly()


def test_a_guest_plays_a_whole_battle_on_screen_and_has_the_review(party, monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "play", heard.append)
    host = party.host("void/duel", ("remote", "officer"))
    player = joined(party, host, 0)
    assert host.roster.seats[0].name == "<b>Zoë</b>"

    def ready():
        party.until(lambda: player.scene.picker.options or player.scene.over)
        return player.scene.picker.options

    start = ready().view.get("meridian", Position)
    player.click(next(iter(ready().routes)))
    assert ready().view.get("meridian", Position) != start
    player.key(pygame.K_z)
    assert ready().view.get("meridian", Position) == start
    while ready():
        assert not text_faults(player.scene)
        if player.scene.picker.options.good_shot_unused():
            player.click("vagrant")
        if ready() and "Go back" in player.click("End activation").spots():
            player.click("Pass" if "Pass" in player.spots() else "End activation")
    party.until(lambda: "Debrief" in player.spots())
    assert heard.count("turn") > 1
    player.click("Debrief")
    party.until(lambda: not player.scene.restless)
    assert "CHANCE TO WIN" in player.text()


def test_a_battle_under_way_is_hosted_with_secret_dice_and_chat(party):
    player = party.add(AtTheWindow(Player.in_battle("void/duel"))).player.plain_activation()
    place = player.battle.view(0).get("meridian", Position)
    player.key(pygame.K_ESCAPE).click("Invite")
    assert not text_faults(player.scene)
    assert player.navigation.network.conversation is None
    player.click("Listen").click("Spectators see").click("Everything").click("Copy 2")
    assert "Listening on 127.0.0.1:" in player.text()
    guest = party.guest(Invitation.read(pygame.scrap.get_text()))
    party.until(lambda: "Ann is here" in player.text())
    assert not text_faults(player.scene)
    assert player.battle.seed > 10**20
    assert guest.own_port.view.get("meridian", Position) == place
    player.click("To the battle").click("Chat").type("Good luck").key(pygame.K_RETURN)
    player.click("Ping").click("vagrant")
    guest.say(1, "{0} %s <i>")
    party.until(lambda: "Ann: {0} %s <i>" in player.text() and len(guest.said) == 3)
    assert {(it.words, it.at is None) for it in guest.said if it.side == 0} == {
        ("Good luck", True),
        ("Here", False),
    }
    player.key(pygame.K_ESCAPE).click("Referee").click("Referee")
    party.until(lambda: guest.roster.paused)
    player.click("Play on")
    party.until(lambda: not guest.roster.paused)
    player.key(pygame.K_ESCAPE).click("Main menu").click("Continue")
    assert player.navigation.network.conversation is None
    party.until(lambda: guest.trouble)
    player.click("Listen")
    party.until(lambda: not guest.trouble)


def test_a_guest_is_briefed_and_an_ally_elsewhere_may_act_first(party):
    player = party.add(AtTheWindow(Player())).player
    player.navigation.battle(
        load_scenario("flotilla/convoy"), ["human", "remote", "remote", "cadet"]
    )
    player.click("Listen").click("Copy 2").click("To the battle").instantly()
    guest = party.guest(Invitation.read(pygame.scrap.get_text()))
    assert guest.own_port.welcome.briefing == load_scenario("flotilla/convoy").plan.briefing
    party.until(lambda: player.scene.picker.options and guest.acting_side == 1)
    stale = EndActivation(player.scene.picker.options.ship)
    theirs = ready_ships(guest.own_port.view, 1)[0]
    assert not party.give(guest, Activate(theirs))
    player.scene.picker.give(stale)
    assert player.battle.orders[-1] == (1, Activate(theirs))


def test_a_scenario_is_hosted_from_the_menu_and_a_failed_join_says_why(party):
    player = (
        party.add(AtTheWindow(Player()))
        .player.click("Host or join")
        .click("Choose a battle to host")
    )
    player.click("Start battle").click("Listen").click("Copy 2").click("Give seat 2").click("Cadet")
    assert player.navigation.match.players == ("human", "cadet")
    player.click("To the battle").key(pygame.K_ESCAPE).key(pygame.K_ESCAPE)
    player.navigation.menu()
    player.click("Host or join").click("Paste the invitation").click("Join")
    party.until(lambda: "Nothing answers at 127.0.0.1" in player.text())
    assert not text_faults(player.scene)


def test_a_spectator_watches_everything_to_the_end(party):
    host = party.host("modules/shadows", ("officer", "officer"))
    host.admit_spectators(terms := Spectators(team=None))
    player = party.add(AtTheWindow(Player())).player
    player.navigation.network.join(host.hosting.invitation(terms.secret))
    party.until(lambda: hasattr(player.scene, "playback"))
    assert not player.instantly().enabled("Chat")
    assert not player.key(pygame.K_ESCAPE).enabled("Concede")
    player.click("Resume")
    party.until(lambda: "Debrief" in player.spots())
    assert player.scene.all_seeing
