import json
import subprocess
import sys

import pytest

from components.hexes import Hex
from components.map import Position
from components.turns import Turn
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from game.match.match import Match
from game.network import guest as guests
from game.network.host import Host
from game.network.hosting_file import Spectators, hosting_for
from game.network.lines import Closed
from game.storage.folders import Folder, newest_first
from systems.attacks.firing import FireAll
from systems.core.what_if import on_activating
from systems.movement.moves import Move, routes
from tests.support.network import Party


@pytest.fixture
def party(monkeypatch):
    monkeypatch.setattr(guests, "RETRY_SECONDS", 0.02)
    with Party() as party:
        yield party


def locally(scenario, seed):
    battle = Battle.begin(deploy(load_scenario(scenario, seed)), seed)
    play_out(battle, [make_bot("officer", seed, side) for side in (0, 1)])
    return battle


def first_to_act(party, host):
    side = host.match.acting_side
    guest = party.guest(host.invitation(side))
    return guest, ("meridian", "vagrant")[side]


def a_move(guest, ship):
    route = next(iter(routes(on_activating(guest.own_port.view, ship), ship).values()))
    return Move(ship, route.path, route.facing)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_battle_goes_as_it_does_locally_and_everyone_has_the_replay(party, rulebook, home):
    host = party.host(f"{rulebook}/duel", seed=3)
    seated = [party.guest(host.invitation(side)) for side in (0, 1)]
    party.play_out(seated, 3)
    party.until(lambda: host.finished)
    for guest in seated:
        assert [it.order for it in guest.record().journal[1:]] == [
            it for _, it in locally(f"{rulebook}/duel", 3).orders
        ]
        assert guest.own_port.reports == guest.record().told(guest.own_port.team)
    secrets = [*host.hosting.seats, "PRIVATE KEY"]
    party.drop(host)
    replays = newest_first(Folder.REPLAYS)
    assert len(replays) == 3
    assert not [it for it in secrets for file in replays if it in file.read_text()]
    assert not newest_first(Folder.AUTOSAVES, Folder.HOSTING)


def test_undo_holds_until_a_die_is_rolled_and_the_enemy_sees_it(party):
    host = party.host()
    guest, ship = first_to_act(party, host)
    enemy, start = (
        party.guest(host.invitation(1 - guest.people[0])),
        guest.own_port.view.get(ship, Position),
    )
    party.give(guest, a_move(guest, ship))
    party.until(lambda: enemy.own_port.view.get(ship, Position) != start)
    guest.own_port.undo()
    party.until(
        lambda: enemy.own_port.view.get(ship, Position) == start and not guest.own_port.waiting
    )
    assert not party.give(guest, FireAll(ship, ({"meridian", "vagrant"} - {ship}).pop()))
    assert not guest.own_port.can_undo


@pytest.mark.parametrize("heard", [False, True])
def test_an_order_in_flight_is_played_once_when_the_host_stops_and_resumes(party, heard):
    host = party.host()
    guest, ship = first_to_act(party, host)
    guest.own_port.give(move := a_move(guest, ship))
    while heard and not host.match._battle.orders:
        host.attend(0.01)
    path, invitation = host.match.autosave.path, host.invitation(0)
    party.drop(host)
    closed = []
    while not closed:  # any answer is lost on the way
        closed = [it for it in guest._exchange.arrivals(1) if isinstance(it.content, Closed)]
    guest._exchange._deliver(*closed)
    host = party.add(Host(Match.resume(path), hosting_for(path, None, None, None)))
    assert host.invitation(0) == invitation
    party.until(lambda: not guest.own_port.waiting)
    assert [it for _, it in host.match._battle.orders][1:] == [move]
    assert guest.own_port.view.get(ship, Position).hex == move.path[-1]


def test_an_empty_seat_goes_to_a_bot_and_its_invitation_stops_working(party):
    host = party.host()
    guest = party.guest(host.invitation(0))
    host.match.reseat(["remote", "officer"])
    assert "no seat" in party.guest(host.invitation(1)).failure
    party.play_out([guest], 1)
    assert guest.outcome == locally("void/duel", 1).outcome


def test_spectators_see_what_the_host_allows(party):
    host = party.host("modules/shadows")
    seen = []
    for team in (0, None):
        host.admit_spectators(terms := Spectators(team=team))
        seen.append(party.guest(host.hosting.invitation(terms.secret)))
    party.until(lambda: seen[0].failure)
    ours, all_of_it = ({*it.own_port.view.contents()} for it in seen)
    assert ours == {*host.match._battle.view(0).contents()}
    assert all_of_it == {*host.match._battle.snapshot().contents} != ours
    seen[1].say(None, "It is at F5")
    party.until(lambda: seen[1].failure)
    assert not host.said


def test_a_guests_order_waits_for_the_referee_and_is_refused_if_things_have_changed(party):
    host = party.host()
    guest, ship = first_to_act(party, host)
    host.paused, referee = True, host.match.referee()
    party.until(lambda: guest.roster.paused)
    guest.own_port.give(a_move(guest, ship))
    referee.move(ship, Hex(0, 4))
    referee.hand_in()
    host.paused = False
    party.until(lambda: not guest.own_port.waiting)
    assert guest.own_port.refusal == "The battle has moved on"
    assert guest.own_port.view.get(ship, Position).hex == Hex(0, 4)


def test_the_commands_play_a_battle_between_processes(tmp_path, voidhelm):
    words = "host void/duel --players officer,remote --listen 127.0.0.1 --port 0 --seed 5"
    words += " --no-window --json"
    command = [sys.executable, "-c", "from game.cli.main import main; main()", *words.split()]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as host:
        try:
            result = voidhelm("join --bot officer --json", host.stderr.readline().strip()).json
            assert json.loads(host.communicate(timeout=30)[0]) == result
        finally:
            host.kill()
    local = locally("void/duel", 5)
    winner = local.setting.team_name(local.outcome.winner)
    assert result == {"winner": winner, "rounds": local.view(0).one(Turn).round}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("host void/duel --no-window --players human,remote", "nobody can play here"),
        ("host void/duel --no-window --players officer,officer", "at least one remote"),
        ("host void/duel --no-window --listen a/b", "is not an address"),
        ("join hello --bot officer", "not an invitation"),
    ],
)
def test_bad_input_is_named(voidhelm, words, cause):
    assert cause in voidhelm(words).complaint
    assert not newest_first(Folder.AUTOSAVES)


def test_guests_are_told_once_if_the_host_cannot_save(party, monkeypatch):
    host = party.host()
    guest, _ = first_to_act(party, host)
    monkeypatch.setattr(type(host.match.autosave), "problem", "/home/me: full", raising=False)
    vars(host.match.autosave).pop("problem", None)
    party.until(lambda: guest.said)
    host.attend()
    (warning,) = host.said
    assert "cannot be saved" in guest.said[0].words
    assert "/home" not in warning.words
