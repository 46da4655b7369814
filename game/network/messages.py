"""All that a host and a guest can say to each other, and the limits on it."""

import json
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from game.catalog.fields import Text
from game.catalog.scenarios import MOST_SIDES
from game.network.invitations import NetworkError
from game.storage.codec import encode
from game.storage.settings import MOST_NAME

PROTOCOL = 1  # it changes with any rule, as a guest's previews must agree with the host
MOST_GUEST_BYTES = 16_000
MOST_HOST_BYTES = 8_000_000
MOST_CHAT, MOST_BRIEFING = 200, 2000  # letters
HELLO_SECONDS = 5
# A guest may send this many messages at once, and earns so many a second. A legal order is free.
BURST, A_SECOND, CHAT_COST = 40, 10, 5
FINAL = 4000  # the code of a closing after which it is no use to try again

Side = Annotated[int, Field(ge=0, lt=MOST_SIDES)]
Count = Annotated[int, Field(ge=0, le=10_000_000)]
Name = Annotated[Text, Field(max_length=MOST_NAME)]
Words = Annotated[Text, Field(max_length=MOST_CHAT)]
Axis = Annotated[int, Field(ge=-100, le=100)]


class Message(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", hide_input_in_errors=True, defer_build=True
    )

    def as_text(self) -> str:
        return encode(self.model_dump(exclude=set(self._raw())) | self._raw())

    def _raw(self) -> dict[str, Any]:
        """Fields that hold the game's own objects, which the codec encodes."""
        return {key: value for key, value in self if key in ("order", "opening", "reports")}


class Hello(Message):
    kind: Literal["hello"] = "hello"
    protocol: int = PROTOCOL
    secret: str = Field(repr=False, max_length=64)
    name: Name


class Request(Message):
    """An order, or with none an undo. It counts only in the position for which it was made."""

    kind: Literal["request"] = "request"
    order: Any = None
    orders: Count  # that the seat has given so far
    reports_seen: Count


class Say(Message):
    kind: Literal["say"] = "say"
    words: Words


class Ping(Message):
    kind: Literal["ping"] = "ping"
    q: Axis
    r: Axis


class Thanks(Message):
    """For the replay."""

    kind: Literal["thanks"] = "thanks"


class Welcome(Message):
    kind: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL
    side: Side | None  # None for a spectator
    team: Side
    all_seeing: bool
    briefing: str = Field(max_length=MOST_BRIEFING)
    opening: list[Any]


class SeatState(Message):
    may_act: bool = False
    can_undo: bool = False
    own_orders: tuple[Count, ...] = ()


class News(Message):
    """The guest keeps its first `kept` reports, and adds these. The last of a run has `seat`."""

    kind: Literal["news"] = "news"
    kept: Count
    reports: list[Any]
    seat: SeatState | None = None
    answers: bool = False  # the guest's request
    refusal: Words | None = None


class Seated(Message):
    player: Words
    name: Name | None = None  # of a guest who is there


class Roster(Message):
    kind: Literal["roster"] = "roster"
    seats: tuple[Seated, ...] = Field(max_length=MOST_SIDES)
    spectators: Count
    paused: bool


class Said(Message):
    kind: Literal["said"] = "said"
    side: Side | None  # None for a host who has no side
    name: Words
    words: Words = "Here"
    at: tuple[Axis, Axis] | None = None  # a ping


class ReplayPart(Message):
    kind: Literal["replay"] = "replay"
    text: str
    last: bool


FromGuest = Hello | Request | Say | Ping | Thanks
FromHost = Welcome | News | Roster | Said | ReplayPart


@cache
def _reader(kinds: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[kinds, Field(discriminator="kind")])


def _read(kinds: Any, text: str | bytes) -> Any:
    try:
        plain = json.loads(text)
        if isinstance(plain, dict) and plain.get("protocol", PROTOCOL) != PROTOCOL:
            raise NetworkError(
                "The host and the guest have different versions of Voidhelm. Update both"
            )
        return _reader(kinds).validate_python(plain)
    except (ValueError, RecursionError) as error:
        raise NetworkError("A message was malformed") from error


def from_guest(text: str | bytes) -> FromGuest:
    message: FromGuest = _read(FromGuest, text)
    return message


def from_host(text: str | bytes) -> FromHost:
    message: FromHost = _read(FromHost, text)
    return message
