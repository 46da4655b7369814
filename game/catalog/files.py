"""Reading TOML, and saying what is wrong with it."""

import io
import json
import os
import re
import reprlib
import tomllib
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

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


class TomlError(CatalogError):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def home() -> Path:
    """The user's folder."""
    chosen = os.environ.get("VOIDHELM_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("voidhelm", False)


def decode_text(raw: bytes, errors: str = "strict") -> str:
    """UTF-8, or the UTF-16 that PowerShell's `>` writes, with any kind of line end."""
    return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw), errors).read()


def read_text(file: Traversable) -> str:
    try:
        with file.open("rb") as stream:
            raw = stream.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise CatalogError(f"{file}: larger than the limit of 1 MB")
        return decode_text(raw)
    except OSError as error:
        raise CatalogError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CatalogError(f"{file}: not UTF-8 text. Save it as UTF-8") from error


def read_toml(file: Traversable) -> dict[str, Any]:
    return parse_toml(read_text(file), file)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    text = text.replace("\N{NBSP}", " ")
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise TomlError(f"{source}: nested too deeply") from error
    except ValueError as error:
        lines = text.split("\n")
        place = re.search(r"at line ([0-9]+)", str(error))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        shown = repr(lines[number - 1].strip()[:60])
        raise TomlError(f"{source}: not valid TOML: {error}: {shown}", number) from error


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
