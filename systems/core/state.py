"""The reading and writing of components, whatever holds them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from components.identity import BATTLE, Id, Name

if TYPE_CHECKING:
    from systems.core.rulebook import Rulebook

C = TypeVar("C")


class Change(NamedTuple):
    entity: Id
    kind: type
    value: object | None  # None takes the component away


class State(ABC):
    """Anything that the rules can read: the world, a team's view, or a sketch of one."""

    rules: "Rulebook"

    @abstractmethod
    def find(self, entity: Id, kind: type[C]) -> C | None: ...

    @abstractmethod
    def get(self, entity: Id, kind: type[C]) -> C:
        """Like `find`, for a component that must be there."""

    @abstractmethod
    def each(self, kind: type[C]) -> Sequence[tuple[Id, C]]:
        """Every component of a kind, in order of id."""

    @abstractmethod
    def components(self, entity: Id) -> Sequence[object]: ...

    def has(self, entity: Id, kind: type) -> bool:
        return self.find(entity, kind) is not None

    def one(self, kind: type[C]) -> C:
        """A component of the battle as a whole."""
        return self.get(BATTLE, kind)

    def name(self, entity: Id) -> str:
        return self.get(entity, Name).text


class Store(State):
    @abstractmethod
    def write(self, change: Change) -> None: ...
