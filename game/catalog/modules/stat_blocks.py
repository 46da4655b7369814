"""A Modules enemy as referees write it: its figures, and its weapons and drones."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.modules.equipment import NewCannon
from game.catalog.modules.stat_block_weapons import N, UnclearError, Weapon

MOST_LETTERS = 10_000


class _Figure(NamedTuple):
    title: str
    spellings: str
    example: str = ""  # of one that every block needs


_FIGURES = {
    "crew": _Figure("Crew", "crew(?: size)?", "Crew 5"),
    "maneuver": _Figure("Maneuver", "man(?:euver|oeuvre?|oeuver|euvre?)(?:ability)?", "Maneuver 7"),
    "movement": _Figure("Movement", "movement|move|speed|mv", "Movement 2"),
    "hit_dice": _Figure("Hit Dice", "hd|hit dice|hit die", "3 HD"),
    "hull": _Figure("Hull", "hp|hull points|hit points|hull"),
    "shield": _Figure("Shield", "shields?"),
    "morale": _Figure("Morale", "morale|ml"),
}
_ANY_TITLE = "|".join(it.spellings for it in _FIGURES.values())
_FIGURE = re.compile(
    rf"[\s/-]*(?:({_ANY_TITLE})[\s:=]*(?:{N}(?: ?au(?:/round)?)?|none)"
    rf"|{N} ?({_ANY_TITLE}))(?![\w+])",
    re.I,
)
_NAME_FIRST = re.compile(
    rf"([^,;|]+?)(?: ?:| -| ?\() ?(?=(?:{_ANY_TITLE})[ :=]*[0-9]|{N} ?hd)", re.I
)
_LABEL = re.compile(r"(weapon|armament|attack|drone|name)s?(?: ?:| -|$) ?", re.I)
_BULLET = re.compile(r"^(?:[#>*+•◦▪▫‣·●○■□►-]+(?![0-9]+ ?(?:per|to|/))|[0-9]{1,2}[.)] )\s*")
_BREAK = re.compile(r"([()\[\]])|[,;|·•]|\.(?: |$)(?<![Mm]ax\. )(?<![Mm]k\. )| and | & | / ")


@dataclass
class Line:
    number: int
    text: str
    meanings: list[str] = field(default_factory=list)
    strange: list[tuple[str, str]] = field(default_factory=list)  # each piece, with any advice


class Reading(NamedTuple):
    content: Content
    lines: list[Line]

    @property
    def strange(self) -> list[str]:
        """The pieces that were not understood."""
        return [piece for line in self.lines for piece, _ in line.strange]


def _lines(text: str) -> Iterator[Line]:
    """Without bullets, Markdown and rules. A table's row of titles is joined to the row below."""
    plain = re.sub("[−\u2010-\u2015]", "-", unicodedata.normalize("NFKC", text))
    titles: list[str] = []
    for number, raw in enumerate(re.sub("[\ufeff\u200b`]|[*_]{2,}", "", plain).splitlines(), 1):
        cells = [" ".join(it.split()).strip("*_") for it in re.split(r"[|\t]", raw)]
        cells = [it for it in (_BULLET.sub("", it) for it in cells) if it.strip(":=")]
        is_title = [bool(re.fullmatch(f"(?:{_ANY_TITLE}):?", it, re.I)) for it in cells]
        if len(cells) > 1 and all(is_title) and not titles:
            titles = cells
        elif cells:
            if len(titles) == len(cells):
                cells = [" ".join(pair) for pair in zip(titles, cells, strict=True)]
            elif titles:
                yield Line(number - 1, ", ".join(titles))
            titles = []
            # A cell that holds only a figure's title belongs with the next.
            yield Line(
                number,
                re.sub(
                    rf"\b({_ANY_TITLE}):?, (?=[0-9]+(?:,|$))", r"\1 ", ", ".join(cells), flags=re.I
                ),
            )


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it stands in brackets."""
    inside = False
    for place, part in enumerate(_BREAK.split(text)):
        if place % 2:
            inside = inside if part is None else part in "(["
        elif piece := part.strip(" *_"):
            yield piece, inside


def _figures(piece: str) -> list[tuple[str, int]]:
    """Empty unless the piece is figures from end to end."""
    found, place = [], 0
    while each := _FIGURE.match(piece, place):
        title = each[1] or each[4]
        key = next(key for key, it in _FIGURES.items() if re.fullmatch(it.spellings, title, re.I))
        if not (each[2] or each[3] or key == "shield"):
            return []
        found.append((key, int(each[2] or each[3] or 0)))
        place = each.end()
    return found if place == len(piece) else []


class _Reader:
    def __init__(self, name: str) -> None:
        self.content: Content = {
            "rulebook": "modules",
            "name": name,
            "class": "Enemy",
            "silhouette": "raider",
            "weapons": [],
        }
        self._section: str | None = None  # the last heading
        self._open: tuple[Weapon, str, Line] | None = None  # later notes are about this one

    def read(self, line: Line, first: bool) -> None:
        text, label = line.text, None
        if labelled := _LABEL.match(text):
            label, text = labelled[1].casefold(), text[labelled.end() :].lstrip(", ")
            label = self._section = label if label in ("drone", "name") else "weapon"
        if label and not text:
            line.meanings.append("A heading")
        elif label == "name":
            self._name(line, text)
        elif first and (named := _NAME_FIRST.match(text)) and not _has_content(named[1]):
            self._name(line, named[1])
            self._read_pieces(line, text[named.end() :], label)
        elif first and not (label or _has_content(text)):
            self._name(line, text)
        else:
            self._read_pieces(line, text, label)

    def _name(self, line: Line, name: str) -> None:
        self.content["name"] = name = name.strip(" :")
        line.meanings.append(f"Name: {name}")

    def _read_pieces(self, line: Line, text: str, label: str | None) -> None:
        for piece, bracketed in _pieces(text):
            if labelled := _LABEL.match(piece):
                label = "drone" if labelled[1].casefold() == "drone" else "weapon"
                piece = piece[labelled.end() :]
            if not piece or piece.casefold() in ("none", "internal", "external"):
                continue
            try:
                self._read_piece(line, piece, bracketed, label)
            except UnclearError as error:
                line.strange.append((piece, str(error)))

    def _read_piece(self, line: Line, piece: str, bracketed: bool, label: str | None) -> None:
        if figures := _figures(piece):
            self.finish_weapon()
            if len({key for key, _ in figures} - {*self.content}) < len(figures):
                raise UnclearError("it is given twice")
            self.content.update(figures)
            line.meanings += [f"{_FIGURES[key].title} {value}" for key, value in figures]
        elif self._open and self._open[0].take(piece):
            if self._open[2] is not line and not line.meanings:
                line.meanings.append("More of the weapon above")
        elif bracketed:
            raise UnclearError("")
        else:
            self.finish_weapon()
            # A heading is too far off to make a weapon of a strange name.
            label = label or ("drone" if self._section == "drone" and _is_drone(piece) else None)
            self._open = Weapon.named(piece, label), piece, line

    def finish_weapon(self) -> None:
        if not self._open:
            return
        (weapon, piece, line), self._open = self._open, None
        try:
            weapon.check()
            kind, meaning = self._enlist(weapon)
        except (UnclearError, CatalogError) as error:
            line.strange.append((piece, str(error)))
        else:
            listed = self.content.setdefault("drones" if weapon.drone else "weapons", [])
            listed += [kind] * weapon.number
            line.meanings.append(f"{weapon.number} × {meaning}")

    def _enlist(self, weapon: Weapon) -> tuple[str, str]:
        """Its id, and what it is in words."""
        if (figures := weapon.own_figures) is None:
            assert weapon.stock
            return weapon.stock[0], weapon.stock[1].name
        summary = validate(NewCannon, file := {"name": weapon.name} | figures, "").part.about
        own = self.content.setdefault("new_weapons", {})
        own[kind := f"weapon-{len(own) + 1}"] = file
        return kind, f"{weapon.name}, a new weapon: {summary.rstrip('.')}"


def _is_drone(piece: str) -> bool:
    return Weapon.named(piece, "drone").stock is not None


def _has_content(text: str) -> bool:
    """A first line is the ship's name unless it has a figure, dice or a count of weapons."""
    counted = re.match(r"[0-9]+ ?[x×]? .*(?:blaster|halberd|torpedo|flak|drone)", text, re.I)
    return bool(counted or re.search(rf"(?<!\w)(?:[0-9]*d[0-9]+\b|{_FIGURE.pattern})", text, re.I))


def read_stat_block(text: str, name: str = "Enemy") -> Reading:
    if len(text) > MOST_LETTERS:
        raise CatalogError(f"a stat block has at most {MOST_LETTERS:,} letters")
    reader, lines = _Reader(name), list(_lines(text))
    for line in lines:
        reader.read(line, first=line is lines[0])
    reader.finish_weapon()
    reading = Reading(reader.content, lines)
    needed = (it.example for key, it in _FIGURES.items() if key not in reading.content)
    if missing := ", ".join(filter(None, needed)):
        problem = f"the stat block needs figures such as {missing}"
        raise CatalogError(". ".join((problem, *[not_understood(reading)] * bool(reading.strange))))
    return reading


def not_understood(reading: Reading) -> str:
    pieces = (
        f"{piece[:60]!r} on line {line.number}" + f" ({advice})" * bool(advice)
        for line in reading.lines
        for piece, advice in line.strange
    )
    return f"Not understood: {', '.join(pieces)}"


def whole_stat_block(text: str, name: str) -> Content:
    """The ship file of one in which everything is understood."""
    reading = read_stat_block(text, name)
    if reading.strange:
        raise CatalogError(not_understood(reading))
    return reading.content
