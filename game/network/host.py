"""A match with guests: who has come, what each is told, and what each may do."""

import hmac
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from components.hexes import Hex
from game.ai.by_name import REMOTE
from game.ai.own_bot import saved_name
from game.battle.record import in_order
from game.match.match import Match
from game.match.port import AllSeeingPort, LocalPort
from game.network import messages
from game.network.certificates import host_context
from game.network.conversation import Conversation
from game.network.guest_orders import refusal_of
from game.network.hosting_file import Hosting, Spectators, delete_hosting, write_hosting
from game.network.invitations import Invitation, NetworkError
from game.network.lines import Closed, Exchange, Line
from game.network.messages import (
    FromGuest,
    Hello,
    News,
    Ping,
    ReplayPart,
    Request,
    Roster,
    Said,
    Say,
    Seated,
    SeatState,
    Thanks,
    Welcome,
)
from game.storage.codec import decode_order, plain_change, plain_report
from game.storage.disk import StorageError
from game.storage.settings import MOST_NAME
from game.storage.versioned_json import UNREADABLE
from systems.core.events import Report, shared_start

MOST_SPECTATORS = 8
_REPORTS_A_MESSAGE = 200
_REPLAY_PART = 1_000_000  # letters


@dataclass(eq=False)
class _Guest:
    line: Line
    name: str
    side: int | None
    port: LocalPort
    sent: list[Report] = field(default_factory=list)
    seat: SeatState | None = None
    roster: Roster | None = None
    request: Request | None = None  # that waits to be dealt with
    answer: tuple[str | None] | None = None  # that is owed: a refusal, or None
    has_replay: bool = False
    allowance: float = messages.BURST
    heard_at: float = field(default_factory=time.monotonic)

    def spend(self, cost: float) -> None:
        now = time.monotonic()
        earned = self.allowance + messages.A_SECOND * (now - self.heard_at)
        self.allowance, self.heard_at = min(messages.BURST, earned) - cost, now
        if self.allowance < 0:
            raise NetworkError("Too many messages were sent too quickly")


class Host(Conversation):
    def __init__(
        self, match: Match, hosting: Hosting, wake: Callable[[], None] = lambda: None
    ) -> None:
        """It listens from now until it is closed."""
        super().__init__()
        self.match, self.hosting = match, hosting
        self._guests: dict[Line, _Guest] = {}
        self._refused: set[Line] = set()
        self._thanked: set[int | None] = set()
        self._unsaved = False
        match.autosave.outlasts_battle = True
        context = host_context(write_hosting(match.autosave.path, hosting))
        self._exchange = Exchange(wake)
        try:
            hosting.port = self._exchange.listen(hosting.listen, hosting.port, context)
            write_hosting(match.autosave.path, hosting)
        except (NetworkError, StorageError):
            self._exchange.stop()
            raise
        match.autosave.wait()
        self._tell_everyone()

    def invitation(self, side: int) -> Invitation:
        return self.hosting.invitation(self.hosting.seats[side])

    def admit_spectators(self, spectators: Spectators | None) -> None:
        """Those who came on other terms must go."""
        self.hosting.spectators = spectators
        write_hosting(self.match.autosave.path, self.hosting)
        for guest in [it for it in self._guests.values() if it.side is None]:
            self._refuse(guest.line, "The host has changed what spectators may see")

    @property
    def finished(self) -> bool:
        """Whether the battle is over, and each guest has had the replay."""
        return self.match.outcome is not None and {*self.match.guests} <= self._thanked

    @property
    def busy(self) -> bool:
        return self.match.autosave.busy or (self.match.bot_to_act and not self.paused)

    def attend(self, seconds: float = 0) -> None:
        for line, content in self._exchange.arrivals(seconds):
            if line and isinstance(content, Closed):
                self._guests.pop(line, None)
                self._refused.discard(line)
            elif line and isinstance(content, str | bytes) and line not in self._refused:
                try:
                    self._hear(line, messages.from_guest(content))
                except NetworkError as error:
                    self._refuse(line, str(error))
        for guest in [*self._guests.values()]:
            if guest.side is not None and self.match.players[guest.side] != REMOTE:
                self._refuse(guest.line, "The host has given your seat to another player")
            elif guest.request and not (self.paused or self.match.table_dice.wanted):
                self._carry_out(guest, guest.request)
        self._warn_if_unsaved()
        self._tell_everyone()
        if not (self.paused or self.match.table_dice.wanted):
            self.match.let_bots_play(may_order=True)

    def _warn_if_unsaved(self) -> None:
        """Play goes on. The reason may name the host's files, so it is not sent."""
        unsaved = bool(self.match.autosave.problem)
        if unsaved and not self._unsaved:
            self.say(
                None, "The battle cannot be saved here. If I stop, the latest orders may be lost."
            )
        self._unsaved = unsaved

    def _refuse(self, line: Line, reason: str) -> None:
        self._guests.pop(line, None)
        self._refused.add(line)
        line.close(reason, final=True)

    def _hear(self, line: Line, message: FromGuest) -> None:
        guest = self._guests.get(line)
        if guest is None and isinstance(message, Hello):
            self._seat(line, message)
            return
        if guest is None or isinstance(message, Hello):
            raise NetworkError("A message came out of turn")
        guest.spend(messages.CHAT_COST if isinstance(message, Say | Ping) else 1)
        if isinstance(message, Thanks):
            self._thanked |= {guest.side} if guest.has_replay else set()
        elif guest.side is None:
            raise NetworkError("A spectator can only watch")
        elif isinstance(message, Say):
            self._announce(Said(side=guest.side, name=guest.name, words=message.words))
        elif isinstance(message, Ping):
            self._announce(Said(side=guest.side, name=guest.name, at=(message.q, message.r)))
        elif guest.request or guest.answer:
            raise NetworkError("An order came before the last was answered")
        else:
            guest.request = message

    def _seat(self, line: Line, hello: Hello) -> None:
        def fits(secret: str) -> bool:
            return hmac.compare_digest(hello.secret.encode(errors="replace"), secret.encode())

        side = next((it for it in self.match.guests if fits(self.hosting.seats[it])), None)
        watching = self.hosting.spectators
        if side is not None:
            port = self.match.side_port(side)
            for earlier in [it for it in self._guests.values() if it.side == side]:
                self._refuse(earlier.line, "Your seat has been taken from another computer")
        elif not (watching and fits(watching.secret)):
            raise NetworkError("The host has no seat for this invitation")
        elif sum(it.side is None for it in self._guests.values()) >= MOST_SPECTATORS:
            raise NetworkError(f"The host has {MOST_SPECTATORS} spectators already")
        else:
            port = self.match.spectator_port(watching.team)
        self._guests[line] = _Guest(line, hello.name, side, port)
        known = [plain_change(it) for it in in_order(port.opening)]
        everything = isinstance(port, AllSeeingPort)
        line.send(
            Welcome(
                side=side,
                team=port.team,
                all_seeing=everything,
                briefing=self.hosting.briefing[: messages.MOST_BRIEFING],
                opening=known,
            ).as_text()
        )
        for said in (it for it in self.said if it.at is None):
            line.send(said.as_text())

    def _carry_out(self, guest: _Guest, request: Request) -> None:
        port, guest.request = guest.port, None
        assert guest.side is not None
        if (request.orders, request.reports_seen) != (len(port.own_orders()), len(port.reports)):
            guest.answer = ("The battle has moved on",)
        elif not self.match.may_act(guest.side):
            guest.answer = ("It is not your turn",)
        elif request.order is None:
            guest.answer = (None if port.can_undo else "There is nothing to take back",)
            if port.can_undo:
                port.undo()
        else:
            try:
                order = decode_order(request.order)
            except UNREADABLE:
                self._refuse(guest.line, "A message was malformed")
                return
            guest.answer = (refusal := refusal_of(port, order),)
            if not refusal:
                port.give(order)
                guest.allowance += 1
        self.match.autosave.wait()

    def _tell_everyone(self) -> None:
        """Nobody hears of an order until it is saved, so a crash cannot take back what was seen."""
        names = {it.side: it.name for it in self._guests.values()}
        self.roster = Roster(
            seats=tuple(
                Seated(player=saved_name(it), name=names.get(n))
                for n, it in enumerate(self.match.players)
            ),
            spectators=sum(it.side is None for it in self._guests.values()),
            paused=self.paused,
        )
        for guest in () if self.match.autosave.busy else self._guests.values():
            if guest.roster != self.roster:
                guest.roster = self.roster
                guest.line.send(self.roster.as_text())
            self._send_news(guest)
            if self.match.outcome and not guest.has_replay:
                self._send_replay(guest)

    def _send_news(self, guest: _Guest) -> None:
        port, reports = guest.port, guest.port.reports
        acts = guest.side is not None and self.match.may_act(guest.side)
        seat = SeatState(
            may_act=acts, can_undo=acts and port.can_undo, own_orders=tuple(port.own_orders())
        )
        kept = shared_start(guest.sent, reports)
        if kept == len(guest.sent) == len(reports) and seat == guest.seat and not guest.answer:
            return
        guest.sent[kept:] = reports[kept:]
        for first in range(kept, len(reports) + 1, _REPORTS_A_MESSAGE):
            some = [plain_report(it) for it in reports[first : first + _REPORTS_A_MESSAGE]]
            news = News(kept=first, reports=some)
            if len(some) < _REPORTS_A_MESSAGE:
                refusal = guest.answer and guest.answer[0]
                answer = {
                    "answers": bool(guest.answer),
                    "refusal": refusal and refusal[: messages.MOST_CHAT],
                }
                news = news.model_copy(update={"seat": seat} | answer)
            guest.line.send(news.as_text())
        guest.seat, guest.answer = seat, None

    def _send_replay(self, guest: _Guest) -> None:
        text, guest.has_replay = self.match.replay_for(guest.side).decode(), True
        for first in range(0, len(text), _REPLAY_PART):
            end = first + _REPLAY_PART
            guest.line.send(ReplayPart(text=text[first:end], last=end >= len(text)).as_text())

    def _announce(self, said: Said) -> None:
        self.said.append(said)
        for guest in self._guests.values():
            guest.line.send(said.as_text())

    def _own_name(self, side: int | None) -> str:
        return "Host" if side is None else self.match.info.sides[side].name[:MOST_NAME]

    def say(self, side: int | None, words: str) -> None:
        self._announce(Said(side=side, name=self._own_name(side), words=words))

    def ping(self, side: int | None, where: Hex) -> None:
        self._announce(Said(side=side, name=self._own_name(side), at=(where.q, where.r)))

    def close(self, keep: bool = False) -> None:
        """A battle that is over is forgotten, unless it is kept for a guest with no replay."""
        self.match.autosave.wait()
        self._tell_everyone()
        self._exchange.stop("The host has stopped for now")
        self.match.close()
        if self.match.outcome and not (keep or self.match.autosave.problem):
            with suppress(StorageError):
                self.match.autosave.discard()
                delete_hosting(self.match.autosave.path)
