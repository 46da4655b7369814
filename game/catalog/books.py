"""What differs by rulebook in files: its ship model and its numbers."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from components.numbers import (
    AirNumbers,
    DamageNumbers,
    EncounterNumbers,
    GunneryNumbers,
    PoolNumbers,
    PowerNumbers,
    RangeNumbers,
    TableNumbers,
)
from game.catalog import flotilla_ships, modules_ships
from game.catalog.designs import Design
from game.catalog.files import DATA, read_toml, validate


class Book(NamedTuple):
    title: str
    ship_model: Callable[[dict[str, object]], type[Design]]
    numbers: Mapping[str, type]  # by table of the rulebook's rules.toml


BOOKS = {
    "modules": Book(
        "Modules",
        modules_ships.model_for,
        {
            "power": PowerNumbers,
            "gunnery": GunneryNumbers,
            "damage": DamageNumbers,
            "air": AirNumbers,
        },
    ),
    "flotilla": Book(
        "Flotilla",
        lambda _: flotilla_ships.FlotillaShip,
        {"pools": PoolNumbers, "ranges": RangeNumbers, "encounter": EncounterNumbers},
    ),
}


@cache
def numbers(rulebook: str) -> tuple[object, ...]:
    """The components that hold the rulebook's numbers."""
    common, own = DATA / "table.toml", DATA / rulebook / "rules.toml"
    tables = read_toml(own)
    return validate(TableNumbers, read_toml(common), common), *(
        validate(kind, tables[name], own) for name, kind in BOOKS[rulebook].numbers.items()
    )


@cache
def crew_names() -> tuple[str, ...]:
    return tuple(read_toml(DATA / "names.toml")["crew"])
