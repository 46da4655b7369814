"""Where an order is resolved."""

from collections.abc import Callable
from typing import Any

from components.identity import Id
from systems.core.chance import Chance
from systems.core.events import Event
from systems.core.moments import Moment
from systems.core.state import Change, State, Store

Earlier = dict[tuple[Id, type], object | None]


class Table(State):
    """State that the rules may change, dice to roll, and someone to tell."""

    def __init__(
        self, store: Store, chance: Chance, listener: Callable[[Event], None] | None = None
    ) -> None:
        super().__init__(store.rules, store.columns)
        self.chance = chance
        self._store, self.memo = store, store.memo
        self._listener = listener
        self._earlier: Earlier = {}

    def put(self, entity: Id, *components: object) -> None:
        for component in components:
            self._write(entity, type(component), component)

    def update(self, entity: Id, kind: type, **fields: Any) -> None:
        component = self.columns[kind][entity]
        for field, value in fields.items():
            if getattr(component, field) != value:
                break
        else:
            return
        for name in component.__match_args__:
            if name not in fields:
                fields[name] = getattr(component, name)
        self._earlier.setdefault((entity, kind), component)
        self._store.write(entity, kind, kind(**fields))

    def drop(self, entity: Id, *kinds: type) -> None:
        for kind in kinds:
            self._write(entity, kind, None)

    def remove(self, entity: Id) -> None:
        self.drop(entity, *map(type, self._store.components(entity)))

    def _write(self, entity: Id, kind: type, value: object | None) -> None:
        present: object | None = self.columns[kind].get(entity)
        if present != value:
            self._earlier.setdefault((entity, kind), present)
            self._store.write(entity, kind, value)

    def emit(self, event: Event) -> None:
        """Reports an event. It carries the rolls and changes made since the one before."""
        if self._listener:
            self._listener(event)

    def announce(self, moment: Moment, ship: Id) -> None:
        """Lets every mechanic act on a moment in a ship's life."""
        for hook in self.rules.hooks[moment]:
            hook(self, ship)

    @property
    def has_changes(self) -> bool:
        """Whether anything has been written since the last `collect`."""
        return bool(self._earlier)

    def collect(self) -> tuple[tuple[Change, ...], Earlier]:
        """The changes since the last call, and what was there before them."""
        earlier, self._earlier, columns = self._earlier, {}, self.columns
        made = [
            Change(entity, kind, value)
            for (entity, kind), was in earlier.items()
            if (value := columns[kind].get(entity)) != was
        ]
        return tuple(made), earlier
