"""The topics of the rules reference, read from `data/` with their figures filled in."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

from pydantic import model_validator

from game.catalog.books import BOOKS
from game.catalog.fields import FileModel, Text
from game.catalog.files import DATA, read_toml, validate
from game.catalog.house_rules import HouseRules, in_words, rules_of, usual_values
from game.catalog.placeholders import fill, look_up, read_equipment, rule_figures, voyage_figures
from game.registry import DATA_FOLDERS


class Origin(StrEnum):
    SOURCE = "source"
    RULING = "ruling"


class Passage(NamedTuple):
    """With rows it is a table: the first is its header, and the text is its caption."""

    origin: Origin
    text: str
    rows: tuple[tuple[str, ...], ...] = ()


class Topic(NamedTuple):
    rulebook: str | None  # None for a rule of every battle
    title: str
    passages: tuple[Passage, ...]
    terms: tuple[str, ...] = ()  # what the title of a tooltip about it starts with
    cues: tuple[str, ...] = ()  # words in a tooltip's body that outweigh its title


class _PassageFile(FileModel):
    source: Text | None = None
    ruling: Text | None = None
    rows: tuple[tuple[Text, ...], ...] = ()
    each: Text | None = None
    columns: dict[Text, Text] | None = None
    only: Text | None = None
    but: Text | None = None
    where: Text | None = None
    unless: Text | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.source) == bool(self.ruling):
            raise ValueError("a passage is either source or ruling")
        if bool(self.each) != bool(self.columns):
            raise ValueError("each and columns go together")
        return self

    def filled(self, figures: dict[str, Any]) -> Passage:
        origin = Origin.SOURCE if self.source else Origin.RULING
        rows = [tuple(fill(cell, figures) for cell in row) for row in self.rows]
        if self.columns:
            rows.append(tuple(self.columns))
            for entry in self._entries(figures):
                rows.append(tuple(fill(cell, entry) for cell in self.columns.values()))
        return Passage(origin, fill(self.source or self.ruling or "", figures), tuple(rows))

    def _entries(self, figures: dict[str, Any]) -> Iterator[dict[str, Any]]:
        section = look_up(figures, self.each or "")
        ids = fill(self.only, figures).split(", ") if self.only else section
        kept = (
            key
            for key in ids
            if key not in (self.but or "").split(", ")
            and (not self.where or look_up(section[key], self.where))
            and not (self.unless and look_up(section[key], self.unless))
        )
        for row, key in enumerate(kept, 1):
            yield _fields(section[key]) | {"id": key, "row": row}


def _fields(entry: Any) -> dict[str, Any]:
    if isinstance(entry, dict):
        return entry
    properties = (name for name, it in vars(type(entry)).items() if isinstance(it, property))
    return dict(entry) | {name: getattr(entry, name) for name in properties}


class _TopicFile(FileModel):
    title: Text
    terms: tuple[Text, ...] = ()
    cues: tuple[Text, ...] = ()
    passages: tuple[_PassageFile, ...]


class _ReferenceFile(FileModel):
    source: Text | None = None
    topics: tuple[_TopicFile, ...]


@cache
def _read(rulebook: str | None) -> _ReferenceFile:
    file = (DATA_FOLDERS[rulebook] if rulebook else DATA) / "reference.toml"
    return validate(_ReferenceFile, read_toml(file), file)


@lru_cache(maxsize=16)
def own_topics(rulebook: str | None, house: HouseRules | None = None) -> tuple[Topic, ...]:
    """With no rulebook, those of every battle."""
    figures = house.figures if house else rule_figures(rulebook)
    figures = figures | {"voyage": voyage_figures(rulebook)}
    if rulebook:
        stock = BOOKS[rulebook].equipment()
        figures |= dict(stock.model_validate(read_equipment(rulebook, figures)) if house else stock)
    return tuple(
        Topic(rulebook, it.title, tuple(p.filled(figures) for p in it.passages), it.terms, it.cues)
        for it in _read(rulebook).topics
    )


def _changes_topic(house: HouseRules) -> Topic:
    rules, usual = rules_of(house.rulebook), usual_values(house.rulebook)
    rows = [
        (rules[key].name, in_words(value), in_words(usual[key]), rules[key].about)
        for key, value in house.changes
    ]
    words = "These differ from the usual here. The other topics give the changed figures."
    passage = Passage(Origin.RULING, words, (("Rule", "Here", "Usually", "What it is"), *rows))
    return Topic(house.rulebook, "House rules in play", (passage,), ("house rules",))


def topics(rulebook: str, house: HouseRules | None = None) -> tuple[Topic, ...]:
    """The rulebook's own, and then those of every battle. Another's house rules do not count."""
    if not (house and house.changes and house.rulebook == rulebook):
        return own_topics(rulebook) + own_topics(None)
    first = (_changes_topic(house),) if house.differences else ()
    return first + own_topics(rulebook, house) + own_topics(None, house)


def source_of(rulebook: str) -> str:
    """The source's title."""
    return _read(rulebook).source or ""
