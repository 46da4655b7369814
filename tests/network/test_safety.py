import os
import socket
from dataclasses import replace
from random import Random

import pytest

from components.hexes import Hex
from components.hull import Hull
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.match.match import Match
from game.network import lines
from game.network.host import Host
from game.network.hosting_file import LOOPBACK, Hosting
from game.network.invitations import Invitation, NetworkError
from game.network.messages import MOST_GUEST_BYTES, Hello, Say
from game.storage.folders import Folder
from systems.core.what_if import on_activating
from systems.movement.moves import Move, routes
from systems.rounds.activations import Activate, EndActivation
from systems.rounds.amendments import Amendment
from tests.support.battles import scenario
from tests.support.fuzzing import Wire, fuzz_guest, fuzz_host, transcript
from tests.support.network import Party, Stranger


@pytest.fixture
def party():
    with Party() as party:
        yield party


def test_an_invitation_reads_the_same_as_people_paste_it():
    invitation = Invitation("fe80::1", 47350, bytes(range(32)), bytes(range(16)))
    word = invitation.word
    for text in (
        word,
        f'"{word}".',
        word.upper(),
        f"Join me: {word[:40]}\r\n> {word[40:]} see you",
    ):
        assert Invitation.read(text) == invitation
    for text in (word[:-3], word[:20] + "7" + word[21:]):
        with pytest.raises(NetworkError, match="damaged or cut short"):
            Invitation.read(text)
    assert "secret" not in repr(invitation) + repr(Hello(secret="00", name="Ann"))


def test_a_wrong_secret_gets_no_seat_and_learns_nothing(party):
    host = party.host()
    stranger = Stranger(party, replace(host.invitation(0), secret=bytes(16))).hello()
    assert (stranger.refusal(), stranger.heard) == ("The host has no seat for this invitation", [])


def test_a_failed_join_names_the_step_and_an_impostor_hears_no_secret(party, monkeypatch):
    true, impostor, heard = party.host(), party.host(), []
    monkeypatch.setattr(impostor, "_hear", lambda *said: heard.append(said))
    moved = replace(true.invitation(0), port=impostor.hosting.port)
    assert "is not the one that made this invitation" in party.guest(moved).failure
    assert not heard
    party.drop(impostor)
    assert "Nothing answers at 127.0.0.1" in party.guest(moved).failure
    monkeypatch.setattr(lines, "HELLO_SECONDS", 0.2)
    with socket.create_server((LOOPBACK, 0)) as mute:
        assert (
            "not a Voidhelm host" in party.guest(replace(moved, port=mute.getsockname()[1])).failure
        )


def test_it_listens_only_where_it_says_and_keeps_its_secrets_to_itself(party):
    host = party.host()
    assert [it.getsockname()[0] for it in host._exchange._server.sockets] == [LOOPBACK]
    if os.name == "posix":
        assert {it.stat().st_mode & 0o777 for it in Folder.HOSTING.path.iterdir()} == {0o600}
    with pytest.raises(NetworkError, match="Cannot listen on 127"):
        Host(host.match, Hosting(listen=LOOPBACK, port=host.hosting.port))


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["{"], "malformed"),
        ([b"\xff\x00"], "malformed"),
        (["[" * 9000], "malformed"),
        (['{"kind": "say", "words": "a\\u001b[2J"}'], "malformed"),
        (['{"kind": "hello", "protocol": 99}'], "different versions"),
        (["x" * (MOST_GUEST_BYTES + 1)], "exceeds limit"),
        ([Say(words="Spam").as_text()] * 30, "too quickly"),
    ],
)
def test_a_bad_message_is_refused_and_the_battle_goes_on(party, texts, cause):
    host = party.host()
    stranger = Stranger(party, host.invitation(0)).hello()
    for text in texts:
        stranger.send(text)
    assert cause in stranger.refusal()
    guest = party.guest(host.invitation(side := host.match.acting_side))
    assert not party.give(guest, EndActivation(("meridian", "vagrant")[side]))


def test_a_silent_line_is_closed(party, monkeypatch):
    monkeypatch.setattr(lines, "HELLO_SECONDS", 0.2)
    assert "too slow" in Stranger(party, party.host().invitation(0)).refusal()


def test_a_seat_gives_only_its_own_legal_orders(party):
    host = party.host()
    side, ships = host.match.acting_side, ("meridian", "vagrant")
    ours, theirs = (party.guest(host.invitation(it)) for it in (side, 1 - side))
    assert party.give(theirs, Activate(ships[side])) == "It is not your turn"
    assert party.give(ours, Activate(ships[1 - side])) == "That is not your ship"
    assert party.give(ours, Move(ships[side], (Hex(0, 0),), 0)) == "A path goes from hex to hex"
    assert party.give(ours, Amendment(ships[side], ())) == "This rulebook has no such order"
    assert not host.match._battle.orders


def told_to_the_seeker(party, ship, lair, hull, moves):
    """The other team lurks in a nebula, and moves about in it."""
    cloud = [(q, r) for q in (3, 4, 5) for r in (-4, -3, -2)]
    plan = scenario([("seeker", ship, (-4, 2))], [("lurker", ship, lair)], nebulae=cloud)
    contents = [
        it._replace(value=replace(it.value, points=hull)) if it[:2] == ("lurker", Hull) else it
        for it in deploy(plan)
    ]
    host = party.add(
        Host(Match.begin(contents, ("remote",) * 2, 1), Hosting(listen=LOOPBACK, port=0))
    )
    wire, match = Wire(host).sit(0), host.match
    for _ in range(4):
        port = match.side_port(side := match.acting_side)
        name = ("seeker", "lurker")[side]
        steps = [Activate(name)]
        if side:
            ways = routes(on_activating(port.view, name), name).values()
            inside = (it for it in ways if moves and all(tuple(step) in cloud for step in it.path))
            steps += [Move(name, it.path, it.facing) for it in inside][:1]
        for order in (*steps, EndActivation(name)):
            port.give(order)
            match.autosave.wait()
            host.attend()
    return wire.heard


@pytest.mark.parametrize(
    "ship", ["modules/raider", "flotilla/mule", "void/standard", "solar/corsair"]
)
def test_changing_a_hidden_thing_changes_nothing_that_the_other_team_is_sent(party, ship):
    first = told_to_the_seeker(party, ship, (4, -3), 5, False)
    assert first == told_to_the_seeker(party, ship, (5, -4), 2, True)
    assert first != told_to_the_seeker(party, ship, (2, -1), 5, False)[: len(first)]


@pytest.mark.parametrize("rulebook", BOOKS)
def test_changed_messages_harm_neither_end(rulebook):
    assert fuzz_host(rulebook, 1, orders=12)
    heard, chaos = transcript(rulebook, 1), Random(1)
    assert sum(fuzz_guest(heard, chaos) for _ in range(40))
