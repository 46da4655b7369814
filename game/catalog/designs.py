"""What every rulebook's ship file has in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field, ValidationInfo, model_validator

from components.hull import Hull
from components.identity import Allegiance, Id, Ship
from components.shields import ShieldPool
from game.catalog.fields import Content, FileModel, OneOf, Positive, Slug, Text
from systems.attacks.firing import ready_guns
from systems.attacks.gunnery import Gun
from systems.core.state import Change, State


@cache
def silhouettes() -> list[str]:
    drawings = resources.files("assets").joinpath("ships").iterdir()
    return sorted(drawing.name.removesuffix(".svg") for drawing in drawings)


Silhouette = Annotated[Slug, OneOf("silhouette", silhouettes)]


class ShipToBuild(NamedTuple):
    """One ship that is to be built to a design."""

    ship: Id
    name: str
    allegiance: Allegiance
    crew_names: Iterator[str]
    figures: Content  # of the rules that it will fight by


class Abilities(NamedTuple):
    """What a mission may need of a ship."""

    top_speed: int  # AU in an activation, with every roll going its way
    jumps: bool
    boards: bool
    yields: bool  # it may surrender unboarded
    takes_crates: bool
    crates: int = 0  # that it may spill


Parts = dict[tuple[Id, type], Any]


class Design(FileModel):
    # The component and field behind each figure that a scenario may have it start with.
    starting_figures: ClassVar[Mapping[str, tuple[type, str]]] = {
        "hull": (Hull, "points"),
        "shields": (ShieldPool, "points"),
    }

    rulebook: Slug
    name: Text
    hull_class: Text = Field(alias="class")
    about: Text | None = None
    silhouette: Silhouette = "frigate"
    cost: Positive = Field(1, description="Points. Without it, they are estimated.")

    def excesses(self) -> Iterator[str]:
        """The limits that it breaks, of those that do not stop it from being built."""
        return iter(())

    @model_validator(mode="after")
    def _within_limits(self, info: ValidationInfo) -> Self:
        if not (info.context or {}).get("draft") and (excess := next(self.excesses(), None)):
            raise ValueError(excess)
        return self

    @property
    def total_cost(self) -> int:
        """With any craft that it carries."""
        return self.cost

    def listing(self) -> Ship:
        return Ship(self.hull_class, self.silhouette, self.cost)

    def firepower(self, state: State, ship: Id) -> Sequence[Gun]:
        """The guns that count towards its cost, once it has been built."""
        return ready_guns(state, ship)

    def damaged(self, ship: Id, parts: Parts, damage: Mapping[str, int], hull_given: bool) -> None:
        """Changes its parts for a scenario that has it start with damage, by module."""
        if damage:
            raise ValueError("it has no modules")

    def damage_of(self, state: State, ship: Id) -> dict[str, int]:
        """The reverse: its damage by module in a position."""
        return {}

    @abstractmethod
    def abilities(self, figures: Content) -> Abilities: ...

    @abstractmethod
    def build(self, commission: ShipToBuild) -> Iterator[Change]:
        """The components of the ship and of all that is aboard it."""


def entity(identity: Id, *components: object | None) -> Iterator[Change]:
    return (Change(identity, type(part), part) for part in components if part is not None)


def numbered(names: Sequence[str], separator: str = " ") -> list[str]:
    """Numbers the names that occur more than once."""
    taken = {name for name in names if names.count(name) == 1}
    return [
        name if names.count(name) == 1 else _first_free(name, separator, taken) for name in names
    ]


def _first_free(name: str, separator: str, taken: set[str]) -> str:
    options: Iterable[str] = (f"{name}{separator}{n}" for n in range(1, len(taken) + 2))
    free = next(option for option in options if option not in taken)
    taken.add(free)
    return free
