"""What one team knows, and scratch copies of it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from components.identity import Id
from systems.core.state import C, Change, State, Store

if TYPE_CHECKING:
    from systems.core.rulebook import Rulebook

Columns = dict[type, dict[Id, Any]]
_EMPTY: dict[Id, Any] = {}


class View(State):
    """An unchanging snapshot with the hidden things removed."""

    def __init__(self, rules: "Rulebook", team: int, columns: Columns | None = None) -> None:
        self.rules = rules
        self.team = team
        self._columns: Columns = columns or {}
        self.memo = {}

    def find(self, entity: Id, kind: type[C]) -> C | None:
        return self._columns.get(kind, _EMPTY).get(entity)

    def get(self, entity: Id, kind: type[C]) -> C:
        return self._columns[kind][entity]  # type: ignore[no-any-return]

    def has(self, entity: Id, kind: type) -> bool:
        return entity in self._columns.get(kind, _EMPTY)

    def each(self, kind: type[C]) -> Sequence[tuple[Id, C]]:
        column = self._columns.get(kind)
        return sorted(column.items()) if column else []

    def components(self, entity: Id) -> Sequence[object]:
        found = [column[entity] for column in self._columns.values() if entity in column]
        return sorted(found, key=lambda value: type(value).__name__)

    def contents(self) -> frozenset[Change]:
        return frozenset(
            Change(entity, kind, value)
            for kind, column in self._columns.items()
            for entity, value in column.items()
        )

    def seen_by(self, team: int) -> "View":
        """The same knowledge, for giving another team's orders."""
        return View(self.rules, team, self._columns)

    def sketch(self) -> "Sketch":
        return Sketch(self.rules, self.team, dict(self._columns))

    def changed(self, changes: Iterable[Change]) -> "View":
        sketch = self.sketch()
        for change in changes:
            sketch.write(change)
        return sketch.finished()


class Sketch(View, Store):
    """A view to try things on. It copies a column only when it first writes to it."""

    def __init__(self, rules: "Rulebook", team: int, columns: Columns) -> None:
        super().__init__(rules, team, columns)
        self._copied: set[type] = set()

    def write(self, change: Change) -> None:
        entity, kind, value = change
        self.memo.clear()
        if kind not in self._copied:
            self._columns[kind] = dict(self._columns.get(kind, _EMPTY))
            self._copied.add(kind)
        if value is None:
            self._columns[kind].pop(entity, None)
        else:
            self._columns[kind][entity] = value

    def finished(self) -> View:
        self._copied.clear()
        return View(self.rules, self.team, dict(self._columns))
