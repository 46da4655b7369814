"""Real messages, each with one thing changed, fed to a real host and a real guest."""

import json
from random import Random
from unittest.mock import patch

from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.verification import first_difference
from game.network.guest import Guest
from game.network.invitations import Invitation
from game.network.lines import Arrival, Exchange
from game.network.messages import Hello, Ping, Request, Say
from game.storage.codec import tagged
from tests.support.network import Party, mutated


class Wire:
    """In place of a socket."""

    def __init__(self, host):
        self._host, self.heard, self.closed = host, [], None

    def send(self, text):
        self.heard.append(text)

    def close(self, reason="", final=False):
        self.closed = reason

    def taken(self):
        return

    def say(self, text):
        self._host._exchange._deliver(Arrival(self, text))
        self._host.attend()
        while self._host.match.autosave.busy:
            self._host.attend(0.001)
        self._host.attend()
        return self

    def sit(self, side):
        return self.say(Hello(secret=self._host.hosting.seats[side], name="Wire").as_text())


def fuzz_host(rulebook, seed, orders):
    """Returns how many changed messages were sent."""
    chaos, sent = Random(seed), 0
    with Party() as party:
        host = party.host(f"{rulebook}/duel", seed=seed)
        match = host.match
        bots = [make_bot("random", seed, side) for side in (0, 1)]
        for _ in range(orders):
            if match.outcome:
                break
            port = match.side_port(side := match.acting_side)
            order = decide(bots[side], port.view, side)
            place = {"orders": len(port.own_orders()), "reports_seen": len(port.reports)}
            true = Request(order=tagged(order), **place).as_text()
            samples = [true] * 6 + [Say(words="Hi").as_text(), Ping(q=0, r=0).as_text()]
            samples.append(Hello(secret="00", name="Wire").as_text())
            for _ in range(8):
                seat, before = chaos.choice((0, 1)), len(match._battle.journal)
                Wire(host).sit(seat).say(
                    json.dumps(mutated(json.loads(chaos.choice(samples)), chaos))
                )
                assert {it.side for it in match._battle.journal[before:]} <= {seat}
                sent += 1
            Wire(host).sit(side).say(true)
        assert first_difference(match._battle.record()) is None
        return sent


def transcript(rulebook, seed):
    """All that one seat is told of a whole battle."""
    with Party() as party:
        host = party.host(f"{rulebook}/duel", seed=seed)
        wire, match = Wire(host).sit(0), host.match
        host.say(1, "Hello")
        bots = [make_bot("officer", seed, side) for side in (0, 1)]
        while not match.outcome:
            port = match.side_port(side := match.acting_side)
            port.give(decide(bots[side], port.view, side))
            match.autosave.wait()
            host.attend()
        return wire.heard


def fuzz_guest(heard, chaos):
    """It takes the message or says why not, and never raises. True if it refused."""
    with patch.object(Exchange, "dial"):
        guest = Guest(Invitation("127.0.0.1", 1, b"", b""), "Ann")
    try:
        place = chaos.choice([0, 1, 2, 3, chaos.randrange(len(heard)), len(heard) - 1])
        for text in (
            *heard[:place],
            json.dumps(mutated(json.loads(heard[place]), chaos)),
            *heard[place + 1 : place + 4],
        ):
            guest._exchange._deliver(Arrival(None, text))
        guest.attend()
        return bool(guest.failure)
    finally:
        guest.close()
