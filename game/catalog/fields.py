"""The building blocks of the file models. They forgive letter case and stray spaces."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PlainSerializer,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from components.dice import Dice

T = TypeVar("T")
Content = dict[str, Any]  # of a file, before it is checked


def slug(text: str) -> str:
    return "-".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def unknown(what: str, given: str, allowed: Iterable[str]) -> str:
    """The message for a word that is not one of those allowed."""
    options = sorted(allowed)
    near = difflib.get_close_matches(given[:80], options, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return f"unknown {what} {given[:80]!r}.{hint} Allowed: {', '.join(options)}"


def known(what: str, given: str, allowed: Iterable[str]) -> str:
    if given not in (options := tuple(allowed)):
        raise ValueError(unknown(what, given, options))
    return given


@dataclass(frozen=True)
class OneOf:
    """Marks an id with what it may be, for the message and for the schema."""

    what: str
    options: Callable[[], Iterable[str]]
    or_from: str = ""  # an earlier key, whose table adds to the options

    def _check(self, given: str, info: core_schema.ValidationInfo) -> str:
        if not self.or_from:
            return known(self.what, given, self.options())
        # A table that is itself at fault has been reported already.
        own = info.data.get(self.or_from, [given])
        return known(self.what, given, (*self.options(), *own))

    def __get_pydantic_core_schema__(self, kind: type, inner: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._check, inner(kind))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, inner: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return inner(schema) | {"examples" if self.or_from else "enum": sorted(self.options())}


def _distinct_keys(given: Any) -> Any:
    if isinstance(given, dict) and len({*map(slug, given)}) < len(given):
        raise ValueError("a key is given twice, in different spellings")
    return given


def _one_line(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if not line or any(unicodedata.category(letter) == "Cc" for letter in line):
        raise ValueError("must be some text, with no control characters")
    return line


def unquoted(given: object) -> object:
    """A whole number in quotes is that number."""
    quoted = isinstance(given, str) and re.fullmatch(r" *[+-]?[0-9]{1,9} *", given)
    return int(str(given)) if quoted else given


Folded = BeforeValidator(lambda value: slug(value) if isinstance(value, str) else value)
Unquoted = BeforeValidator(unquoted)
Slug = Annotated[str, Folded]
Text = Annotated[str, AfterValidator(_one_line)]
DiceText = Annotated[
    Dice,
    BeforeValidator(lambda value: Dice.parse(str(value))),
    PlainSerializer(str),
    WithJsonSchema({"type": "string", "examples": ["d8", "2d4+1"]}),
]
ById = Annotated[dict[Slug, T], BeforeValidator(_distinct_keys)]
Count = Annotated[int, Field(ge=0, le=1000, strict=True), Unquoted]
Positive = Annotated[int, Field(ge=1, le=1000, strict=True), Unquoted]


class FileModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        folded = {known("key", slug(key).replace("-", "_"), keys): given[key] for key in given}
        if len(folded) < len(given):
            raise ValueError("a key is given twice, in different spellings")
        return folded

    def content(self) -> Content:
        """What a file would hold to give this."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
