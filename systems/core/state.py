"""The reading and writing of components, whatever holds them."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import wraps
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from components.identity import BATTLE, Id, Name
from systems.core.moments import Moment

C = TypeVar("C")
# What can be shared between callers: a value that none of them can change.
F = TypeVar("F", bound=Callable[..., Hashable | Mapping[Any, Hashable]])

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
    return copy if entity in column or not column else dict(sorted(copy.items()))


class Columns(dict[type, Column]):
    def __missing__(self, kind: type) -> Column:
        return self.setdefault(kind, {})


class Rules(Protocol):
    """A rulebook, as the core sees it. Each loose part is given its type by the file that reads it.

    A rulebook's parts take states, so naming their types here would make a circle.
    """

    @property
    def id(self) -> str: ...
    @property
    def mechanics(self) -> Sequence[Any]: ...
    @property
    def orders(self) -> frozenset[type]: ...
    @property
    def offers(self) -> Mapping[Any, Sequence[Callable[..., Any]]]: ...
    @property
    def hooks(self) -> Mapping[Moment, Sequence[Callable[..., None]]]: ...
    @property
    def helm(self) -> Any: ...
    @property
    def gunnery(self) -> Any: ...
    @property
    def senses(self) -> Callable[..., Any]: ...


class State:
    """Anything that the rules can read: the world, a team's view, or a sketch of one."""

    def __init__(self, rules: Rules, columns: Columns) -> None:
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
        column = self.columns[kind]
        return [*column.items()] if column else ()

    def one(self, kind: type[C]) -> C:
        """A component of the battle as a whole."""
        return self.columns[kind][BATTLE]  # type: ignore[no-any-return]

    def name(self, entity: Id) -> str:
        return self.get(entity, Name).text


def derived(query: F) -> F:
    """Remembers a query of a state until that state changes."""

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
    def write(self, entity: Id, kind: type, value: object | None) -> None: ...


class _Borrowed(Columns):
    """Holds only the columns that have been read."""

    def __init__(self, source: Columns) -> None:
        self._source = source

    def __missing__(self, kind: type) -> Column:
        return self.setdefault(kind, self._source[kind])


class Watch(Generic[C]):
    """A query of a changing state, worked out again only when a column that it read is replaced."""

    def __init__(self, state: State, query: Callable[[State], C]) -> None:
        self._state, self._query = state, query
        self._ask()

    def _ask(self) -> None:
        self._read = _Borrowed(self._state.columns)
        self._answer = self._query(State(self._state.rules, self._read))

    def __call__(self) -> C:
        present = map(self._state.columns.__getitem__, self._read)
        if not all(map(operator.is_, present, self._read.values())):
            self._ask()
        return self._answer
