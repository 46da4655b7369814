"""Putting the numbers in `data/` into sentences, so that a sentence cannot drift from them."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from components.dice import Dice
from game.catalog.files import DATA, CatalogError, read_toml
from game.registry import DATA_FOLDERS

NOTHING = "–"


def look_up(value: Any, path: str) -> Any:
    """Follows keys, places in a list and attributes. Whatever is under None is None."""
    for step in path.split("."):
        if isinstance(value, Mapping):
            value = value[step]
        elif step.isdigit():
            value = value[int(step)]
        elif value is not None:
            value = getattr(value, step)
    return value


class _Figures(Formatter):
    """Besides the usual formats: `words` for an id, `name` for one with a capital, and `count`."""

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Any) -> tuple[Any, str]:
        return look_up(kwargs, field_name), field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "count":
            return str(len(value))
        if format_spec in ("words", "name"):
            words = self.format_field(value, "").replace("-", " ")
            return words.capitalize() if format_spec == "name" else words
        match value:
            case None | "" | []:
                return NOTHING
            case bool():
                return "Yes" if value else "No"
            case int():
                return format(value, format_spec).replace("-", "−")
            case Dice():
                return str(value)
            case {"sides": _}:
                return str(Dice(**value))
            case [*items]:
                return ", ".join(self.format_field(item, format_spec) for item in items)
        return format(value, format_spec)


def fill(text: str, figures: Mapping[str, Any]) -> str:
    try:
        return _Figures().vformat(text, (), figures)
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        raise CatalogError(f"cannot fill in the figures of {text!r}: {error}") from error


def rule_figures(rulebook: str | None) -> dict[str, Any]:
    own = read_toml(DATA_FOLDERS[rulebook] / "rules.toml") if rulebook else {}
    return {"table": read_toml(DATA / "table.toml"), **own}


def described(stock: Mapping[str, Any]) -> list[dict[str, Any]]:
    sections = (it for it in stock.values() if isinstance(it, dict))
    entries = (it for section in sections for it in section.values())
    return [it for it in entries if isinstance(it, dict) and "about" in it]


def read_equipment(rulebook: str, rules: dict[str, Any] | None = None) -> dict[str, Any]:
    """An entry's `about` may name its own figures, the catalogue's and the rules'."""
    stock = read_toml(DATA_FOLDERS[rulebook] / "equipment.toml")
    figures = rules or rule_figures(rulebook)
    for entry in described(stock):
        entry["about"] = fill(entry["about"], ChainMap(entry, stock, figures))
    return stock


def voyage_figures(rulebook: str | None) -> dict[str, Any]:
    """Those of every voyage, with the rulebook's own laid over them."""
    common = read_toml(DATA / "voyage.toml")
    file = DATA_FOLDERS[rulebook] / "voyage.toml" if rulebook else None
    own = read_toml(file) if file and file.is_file() else {}
    return common | own | {key: common[key] | own.get(key, {}) for key in ("limits", "rival")}
