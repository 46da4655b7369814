"""The reading and writing of components, whatever holds them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from components.identity import BATTLE, Id, Name

if TYPE_CHECKING:
    from systems.core.rulebook import Rulebook

C = TypeVar("C")
F = TypeVar("F", bound=Callable[..., Any])


class Change(NamedTuple):
    entity: Id
    kind: type
    value: object | None  # None takes the component away


class State(ABC):
    """Anything that the rules can read: the world, a team's view, or a sketch of one."""

    rules: "Rulebook"
    memo: dict[Hashable, Any]  # what has been worked out from it since it last changed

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


def derived(query: F) -> F:
    """Remembers a query of a state until that state changes. Callers must not alter the result."""

    @wraps(query)
    def remembering(state: State, *arguments: Hashable) -> Any:
        key, memo = (query, arguments), state.memo
        if key not in memo:
            memo[key] = query(state, *arguments)
        return memo[key]

    return cast(F, remembering)


class Store(State):
    @abstractmethod
    def write(self, change: Change) -> None: ...
