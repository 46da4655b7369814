"""The rules reference: finding a topic by a search, or from a tooltip."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from game.catalog.house_rules import HouseRules
from game.catalog.reference_topics import Origin, Passage, Topic, source_of, topics

__all__ = ["Origin", "Passage", "Topic", "search", "source_of", "topic_for", "topics"]

_SPELLINGS = (
    ("armour", "armor"),
    ("manoeuvre", "maneuver"),
    ("centre", "center"),
    ("specialised", "specialized"),
)
_WORD = re.compile(r"\w+|≈")


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe")
    return _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))


def _phrase(text: str) -> str:
    """A space before and after each word, so that `in` finds whole words."""
    return f" {' '.join(_words(text))} "


def _every_spelling(text: str) -> str:
    british = american = _phrase(text)
    for ours, theirs in _SPELLINGS:
        british, american = british.replace(theirs, ours), american.replace(ours, theirs)
    return british + american


class _Entry(NamedTuple):
    topic: Topic
    title: str
    text: str  # with the title
    keywords: str
    terms: tuple[str, ...]
    cues: tuple[str, ...]

    @staticmethod
    def of(topic: Topic) -> "_Entry":
        cells = (cell for passage in topic.passages for row in passage.rows for cell in row)
        text = " ".join((topic.title, *(passage.text for passage in topic.passages), *cells))
        return _Entry(
            topic,
            _every_spelling(topic.title),
            _every_spelling(text),
            "".join(map(_every_spelling, topic.terms)),
            tuple(map(_phrase, topic.terms)),
            tuple(map(_phrase, topic.cues)),
        )

    def relevance(self, starts: list[str]) -> tuple[int, ...]:
        return (
            sum(start in self.title for start in starts),
            f"{''.join(starts)} " in self.terms,
            sum(start in self.keywords for start in starts),
            "".join(starts) in self.text,
            sum(map(self.text.count, starts)),
        )


@lru_cache(maxsize=8)
def _index(rulebook: str, house: HouseRules | None) -> tuple[_Entry, ...]:
    return tuple(map(_Entry.of, topics(rulebook, house)))


def search(rulebook: str, query: str, house: HouseRules | None = None) -> list[Topic]:
    """The topics in which each word of the query starts a word, best first."""
    starts = [f" {word}" for word in dict.fromkeys(_words(query))]
    if not starts:
        return [] if query.strip() else list(topics(rulebook, house))
    found = [
        entry for entry in _index(rulebook, house) if all(start in entry.text for start in starts)
    ]
    found.sort(key=lambda entry: entry.relevance(starts), reverse=True)
    return [entry.topic for entry in found]


@lru_cache(maxsize=1024)
def topic_for(rulebook: str, title: str, body: str, house: HouseRules | None = None) -> Topic:
    """The topic that a tooltip is about. A rulebook's own wins a tie."""
    heading, words = _phrase(title), _phrase(body)

    def by_cue(entry: _Entry) -> int:
        return max((len(cue) for cue in entry.cues if cue in words), default=0)

    def by_title(entry: _Entry) -> int:
        return max((len(term) for term in entry.terms if heading.startswith(term)), default=0)

    def by_any_term(entry: _Entry) -> int:
        return sum(len(term) for term in entry.terms if term in heading + words)

    for fit in (by_cue, by_title, by_any_term):
        if fit(best := max(_index(rulebook, house), key=fit)):
            return best.topic
    return topics(rulebook, house)[-1]
