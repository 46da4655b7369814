"""Hosts and guests in one process, over the loopback address."""

import socket
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from game.match.match import Match
from game.network.certificates import guest_context
from game.network.guest import Guest
from game.network.host import Host
from game.network.hosting_file import LOOPBACK, Hosting
from game.network.messages import Hello

PATIENCE_SECONDS = 30


class Party:
    """Whatever it starts, it attends to and closes."""

    def __init__(self):
        self.members = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for member in reversed(self.members):
            member.close()

    def add(self, member):
        self.members.append(member)
        return member

    def drop(self, member, **how):
        self.members.remove(member)
        member.close(**how)

    def host(self, scenario="void/duel", players=("remote", "remote"), seed=1):
        scenario = load_scenario(scenario, seed) if isinstance(scenario, str) else scenario
        match = Match.begin(deploy(scenario), players, seed)
        return self.add(Host(match, Hosting(listen=LOOPBACK, port=0)))

    def guest(self, invitation, name="Ann"):
        guest = self.add(Guest(invitation, name))
        self.until(lambda: guest.seated or guest.failure)
        return guest

    def until(self, done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            assert time.monotonic() < deadline, "it never came about"
            for member in self.members:
                member.attend(0.001)

    def give(self, guest, order):
        guest.own_port.give(order)
        self.until(lambda: guest.failure or not guest.own_port.waiting)
        return guest.own_port.refusal

    def play_out(self, guests, seed, player="officer", between=lambda: None):
        bots = {it: make_bot(player, seed, it.people[0]) for it in guests}
        while True:
            self.until(
                lambda: (
                    all(it.outcome for it in guests)
                    or any(it.acting_side is not None for it in guests)
                )
            )
            if not (acting := [it for it in guests if it.acting_side is not None]):
                return
            guest = acting[0]
            assert not self.give(guest, decide(bots[guest], guest.own_port.view, guest.people[0]))
            between()


class Stranger:
    """A raw line to a host, which says whatever it is told to."""

    def __init__(self, party, invitation):
        self._party, self.heard, self.closed = party, [], None
        self._hello = Hello(secret=invitation.secret.hex(), name="Raw").as_text()
        reached = socket.create_connection((LOOPBACK, invitation.port))
        self._open = ExitStack()
        self.line = self._open.enter_context(
            connect("wss://voidhelm/", sock=reached, ssl=guest_context(), max_size=None, proxy=None)
        )
        party.add(self)

    def hello(self):
        self.send(self._hello)
        self._party.until(lambda: self.closed or any('"may_act"' in it for it in self.heard))
        return self

    def send(self, text):
        with suppress(ConnectionClosed):
            self.line.send(text)

    def attend(self, seconds):
        try:
            while True:
                self.heard.append(self.line.recv(timeout=seconds))
        except TimeoutError:
            return
        except ConnectionClosed as error:
            self.closed = error.rcvd

    def refusal(self):
        self._party.until(lambda: self.closed)
        return self.closed.reason

    def close(self):
        self._open.close()


def mutated(plain, chaos):
    """JSON with one value changed, added or taken out."""
    if isinstance(plain, dict | list) and plain and chaos.random() < 0.9:
        copy = plain.copy()
        key = chaos.choice([*copy] if isinstance(copy, dict) else range(len(copy)))
        if chaos.random() < 0.1:
            del copy[key]
        else:
            copy[key] = mutated(copy[key], chaos)
        return copy
    odd = [
        None,
        -1,
        0,
        1,
        7,
        10**30,
        1.5,
        float("nan"),
        "",
        "battle",
        "x" * 300,
        "\ud800",
        "\0",
        [],
        {},
        True,
    ]
    return chaos.choice(
        [*odd, "meridian", "vagrant", "vagrant/guns", "Amendment", "Concede", [plain], {"a": plain}]
    )
