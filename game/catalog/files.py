"""Reading TOML, and saying what is wrong with it."""

import io
import os
import re
import reprlib
import tomllib
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from components.numbers import TableNumbers
from game.catalog.fields import unknown

T = TypeVar("T")

DATA = resources.files("data")
MOST_BYTES = 1_000_000
MOST_PROBLEMS = 5
_COUNTS = {
    "missing": "this key is needed",
    "too_long": "at most {max_length} are allowed",
    "too_short": "there must be at least {min_length}",
}
_WANTED = {
    "int_type": "must be a whole number",
    "string_type": "must be text in quotes",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "tuple_type": "must be a list in [ ]",
    "dict_type": "must be a table",
    "model_type": "must be a table in {{ }}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
}


class CatalogError(Exception):
    """A file or an id that cannot be used. The message is for the user."""


def home() -> Path:
    """The user's folder."""
    chosen = os.environ.get("VOIDHELM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("voidhelm", False)


def read_text(file: Traversable) -> str:
    try:
        with file.open("rb") as stream:
            raw = stream.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise CatalogError(f"{file}: larger than the limit of 1 MB")
        return io.TextIOWrapper(io.BytesIO(raw), "utf-8-sig").read()
    except OSError as error:
        raise CatalogError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CatalogError(f"{file}: not UTF-8 text. Save it as UTF-8") from error


def read_toml(file: Traversable) -> dict[str, Any]:
    text = read_text(file).replace("\N{NBSP}", " ")
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise CatalogError(f"{file}: nested too deeply") from error
    except ValueError as error:
        place = re.search(r"at line ([0-9]+)", str(error))
        line = ": " + repr(text.split("\n")[int(place[1]) - 1].strip()[:60]) if place else ""
        raise CatalogError(f"{file}: not valid TOML: {error}{line}") from error


def validate(model: type[T], content: object, source: object, draft: bool = False) -> T:
    """A draft may break the limits that do not stop a ship from being built."""
    try:
        return TypeAdapter(model).validate_python(content, context={"draft": draft})
    except ValidationError as error:
        problems = [
            f"{source}: " * bool(source) + f"{_place(problem['loc'])}{_complaint(problem)}"
            for problem in error.errors()
            # A list whose only entry is bad is also "too short", which would mislead.
            if problem["type"] != "too_short" or error.error_count() == 1
        ]
        raise CatalogError("\n".join(problems[:MOST_PROBLEMS])) from error


def _complaint(problem: ErrorDetails) -> str:
    """In the words of a file, where pydantic's are those of Python."""
    kind, given, limits = problem["type"], problem["input"], problem.get("ctx", {})
    if kind == "value_error":
        return str(limits["error"])
    if kind == "enum":
        return unknown("choice", str(given), re.findall("'(.*?)'", limits["expected"]))
    if kind in _COUNTS:
        return _COUNTS[kind].format_map(limits)
    wanted = _WANTED[kind].format_map(limits) if kind in _WANTED else problem["msg"]
    return f"{wanted}, not {reprlib.repr(given)}"


def _place(location: tuple[int | str, ...]) -> str:
    parts = "".join(f" {p + 1}" if isinstance(p, int) else f", {p[:40]}" for p in location)
    return f"{parts.removeprefix(', ')}: " if parts else ""


@cache
def table_numbers() -> TableNumbers:
    file = DATA / "table.toml"
    return validate(TableNumbers, read_toml(file), file)
