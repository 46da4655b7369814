"""A seat at a battle that another computer hosts. Once it has been seated, it keeps coming back."""

from collections.abc import Callable

from components.hexes import Hex
from components.identity import BATTLE, BattleInfo
from components.turns import Turn
from components.victory import Outcome
from game.ai.by_name import HUMAN, REMOTE
from game.battle.record import Record
from game.match.port import Port
from game.match.seating import Seating
from game.network import messages
from game.network.conversation import Conversation
from game.network.guest_port import GuestPort
from game.network.invitations import Invitation, NetworkError
from game.network.lines import Closed, Exchange, Line
from game.network.messages import (
    FromHost,
    Hello,
    Message,
    News,
    Ping,
    Roster,
    Said,
    Say,
    Thanks,
    Welcome,
)
from game.storage.autosave import Saving
from game.storage.battle_file import battle_from
from game.storage.disk import StorageError, replace_file
from game.storage.folders import Folder
from game.storage.versioned_json import MOST_BYTES, UNREADABLE

RETRY_SECONDS = 1.0
_MOST_RECEIVED = 3 * MOST_BYTES  # over one line: a battle's news and its replay


class Guest(Conversation, Seating):
    def __init__(
        self, invitation: Invitation, name: str, wake: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__()
        self._hello = Hello(secret=invitation.secret.hex(), name=name)
        self._invitation, self._exchange = invitation, Exchange(wake)
        self.autosave, self.medals = Saving(), []
        self.failure: str | None = None  # after which it has stopped trying
        self.seated = False  # it has had all the news at least once
        self._port: GuestPort | None = None
        self._line: Line | None = None
        self._caught_up, self._received = False, 0
        self._replay: list[str] = []
        self._record: Record | None = None
        self._exchange.dial(invitation)

    @property
    def own_port(self) -> GuestPort:
        assert self._port
        return self._port

    def port(self, team: int) -> Port:
        return self.own_port

    @property
    def outcome(self) -> Outcome | None:
        """Only once the replay has come."""
        return self._record.outcome if self._record else None

    def record(self) -> Record:
        assert self._record
        return self._record

    @property
    def next_person(self) -> int:
        team = self.own_port.team
        return next(
            iter(self.people), next(n for n, it in enumerate(self.info.sides) if it.team == team)
        )

    @property
    def acting_side(self) -> int | None:
        """None while others act, as it cannot always tell which of them does."""
        return (
            self.people[0]
            if self.own_port.seat.may_act and self.people and not self.failure
            else None
        )

    def attend(self, seconds: float = 0) -> None:
        for line, content in self._exchange.arrivals(seconds):
            if self.failure:
                return
            if isinstance(content, Closed):
                self._lose(content)
            elif content is None:
                self._line, self._received = line, 0
                self._send(self._hello)
            else:
                self._take(content)

    def _lose(self, closed: Closed) -> None:
        self._line, self._caught_up = None, False
        if self._record:
            return
        if closed.final or not self.seated:
            self.failure = self.trouble = closed.reason
        else:
            self.trouble = f"{closed.reason.rstrip('?')}. Trying again…"
            self._exchange.dial(self._invitation, RETRY_SECONDS)

    def _take(self, text: str | bytes) -> None:
        self._received += len(text)
        try:
            if self._received > _MOST_RECEIVED:
                raise NetworkError("The host has sent more than a battle can hold")
            self._hear(messages.from_host(text))
        except (NetworkError, StorageError) as error:
            self._give_up(str(error))
        except UNREADABLE:
            self._give_up("The host sent something that this Voidhelm does not know")

    def _give_up(self, reason: str) -> None:
        self.failure = self.trouble = reason
        if self._line:
            self._line.close()

    def _hear(self, message: FromHost) -> None:
        if isinstance(message, Welcome):
            self._sit(message)
        elif self._port is None:
            raise NetworkError("A message came out of turn")
        elif isinstance(message, News):
            self._port.take(message)
            if message.answers:
                self.trouble = f"Your order was not taken. {message.refusal}." * bool(
                    message.refusal
                )
            if message.seat and not self._caught_up:
                self._port.view.one(Turn)
                self._caught_up, self.seated, self.trouble = True, True, ""
                self._port.ask_again()
        elif isinstance(message, Roster):
            self._name_the_players(message)
        elif isinstance(message, Said):
            if message.side is None or message.side < len(self.info.sides):
                self.said.append(message)
        else:
            self._replay.append(message.text)
            if message.last:
                self._keep_the_replay()

    def _sit(self, welcome: Welcome) -> None:
        if self._port and self._port.welcome != welcome:
            raise NetworkError("The host is now running another battle")
        self._port = self._port or GuestPort(welcome, self._request)
        self._port.start_again()
        self.info, self.people = self._port.opening.one(BattleInfo), [*self._port.sides]
        self.all_seeing, self.may_speak = welcome.all_seeing, welcome.side is not None
        self.players = tuple(
            HUMAN if n in self.people else REMOTE for n in range(len(self.info.sides))
        )
        self._replay = []
        self.said.clear()

    def _name_the_players(self, roster: Roster) -> None:
        if len(roster.seats) != len(self.info.sides):
            raise ValueError("a roster for another battle")
        self.roster = roster

    def _keep_the_replay(self) -> None:
        raw, path = "".join(self._replay).encode(), Folder.REPLAYS.fresh_path(self.info.title)
        record = battle_from(raw, "The host's replay").record
        if not (record.finished and self.own_port.view.has(BATTLE, Outcome)):
            raise ValueError("a replay of a battle that is not over")
        if self._record is None:
            try:
                replace_file(path, raw)
            except StorageError as error:
                self.autosave.problem = str(error)
        self._record = record
        self._send(Thanks())

    def _send(self, message: Message) -> None:
        if self._line:
            self._line.send(message.as_text())

    def _request(self, request: Message) -> None:
        """One that is made while the line is down goes when it is back."""
        if self._caught_up:
            self._send(request)

    def say(self, side: int | None, words: str) -> None:
        self._request(Say(words=words))

    def ping(self, side: int | None, where: Hex) -> None:
        self._request(Ping(q=where.q, r=where.r))

    def close(self) -> None:
        self._exchange.stop()
