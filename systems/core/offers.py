"""What a ship may do, described so that the screen and the bots need not know the rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from components.hexes import Hex
from components.identity import Id
from components.turns import AwaitingAnswer, Deploying
from components.victory import Lost
from systems.core.orders import Order, check
from systems.core.view import View

T = TypeVar("T")


class Pick(Enum):
    NOTHING = auto()
    HEX = auto()
    ENTITY = auto()
    DIRECTION = auto()
    AMOUNT = auto()


class Group(Enum):
    __hash__ = object.__hash__  # an Enum's own is slow, and these key the tables of offers

    ACTIVATE = "Activate"
    DEPLOY = "Place"
    READY = "Start"
    ANSWER = "Answer"
    ABANDON = "Abandon ship"
    MOVE = "Move"
    RUN = "Beacon run"
    FACE = "Turn"
    VOLLEY = "Fire all"
    ATTACK = "Attack"
    AIM = "Aim"
    LOCK = "Lock"
    MINE = "Mine"
    SHIELDS = "Shields"
    THRUST = "Engines"
    EVADE = "Evade"
    TRIM = "Trim"
    SUPPORT = "Support"
    MANOEUVRE = "Manoeuvre"
    RAM = "Ram"
    TASK = "Tasks"
    CLOAK = "Cloak"
    HACK = "Hack"
    GRAB = "Grab"
    HAIL = "Hail"
    PROBE = "Probe"
    JUMP = "Jump"
    BOARD = "Board"
    CRAFT = "Craft"
    SWITCH = "Switches"
    INTERIOR = "Doors and gravity"
    STANDING = "Standing orders"
    TRANSFER = "Transfer"
    DRONES = "Drones"
    REPAIR = "Repair"
    POWER = "Power"
    PRESET = "Presets"
    CREW = "Crew"
    LEAVE = "Withdraw"
    END = "End activation"


_WHEN_DEPLOYING = (Group.ACTIVATE, Group.DEPLOY, Group.READY)
_WHEN_LOST = (Group.ACTIVATE, Group.ABANDON, Group.END)


class Choice(NamedTuple):
    order: Order
    label: str = ""
    value: Hex | Id | int | None = None  # what is picked to make this choice
    detail: str | Callable[[], str] = ""  # a function, if the words cost work that a bot can skip

    @property
    def words(self) -> str:
        return self.detail if isinstance(self.detail, str) else self.detail()


class OnDemand(Sequence[Choice], Generic[T]):
    """A choice for each of many values, built only when it is looked at."""

    def __init__(self, build: Callable[[T], Choice], values: Sequence[T]) -> None:
        self._build, self._values = build, values

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, place: int) -> Choice:  # type: ignore[override]
        return self._build(self._values[place])


@dataclass(eq=False)
class Offer:
    view: View
    group: Group
    label: str
    icon: str
    pick: Pick
    candidates: Callable[[], Iterable[Choice]]  # the most natural first
    about: str
    detail: str | Callable[[], str] = ""  # its cost or its present state, as for a `Choice`
    subject: Id | None = None  # the part or crew member that it concerns
    blocked: str | Callable[[], str | None] | None = None  # why it may have no candidates at all
    before_move: bool = False  # what it is worth depends on where the ship can then go
    spent: bool = False  # every choice would be refused, so none need be tried
    _choices: Sequence[Choice] | None = field(default=None, init=False)

    @property
    def words(self) -> str:
        return self.detail if isinstance(self.detail, str) else self.detail()

    @property
    def choices(self) -> Sequence[Choice]:
        if self._choices is None:  # not a cached_property, whose lock is slow in Python 3.11
            found = self.candidates()
            self._choices = found if type(found) is OnDemand else tuple(found)
        return self._choices

    @property
    def hopeful(self) -> Sequence[Choice]:
        """The choices that may be legal."""
        return () if self.spent else self.choices

    @cached_property
    def legal(self) -> Sequence[Choice]:
        return tuple(choice for choice in self.hopeful if not check(self.view, choice.order))

    @cached_property
    def default(self) -> Choice | None:
        return next((c for c in self.hopeful if not check(self.view, c.order)), None)

    @property
    def refusal(self) -> str | None:
        if self.default:
            return None
        if self.choices:
            return check(self.view, self.choices[0].order)
        return (self.blocked() if callable(self.blocked) else self.blocked) or "Nothing to choose"

    def choice_of(self, value: Hex | Id | int) -> Choice | None:
        return next((choice for choice in self.choices if choice.value == value), None)


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to nothing, or a doubt to a certainty."""
    share = float(chance)
    if share < 0.01 and chance:
        return "<1%"
    return ">99%" if share > 0.99 and chance != 1 else f"{share:.0%}"


def only(order: Order) -> Callable[[], Iterable[Choice]]:
    """The candidates of an offer with nothing to pick."""
    return lambda: (Choice(order),)


def offers(view: View, ship: Id, groups: Iterable[Group] = Group) -> list[Offer]:
    """Everything that the ship's mechanics offer in these groups."""
    columns = view.columns
    if ship in columns[AwaitingAnswer]:
        groups = [group for group in groups if group is Group.ANSWER]
    elif ship in columns[Deploying]:
        groups = [group for group in groups if group in _WHEN_DEPLOYING]
    elif ship in columns[Lost]:
        groups = [group for group in groups if group in _WHEN_LOST]
    found: list[Offer] = []
    for group in groups:
        for source in view.rules.offers[group]:
            found += source(view, ship)
    return found
