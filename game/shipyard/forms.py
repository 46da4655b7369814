"""What can be set on a ship, described so that the Shipyard need not know the rulebook."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from game.catalog.fields import Content

Address = tuple[str | int, ...]  # of a value in a ship's file


def holder_of(content: Content, address: Address) -> Any:
    return reduce(getitem, address[:-1], content)  # type: ignore[arg-type]


def put_at(content: Content, address: Address, value: object) -> None:
    """None takes the value out, and so takes an entry out of a list."""
    holder = holder_of(content, address)
    holder[address[-1]] = value
    if value is None:
        del holder[address[-1]]


class Option(NamedTuple):
    value: Any
    label: str
    detail: str = ""
    about: str = ""
    icon: str | None = None


class Number(NamedTuple):
    label: str
    address: Address
    values: range
    about: str = ""
    usual: int | None = None  # what it is if the file does not say
    blank: str = ""  # with no usual value, what leaving it out means


class Words(NamedTuple):
    label: str
    address: Address
    blank: str = ""  # what leaving it out means, if it may be left out


class Select(NamedTuple):
    label: str
    address: Address
    options: Sequence[Option]  # the first stands for a file that does not say
    about: str = ""


class Switch(NamedTuple):
    label: str
    address: Address
    about: str


Control = Number | Words | Select | Switch


class Row(NamedTuple):
    """An entry in one of the file's lists."""

    address: Address
    title: Option | None
    controls: Sequence[Control] = ()


class Stock(NamedTuple):
    key: str  # of the list that it is added to
    option: Option


class Tab(NamedTuple):
    title: str
    controls: Sequence[Control] = ()
    rows: Sequence[Row] = ()
    stock: Sequence[Stock] = ()


class Budget(NamedTuple):
    label: str
    used: int
    limit: int
    about: str
    binding: bool = True  # a ship that is over it is illegal


class WeaponForm(NamedTuple):
    """For a weapon that a ship's file defines."""

    key: str
    blank: Content
    controls: Callable[[Address, Content], Sequence[Control]]  # besides its name and its look
    single: bool = False  # the key holds one weapon, and not a table of them by id


class Form(NamedTuple):
    """Each function takes the draft's file, and the latest design that could be built from it."""

    blank: Content
    tabs: Callable[[Content, Any], Sequence[Tab]]  # the first is added to the Hull tab
    budgets: Callable[[Any], Sequence[Budget]]
    spell_out: Callable[[Any], Content] = lambda design: {}  # lists that a file may leave out
    tidy: Callable[[Content], None] = lambda content: None  # after a change
    own_weapon: WeaponForm | None = None


def listed(content: Content, key: str, stock: Sequence[Stock]) -> list[Row]:
    """A row for each id in a list."""
    options = {it.option.value: it.option for it in stock if it.key == key}
    kinds = (it["kind"] if isinstance(it, dict) else it for it in content.get(key, ()))
    return [Row((key, n), options[kind]) for n, kind in enumerate(kinds)]


def crew_tab(
    content: Content, controls: Callable[[Address], Sequence[Control]], recruit: Content
) -> Tab:
    places = [("crew", n) for n in range(len(content["crew"]))]
    rows = [
        Row(at, None, (Words("Name", (*at, "name"), "Any name"), *controls(at))) for at in places
    ]
    return Tab("Crew", rows=rows, stock=[Stock("crew", Option(recruit, "Add crew", icon="crew"))])


def titled(identity: str) -> str:
    return identity.replace("-", " ").capitalize().replace("Ftl", "FTL")


def choices(values: Sequence[str], none: str = "") -> list[Option]:
    return [Option(None, none)] * bool(none) + [Option(str(it), titled(it)) for it in values]
