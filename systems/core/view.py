"""What one team knows, and scratch copies of it."""

from collections.abc import Iterable, Sequence

from components.identity import Id
from systems.core.state import Change, Column, Columns, Rules, State, Store, amended


class View(State):
    """An unchanging snapshot with the hidden things removed."""

    def __init__(self, rules: Rules, team: int, columns: Columns | None = None) -> None:
        super().__init__(rules, Columns(columns or ()))
        self.team = team

    def components(self, entity: Id) -> Sequence[object]:
        found = [column[entity] for column in self.columns.values() if entity in column]
        return sorted(found, key=lambda value: type(value).__name__)

    def contents(self) -> frozenset[Change]:
        return frozenset(
            Change(entity, kind, value)
            for kind, column in self.columns.items()
            for entity, value in column.items()
        )

    def seen_by(self, team: int) -> "View":
        """The same knowledge, for giving another team's orders."""
        return View(self.rules, team, self.columns)

    def sketch(self) -> "Sketch":
        return Sketch(self.rules, self.team, self.columns)

    def changed(self, changes: Iterable[Change]) -> "View":
        after = View(self.rules, self.team, self.columns)
        columns, grown = after.columns, set()
        copies: dict[type, Column] = {}
        for entity, kind, value in changes:
            column = copies.get(kind)
            if column is None:
                column = copies[kind] = columns[kind] = columns[kind].copy()
            if value is None:
                column.pop(entity, None)
                continue
            if column and entity not in column:
                grown.add(kind)
            column[entity] = value
        for kind in grown:
            columns[kind] = dict(sorted(columns[kind].items()))
        return after


class Sketch(View, Store):
    """A view to try things on."""

    def write(self, entity: Id, kind: type, value: object | None) -> None:
        self.memo.clear()
        self.columns[kind] = amended(self.columns[kind], entity, value)

    def finished(self) -> View:
        return self.seen_by(self.team)
