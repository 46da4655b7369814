"""What differs by rulebook in files: its ship model and its numbers."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from components.numbers import (
    AirNumbers,
    AttritionNumbers,
    DamageNumbers,
    DifficultyNumbers,
    EncounterNumbers,
    GadgetNumbers,
    GunneryNumbers,
    HarmNumbers,
    PoolNumbers,
    PowerNumbers,
    RangeNumbers,
    StuntNumbers,
    TaskNumbers,
)
from game.catalog import (
    flotilla_equipment,
    flotilla_ships,
    modules_equipment,
    modules_ships,
    solar_ships,
    void_equipment,
)
from game.catalog.designs import Design
from game.catalog.fields import Content, FileModel
from game.catalog.files import DATA, read_toml, table_numbers, validate
from game.catalog.solar_ships import SolarShip
from game.catalog.void_ships import VoidShip


class Book(NamedTuple):
    title: str
    flavour: str
    ship_models: tuple[type[Design], ...]
    equipment: Callable[[], FileModel]
    numbers: Mapping[str, type]  # by table of the rulebook's rules.toml
    sparring: tuple[str, str]  # the ships that the Rules Lab opens with
    rolls_ships: bool = False

    def ship_model(self, content: Content) -> type[Design]:
        """The first, unless the file has more keys of another, as a stat block's `movement` is."""
        keys = {key.replace("-", "_") for key in content}
        return max(self.ship_models, key=lambda model: len(keys & {*model.model_fields}))


BOOKS = {
    "modules": Book(
        "Modules",
        "Juggle power, crew stations, drones and torpedoes",
        (modules_ships.Blueprint, modules_ships.StatBlock),
        modules_equipment.catalogue,
        {
            "power": PowerNumbers,
            "gunnery": GunneryNumbers,
            "damage": DamageNumbers,
            "air": AirNumbers,
            "gadgets": GadgetNumbers,
        },
        ("frigate", "raider"),
    ),
    "flotilla": Book(
        "Flotilla",
        "Dice pools from a crew that wears out, and boarding",
        (flotilla_ships.FlotillaShip,),
        flotilla_equipment.catalogue,
        {"pools": PoolNumbers, "ranges": RangeNumbers, "encounter": EncounterNumbers},
        ("fighter", "enemy-ship"),
    ),
    "void": Book(
        "Void",
        "Rolled ships with quirks, and every shot lands",
        (VoidShip,),
        void_equipment.catalogue,
        {"attrition": AttritionNumbers, "tasks": TaskNumbers},
        ("cutter", "standard"),
        rolls_ships=True,
    ),
    "solar": Book(
        "Solar",
        "Any critical hit may be the last",
        (SolarShip,),
        solar_ships.catalogue,
        {"difficulty": DifficultyNumbers, "stunts": StuntNumbers, "harms": HarmNumbers},
        ("corsair", "crimson-nebula"),
    ),
}


@cache
def numbers(rulebook: str) -> tuple[object, ...]:
    """The components that hold the rulebook's numbers."""
    own = DATA / rulebook / "rules.toml"
    tables = read_toml(own)
    return table_numbers(), *(
        validate(kind, tables[name], own) for name, kind in BOOKS[rulebook].numbers.items()
    )


@cache
def crew_names() -> tuple[str, ...]:
    return tuple(read_toml(DATA / "names.toml")["crew"])
