"""The building blocks of the file models. They forgive letter case and stray spaces."""

import difflib
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from components.dice import Dice


def slug(text: str) -> str:
    return "-".join(unicodedata.normalize("NFC", text).casefold().replace("_", " ").split())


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


def _one_line(text: str) -> str:
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if not line or any(unicodedata.category(letter) == "Cc" for letter in line):
        raise ValueError("must be some text, with no control characters")
    return line


Folded = BeforeValidator(lambda value: slug(value) if isinstance(value, str) else value)
Slug = Annotated[str, Folded]
Text = Annotated[str, AfterValidator(_one_line)]
DiceText = Annotated[Dice, BeforeValidator(lambda value: Dice.parse(str(value)))]
Count = Annotated[int, Field(ge=0, le=1000, strict=True)]
Positive = Annotated[int, Field(ge=1, le=1000, strict=True)]


class FileModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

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
