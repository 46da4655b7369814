"""The rulebooks that are installed. Each layer looks up its own part of one through here."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.resources.abc import Traversable
from typing import TypeVar

from systems.rulebooks.rulebook import Rulebook

T = TypeVar("T")

# By id, the module whose `BOOK` names every part. They are imported late, as a book's parts
# are in every layer and this file is below them all.
INSTALLED = {
    "modules": "game.books.modules",
    "flotilla": "game.books.flotilla",
    "void": "game.books.void",
    "solar": "game.books.solar",
}


class PerBook(Mapping[str, T]):
    """One field of each `Book`, by rulebook. A book that gives None for it is left out."""

    def __init__(self, part: str) -> None:
        self._part = part

    def __getitem__(self, rulebook: str) -> T:
        found: T | None = getattr(import_module(INSTALLED[rulebook]).BOOK, self._part)
        if found is None:
            raise KeyError(rulebook)
        return found

    def __iter__(self) -> Iterator[str]:
        return (rulebook for rulebook in INSTALLED if rulebook in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


RULEBOOKS = PerBook[Rulebook]("rules")
DATA_FOLDERS = PerBook[Traversable]("folder")
