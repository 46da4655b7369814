"""Components, events and orders as JSON, each under the name of its class."""

import importlib
import json
import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from types import ModuleType
from typing import Any

from pydantic import TypeAdapter

import components
from components.dice import Roll
from game.battle.record import Entry
from game.registry import INSTALLED, PerBook
from systems.core.events import Event, Report
from systems.core.orders import Order
from systems.core.state import Change

_BOOK_COMPONENTS = PerBook[ModuleType]("components")


def _plain(value: Any) -> Any:
    if isinstance(value, frozenset):
        return sorted(value)
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


encode = json.JSONEncoder(
    separators=(",", ":"), sort_keys=True, default=_plain, check_circular=False
).encode


def tagged(value: object) -> list[object]:
    return [type(value).__name__, value]


def plain_change(change: Change) -> list[object]:
    return [change.entity, change.kind.__name__, change.value]


def plain_report(report: Report) -> dict[str, object]:
    changes = [plain_change(change) for change in report.changes]
    return {"event": tagged(report.event), "rolls": report.rolls, "changes": changes}


def encode_entry(entry: Entry) -> str:
    """A report that a team was told in full is written once, and referred to by its place."""
    places = {id(report): place for place, report in enumerate(entry.reports)}
    return encode(
        {
            "side": entry.side,
            "order": tagged(entry.order) if entry.order else None,
            "reports": [plain_report(report) for report in entry.reports],
            "told": [
                [places[id(r)] if id(r) in places else plain_report(r) for r in told]
                for told in entry.told
            ],
        }
    )


def _descendants(kind: type) -> Iterator[type]:
    children: list[type] = kind.__subclasses__()
    for child in children:
        yield child
        yield from _descendants(child)


def _modules(top: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(getattr(top, "__path__", ()), f"{top.__name__}.")
    return [top, *(importlib.import_module(it.name) for it in found)]


def stored_classes(family: type) -> Mapping[str, type]:
    """The only classes that a file can name: events, orders, or (for `object`) components."""
    return _stored_classes(family, *INSTALLED)


@cache
def _stored_classes(family: type, *rulebooks: str) -> Mapping[str, type]:
    own = [_BOOK_COMPONENTS[rulebook] for rulebook in rulebooks]  # which loads all their classes
    if family is not object:
        return {kind.__name__: kind for kind in _descendants(family)}
    modules = (module for top in (components, *own) for module in _modules(top))
    members = (each for module in modules for each in vars(module).values())
    return {
        kind.__name__: kind for kind in members if isinstance(kind, type) and is_dataclass(kind)
    }


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _decode(family: Any, name: str, fields: object) -> Any:
    kind: Any = stored_classes(family)[name]
    return _adapter(kind).validate_python(fields)


def decode_change(plain: Any) -> Change:
    entity, name, fields = plain
    value = None if fields is None else _decode(object, name, fields)
    return Change(str(entity), stored_classes(object)[name], value)


def decode_report(plain: Any) -> Report:
    rolls = _adapter(tuple[Roll, ...]).validate_python(plain["rolls"])
    return Report(
        _decode(Event, *plain["event"]), rolls, tuple(map(decode_change, plain["changes"]))
    )


def decode_order(plain: Any) -> Order:
    order: Order = _decode(Order, *plain)
    return order


def decode_entry(plain: Any) -> Entry:
    reports = tuple(map(decode_report, plain["reports"]))
    told = tuple(
        tuple(reports[each] if isinstance(each, int) else decode_report(each) for each in team)
        for team in plain["told"]
    )
    return Entry(plain["side"], plain["order"] and decode_order(plain["order"]), reports, told)
