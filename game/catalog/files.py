"""Reading TOML, and saying what is wrong with it."""

import tomllib
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from components.numbers import TableNumbers

T = TypeVar("T")

DATA = resources.files("data")
MOST_BYTES = 1_000_000
MOST_PROBLEMS = 5


class CatalogError(Exception):
    """A file or an id that cannot be used. The message is for the user."""


def read_toml(file: Traversable) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            raw = stream.read(MOST_BYTES + 1)
        if len(raw) > MOST_BYTES:
            raise CatalogError(f"{file}: larger than the limit of 1 MB")
        return tomllib.loads(raw.decode("utf-8-sig"))
    except OSError as error:
        raise CatalogError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise CatalogError(f"{file}: not UTF-8 text. Save it as UTF-8") from error
    except RecursionError as error:
        raise CatalogError(f"{file}: nested too deeply") from error
    except ValueError as error:
        raise CatalogError(f"{file}: not valid TOML: {error}") from error


def validate(model: type[T], content: object, source: object) -> T:
    try:
        return TypeAdapter(model).validate_python(content)
    except ValidationError as error:
        problems = [
            f"{source}: {_place(problem['loc'])}{problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
            # A list whose only entry is bad is also "too short", which would mislead.
            if problem["type"] != "too_short" or error.error_count() == 1
        ]
        raise CatalogError("\n".join(problems[:MOST_PROBLEMS])) from error


def _place(location: tuple[int | str, ...]) -> str:
    parts = "".join(f" {p + 1}" if isinstance(p, int) else f", {p}" for p in location)
    return f"{parts.removeprefix(', ')}: " if parts else ""


@cache
def table_numbers() -> TableNumbers:
    file = DATA / "table.toml"
    return validate(TableNumbers, read_toml(file), file)
