"""House rules: a rulebook's numbers and switches, with some of them changed."""

import json
import reprlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from components.dice import Dice
from components.hazards import HazardDice
from components.identity import BATTLE
from components.numbers import TableNumbers
from game.catalog.books import BOOKS, book_info
from game.catalog.fields import Content, FileModel, Text, known, slug, unquoted
from game.catalog.files import DATA, CatalogError, read_toml, validate
from game.catalog.placeholders import look_up, rule_figures
from game.registry import DATA_FOLDERS
from systems.core.state import State

Value = bool | int | str  # dice are text, as in a file

DIE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
_PART_OF_THE_SCENARIO = ("beacon_goal", "beacon_lead")  # which are always on screen


class Rule(FileModel):
    """`data/house_rules.toml` explains the keys."""

    at: str
    name: Text
    about: Text
    limits: tuple[int, int] = (0, 1)
    source: bool = False
    as_written: bool | int | None = None

    @property
    def origin(self) -> str:
        if self.source:
            return "The source's own."
        if self.as_written is None:
            return "A ruling that fills a gap, which As written keeps."
        return f"A ruling, which As written makes {in_words(self.as_written)}."

    def allowed(self, usual: Value) -> str:
        low, high = self.limits
        if isinstance(usual, bool):
            return "true or false"
        if isinstance(usual, int):
            return f"a whole number from {low} to {high}"
        number = "one die" if high == 1 else f"{low} to {high} dice"
        sides = ", ".join(map(str, DIE_SIDES[:-1]))
        return f'{number} of {sides} or {DIE_SIDES[-1]} sides, such as "{usual}"'

    def read(self, given: object, usual: Value) -> Value | None:
        """None if it is not allowed."""
        low, high = self.limits
        if isinstance(usual, bool):
            return {"true": True, "false": False}.get(slug(str(given)))
        if isinstance(usual, int):
            number = unquoted(given)
            return number if type(number) is int and low <= number <= high else None
        try:
            dice = Dice.parse(str(given))
        except ValueError:
            return None
        fits = low <= dice.number <= high and dice.sides in DIE_SIDES and not dice.bonus
        return str(dice) if fits else None


def in_words(value: Value) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value).replace("-", "−")


@cache
def rules_of(rulebook: str) -> dict[str, Rule]:
    """Its own, and then those of every rulebook."""
    files = (folder / "house_rules.toml" for folder in (DATA_FOLDERS[rulebook], DATA))
    tables = (validate(dict[str, Rule], read_toml(it), it) for it in files if it.is_file())
    return {key: rule for table in tables for key, rule in table.items()}


def number_kinds(rulebook: str) -> dict[str, type]:
    """The component for each table of figures."""
    return {"table": TableNumbers, **BOOKS[rulebook].numbers, "hazards": HazardDice}


def _as_value(figure: Any) -> Value:
    if isinstance(figure, int):
        return figure
    return str(figure if isinstance(figure, Dice) else Dice(**figure))


@cache
def usual_values(rulebook: str) -> dict[str, Value]:
    figures = rule_figures(rulebook)
    return {key: _as_value(look_up(figures, it.at)) for key, it in rules_of(rulebook).items()}


@dataclass(frozen=True)
class HouseRules:
    rulebook: str
    changes: tuple[tuple[str, Value], ...] = ()  # only what differs from the usual

    @staticmethod
    def of(rulebook: str, given: Mapping[str, object]) -> "HouseRules":
        """As people write them. Raises ValueError, which names the key at fault."""
        rules, usual, values = rules_of(rulebook), usual_values(rulebook), dict[str, Value]()
        for written, value in given.items():
            key = known("key", slug(written).replace("-", "_"), ("rulebook", *rules))
            if key == "rulebook":
                if slug(str(value)) != rulebook:
                    raise ValueError(f"these are rules for {reprlib.repr(value)}, not {rulebook}")
            elif key in values:
                raise ValueError(f"{key} is given twice, in different spellings")
            elif (read := rules[key].read(value, usual[key])) is None:
                allowed = rules[key].allowed(usual[key])
                raise ValueError(f"{key}: must be {allowed}, not {reprlib.repr(value)}")
            else:
                values[key] = read
        return HouseRules(rulebook).changing(values)

    @staticmethod
    def of_file(rulebook: str, file: Path) -> "HouseRules":
        try:
            return HouseRules.of(rulebook, read_toml(file))
        except ValueError as error:
            raise CatalogError(f"{file}: {error}") from error

    @staticmethod
    def in_play(state: State) -> "HouseRules":
        kinds = number_kinds(state.rules.id).values()
        return _in_play(state.rules.id, tuple(state.find(BATTLE, kind) for kind in kinds))

    def changing(self, values: Mapping[str, Value]) -> "HouseRules":
        now, usual = self.values | dict(values), usual_values(self.rulebook)
        return HouseRules(self.rulebook, tuple(it for it in now.items() if it[1] != usual[it[0]]))

    def as_written(self) -> "HouseRules":
        """The sources' own figures, and no ruling that changes their combat."""
        rules, usual = rules_of(self.rulebook).items(), usual_values(self.rulebook)
        off = {key: it.as_written for key, it in rules if it.as_written is not None}
        return self.changing(off | {key: usual[key] for key, it in rules if it.source})

    @property
    def values(self) -> dict[str, Value]:
        return usual_values(self.rulebook) | dict(self.changes)

    @property
    def differences(self) -> list[str]:
        """Each in a few words."""
        rules, usual = rules_of(self.rulebook), usual_values(self.rulebook)
        return [
            f"{rules[key].name}: {in_words(value)}, not {in_words(usual[key])}."
            for key, value in self.changes
            if key not in _PART_OF_THE_SCENARIO
        ]

    @property
    def figures(self) -> Content:
        """The tables of `rules.toml`, and `table`. They are shared, so must not be changed."""
        return _figures(self)

    def numbers(self) -> tuple[object, ...]:
        """The components that hold them. A table that is switched off has none."""
        return _numbers(self)

    def as_toml(self) -> str:
        title, usual = book_info(self.rulebook).title, usual_values(self.rulebook)
        lines = [f"# House rules for {title}. A key that is left out keeps its usual value."]
        lines.append(f'rulebook = "{self.rulebook}"')
        for key, value in self.values.items():
            rule = rules_of(self.rulebook)[key]
            lines += "", f"# {rule.name}. {rule.about}"
            lines.append(f"# {rule.origin} It may be {rule.allowed(usual[key])}.")
            lines.append(f"{key} = {json.dumps(value)}")
        return "\n".join(lines) + "\n"


@cache
def _usual_figures(rulebook: str) -> Content:
    return rule_figures(rulebook)


@lru_cache(maxsize=32)
def _figures(house: HouseRules) -> Content:
    figures = deepcopy(_usual_figures(house.rulebook))
    for key, value in house.changes:
        path, _, last = rules_of(house.rulebook)[key].at.rpartition(".")
        figure = Dice.parse(value)._asdict() if isinstance(value, str) else value
        look_up(figures, path)[int(last) if last.isdigit() else last] = figure
    return figures


@cache
def _reader(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@lru_cache(maxsize=32)
def _numbers(house: HouseRules) -> tuple[object, ...]:
    tables = ((kind, house.figures[name]) for name, kind in number_kinds(house.rulebook).items())
    return tuple(_reader(kind).validate_python(it) for kind, it in tables if it.get("on", True))


@lru_cache(maxsize=8)
def _in_play(rulebook: str, components: tuple[object, ...]) -> HouseRules:
    tables, values = dict(zip(number_kinds(rulebook), components, strict=True)), dict[str, Value]()
    for key, rule in rules_of(rulebook).items():
        table, _, rest = rule.at.partition(".")
        if rest == "on":
            values[key] = tables[table] is not None
        elif tables[table] is not None:
            values[key] = _as_value(look_up(tables, rule.at))
    return HouseRules(rulebook).changing(values)


def json_properties(rulebook: str) -> Content:
    """Of a JSON Schema."""
    properties: Content = {"rulebook": {"const": rulebook}}
    for key, usual in usual_values(rulebook).items():
        rule = rules_of(rulebook)[key]
        kind = {bool: "boolean", int: "integer", str: "string"}[type(usual)]
        properties[key] = {"title": rule.name, "description": rule.about, "type": kind}
        if kind == "integer":
            properties[key] |= {"minimum": rule.limits[0], "maximum": rule.limits[1]}
    return properties
