"""The true state of one battle, in an esper world of its own."""

import itertools
import weakref
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

import esper

from components.identity import Id
from systems.core.rulebook import Rulebook
from systems.core.state import C, Change, Store

_context_numbers = itertools.count()
# esper cannot delete the current context, and a finaliser may run while any is current.
# So the contexts of dead worlds are reused instead.
_spare_contexts: list[str] = []
_NO_ENTITY = 0


class World(Store):
    def __init__(self, rules: Rulebook, contents: Iterable[Change]) -> None:
        self.rules = rules
        self._context = (
            _spare_contexts.pop() if _spare_contexts else f"battle-{next(_context_numbers)}"
        )
        weakref.finalize(self, _spare_contexts.append, self._context)
        self._numbers: dict[Id, int] = {}
        self._ids: dict[int, Id] = {}
        self._lists: dict[type, Sequence[tuple[Id, Any]]] = {}
        self.memo = {}
        self._enter()
        esper.clear_database()
        for change in contents:
            self.write(change)

    def _enter(self) -> None:
        if esper.current_world != self._context:
            esper.switch_world(self._context)

    def find(self, entity: Id, kind: type[C]) -> C | None:
        if esper.current_world != self._context:
            self._enter()
        return esper.try_component(self._numbers.get(entity, _NO_ENTITY), kind)

    def has(self, entity: Id, kind: type) -> bool:
        if esper.current_world != self._context:
            self._enter()
        return esper.try_component(self._numbers.get(entity, _NO_ENTITY), kind) is not None

    def get(self, entity: Id, kind: type[C]) -> C:
        if esper.current_world != self._context:
            self._enter()
        return esper.component_for_entity(self._numbers[entity], kind)

    def each(self, kind: type[C]) -> Sequence[tuple[Id, C]]:
        if kind not in self._lists:
            self._enter()
            found = [(self._ids[number], value) for number, value in esper.get_component(kind)]
            self._lists[kind] = sorted(found, key=itemgetter(0))
        return self._lists[kind]

    def components(self, entity: Id) -> Sequence[object]:
        self._enter()
        if entity not in self._numbers:
            return ()
        found: Sequence[object] = esper.components_for_entity(self._numbers[entity])
        return sorted(found, key=lambda value: type(value).__name__)

    def write(self, change: Change) -> None:
        self._enter()
        entity, kind, value = change
        self.memo.clear()
        self._lists.pop(kind, None)
        if entity not in self._numbers:
            self._numbers[entity] = esper.create_entity()
            self._ids[self._numbers[entity]] = entity
        number = self._numbers[entity]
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
