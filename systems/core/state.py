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

# Every component of one kind, in order of id. A column is replaced, and never altered.
Column = dict[Id, Any]


class Change(NamedTuple):
    entity: Id
    kind: type
    value: object | None  # None takes the component away


def amended(column: Column, entity: Id, value: object | None) -> Column:
    copy = column.copy()
    if value is None:
        copy.pop(entity, None)
        return copy
    copy[entity] = value
    return copy if entity in column else dict(sorted(copy.items()))


class Columns(dict[type, Column]):
    def __missing__(self, kind: type) -> Column:
        return self.setdefault(kind, {})


class State:
    """Anything that the rules can read: the world, a team's view, or a sketch of one."""

    def __init__(self, rules: "Rulebook", columns: Columns) -> None:
        self.rules, self.columns = rules, columns
        self.memo: dict[Hashable, Any] = {}  # what has been worked out since it last changed

    def find(self, entity: Id, kind: type[C]) -> C | None:
        return self.columns[kind].get(entity)

    def get(self, entity: Id, kind: type[C]) -> C:
        """Like `find`, for a component that must be there."""
        return self.columns[kind][entity]  # type: ignore[no-any-return]

    def has(self, entity: Id, kind: type) -> bool:
        return entity in self.columns[kind]

    def each(self, kind: type[C]) -> Sequence[tuple[Id, C]]:
        """Every component of a kind, in order of id."""
        return [*self.columns[kind].items()]

    def one(self, kind: type[C]) -> C:
        """A component of the battle as a whole."""
        return self.columns[kind][BATTLE]  # type: ignore[no-any-return]

    def name(self, entity: Id) -> str:
        return self.get(entity, Name).text


def derived(query: F) -> F:
    """Remembers a query of a state until that state changes. Callers must not alter the result."""

    @wraps(query)
    def remembering(state: State, *arguments: Hashable) -> Any:
        key, memo = (query, arguments), state.memo
        answer = memo.get(key)
        if answer is None:
            answer = memo[key] = query(state, *arguments)
        return answer

    return cast(F, remembering)


class Store(State, ABC):
    @abstractmethod
    def components(self, entity: Id) -> Sequence[object]: ...

    @abstractmethod
    def write(self, change: Change) -> None: ...
