"""The true state of one battle, in an esper world of its own."""

import itertools
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

import esper

from components.identity import Id
from systems.core.state import Change, Column, Columns, Rules, Store, amended

_context_numbers = itertools.count()
# esper cannot delete the current context, and a finaliser may run while any is current.
# So the contexts of dead worlds are reused instead.
_spare_contexts: list[str] = []


def _enter(context: str) -> None:
    if esper.current_world != context:
        esper.switch_world(context)


class _Queries(Columns):
    """Each kind is queried once. The world then keeps its column in step with what is written."""

    def __init__(self, context: str, ids: dict[int, Id]) -> None:
        self._context, self._ids = context, ids

    def __missing__(self, kind: type[Any]) -> Column:
        _enter(self._context)
        found = ((self._ids[number], value) for number, value in esper.get_component(kind))
        return self.setdefault(kind, dict(sorted(found)))


class World(Store):
    def __init__(self, rules: Rules, contents: Iterable[Change]) -> None:
        self._context = (
            _spare_contexts.pop() if _spare_contexts else f"battle-{next(_context_numbers)}"
        )
        weakref.finalize(self, _spare_contexts.append, self._context)
        self._numbers: dict[Id, int] = {}
        self._ids: dict[int, Id] = {}
        super().__init__(rules, _Queries(self._context, self._ids))
        _enter(self._context)
        esper.clear_database()
        for change in contents:
            self.write(*change)

    def components(self, entity: Id) -> Sequence[object]:
        _enter(self._context)
        if entity not in self._numbers:
            return ()
        found: Sequence[object] = esper.components_for_entity(self._numbers[entity])
        return sorted(found, key=lambda value: type(value).__name__)

    def write(self, entity: Id, kind: type, value: object | None) -> None:
        _enter(self._context)
        self.memo.clear()
        if kind in self.columns:
            self.columns[kind] = amended(self.columns[kind], entity, value)
        number = self._numbers.get(entity)
        if number is None:
            number = self._numbers[entity] = esper.create_entity()
            self._ids[number] = entity
        if value is not None:
            esper.add_component(number, value)
            return
        esper.try_remove_component(number, kind)
        if not esper.components_for_entity(number):
            esper.delete_entity(number, immediate=True)
            del self._numbers[entity], self._ids[number]

    def snapshot(self) -> tuple[Change, ...]:
        return tuple(
            Change(entity, type(value), value)
            for entity in sorted(self._numbers)
            for value in self.components(entity)
        )
