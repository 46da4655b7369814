"""Adds new names to this version's list of stored names: `python -m tests.tools.stored_names`.

It never takes one away. That needs a new version of the format, and a migration.
"""

import typing
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path

from game.storage.battle_file import VERSION
from game.storage.codec import stored_classes
from systems.core.events import Event
from systems.core.orders import Order

SAMPLES = Path(__file__).parent.parent / "storage/samples"
LIST = SAMPLES / f"v{VERSION}-names.txt"


def _within(annotation):
    yield annotation
    for argument in typing.get_args(annotation):
        yield from _within(argument)


def present_names():
    """Each class, field and enum value that a file can hold, and whether a file must hold it."""
    found, waiting = (
        {},
        [it for family in (object, Event, Order) for it in stored_classes(family).values()],
    )
    waiting = [it for it in waiting if it.__module__.startswith(("components", "systems"))]
    while waiting:
        kind = waiting.pop()
        if not isinstance(kind, type) or kind.__name__ in found:
            continue
        if issubclass(kind, Enum):
            found |= {f"{kind.__name__} = {it.value}": False for it in kind}
        elif is_dataclass(kind):
            found[kind.__name__], hints = False, typing.get_type_hints(kind)
            for field in fields(kind):
                found[f"{kind.__name__}.{field.name}"] = field.default is MISSING
                waiting += _within(hints[field.name])
    return found


def listed_names():
    return set(LIST.read_text().splitlines()) if LIST.exists() else set()


if __name__ == "__main__":
    LIST.write_text("".join(f"{it}\n" for it in sorted(listed_names() | {*present_names()})))
